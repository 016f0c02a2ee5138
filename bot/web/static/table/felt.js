// The playing screen's parts, and how a scene is laid out on them. It decides nothing.

import { label, withCards } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element } from "../dom.js";
import { plural, t } from "../texts.js";
import { Actions } from "./controls.js";
import { fan, LIFT } from "./fan.js";
import { centreOf, hiddenHandSpots, pileSpots, stockSpots } from "./piles.js";
import { UNSEEN } from "./scenes.js";

/** In pixels: the room under a pile for its caption, and beside the two for the tools. */
const CAPTION = 30;
const TOOLS = 136;
const DEAL_MS = 28;
/** How far a pile's card is pulled towards the hand before it counts as picked up. */
const PULL = 24;

export class Felt {
  theirs = element("div", { class: "theirs" });
  reaction = element("span", { class: "reaction" });
  discards = element("p", { class: "discards" });
  news = element("p", { class: "news" });
  prompt = element("p", { class: "prompt" });
  deadwood = element("p", { class: "deadwood" });
  actions = new Actions();
  #sprites;
  #hand;

  /** `tools` are two lists of buttons, for either side of the piles. */
  constructor(sprites, hand, tools, { onStock, onPile }) {
    this.#sprites = sprites;
    this.#hand = hand;
    this.stock = pileButton("stock", onStock);
    this.pile = pileButton("upcard", onPile);
    const [left, right] = tools.map((buttons) => element("div", { class: "tools" }, ...buttons));
    this.centre = element("div", { class: "centre" }, left, this.stock, this.pile, right);
    this.words = element("div", { class: "words" }, this.news, this.prompt);
    this.theirs.append(this.reaction);
    const bar = element("footer", {}, this.deadwood, this.actions.root);
    this.root = element(
      "section",
      { class: "play" },
      this.theirs,
      this.centre,
      this.discards,
      this.words,
      hand.root,
      bar,
    );
  }

  /** Where the hand's cards would lie. */
  slots(groups) {
    return fan(groups, this.#sprites.boxOf(this.#hand.root));
  }

  /** `dress(spot)` may add to any spot. With `dealt`, every new card comes from the stock in its turn. */
  place(scene, hand, dress, { dealt = false } = {}) {
    const sprites = this.#sprites;
    const centre = sprites.boxOf(this.centre);
    const width = Math.min(
      (centre.height - CAPTION) / ASPECT,
      (centre.width - TOOLS) / 2,
      hand[0].width * 1.1,
    );
    this.centre.style.setProperty("--pile", `${Math.max(width, 30)}px`);
    const [stock, pile] = [this.stock, this.pile].map((button) => sprites.boxOf(button));
    const theirs = hiddenHandSpots(scene.theirs, scene.known, sprites.boxOf(this.theirs));
    const [stocked, piled] = [stockSpots(scene.stock, stock), pileSpots(scene, pile)];
    const mine = hand.map((spot) =>
      spot.card === UNSEEN ? { ...spot, card: null, key: UNSEEN } : { ...spot },
    );
    if (dealt)
      for (const [place, spot] of [...theirs.entries(), ...mine.entries()]) spot.delay = place * DEAL_MS;
    dress({ stock: stocked.at(-1), upcard: scene.pile.length ? piled.at(-1) : null, mine });
    for (const spot of mine)
      if (spot.marks.includes("lifted") && !spot.marks.includes("dragged"))
        spot.y -= spot.width * ASPECT * LIFT;
    mine.sort((one, other) => one.marks.includes("dragged") - other.marks.includes("dragged"));

    const faceDown = (spot) => spot && { ...spot, card: null, marks: [] };
    const lastOfTheirs = [...Array(11).keys()]
      .map((place) => sprites.spotOf(`theirs ${place}`))
      .findLast(Boolean);
    const origin = (spot) => {
      if (stocked.includes(spot)) return null;
      if (dealt) return centreOf(stock);
      if (spot === piled.at(-1) && spot.card === scene.their_turn?.thrown && this.#theirsWas > 10)
        return faceDown(lastOfTheirs);
      if (spot.card && spot.card === scene.new_card) return faceDown(sprites.spotOf(UNSEEN));
      const isDrawn = spot.key === UNSEEN || (scene.theirs > 10 && theirs.includes(spot));
      return isDrawn ? centreOf(stock) : null;
    };
    sprites.place([...stocked, ...piled, ...theirs, ...mine], origin);
    this.#theirsWas = scene.theirs;
  }

  #theirsWas = 0;

  /** `canDraw` and `pileMove` say what a tap on each would do. */
  labelPiles(scene, { canDraw, canTake, lifted }) {
    const upcard = scene.pile.at(-1);
    const count = plural("{n} card", "{n} cards", scene.stock);
    const inStock = plural("{n} card in the stock.", "{n} cards in the stock.", scene.stock);
    describe(this.stock, canDraw, canDraw ? t("From the stock") : inStock, count);
    this.stock.setAttribute("aria-description", canDraw ? inStock : "");
    if (lifted) describe(this.pile, true, t("Discard {card}", { card: label(lifted) }), t("Discard"));
    else if (canTake) describe(this.pile, true, t("Take {card}", { card: label(upcard) }), t("Take"));
    else {
      const name = upcard ? t("The upcard is {card}", { card: label(upcard) }) : t("Discard pile");
      describe(this.pile, false, name, t("Discard pile"));
    }
  }

  /** The discards under the top one, latest first. */
  listDiscards({ pile }, byMemory) {
    const under = pile.slice(0, -1).reverse().map(label).join(" ");
    write(this.discards, byMemory ? t("Play from memory") : under);
  }

  say(news, prompt) {
    write(this.news, news);
    write(this.prompt, prompt);
  }

  showDeadwood(points, caption, isLow) {
    this.deadwood.replaceChildren(element("small", {}, caption), " ", element("b", {}, `${points}`));
    this.deadwood.classList.toggle("low", isLow);
  }

  isOverPiles({ y }) {
    const { y: top } = this.#sprites.boxOf(this.words);
    return y < top;
  }
}

function write(node, words) {
  node.replaceChildren(...withCards(words ?? ""));
}

function pileButton(kind, run) {
  let pressedAt = null;
  const pointerdown = (event) => {
    pressedAt = event.clientY;
  };
  const pointermove = ({ buttons, clientY }) => {
    if (!buttons) pressedAt = null;
    if (pressedAt === null || clientY - pressedAt < PULL) return;
    pressedAt = null;
    run({ isPull: true });
  };
  return element(
    "button",
    { class: `pile ${kind}`, click: () => run({}), pointerdown, pointermove },
    element("span"),
  );
}

function describe(button, isActive, name, caption) {
  button.setAttribute("aria-disabled", !isActive);
  button.setAttribute("aria-label", name);
  button.firstChild.textContent = caption;
}
