// What lies on the table at moments that the server never sends: just after one's own move, and within the
// opponent's turn. A scene is a round as the server sends it, and `theirs`, the size of the opponent's hand.

export const HAND = 10;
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

/** Whether a scene is the table just before the opponent's turn that `round` tells of. */
export function isBeforeTheirTurn(scene, { their_turn, new_card = null, stock }) {
  if (!their_turn || new_card || scene.new_card) return false;
  const { taken } = their_turn;
  return taken ? scene.pile.at(-1) === taken && scene.stock === stock : scene.stock === stock + 1;
}

/** The opponent has picked up, and is yet to discard. */
export function withinTheirTurn(scene, { their_turn: { taken }, stock }) {
  const pile = taken ? scene.pile.slice(0, -1) : scene.pile;
  return { ...scene, pile, stock, known: taken ? [...scene.known, taken] : scene.known, theirs: HAND + 1 };
}

/** The opponent has ended the round. Big gin has no discard. */
export function afterTheirLastTurn(scene, { their_turn: { thrown } }) {
  if (!thrown) return scene;
  const known = scene.known.filter((card) => card !== thrown);
  return { ...scene, pile: [...scene.pile, thrown], known, theirs: HAND };
}
