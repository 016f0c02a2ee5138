// A card under the finger: whether it is over the piles, and which place in the hand it would take.

export class Drag {
  place = null;
  isOverPiles = false;

  /** `slots` are the hand's spots as the drag began, and the piles lie above `pilesEdge`. */
  constructor(card, slots, pilesEdge) {
    this.card = card;
    this.slots = slots;
    this.pilesEdge = pilesEdge;
  }

  /** Returns whether a drop would now do something else. */
  moveTo(centre) {
    const { slots, place, isOverPiles } = this;
    const distances = slots.map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y));
    this.centre = centre;
    this.isOverPiles = centre.y < this.pilesEdge;
    const isOverHand = !this.isOverPiles && centre.y > slots[0].y - slots[0].width * 0.6;
    this.place = isOverHand
      ? distances.indexOf(Math.min(...distances))
      : slots.findIndex(({ card }) => card === this.card);
    return this.place !== place || this.isOverPiles !== isOverPiles;
  }

  /** A card that is let go at its own place was only tapped by an unsteady finger, or flicked up. */
  get isHome() {
    return this.slots[this.place].card === this.card;
  }

  /** The hand in the order that a drop would give it. */
  get cards() {
    return moved(
      this.slots.map(({ card }) => card),
      this.card,
      this.place,
    );
  }

  /** The places stay as they were, and the cards shift among them. */
  get spots() {
    return this.cards.map((card, place) => {
      const { marks } = this.slots.find((slot) => slot.card === card);
      const spot = { ...this.slots[place], card, marks };
      return card === this.card ? { ...spot, ...this.centre, turn: 0, marks: [...marks, "dragged"] } : spot;
    });
  }
}

export function moved(cards, card, place) {
  const others = cards.filter((one) => one !== card);
  others.splice(Math.max(place, 0), 0, card);
  return others;
}
