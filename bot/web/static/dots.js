// @ts-check
// The day's set of puzzles, a dot for each.

import { element } from "./dom.js";
import { t } from "./texts.js";

/**
 * @param {(boolean | null)[]} marks Whether each was solved, and null for those to come.
 * @param {boolean} isAsking Whether the first of those to come is on the table.
 * @returns {HTMLElement}
 */
export function dots(marks, isAsking = false) {
  const asked = isAsking ? marks.indexOf(null) : -1;
  const dot = (/** @type {boolean | null} */ mark, /** @type {number} */ place) =>
    mark === null
      ? element("i", { class: place === asked && "asked" })
      : element("i", { class: mark ? "right" : "wrong" }, mark ? "✓" : "✕");
  const [right, wrong] = [true, false].map((kind) => marks.filter((mark) => mark === kind).length);
  const name = t("Today: {right} right, {wrong} wrong", { right, wrong });
  const attributes = { class: "dots", role: "img", "aria-label": name, hidden: !marks.length };
  return element("span", attributes, ...marks.map(dot));
}
