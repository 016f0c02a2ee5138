// The socket over which one match's changes come, and the others' calls. It is open while the page is in sight, and mends itself.
// Whenever it doesn't work, the page polls.

import { pauseAfter } from "./backoff.js";
import { isAttended, isVisible, onAttention } from "./bridge.js";
import { launch } from "./launch.js";
import { Polling } from "./polling.js";

const PING_MS = 30000;
const ANSWER_MS = 5000;
/** A network may swallow a socket without refusing it, so the polling begins once it has been silent for so long. */
const SLOW_MS = 3000;
/** The close codes after which another try would fare no better. */
const REFUSALS = { 4401: "unauthorized", 4403: "banned", 4429: "too_many_sockets" };
const PASSING = ["unavailable", "too_fast", "failed"];

/** It outlasts a screen, so that the next one doesn't wait to find out. */
let hasSocketFailed = false;

export class Connection {
  /** {match} or {ticket} */
  #subject;
  #listener;
  #socket = null;
  #polling = null;
  #slowTimer = null;
  #isAttended = isAttended();
  #failures = 0;
  #timer = null; // Whichever is next: the ping, the end of the wait for its answer, or a new attempt.
  #isAnswerDue = false;
  #lifetime = new AbortController();

  /**
   * The listener has `calls(message)`, `online(boolean)` and `refused(code, message)`, and `table(payload)`
   * unless `id` is null. An onlooker's `id` is of the `kind` "ticket", and their listener has `reveal(payload)` too.
   */
  constructor(id, listener, kind = "match") {
    this.#subject = { [kind]: id };
    this.#listener = listener;
    const { signal } = this.#lifetime;
    onAttention(() => this.#followAttention(), signal);
    for (const type of ["online", "offline", "focus", "pageshow"]) {
      window.addEventListener(type, () => this.check(), { signal });
    }
    this.check();
  }

  /** Find out now whether the line works. A socket can be dead, after a sleep say, and not know it. */
  check() {
    if (this.#lifetime.signal.aborted || !isVisible()) return;
    if (!this.#socket) this.#connect();
    else if (!this.#isAnswerDue) this.#ping();
  }

  close() {
    this.#lifetime.abort();
    this.#leave();
  }

  /** A window behind another goes on showing the match, but the chat calls its player. */
  #followAttention() {
    const isChanged = this.#isAttended !== isAttended();
    this.#isAttended = isAttended();
    if (!isVisible()) return this.#leave();
    if (isChanged) this.#send({ type: "watch", ...this.#watching });
    if (isChanged && this.#polling) {
      this.#stopPolling({ leaves: true });
      this.#poll();
    }
    this.check();
  }

  get #watching() {
    return { ...this.#subject, visible: this.#isAttended };
  }

  #connect() {
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => {
      this.#send({ type: "hello", initData: launch.initData, ...this.#watching, calls: true });
    };
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (code in REFUSALS ? this.#giveUp(REFUSALS[code]) : this.#lose());
    this.#expectAnswer(2 * ANSWER_MS);
    if (hasSocketFailed) this.#poll();
    else this.#slowTimer = setTimeout(() => this.#poll(), SLOW_MS);
  }

  #hear(message) {
    this.#isAnswerDue = false;
    this.#after(PING_MS, () => this.#ping());
    if (message.type === "table" || message.type === "calls") {
      this.#failures = 0;
      hasSocketFailed = false;
      this.#stopPolling({ leaves: false });
      this.#listener.online(true);
    }
    if (PASSING.includes(message.error)) this.#lose();
    else this.#receive(message);
  }

  #receive(message) {
    if (message.type === "table") this.#listener.table(message.table);
    else if (message.type === "reveal") this.#listener.reveal(message.reveal);
    else if (message.type === "calls") this.#listener.calls(message);
    else if (message.type === "error" && !PASSING.includes(message.error))
      this.#giveUp(message.error, message.message);
  }

  #poll() {
    hasSocketFailed = true;
    this.#polling ??= new Polling(this.#watching, {
      receive: (message) => this.#receive(message),
      online: (isOnline) => this.#listener.online(isOnline),
      refused: (code, message) => this.#giveUp(code, message),
    });
  }

  #stopPolling({ leaves }) {
    clearTimeout(this.#slowTimer);
    if (leaves) this.#polling?.leave();
    else this.#polling?.stop();
    this.#polling = null;
  }

  #ping() {
    this.#send({ type: "ping" });
    this.#expectAnswer(ANSWER_MS);
  }

  #expectAnswer(ms) {
    this.#isAnswerDue = true;
    this.#after(ms, () => this.#lose());
  }

  #lose() {
    this.#drop();
    if (!this.#polling) this.#listener.online(false);
    this.#poll();
    this.#after(pauseAfter(this.#failures++), () => this.check());
  }

  #giveUp(code, message) {
    this.close();
    this.#listener.refused(code, message);
  }

  /** Said outright, so that the chat takes over at once and not when the server misses the page. */
  #leave() {
    this.#send({ type: "watch", match: null, visible: false });
    this.#drop();
    this.#stopPolling({ leaves: true });
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
