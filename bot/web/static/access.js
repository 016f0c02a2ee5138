// @ts-check
// Leave for the bot to write to a player who has never opened its chat. Without it, nothing can call them back.

import { listen, send, supports } from "./bridge.js";
import { launch } from "./launch.js";
import { Saved } from "./table/saved.js";

/** Someone who has been asked is left in peace for so long. */
const PEACE_MS = 7 * 24 * 3600 * 1000;
/** A client may drop the question without a word, and whatever waits for the answer must go on. */
const PATIENCE_MS = 30000;

let mayWrite = Boolean(launch.user.allows_write_to_pm);
let askedAt = 0;
/** @type {Promise<boolean> | null} */
let answer = null;

listen("write_access_requested", (/** @type {{status: string}} */ { status }) => {
  mayWrite ||= status === "allowed";
});

/**
 * Resolves to whether the bot may write to the player, having asked them if need be.
 * @param {{again?: boolean}} options `again` asks even someone who has refused. It is for when they ask to be written to.
 * @returns {Promise<boolean>}
 */
export async function askToWrite({ again = false } = {}) {
  if (mayWrite || !supports("request_write_access")) return mayWrite;
  if (answer) return answer;
  const saved = new Saved(`access ${launch.user.id}`);
  if (!again && Date.now() - Math.max(askedAt, saved.values.askedAt ?? 0) < PEACE_MS) return false;
  askedAt = Date.now();
  saved.set({ askedAt });
  const asking = new AbortController();
  answer = new Promise((resolve) => {
    listen("write_access_requested", () => resolve(mayWrite), asking.signal);
    setTimeout(() => resolve(mayWrite), PATIENCE_MS);
    send("request_write_access");
  });
  await answer;
  asking.abort();
  answer = null;
  return mayWrite;
}
