// @ts-check
// A finished match summed up, on a sheet.

import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { bar } from "./bars.js";
import { actionButton } from "./controls.js";

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} words
 * @property {boolean} is_detail
 * @property {{left: string, right: string, share: number} | null} bar
 */

/** @param {import("./steps.js").Table} table */
export async function openSummingUp(table) {
  /** @type {{sections: Section[], turning_point: [number, number] | null, worst_round: number | null} | null} */
  const found = await table.think("analysis");
  if (!found) return;
  const { sections, turning_point, worst_round } = found;
  table.sheets.open(
    t("📊 Review of the match"),
    ...sections.map(section),
    worst_round !== null &&
      actionButton({
        title: t("🔍 My mistakes in round {number}", { number: worst_round + 1 }),
        run: () => table.review(worst_round),
      }),
    turning_point &&
      actionButton({ title: t("⚡ Show the turning point"), run: () => table.review(...turning_point) }),
  );
}

/** @param {Section} section */
function section({ title, words, is_detail, bar: sides }) {
  return element(
    "details",
    { open: !is_detail },
    element("summary", {}, title),
    ...words.split("\n").map((line) => element("p", {}, ...withCards(line))),
    sides && element("p", { class: "sides", "aria-hidden": true }, sides.left, bar(sides.share), sides.right),
  );
}
