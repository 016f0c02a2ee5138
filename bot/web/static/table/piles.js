// Where the stock, the discards and the opponent's hidden hand lie.

import { RANKS } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";

const DISCARDS_DRAWN = 3;

export function centreOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2, width };
}

/** It thins as it runs out. */
export function stockSpots(size, box) {
  const { x, y, width } = centreOf(box);
  const layers = Math.min(size, 1 + Math.ceil(size / 8));
  return Array.from({ length: layers }, (_, layer) => {
    const rise = (layer - 1) * width * 0.016;
    return { key: `stock ${layer}`, x: x - rise, y: y - rise, width, marks: [] };
  });
}

/** `pile` is the cards that may be shown, top last. Playing from memory, `buried` more lie face down under them. */
export function pileSpots({ pile, buried }, box) {
  const centre = centreOf(box);
  const hidden = buried ? [{ ...centre, key: "buried", turn: -3, marks: [] }] : [];
  const askew = (card) => ((RANKS.indexOf(card[0]) * 5) % 9) - 4;
  return [
    ...hidden,
    ...pile.slice(-DISCARDS_DRAWN).map((card) => ({ ...centre, card, turn: askew(card), marks: [] })),
  ];
}

/** The cards that they are known to hold lie face up, on the right. `shown` is what shows of a back. */
export function hiddenHandSpots(size, known, box, shown = 0.17) {
  const steps = [...Array(size - known.length).fill(shown), ...known.map(() => 0.42)];
  const width = Math.min(
    box.height / ASPECT / 1.08,
    box.width / (1.3 + steps.reduce((sum, step) => sum + step) - steps.at(-1)),
    76,
  );
  const offsets = steps.map((_, place) => steps.slice(0, place).reduce((sum, step) => sum + step * width, 0));
  return offsets.map((offset, place) => {
    const fromMiddle = offset - offsets.at(-1) / 2;
    const turn = (-3 * fromMiddle) / width;
    const card = known[place - (size - known.length)];
    const y = box.y + box.height / 2 + width * 0.04 + (fromMiddle * turn * Math.PI) / 360;
    return {
      card,
      key: card ?? `theirs ${place}`,
      x: box.x + box.width / 2 + fromMiddle,
      y,
      width,
      turn,
      marks: [],
    };
  });
}

/** The key of the opponent's rightmost face-down card. */
export function lastHidden({ theirs, known }) {
  return `theirs ${theirs - known.length - 1}`;
}
