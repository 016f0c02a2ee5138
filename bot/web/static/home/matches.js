// @ts-check
// A match as a row of a list.

import { element } from "../dom.js";
import { face } from "../faces.js";
import { t } from "../texts.js";
import { row } from "./parts.js";

/** @import { Home } from "./home.js" */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} mark
 * @property {string} opponent
 * @property {boolean} is_computer
 * @property {[number, number]} scores The reader's first.
 * @property {string | null} billing
 * @property {"mine" | "theirs" | "won" | "lost" | "undecided"} state
 * @property {string} progress
 * @property {string} [outcome]
 * @property {string | null} [forfeit] How it ended, if not by its score.
 * @property {string | null} [time_left]
 */

/**
 * @param {Listed} match
 * @param {Home} home
 */
export function matchRow(match, home) {
  const [mine, theirs] = match.scores;
  const progress = [match.outcome && element("em", {}, match.outcome), match.progress];
  // The chat's mark tells apart two running matches with one opponent.
  const mark = !match.outcome && element("span", { class: "match-mark" }, match.mark);
  return row({
    mark: element("span", {}, face(match.opponent, match.is_computer), mark),
    title: match.opponent,
    notes: [element("span", {}, ...progress), match.forfeit, match.billing, match.time_left],
    value: element(
      "span",
      {},
      element("span", { "aria-hidden": true }, `${mine} : ${theirs}`),
      element("span", { class: "sr-only" }, t("You have {mine}, the opponent {theirs}", { mine, theirs })),
    ),
    state: match.state,
    does: `open ${match.id}`,
    run: () => home.go(`match/${match.id}`),
  });
}
