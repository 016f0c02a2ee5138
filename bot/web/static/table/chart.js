// @ts-check
// How the score went, round by round.

import { svg } from "../cards/drawing.js";
import { t } from "../texts.js";

const [WIDTH, HEIGHT] = [280, 84];
const MARGIN = 7;
/** The room on the right, for the last scores. */
const LABELS = 34;
const LINE = 13;

/**
 * @param {number[][]} scores Before the first round and after each, the reader's first.
 * @param {number | null} target
 */
export function scoreChart(scores, target) {
  const [least, most] = [Math.min(...scores.flat()), Math.max(...scores.flat(), target ?? 1)];
  const x = (/** @type {number} */ round) =>
    MARGIN + ((WIDTH - MARGIN - LABELS) * round) / (scores.length - 1);
  const y = (/** @type {number} */ points) =>
    MARGIN + ((HEIGHT - 2 * MARGIN) * (most - points)) / (most - least);
  const level = (/** @type {number} */ points, /** @type {string} */ kind) =>
    svg("path", { class: kind, d: `M${MARGIN} ${y(points)}H${WIDTH - LABELS}` });
  const last = scores[scores.length - 1];
  // The labels of close scores make way for each other.
  const upper = Math.min(y(Math.max(...last)), HEIGHT - MARGIN - LINE);
  const lower = Math.max(y(Math.min(...last)), upper + LINE);
  const lines = ["own", "other"].map((kind, side) => {
    const points = scores.map((pair, round) => [x(round), y(pair[side])]);
    const isAhead = last[0] >= last[1] === (side === 0);
    return svg(
      "g",
      { class: kind },
      svg("polyline", { points: points.join(" ") }),
      ...points.slice(1).map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
      svg("text", { x: WIDTH - LABELS + 7, y: (isAhead ? upper : lower) + 4 }, `${last[side]}`),
    );
  });
  const name = t("The score by rounds: {scores}", {
    scores: scores
      .slice(1)
      .map((pair) => pair.join(" : "))
      .join(", "),
  });
  return svg(
    "svg",
    { class: "score-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": name },
    level(0, "ground"),
    target ? level(target, "target") : "",
    ...lines.reverse(),
  );
}
