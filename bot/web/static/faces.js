// @ts-check
// A player's face: their initials on a colour that follows from their name, or a robot for the computer.

import { element } from "./dom.js";

const HUES = 7;

/**
 * @param {string} name
 * @param {boolean} [isComputer]
 * @returns {HTMLElement}
 */
export function face(name, isComputer = false) {
  const initials = name.match(/(?:^|\s)[\p{L}\p{N}]/gu) ?? [[...name][0] ?? "?"];
  const letters = initials.slice(0, 2).map((one) => one.trim().toUpperCase());
  const hue = [...name].reduce((sum, one) => sum + (one.codePointAt(0) ?? 0), 0) % HUES;
  const attributes = { class: "face", "data-hue": isComputer ? "computer" : hue, "aria-hidden": true };
  return element("span", attributes, isComputer ? "🤖" : letters.join(""));
}
