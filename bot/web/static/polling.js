// @ts-check
// What stands in for the socket while there is none: requests that the bot holds until it has news.

import { Refusal, request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";

/** The bot holds a poll for 10 seconds. */
const PATIENCE_MS = 15000;
/** The least time from one poll to the next, after news and after none, as when the bot has no room to hold it. */
const AFTER_NEWS_MS = 200;
const AFTER_NONE_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {(message: object) => void} receive Is given the same messages as a socket's.
 * @property {(isOnline: boolean) => void} online
 * @property {(code: string, message: string) => void} refused
 */

export class Polling {
  #watching;
  #listener;
  /** @type {object | null} What the last answer said that the page has. */
  #mark = null;
  #lifetime = new AbortController();

  /**
   * @param {{match?: string | null, ticket?: string, visible: boolean}} watching
   * @param {Listener} listener
   */
  constructor(watching, listener) {
    this.#watching = watching;
    this.#listener = listener;
    this.#run();
  }

  /** The player's presence is left for the socket to take over, or to lapse. */
  stop() {
    this.#lifetime.abort();
  }

  /** Stop, and have the chat take over at once. */
  leave() {
    this.stop();
    const { match, visible } = this.#watching;
    if (!(match && visible && this.#mark)) return;
    const last = { match, visible: false, mark: this.#mark, wait: false };
    request("poll", last, PATIENCE_MS, { keepalive: true }).catch(() => {});
  }

  async #run() {
    const { signal } = this.#lifetime;
    let failures = 0;
    while (!signal.aborted) {
      const began = performance.now();
      // After a failure it isn't held, or the page would look offline for longer than it is.
      const body = { ...this.#watching, mark: this.#mark, wait: !failures };
      const answer = await request("poll", body, PATIENCE_MS, { signal }).catch((refusal) => refusal);
      if (signal.aborted) return;
      if (!(answer instanceof Refusal)) {
        const isNews = failures > 0 || JSON.stringify(answer.mark) !== JSON.stringify(this.#mark);
        failures = 0;
        this.#mark = answer.mark;
        this.#listener.online(true);
        for (const message of answer.messages) if (!signal.aborted) this.#listener.receive(message);
        await sleep(began + (isNews ? AFTER_NEWS_MS : AFTER_NONE_MS) - performance.now());
      } else if (answer.status === 401 || answer.status === 403) {
        this.#listener.refused(answer.code, answer.message);
        return;
      } else {
        this.#listener.online(false);
        await sleep(pauseAfter(failures++));
      }
    }
  }
}
