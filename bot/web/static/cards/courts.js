// The upper halves of the jack, the queen and the king: the same people as in the chat's pictures.
// A figure is 100 wide around x = 0, and its waist is at y = 124. Its colours are classes in cards.css.

import { mirrored, svg, traced } from "./drawing.js";

const both = (half, paint) => svg("path", { d: mirrored(half), class: paint });
const one = (outline, paint) => svg("path", { d: traced(outline), class: paint });
const bead = (cx, cy, r, paint) => svg("circle", { cx, cy, r, class: paint });
const line = (d) => svg("path", { d, class: "line" });
const paired = (points) =>
  points.flatMap(([x, y]) =>
    x
      ? [
          [x, y],
          [-x, y],
        ]
      : [[x, y]],
  );

function robe(lapel) {
  return [
    both("0 72, 14 74 42 78 47 94, 51 124, 0 124", "robe"),
    both("0 73, 29 78, 29 96 26 110 22 124, 0 124", lapel),
    both("0 73, 18 75, 18 94 15 110 11 124, 0 124", "trim"),
    both("0 97, 6 105, 0 113", "gold"),
    ...paired([
      [38, 92],
      [35, 103],
      [43, 106],
      [32, 114],
    ]).map(([x, y]) => bead(x, y, 2.4, "gold")),
    ...paired([
      [23, 88],
      [22, 99],
      [19.5, 110],
    ]).map(([x, y]) => bead(x, y, 1.5, "ink")),
  ];
}

function face() {
  return [
    both("0 30, 17 30, 20 56 14 73 0 73", "skin"),
    line("M4 43Q9 39.5 14 43M-4 43Q-9 39.5 -14 43M4.5 48Q8.5 44.5 13 48M-4.5 48Q-8.5 44.5 -13 48"),
    line("M1.5 47L3.5 56Q0 58 -2.5 56.5"),
    bead(8.5, 48.2, 1.9, "ink"),
    bead(-8.5, 48.2, 1.9, "ink"),
  ];
}

const FIGURES = {
  K: () => [
    one("40 8, 44 18, 44 84, 36 84, 36 18", "silver"),
    line("M40 18V78"),
    ...robe("white"),
    one("29 79, 50 79, 50 85, 29 85", "gold"),
    both("0 30, 21 30, 27 42 24 52 30 62, 32 72 20 74 14 70, 0 70", "silver"),
    ...face(),
    both("0 60, 8 58 14 58 18 50, 21 70 12 84 0 92", "silver"),
    line("M0 74V86M7 72L5 82M-7 72L-5 82"),
    both("0 64, 5 64, 4 69 1 69 0 69", "lips"),
    both("0 58, 6 55 9 62 16 61, 12 68 4 66 0 62", "white"),
    both("0 9, 12 9 20 14 20 28, 0 28", "trim"),
    both("0 5, 8 21, 15 10, 19 21, 28 9, 22 33, 0 33", "gold"),
    both("0 27, 23 27, 22 34, 0 34", "robe"),
    ...paired([
      [28, 8],
      [15, 9],
      [0, 4],
    ]).map(([x, y]) => bead(x, y, 3, "gold")),
  ],
  Q: () => [
    both("0 20, 24 20 27 40 27 52, 27 64 36 70 32 86, 0 86", "blond"),
    line("M23 46Q22 62 28 74M-23 46Q-22 62 -28 74"),
    line("M41 58Q44 74 39 90"),
    ...robe("gold"),
    ...[
      [41, 47],
      [46, 51],
      [44, 57],
      [38, 57],
      [36, 51],
    ].map(([x, y]) => bead(x, y, 3.8, "lips")),
    bead(41, 52.5, 2.8, "gold"),
    both("0 64, 7 64, 7 74 10 77 17 79, 15 90 6 95 0 95", "skin"),
    ...paired([
      [10, 80],
      [5.5, 84],
      [0, 86],
    ]).map(([x, y]) => bead(x, y, 2.4, "white")),
    ...face(),
    both("0 62.5, 2 60.5 4 62 6 63, 4 67 2 67 0 67", "lips"),
    both("0 22, 16 22 23 34 20 53, 16 42 6 40 0 31", "blond"),
    both("0 6, 7 18, 13 11, 16 20, 24 15, 19 30, 12 26 6 25 0 25", "gold"),
    ...paired([
      [24, 14],
      [13, 10],
      [0, 5],
    ]).map(([x, y]) => bead(x, y, 2.6, "white")),
    bead(0, 19, 3, "robe"),
  ],
  J: () => [
    one("38 50, 42 50, 42 92, 38 92", "gold"),
    one("40 24, 48 40 47 46 40 54, 33 46 32 40 40 24", "silver"),
    ...robe("gold"),
    both("0 28, 20 28, 25 40 24 50 27 58, 29 68 18 70 12 66, 0 66", "chestnut"),
    both("0 68, 11 68, 20 80, 8 88, 0 79", "white"),
    ...face(),
    both("0 63, 6 62, 4 66 1 66 0 66", "lips"),
    one("6 22, 10 4 30 0 46 5, 38 8 36 21 6 26", "white"),
    one("-20 34, -36 26 -26 10 -4 11, 16 11 32 22 20 34", "robe"),
    one("-21 30, -8 26 8 26 21 30, 20 37, 8 33 -8 33 -20 37", "gold"),
    bead(13, 25, 4, "trim"),
  ],
};

/** Null for a rank that has no figure. */
export function figure(rank) {
  return rank in FIGURES ? svg("g", { class: "figure" }, ...FIGURES[rank]()) : null;
}
