// The playing screen's parts, and how a scene is laid out on them. It decides nothing.

import { label, write } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element, setAttributes, setText } from "../dom.js";
import { couldSee } from "../presses.js";
import { plural, t } from "../texts.js";
import { Actions } from "./controls.js";
import { fan, LIFT } from "./fan.js";
import { centreOf, hiddenHandSpots, lastHidden, pileSpots, stockSpots } from "./piles.js";
import { HAND, UNSEEN } from "./scenes.js";
import { prefersStillness } from "./timing.js";

/** In pixels: the room around a pile and its caption, and beside the two piles for the tools. */
const MARGIN = 28;
const TOOLS = 124;
/** How far a pile's card is pulled towards the hand before it counts as picked up. */
const PULL = 24;
const DEAL_MS = 30;

export class Felt {
  actions = new Actions();
  prompt = element("p", { class: "prompt", tabindex: -1 });
  deadwood = element(
    "button",
    { class: "deadwood", "data-does": "explain deadwood" },
    element("small"),
    " ",
    element("b"),
  );
  /** In sight while no move needs its room. */
  #rules = element("button", { class: "rules", "data-does": "explain knock" });
  #houseRules = element("p", { class: "house-rules" });
  #news = element("p", { class: "news" });
  #coach = element("p", { class: "coach", role: "status" }, element("span"));
  #words;
  #discards = element("p", { class: "discards" });
  #question = null;
  #scene = null;
  #theirs = element("div", { class: "their-cards" });
  #centre;
  #pile;
  #sprites;
  #hand;

