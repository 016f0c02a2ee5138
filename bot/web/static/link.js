// What the table knows of the server: one match's latest state, and the requests that change it.

import { askToWrite } from "./access.js";
import { request } from "./api.js";
import { showOnline } from "./banner.js";
import { isVisible } from "./bridge.js";
import { Connection } from "./connection.js";
import { hearTime, secondsUntil } from "./countdown.js";
import { sendMove } from "./outbox.js";

/** A hint or a review has to be thought out. */
const THINKING_MS = 60000;
const OVERDUE_MS = 3000;

export class Link {
  #app;
  #show = null;
  #connection = null;
  #latest = null;
  #isClosed = false;
  #deadlineTimer = null;

  constructor(id, app) {
    this.id = id;
    this.calls = app.calls;
    this.#app = app;
  }

  /** From now on, give each new state to `show`. */
  follow(show) {
    this.#show = show;
    this.#connection = new Connection(this.id, {
      table: (table) => this.#accept(table) || this.#refresh(),
      calls: (message) => this.calls.hear(message),
      online: showOnline,
      refused: (code, message) => this.#app.refused(code, message),
    });
    this.#refresh(); // Quicker than the socket's handshake.
  }

  close() {
    this.#isClosed = true;
    this.#connection.close();
    clearTimeout(this.#deadlineTimer);
  }

  open(id) {
    this.#app.go(`match/${id}`);
  }

  leave() {
    this.#app.leave();
  }

  /** Open another screen, such as the lesson or a tournament. */
  go(place) {
    this.#app.go(place);
  }

  get(path) {
    return this.#request(`${this.#path}/${path}`, undefined, THINKING_MS);
  }

  async post(path, body = {}) {
    try {
      const table = await this.#request(`${this.#path}/${path}`, body);
      this.#accept(table);
      return table;
    } catch (refusal) {
      if (refusal.status === 409 && refusal.code !== "slip") await this.#refresh();
      throw refusal;
    }
  }

  /** Resolves to whether it was played. It goes on being sent after the table is closed. */
  move(move, onStuck) {
    return sendMove({ match: this.id, move }, () => this.post("moves", move), onStuck);
  }

  get #path() {
    return `matches/${encodeURIComponent(this.id)}`;
  }

  async #request(path, body, patienceMs) {
    try {
      return await request(path, body, patienceMs);
    } catch (refusal) {
      if (refusal.isPassing) this.#connection.check();
      else if ([401, 403].includes(refusal.status) && !this.#isClosed)
        this.#app.refused(refusal.code, refusal.message);
      throw refusal;
    }
  }

  /** Answers and pushes overtake each other, so an older state is dropped. */
  #accept(table, isLatest = !this.#latest || table.rev >= this.#latest.rev) {
    if (isLatest && !this.#isClosed) {
      this.#latest = table;
      hearTime(table.now);
      this.#watchDeadline();
      this.#show(table);
      // A person's move may come when the page is closed.
      if (!table.end && !table.against_computer) askToWrite();
    }
    return isLatest;
  }

  /** The bot's clock waits out an outage, and no push tells of that. So at zero the table is asked for again. */
  #watchDeadline() {
    clearTimeout(this.#deadlineTimer);
    const { deadline } = this.#latest;
    if (!deadline) return;
    const ms = secondsUntil(deadline) * 1000;
    const look = () => {
      this.#deadlineTimer = setTimeout(look, OVERDUE_MS);
      if (isVisible()) this.#refresh();
    };
    this.#deadlineTimer = setTimeout(look, ms > 0 ? Math.max(ms, 1000) : OVERDUE_MS);
  }

  /** What nothing has overtaken is the truth even if it is older: the data may come from a backup. */
  async #refresh() {
    const before = this.#latest;
    // If it fails, the socket brings the state, or the reason.
    const table = await request(this.#path).catch(() => null);
    if (table) this.#accept(table, this.#latest === before || table.rev >= this.#latest.rev);
  }
}
