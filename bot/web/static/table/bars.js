// @ts-check
// How good moves are: side by side with bars, so that a close call looks close, and as flags on their cards.

import { withCards } from "../cards/names.js";
import { element } from "../dom.js";

/**
 * @typedef {object} Choice
 * @property {string} move
 * @property {string} label
 * @property {number} share How much of the bar is filled, from 0 to 1.
 * @property {string} note What the bar says, in a word or a figure.
 * @property {boolean} is_best
 * @property {boolean} is_played
 * @property {boolean} is_wrong Whether it was played, and is a mistake.
 */

/** A move with a shorter bar isn't coloured as good, even where the coach lets it pass. */
const GOOD_SHARE = 0.55;

/**
 * @param {Choice[]} choices
 * @returns {HTMLElement}
 */
export function moveBars(choices) {
  return element("ul", { class: "move-bars" }, ...choices.map(row));
}

/** @param {Choice} choice */
function row({ label, share, note, is_best, is_played, is_wrong }) {
  const isGood = is_best || (is_played && !is_wrong && share >= GOOD_SHARE);
  const kind = [isGood && "good", is_played && "played", is_wrong && "wrong"].filter(Boolean).join(" ");
  const name = element("span", {}, ...withCards(label));
  return element("li", { class: kind }, name, bar(share), element("small", {}, note));
}

/** @param {number} share */
export function bar(share) {
  const track = element("i", { class: "share" });
  track.style.setProperty("--share", share);
  return track;
}

/**
 * Of two flags on one card the later shows. A knock has its own sign, since there the card is not the point.
 * @param {any} spot The move's card. A pass has none.
 * @param {string} move
 * @param {boolean} isGood
 */
export function flag(spot, move, isGood) {
  if (!spot) return;
  const others = spot.marks.filter((/** @type {string} */ mark) => mark !== "faulted");
  spot.marks = [...others, isGood ? "advised" : "faulted"];
  spot.badge = move.startsWith("knock") ? "✊" : isGood ? "✓" : "✕";
}
