// Every card on the table is one element, which glides to wherever it is put next. None takes a tap.

import { element, setAttributes, setText } from "../dom.js";
import { face } from "./face.js";

export const ASPECT = 1.4;
/** As in cards.css. Cards are only ever scaled down, which keeps them sharp. */
const DRAWN_WIDTH = 150;

export class Sprites {
  root = element("div", { class: "sprites", "aria-hidden": "true" });
  #shown = new Map();

  /**
   * Lay out exactly these spots, lowest first. A spot is {x, y, width} around the card's centre, and may have:
   * card (else it is face down, and needs a key), turn in degrees, marks (classes), badge, and delay in ms.
   * A card that is new to the table comes from `origin(spot)`, if that gives a spot, and turns over on the way.
   * @param {any[]} spots
   * @param {(spot: any) => object | null} origin
   */
  place(spots, origin = () => null) {
    const next = new Map();
    for (const spot of spots) {
      const key = spot.key ?? spot.card;
      next.set(key, { spot, node: this.#shown.get(key)?.node ?? this.#enter(spot, origin(spot) ?? spot) });
    }
    for (const [key, { node }] of this.#shown) if (!next.has(key)) node.remove();
    // A transition needs the new cards' starting styles to have been computed.
    if ([...next.keys()].some((key) => !this.#shown.has(key))) this.root.getBoundingClientRect();
    this.#shown = next;
    for (const [depth, { node, spot }] of [...this.#shown.values()].entries()) put(node, spot, depth);
  }

  /** Move one card, as a finger does. */
  move(key, centre) {
    const { node, spot } = this.#shown.get(key);
    put(node, Object.assign(spot, centre), this.#shown.size);
  }

  /** Where a card is at this moment, which may be short of where it is going. */
  spotOf(key) {
    if (!this.#shown.has(key)) return null;
    const { node, spot } = this.#shown.get(key);
    const { x, y, width, height } = this.boxOf(node);
    return { ...spot, x: x + width / 2, y: y + height / 2 };
  }

  /** An element's box, in the coordinates of spots. */
  boxOf(node) {
    const { left, top, width, height } = node.getBoundingClientRect();
    return { ...this.pointOf({ clientX: left, clientY: top }), width, height };
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #enter(spot, start) {
    const paper = element("div", { class: "paper" }, spot.card ? face(spot.card) : null);
    const turns = Boolean(spot.card && !start.card);
    const node = element(
      "div",
      { "data-card": spot.card, "data-turns": turns },
      paper,
      element("b", { class: "badge" }),
    );
    put(node, { ...start, card: spot.card, marks: spot.marks }, 0);
    node.style.setProperty("--turn-delay", `${spot.delay ?? 0}ms`);
    this.root.append(node);
    return node;
  }
}

function put(node, { card, x, y, width, turn = 0, marks = [], badge = "", delay = 0 }, depth) {
  setAttributes(node, { class: ["card", card ? "up" : "down", ...marks].filter(Boolean).join(" ") });
  setText(node.lastChild, badge);
  node.style.transform = `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${width / DRAWN_WIDTH})`;
  node.style.zIndex = depth;
  node.style.transitionDelay = `${delay}ms`;
}
