// Requests to the bot, each signed by the launch's initData.

import { launch } from "./launch.js";
import { t } from "./texts.js";

const PATIENCE_MS = 8000;

/** `status` is 0 if no answer came. The message is for the reader. */
export class Refusal extends Error {
  constructor(status, body = {}) {
    super(body.message ?? t("No connection. Try again in a moment."));
    this.status = status;
    this.body = body;
    this.code = body.error;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * A GET, or a POST if there is a body. Resolves to the answer's JSON, or throws a Refusal.
 * `signal` gives it up, and with `keepalive` it outlives the page.
 * @param {string} path
 * @param {object} [body]
 * @param {number} [patienceMs]
 * @param {{signal?: AbortSignal, keepalive?: boolean}} [options]
 */
export async function request(path, body, patienceMs = PATIENCE_MS, { signal, keepalive } = {}) {
  const headers = { Authorization: `tma ${launch.initData}` };
  const post = body && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { ...headers, "Content-Type": "application/json" },
  };
  // Not AbortSignal.timeout, which iOS 15 lacks.
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, patienceMs);
  signal?.addEventListener("abort", giveUp);
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, { headers, signal: patience.signal, keepalive, ...post });
    answer = await response.json();
  } catch {
    // What isn't JSON is a proxy's answer, and says as little as silence does.
    throw new Refusal(0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}
