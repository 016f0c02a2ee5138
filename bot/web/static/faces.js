// @ts-check
// A player's face: their initials on a colour that follows from their name, or a robot for the computer.

import { element } from "./dom.js";

const HUES = 7;
/** Hues so far apart in shell.css don't look alike. */
const FAR = 3;

/**
 * @param {string} name
 * @param {boolean} [isComputer]
 * @param {string} [beside] The name on the face next to it, whose colour it leaves to that one.
 * @returns {HTMLElement}
 */
export function face(name, isComputer = false, beside = undefined) {
  const initials = name.match(/(?:^|\s)[\p{L}\p{N}]/gu) ?? [[...name][0] ?? "?"];
  const letters = initials.slice(0, 2).map((one) => one.trim().toUpperCase());
  const isTaken = beside !== undefined && hueOf(beside) === hueOf(name);
  const hue = (hueOf(name) + (isTaken ? FAR : 0)) % HUES;
  const attributes = { class: "face", "data-hue": isComputer ? "computer" : hue, "aria-hidden": true };
  return element("span", attributes, isComputer ? "🤖" : letters.join(""));
}

/** @param {string} name */
function hueOf(name) {
  return [...name].reduce((sum, one) => sum + (one.codePointAt(0) ?? 0), 0) % HUES;
}
