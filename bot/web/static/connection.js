// The socket over which one match's changes come, and the others' calls. It is open while the page is in sight, and mends itself.

import { pauseAfter } from "./backoff.js";
import { isVisible, onVisibility } from "./bridge.js";
import { launch } from "./launch.js";

const PING_MS = 30000;
const ANSWER_MS = 5000;
/** The close codes after which another try would fare no better. */
const REFUSALS = { 4401: "unauthorized", 4403: "banned", 4429: "too_many_sockets" };
const PASSING = ["unavailable", "too_fast", "failed"];

export class Connection {
  #matchId;
  #listener;
  #socket = null;
  #failures = 0;
  #timer = null; // Whichever is next: the ping, the end of the wait for its answer, or a new attempt.
  #isAnswerDue = false;
  #lifetime = new AbortController();

  /**
   * The listener has `calls(message)`, `online(boolean)` and `refused(code, message)`, and `table(payload)`
   * unless `matchId` is null.
   */
  constructor(matchId, listener) {
    this.#matchId = matchId;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    onVisibility(() => (isVisible() ? this.check() : this.#leave()), signal);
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

  #connect() {
    const address = new URL("api/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => {
      this.#send({
        type: "hello",
        initData: launch.initData,
        match: this.#matchId,
        visible: true,
        calls: true,
      });
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (code in REFUSALS ? this.#giveUp(REFUSALS[code]) : this.#lose());
    this.#expectAnswer(2 * ANSWER_MS);
  }

  #receive(message) {
    this.#isAnswerDue = false;
    this.#after(PING_MS, () => this.#ping());
    if (message.type === "table" || message.type === "calls") {
      this.#failures = 0;
      this.#listener.online(true);
      if (message.type === "table") this.#listener.table(message.table);
      else this.#listener.calls(message);
    } else if (message.type === "error") {
      if (PASSING.includes(message.error)) this.#lose();
      else this.#giveUp(message.error, message.message);
    }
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
    this.#listener.online(false);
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
