// What the table knows of the server: one match's latest state, and the requests that change it.

import { request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";
import { showOnline } from "./banner.js";
import { Connection } from "./connection.js";

/** A hint or a review has to be thought out. */
const THINKING_MS = 60000;

export class Link {
  #app;
  #show = null;
  #connection = null;
  #latest = null;
  #isClosed = false;
  #line = { isSocketUp: true, isMoveStuck: false };

  constructor(id, app) {
    this.id = id;
    this.#app = app;
  }

  /** From now on, give each new state to `show`. */
  follow(show) {
    this.#show = show;
    this.#connection = new Connection(this.id, {
      table: (table) => this.#accept(table) || this.#refresh(),
      online: (isSocketUp) => this.#report({ isSocketUp }),
      refused: (code, message) => this.#app.refused(code, message),
    });
    this.#refresh(); // Quicker than the socket's handshake.
  }

  close() {
    this.#isClosed = true;
    this.#connection.close();
  }

  open(id) {
    this.#app.showMatch(id);
  }

  leave() {
    this.#app.showList();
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

  prefs(changes) {
    return this.#request("prefs", changes);
  }

  /** Sent until it is answered. The server plays a move's number once, so a repeat can do no harm. */
  async move(move) {
    try {
      return await this.#insist(move);
    } finally {
      this.#report({ isMoveStuck: false });
    }
  }

  /** The table already shows a stuck move as made, so the player must hear of it even if the socket is well. */
  #report(change) {
    const { isSocketUp, isMoveStuck } = Object.assign(this.#line, change);
    if (!this.#isClosed) showOnline(isSocketUp && !isMoveStuck);
  }

  async #insist(move) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.post("moves", move);
      } catch (refusal) {
        this.#report({ isMoveStuck: refusal.isPassing });
        if (refusal.isPassing) await sleep(pauseAfter(Math.min(failures, 2)));
        // An attempt whose answer was lost may have been played all the same.
        if ((refusal.isPassing || failures) && this.#latest.number > move.number) return this.#latest;
        if (!refusal.isPassing || this.#isClosed) throw refusal;
      }
    }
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
      this.#show(table);
    }
    return isLatest;
  }

  /** What nothing has overtaken is the truth even if it is older: the data may come from a backup. */
  async #refresh() {
    const before = this.#latest;
    // If it fails, the socket brings the state, or the reason.
    const table = await request(this.#path).catch(() => null);
    if (table) this.#accept(table, this.#latest === before || table.rev >= this.#latest.rev);
  }
}