  /** `onPile` is told whether the pile was pulled at, and not tapped. */
  constructor(sprites, hand, asides, { onStock, onPile, onDeadwood, onRules }) {
    this.#sprites = sprites;
    this.#hand = hand;
    this.stock = pileButton(onStock);
    this.#pile = pileButton(onPile);
    this.deadwood.onclick = onDeadwood;
    this.#rules.onclick = onRules;
    const theirs = element("div", { class: "theirs" }, this.#theirs, this.#news, asides.reaction);
    const line = element("div", { class: "line" }, this.prompt, asides.lesson);
    this.#words = element("div", { class: "words" }, this.#houseRules, line, this.#coach, asides.truce);
    this.#centre = element("div", { class: "centre" }, asides.left, this.stock, this.#pile, asides.right);
    const bar = element("footer", {}, this.deadwood, this.actions.root, this.#rules);
    const parts = [theirs, this.#centre, this.#discards, this.#words, hand.root, bar];
    this.root = element("section", { class: "play" }, ...parts);
  }

  /** Where the hand's cards would lie. */
  slots(groups) {
    return fan(groups, this.#sprites.boxOf(this.#hand.root));
  }

  /** A card whose centre is above this is over the piles. */
  get pilesEdge() {
    const { y, height } = this.#sprites.boxOf(this.#centre);
    return y + height;
  }

  /**
   * `hand` is the player's spots, and `marks` are those of the stock's top card and of the upcard.
   * It measures the felt before it moves any card, so whatever else changes should be written before or after.
   */
  place(scene, hand, marks) {
    const sprites = this.#sprites;
    const room = sprites.boxOf(this.#centre);
    const width = Math.min((room.height - MARGIN) / ASPECT, (room.width - TOOLS) / 2, hand[0].width);
    this.#centre.style.setProperty("--pile", `${Math.max(width, 30)}px`);
    const stockBox = sprites.boxOf(this.stock);
    const stock = stockSpots(scene.stock, stockBox);
    const pile = pileSpots(scene, sprites.boxOf(this.#pile));
    stock.at(-1)?.marks.push(...marks.stock);
    pile.at(-1)?.marks.push(...marks.upcard);
    const theirs = hiddenHandSpots(scene.theirs, scene.known, sprites.boxOf(this.#theirs));
    const mine = hand.map(asHeld);

    const before = this.#scene;
    const isDeal = !before && scene.is_fresh && !prefersStillness();
    if (!before) sprites.place([]);
    for (const [place, spot] of isDeal ? [...theirs.entries(), ...mine.entries()] : [])
      spot.delay = place * DEAL_MS;
    const origin = (spot) => {
      const isDrawn = spot.key === UNSEEN || (scene.theirs > HAND && theirs.includes(spot));
      if (isDrawn || (isDeal && !stock.includes(spot))) return centreOf(stockBox);
      if (before?.theirs > HAND && spot === pile.at(-1)) return sprites.spotOf(lastHidden(before));
      return before?.new_card === UNSEEN && spot.card === scene.new_card ? sprites.spotOf(UNSEEN) : null;
    };
    // A discard passes over the hand, and a dragged card over everything.
    const spots = [...stock, ...theirs, ...mine, ...pile];
    sprites.place(
      spots.sort((one, other) => isDragged(one) - isDragged(other)),
      origin,
    );
    this.#scene = scene;
  }

  /** A pile is named after its move only while that is legal. `chosen` is the card that it would get. */
  labelPiles({ stock, pile }, moves, chosen) {
    const [upcard, canDraw] = [pile.at(-1), moves.includes("draw")];
    const inStock = plural("{n} card in the stock.", "{n} cards in the stock.", stock);
    describe(
      this.stock,
      canDraw,
      canDraw ? t("From the stock") : inStock,
      plural("{n} card", "{n} cards", stock),
    );
    setAttributes(this.stock, { "aria-description": canDraw ? inStock : "" });
    if (chosen) {
      describe(this.#pile, true, t("Discard {card}", { card: label(chosen) }), t("Discard"));
    } else if (moves.includes("take")) {
      describe(this.#pile, true, t("Take {card}", { card: label(upcard) }), t("Take"));
    } else {
      const name = upcard ? t("The upcard is {card}", { card: label(upcard) }) : t("Discard pile");
      describe(this.#pile, false, name, t("Discard pile"));
    }
  }

  /** What a pile does changes with `moment`, and not with the card that the player lifts for it. */
  notePiles(moment) {
    setAttributes(this.stock, { "data-does": `stock ${moment}` });
    setAttributes(this.#pile, { "data-does": `pile ${moment}` });
  }

  /** Latest first. A lone upcard speaks for itself. */
  listDiscards({ pile }, byMemory) {
    const list =
      pile.length > 1 ? t("Discards: {cards}", { cards: [...pile].reverse().map(label).join(" ") }) : "";
    write(this.#discards, byMemory ? t("Play from memory") : list);
  }

  say(news, prompt) {
    write(this.#news, news);
    write(this.prompt, prompt);
  }

  /** A lesson's words stand in for the table's own. */
  teach(words = "") {
    this.#words.classList.toggle("teaching", Boolean(words));
    write(this.#coach.firstChild, words);
  }

  /** Point at the words that say what to do. */
  nudge() {
    if (!prefersStillness()) this.#words.animate({ transform: ["none", "scale(1.07)", "none"] }, 300);
  }

  /** Put a note in the prompt's place. The cards make room, so it covers none. Null takes it down. */
  ask(question) {
    this.#question?.remove();
    this.#question = question;
    this.#words.classList.toggle("asking", Boolean(question));
    if (question) this.#words.append(question);
  }

  showRules({ rules, house_rules }) {
    setText(this.#rules, rules);
    this.#rules.setAttribute("aria-label", t("What “{term}” means", { term: rules }));
    setText(this.#houseRules, house_rules);
  }

  showDeadwood(points, caption, canKnock) {
    setText(this.deadwood.firstChild, caption);
    setText(this.deadwood.lastChild, points);
    this.deadwood.classList.toggle("low", canKnock);
  }
}

function isDragged({ marks }) {
  return marks.includes("dragged");
}

function asHeld(spot) {
  if (spot.card === UNSEEN) return { ...spot, card: null, key: UNSEEN };
  const rise = spot.marks.includes("lifted") && !isDragged(spot) ? spot.width * ASPECT * LIFT : 0;
  return { ...spot, y: spot.y - rise };
}

function pileButton(run) {
  let pressedAt = null;
  const pointerdown = (event) => {
    pressedAt = couldSee(event) ? event.clientY : null;
  };
  const pointermove = ({ buttons, clientY }) => {
    if (!buttons) pressedAt = null;
    if (pressedAt === null || clientY - pressedAt < PULL) return;
    pressedAt = null;
    run(true);
  };
  return element(
    "button",
    { class: "pile", click: () => run(false), pointerdown, pointermove },
    element("span"),
  );
}

function describe(button, isActive, name, caption) {
  button.toggleAttribute("data-off", !isActive);
  setAttributes(button, { "aria-label": name });
  setText(button.firstChild, caption);
}
