// Where the cards of a hand lie: in one row or two, as large as their box allows, with a gap between groups.

import { ASPECT } from "../cards/sprites.js";

// In card heights.
export const LIFT = 0.14;
/** Rows this far apart leave a lifted card and its badge clear of the row above. */
const CLEAR_STEP = 1.08 + LIFT;
// In card widths. What shows of a card, at the least and at the most: a meld is tighter, since it is seldom tapped.
const MELD_STEP = [0.32, 0.5];
const LOOSE_STEP = [0.38, 0.62];
/** Between groups it is best the whole card, and some felt. */
const GROUP_STEP = [0.46, 1.09];
/** The degrees that a row bends through, over the box's width. */
const BEND = 9;

/**
 * The cards' spots, in order. Each also has `strip`, the box of the part that shows.
 * `groups` are {cards, meld}, where meld is its number, or -1 for loose cards.
 * `capacity` is how many cards to size for, so that a hand doesn't change its size as it grows.
 * `headroom` is kept free above, and `rowStep` is the least that shows of an upper row, both in card heights.
 */
export function fan(
  groups,
  box,
  { widest = 132, capacity = 11, headroom = LIFT, rowStep = 0.62, isTapped = true } = {},
) {
  const cards = groups.flatMap(({ cards, meld }, group) => cards.map((card) => ({ card, meld, group })));
  const fit = (rows, step) =>
    Math.min(
      widest,
      box.height / ASPECT / (1.06 + headroom + (rows - 1) * rowStep),
      box.width / (1.4 + (Math.ceil(capacity / rows) - 1) * step),
    );
  const [inOne, inTwo] = [fit(1, 0.36), fit(2, 0.51)];
  // Two rows give a finger more of each card, and one is easier to read.
  const isOneRow = inOne * (isTapped ? 0.82 : 1.12) >= inTwo || inOne === widest;
  const width = isOneRow ? inOne : inTwo;
  const height = width * ASPECT;
  const at = isOneRow ? cards.length : rowBreak(cards);
  const rows = [cards.slice(0, at), cards.slice(at)].filter((row) => row.length);
  const room = box.height / height - 1.06 - headroom;
  const down = rows.length > 1 ? Math.min(room, CLEAR_STEP) : 0;
  const spare = height * (room - down);
  const top = box.y + spare / 2 + height * headroom;
  return rows.flatMap((row, place) => {
    const shown = place < rows.length - 1 ? height * Math.min(down, 1) : height;
    return spread(row, box, width, top + place * height * down, shown);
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

/** How far each card of a row is from the one before. Spare room goes first between groups, and last into melds. */
function steps(row, room) {
  const kinds = row
    .slice(1)
    .map(({ group, meld }, place) =>
      group !== row[place].group ? GROUP_STEP : meld < 0 ? LOOSE_STEP : MELD_STEP,
    );
  const tightest = kinds.reduce((sum, [least]) => sum + least, 0);
  if (tightest >= room) return kinds.map(([least]) => (least * room) / tightest);
  let spare = room - tightest;
  const widened = new Map();
  for (const kind of [GROUP_STEP, LOOSE_STEP, MELD_STEP]) {
    const [[least, most], count] = [kind, kinds.filter((one) => one === kind).length];
    const more = Math.min(most - least, spare / Math.max(count, 1));
    widened.set(kind, least + more);
    spare -= more * count;
  }
  return kinds.map((kind) => widened.get(kind));
}

function spread(row, box, width, top, shown) {
  const offsets = [0];
  for (const step of steps(row, box.width / width - 1.08)) offsets.push(offsets.at(-1) + step * width);
  return row.map(({ card, meld }, place) => {
    const fromMiddle = offsets[place] - offsets.at(-1) / 2;
    const x = box.x + box.width / 2 + fromMiddle;
    const turn = (BEND * fromMiddle) / box.width;
    const y = top + (fromMiddle * turn * Math.PI) / 360;
    const reach = Math.min(width, (offsets[place + 1] ?? Infinity) - offsets[place]);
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
