// @ts-check
// Moves on their way to the bot. Each is sent until it is answered, whatever screen is open, and after a reload too.
// The bot plays a move's number once, so a repeat can do no harm.

import { Refusal, request } from "./api.js";
import { pauseAfter, sleep } from "./backoff.js";
import { showLost, showUnsent } from "./banner.js";
import { haptic, send } from "./bridge.js";
import { launch } from "./launch.js";
import { Saved } from "./table/saved.js";
import { t } from "./texts.js";

/** A move that has had no answer for so long is stuck, as is one that has failed. */
const STUCK_MS = 1200;

/** @typedef {{number: number, move: string, sure: boolean}} Move */
/** @typedef {{match: string, move: Move, path?: string}} Letter A puzzle's answer names its own route. */

/** @type {Map<string, Letter>} By match and number: a move that is made anew replaces the one that waits. */
const waiting = new Map();
/** @type {Set<Letter>} */
const stuck = new Set();

/**
 * Resolves to whether the move was played. If it was refused, the player has been told why.
 * @param {Letter} letter
 * @param {() => Promise<unknown>} post Makes one attempt.
 * @param {() => void} onStuck
 */
export async function sendMove(letter, post, onStuck = () => {}) {
  const key = `${letter.match} ${letter.move.number}`;
  const stick = () => {
    setStuck(letter, true);
    onStuck();
  };
  const timer = setTimeout(stick, STUCK_MS);
  waiting.set(key, letter);
  kept().set({ [key]: letter });
  showLost(null);
  try {
    await sleep(0); // The frame that shows the move goes first.
    for (let failures = 0; waiting.get(key) === letter; failures++) {
      try {
        await post();
        return true;
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (!refusal.isPassing) {
          showLost(`${t("Your move was not played.")} ${refusal.message}`);
          haptic("error");
          break;
        }
        stick();
        await sleep(pauseAfter(Math.min(failures, 2)));
      }
    }
    return false;
  } finally {
    clearTimeout(timer);
    setStuck(letter, false);
    if (waiting.get(key) === letter) {
      waiting.delete(key);
      kept().set({ [key]: undefined });
    }
  }
}

/** Go on with the moves that were waiting when the page was last closed. */
export function sendKeptMoves() {
  for (const letter of /** @type {Letter[]} */ (Object.values(kept().values))) {
    const path = letter.path ?? `matches/${encodeURIComponent(letter.match)}/moves`;
    sendMove(letter, () => request(path, letter.move));
  }
}

/** Resolves once no puzzle's answer is on its way. Until then the bot would ask that puzzle again. */
export async function answersSent() {
  while ([...waiting.values()].some(({ path }) => path)) await sleep(100);
}

/** Read afresh, since the player's other pages write there too. */
function kept() {
  return new Saved(`unsent ${launch.user.id}`);
}

/**
 * @param {Letter} letter
 * @param {boolean} isStuck
 */
function setStuck(letter, isStuck) {
  const wasAny = stuck.size > 0;
  if (isStuck) stuck.add(letter);
  else stuck.delete(letter);
  const isAny = stuck.size > 0;
  if (isAny === wasAny) return;
  showUnsent(isAny);
  send("setup_closing_behavior", { need_confirmation: isAny });
}
