// A card's face, 100 by 140, with jumbo indices that stay readable in a tight fan.

import { figure } from "./courts.js";
import { pip, svg } from "./drawing.js";
import { rankOf } from "./names.js";

const sides = (...rows) =>
  rows.flatMap((row) => [
    [-1, row],
    [1, row],
  ]);
const middle = (...rows) => rows.map((row) => [0, row]);

// From -1 to 1 across and down the card.
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-1 / 2)],
  8: [...sides(-1, 0, 1), ...middle(-1 / 2, 1 / 2)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  T: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};

export function face(card) {
  const [rank, suit] = card;
  const portrait = figure(rank);
  portrait?.setAttribute("transform", "translate(54 6) scale(0.517)");
  const half = svg("g", {}, portrait ?? "", index(card));
  const other = svg("g", { transform: "rotate(180 50 70)" }, half.cloneNode(true));
  const centre = portrait ? [] : pips(rank, suit);
  return svg("svg", { class: `card-face suit-${suit}`, viewBox: "0 0 100 140" }, ...centre, half, other);
}

function index(card) {
  const letters = rankOf(card);
  const rank = svg("text", { x: 15.5, y: 28 }, letters);
  // Whatever the phone's font, a wide rank keeps its height and its column.
  if (/10|Д|Q/.test(letters)) {
    rank.setAttribute("textLength", letters === "10" ? 25 : 21);
    rank.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return svg("g", {}, rank, pip(card[1], 15.5, 44, 20));
}

function pips(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 46)];
  const places = PIPS[rank];
  const size = places.length < 4 ? 25 : places.length < 9 ? 18 : 16;
  return places.map(([across, down]) =>
    pip(suit, 50 + across * (places.length < 9 ? 11.5 : 12.5), 70 + down * 46, size, down > 0),
  );
}
