// What lies on the table at moments that the server never sends: just after one's own move, and within the
// opponent's turn. A scene is a round as the server sends it, and `theirs`, the size of the opponent's hand.

const HAND = 10;
/** Stands for a card on its way from the stock, until the server names it. */
export const UNSEEN = "unseen";

export function sceneOf({ round }) {
  return { ...round, theirs: HAND };
}

export function afterOwnMove(scene, move) {
  const [action, card] = move.split(" ");
  const { hand, pile } = scene;
  const holding = (new_card) => ({ ...scene, new_card, hand: { ...hand, loose: [...hand.loose, new_card] } });
  if (action === "take") return { ...holding(pile.at(-1)), pile: pile.slice(0, -1) };
  if (action === "draw") return { ...holding(UNSEEN), stock: scene.stock - 1 };
  if (!card) return scene;
  const without = (cards) => cards.filter((one) => one !== card);
  const left = {
    melds: hand.melds.map(without),
    loose: without(hand.loose),
    deadwood: scene.discards[card].deadwood,
  };
  return { ...scene, hand: left, new_card: null, pile: [...pile, card] };
}

/** The table before the opponent's pick-up and after it, given the last scene shown and how their turn left it. */
export function withinTheirTurn(shown, scene) {
  const { taken } = scene.their_turn;
  const before = { ...shown, hand: scene.hand, stock: scene.stock + (taken ? 0 : 1) };
  const pile = taken ? shown.pile.slice(0, -1) : shown.pile;
  const known = taken ? [...shown.known, taken] : shown.known;
  return [before, { ...before, pile, known, stock: scene.stock, theirs: HAND + 1 }];
}
