// Where the cards of a hand lie: in one row or two, as large as their box allows, with a gap between groups.

import { ASPECT } from "../cards/sprites.js";

// In card heights.
export const LIFT = 0.17;
// In card widths.
const WIDEST_STEP = 0.62;
const GAP = 0.16;
/** The degrees that a row bends through, over the box's width. */
const BEND = 9;

/**
 * The cards' spots, in order. Each also has `strip`, the box of the part that shows.
 * `groups` are {cards, meld}, where meld is its number, or -1 for loose cards.
 * `capacity` is how many cards to size for, so that a hand doesn't change its size as it grows.
 * `headroom` is kept free above, and `rowStep` shows of an upper row, both in card heights.
 */
export function fan(
  groups,
  box,
  { widest = 132, capacity = 11, headroom = LIFT, rowStep = 0.55, isTapped = true } = {},
) {
  const cards = groups.flatMap(({ cards, meld }, group) => cards.map((card) => ({ card, meld, group })));
  const fit = (rows, step) =>
    Math.min(
      widest,
      box.height / ASPECT / (1.06 + headroom + (rows - 1) * rowStep),
      box.width / (1.4 + (Math.ceil(capacity / rows) - 1) * step),
    );
  const [inOne, inTwo] = [fit(1, 0.36), fit(2, 0.47)];
  // Two rows give a finger more of each card, and one is easier to read.
  const isOneRow = inOne * (isTapped ? 0.82 : 1.12) >= inTwo || inOne === widest;
  const width = isOneRow ? inOne : inTwo;
  const height = width * ASPECT;
  const at = isOneRow ? cards.length : rowBreak(cards);
  const rows = [cards.slice(0, at), cards.slice(at)].filter((row) => row.length);
  const spare = box.height - height * (1.06 + headroom + (rows.length - 1) * rowStep);
  const top = box.y + spare / 2 + height * headroom;
  return rows.flatMap((row, place) => {
    const shown = place < rows.length - 1 ? height * rowStep : height;
    return spread(row, box, width, top + place * height * rowStep, shown);
  });
}

/** Near the middle, and between groups if it can be. A meld is the last thing to be parted. */
function rowBreak(cards) {
  const cost = (at) => {
    const parts = cards[at - 1].group === cards[at].group;
    return Math.max(at, cards.length - at) + (parts ? (cards[at].meld < 0 ? 2.5 : 3.5) : 0);
  };
  const places = cards.map((_, at) => at).slice(1);
  return places.reduce((best, at) => (cost(at) <= cost(best) ? at : best));
}

function spread(row, box, width, top, shown) {
  const gapsBefore = row.map(({ group }) => group - row[0].group);
  const gaps = gapsBefore.at(-1);
  const room = box.width - width * 1.1;
  const gap = Math.min(width * GAP, room / 5 / Math.max(gaps, 1));
  const step = Math.min(width * WIDEST_STEP, (room - gaps * gap) / Math.max(row.length - 1, 1));
  const offsets = row.map((_, place) => place * step + gapsBefore[place] * gap);
  return row.map(({ card, meld }, place) => {
    const fromMiddle = offsets[place] - offsets.at(-1) / 2;
    const x = box.x + box.width / 2 + fromMiddle;
    const turn = (BEND * fromMiddle) / box.width;
    const y = top + (fromMiddle * turn * Math.PI) / 360;
    const reach = place < row.length - 1 ? offsets[place + 1] - offsets[place] : width;
    const strip = { x: x - width / 2, y, width: reach, height: shown, under: width * ASPECT - shown };
    return {
      card,
      x,
      y: y + (width * ASPECT) / 2,
      width,
      turn,
      strip,
      marks: meld < 0 ? [] : [`meld-${meld % 3}`],
    };
  });
}

/** A hand's groups as the server arranged them. */
export function groupsOf({ melds, loose }) {
  const groups = [...melds.map((cards, meld) => ({ cards, meld })), { cards: loose, meld: -1 }];
  return groups.filter(({ cards }) => cards.length);
}

/** The groups of cards in any order: neighbours from one meld stay together. */
export function groupsInOrder(cards, melds) {
  const groups = [];
  for (const card of cards) {
    const meld = melds.findIndex((one) => one.includes(card));
    if (groups.at(-1)?.meld === meld) groups.at(-1).cards.push(card);
    else groups.push({ cards: [card], meld });
  }
  return groups;
}
