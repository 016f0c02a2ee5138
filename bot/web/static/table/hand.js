// The player's hand as controls: a button over the part of each card that shows, to tap, drag or reach by key.

import { label, spoken } from "../cards/names.js";
import { element, setAttributes } from "../dom.js";
import { couldSee } from "../presses.js";
import { t } from "../texts.js";
import { LIFT } from "./fan.js";

/** In pixels: a finger that moves less is tapping. */
const SLOP = 10;

export class Hand {
  root = element("div", { class: "hand", role: "toolbar", "aria-label": t("Your cards") });
  /** The card with the keyboard's focus. */
  focused = null;
  #buttons = new Map();
  #cards = [];
  #press = null;
  #sprites;
  #on;

  /** `on` has tap(card, byKey), drag(card, centre), drop(cancelled), shift(card, by) and focus(). */
  constructor(sprites, on) {
    this.#sprites = sprites;
    this.#on = on;
    this.root.addEventListener("pointermove", (event) => this.#move(event));
    this.root.addEventListener("pointerup", (event) => this.#release(event, false));
    this.root.addEventListener("pointercancel", (event) => this.#release(event, true));
  }

  /** `box` is the hand's own, and `isQuick` says that a tap now discards. */
  show(spots, box, lifted, scene, isQuick) {
    const cards = spots.map(({ card }) => card);
    const active = this.#cards.find((card) => this.#buttons.get(card) === document.activeElement);
    const stop = [active, lifted, cards[0]].find((card) => cards.includes(card));
    for (const { card, strip } of spots) {
      if (!this.#buttons.has(card)) this.#buttons.set(card, this.#button(card));
      const button = this.#buttons.get(card);
      setAttributes(button, {
        tabindex: card === stop ? 0 : -1,
        "data-does": `${isQuick ? "discard" : "lift"} ${card}`,
        "aria-pressed": card === lifted,
        "aria-description": describe(card, scene),
      });
      const rise = card === lifted ? (strip.height + strip.under) * LIFT : 0;
      button.style.setProperty("--under", `${strip.under}px`);
      const edges = {
        left: strip.x - box.x,
        top: strip.y - box.y - rise,
        width: strip.width,
        height: strip.height + rise,
      };
      for (const [edge, pixels] of Object.entries(edges)) button.style[edge] = `${pixels}px`;
    }
    if (String(cards) === String(this.#cards)) return;
    for (const card of this.#cards) if (!cards.includes(card)) this.#buttons.get(card).remove();
    this.#cards = cards;
    // A button that is in its place stays there, and so keeps its styles.
    for (const [place, card] of cards.entries()) {
      const [button, there] = [this.#buttons.get(card), this.root.children[place] ?? null];
      if (button !== there) this.root.insertBefore(button, there);
    }
    if (active) this.focus(stop);
  }

  enter() {
    this.root.querySelector('[tabindex="0"]').focus();
  }

  focus(card) {
    this.#buttons.get(card)?.focus({ preventScroll: true });
  }

  #button(card) {
    return element("button", {
      "aria-label": label(card),
      "data-card": card,
      click: ({ detail }) => this.#on.tap(card, !detail),
      pointerdown: (event) => this.#hold(event, card),
      keydown: (event) => this.#key(event, card),
      focus: ({ target }) => this.#showFocus(target.matches(":focus-visible") ? card : null),
      blur: () => this.#showFocus(null),
    });
  }

  #showFocus(card) {
    if (this.focused === card) return;
    this.focused = card;
    queueMicrotask(this.#on.focus); // focus also moves in the middle of `show`
  }

  #hold(event, card) {
    // A drag shows what it does as it goes, so its card need only have been painted.
    if (!event.isPrimary || event.button || !couldSee(event, 0)) return;
    event.target.setPointerCapture(event.pointerId); // a quick flick's first move is already outside the hand
    const [start, spot] = [this.#sprites.pointOf(event), this.#sprites.spotOf(card)];
    this.#press = { card, start, grip: { x: spot.x - start.x, y: spot.y - start.y }, isDrag: false };
  }

  #move(event) {
    const press = this.#press;
    if (!(press && event.isPrimary && event.buttons)) return;
    const point = this.#sprites.pointOf(event);
    if (!press.isDrag && Math.hypot(point.x - press.start.x, point.y - press.start.y) < SLOP) return;
    press.isDrag = true;
    this.#buttons.get(press.card).removeAttribute("data-pressed");
    this.root.setPointerCapture(event.pointerId); // which also keeps the click from the card's button
    this.#on.drag(press.card, { x: point.x + press.grip.x, y: point.y + press.grip.y });
  }

  #release(event, cancelled) {
    if (!event.isPrimary) return;
    const press = this.#press;
    this.#press = null;
    if (press?.isDrag) this.#on.drop(cancelled);
  }

  #key(event, card) {
    const [cards, by] = [this.#cards, { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    if (by && event.shiftKey) this.#on.shift(card, by);
    else if (by) this.focus(cards.at((cards.indexOf(card) + by) % cards.length));
    else if (event.key === "Home" || event.key === "End") this.focus(cards.at(event.key === "Home" ? 0 : -1));
    else return;
    event.preventDefault();
  }
}

/** What a screen reader adds to a card's name. */
function describe(card, { hand, new_card, discards }) {
  const facts = [
    spoken(card),
    card === new_card && t("new card"),
    hand.melds.some((meld) => meld.includes(card)) && t("in a meld"),
    new_card &&
      discards[card] &&
      t("deadwood {points} after the discard", { points: discards[card].deadwood }),
  ];
  return facts.filter(Boolean).join(", ");
}
