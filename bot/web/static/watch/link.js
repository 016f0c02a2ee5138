// @ts-check
// What an onlooker's table knows of the server. It only reads.

import { request } from "../api.js";
import { showOnline } from "../banner.js";
import { Connection } from "../connection.js";
import { hearTime } from "../countdown.js";

/** @import { App } from "../home/home.js" */
/** @typedef {{rev: number, now: number}} State */

export class OnlookerLink {
  #ticket;
  #app;
  /** @type {Connection | undefined} */
  #connection;
  /** @type {(state: State) => void} */
  #show = () => {};
  /** @type {State | undefined} */
  #latest;
  /** @type {Map<string, object>} The reveals that were pushed, by path, so that a crowd needn't ask for them. */
  #pushed = new Map();

  /**
   * @param {string} ticket
   * @param {App} app
   */
  constructor(ticket, app) {
    this.#ticket = ticket;
    this.#app = app;
    this.calls = app.calls;
  }

  /** @param {(state: State) => void} show Is given each new state from now on. */
  follow(show) {
    this.#show = show;
    const listener = {
      table: (/** @type {State} */ state) =>
        state.rev >= (this.#latest?.rev ?? 0) ? this.#accept(state) : this.#refresh(),
      reveal: (/** @type {{index: number}} */ reveal) => this.#pushed.set(`rounds/${reveal.index}`, reveal),
      calls: this.calls.hear.bind(this.calls),
      online: showOnline,
      refused: (/** @type {string} */ code, /** @type {string} */ message) =>
        this.#app.refused(code === "not_found" ? "wrong_ticket" : code, message),
    };
    this.#connection = new Connection(this.#ticket, listener, "ticket");
    this.#refresh(); // Quicker than the socket's handshake.
  }

  close() {
    this.#show = () => {};
    this.#connection?.close();
  }

  /** @param {string} place */
  go(place) {
    this.#app.go(place);
  }

  /** @param {string} path */
  async get(path) {
    return this.#pushed.get(path) ?? request(`${this.#path}/${path}`);
  }

  get #path() {
    return `watch/${encodeURIComponent(this.#ticket)}`;
  }

  /** @param {State} state */
  #accept(state) {
    this.#latest = state;
    hearTime(state.now);
    this.#show(state);
  }

  /** What nothing has overtaken is the truth even if it is older: the data may come from a backup. */
  async #refresh() {
    const before = this.#latest;
    // If it fails, the socket brings the state, or the reason.
    const state = await request(this.#path).catch(() => null);
    if (state && this.#latest === before) this.#accept(state);
  }
}
