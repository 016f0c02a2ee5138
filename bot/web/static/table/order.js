// The order of the hand: the server's, or the player's own, which lasts for a round.

import { groupsInOrder, groupsOf } from "./fan.js";

export class Order {
  #saved;
  #round = null;

  constructor(saved) {
    this.#saved = saved;
  }

  follow({ sheet }) {
    this.#round = sheet.length;
  }

  get isOwn() {
    return this.#saved.values.order?.round === this.#round;
  }

  /** In one's own order, a new card comes last. */
  groups(hand) {
    if (!this.isOwn) return groupsOf(hand);
    const [own, held] = [this.#saved.values.order.cards, [...hand.melds.flat(), ...hand.loose]];
    const kept = own.filter((card) => held.includes(card));
    return groupsInOrder([...kept, ...held.filter((card) => !own.includes(card))], hand.melds);
  }

  cards(hand) {
    return this.groups(hand).flatMap(({ cards }) => cards);
  }

  rearrange(hand, cards) {
    if (String(cards) !== String(this.cards(hand))) this.#saved.set({ order: { round: this.#round, cards } });
  }

  sort() {
    this.#saved.set({ order: null });
  }
}
