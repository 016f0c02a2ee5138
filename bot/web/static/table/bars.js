// @ts-check
// Moves side by side, each with a bar for how good it is, so that a close call looks close.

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

/**
 * @param {Choice[]} choices
 * @returns {HTMLElement}
 */
export function moveBars(choices) {
  return element("ul", { class: "move-bars" }, ...choices.map(row));
}

/** @param {Choice} choice */
function row({ label, share, note, is_best, is_played, is_wrong }) {
  const kind = [is_best && "best", is_played && "played", is_wrong && "wrong"].filter(Boolean).join(" ");
  const name = element("span", {}, ...withCards(label));
  return element("li", { class: kind }, name, bar(share), element("small", {}, note));
}

/** @param {number} share */
export function bar(share) {
  const track = element("i", { class: "share" });
  track.style.setProperty("--share", share);
  return track;
}
