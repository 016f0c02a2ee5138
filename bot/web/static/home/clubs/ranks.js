// @ts-check
// A table of people by place. The reader's own row stays in sight while it scrolls.

import { element } from "../../dom.js";
import { t } from "../../texts.js";

/**
 * @typedef {object} Ranked
 * @property {number} place
 * @property {string} name
 * @property {(string | number)[]} figures
 * @property {boolean} is_me
 * @property {string | null} [medal]
 * @property {boolean} [is_withdrawn]
 */

/**
 * @param {string[]} headings Of the figures.
 * @param {Ranked[]} rows
 * @param {number} [main] The figure that the places go by.
 */
export function ranks(headings, rows, main = 0) {
  const heads = ["№", t("Player"), ...headings].map((one) => element("th", { scope: "col" }, one));
  const lines = rows.map(({ place, name, figures, is_me, medal, is_withdrawn }) =>
    element(
      "tr",
      { "aria-current": is_me || null },
      element("td", {}, medal ?? place),
      element("th", { scope: "row", dir: "auto" }, is_withdrawn ? element("s", {}, name) : name),
      ...figures.map((figure, at) => element("td", { class: at === main && "ranks-main" }, figure)),
    ),
  );
  const head = element("thead", {}, element("tr", {}, ...heads));
  return element("table", { class: "ranks" }, head, element("tbody", {}, ...lines));
}
