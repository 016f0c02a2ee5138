// @ts-check
// A player's accuracy over their latest matches.

import { svg } from "../../cards/drawing.js";
import { t } from "../../texts.js";

/** @typedef {{day: string, accuracy: number, trend: number}} Point */
/** @typedef {{name: string, accuracy: number}} Level What the computer has at one of its levels. */

const [WIDTH, HEIGHT] = [280, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, WIDTH - 6, 8, HEIGHT - 20];
/** So many matches are read out one by one. */
const SPOKEN = 10;

/**
 * A dot for each match, and a line for the trend.
 * @param {Point[]} points Oldest first, and at least one.
 * @param {Level[]} levels
 */
export function accuracyChart(points, levels) {
  const lowest = Math.min(...[...points, ...levels].map(({ accuracy }) => accuracy));
  const floor = Math.max(0, 10 * Math.floor((lowest - 1) / 10));
  const x = (/** @type {number} */ at) =>
    LEFT + 4 + (RIGHT - LEFT - 4) * (points[1] ? at / (points.length - 1) : 0.5);
  const y = (/** @type {number} */ accuracy) => TOP + ((BOTTOM - TOP) * (100 - accuracy)) / (100 - floor);
  const rule = (/** @type {number} */ accuracy, /** @type {string} */ kind) => [
    svg("path", { class: kind, d: `M${LEFT} ${y(accuracy)}H${RIGHT}` }),
    label(accuracy, LEFT - 4, y(accuracy) + 3, "end"),
  ];
  const [first, last] = [points[0].day, points[points.length - 1].day];
  const days =
    first === last
      ? [label(first, (LEFT + RIGHT) / 2 + 2, HEIGHT - 4, "middle")]
      : [label(first, LEFT, HEIGHT - 4, "start"), label(last, RIGHT, HEIGHT - 4, "end")];
  const r = Math.max(1.5, 4 - points.length / 20);
  return svg(
    "svg",
    {
      class: "accuracy-chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": inWords(points),
    },
    ...[100, floor].flatMap((accuracy) => rule(accuracy, "edge")),
    ...levels.flatMap(({ accuracy }) => rule(accuracy, "level")),
    ...points.map(({ accuracy }, at) => svg("circle", { cx: x(at), cy: y(accuracy), r })),
    svg("polyline", { points: points.map(({ trend }, at) => `${x(at)},${y(trend)}`).join(" ") }),
    ...days,
  );
}

/**
 * @param {string | number} words
 * @param {number} x
 * @param {number} y
 * @param {string} anchor
 */
function label(words, x, y, anchor) {
  return svg("text", { x, y, "text-anchor": anchor }, String(words));
}

/** @param {Point[]} points */
function inWords(points) {
  const figures = points.slice(-SPOKEN).map(({ accuracy }) => `${Math.round(accuracy)}%`);
  const latest = t("Accuracy match by match, the latest last: {figures}.", { figures: figures.join(", ") });
  if (points.length <= SPOKEN) return latest;
  const [from, to] = [points[SPOKEN - 1], points[points.length - 1]].map(({ trend }) => Math.round(trend));
  return `${t("The average has gone from {from}% to {to}%.", { from, to })} ${latest}`;
}
