// @ts-check
// The round in play as an onlooker sees it: two hidden hands, the piles between them, and each turn in two steps.

import { label, withCards, write } from "../cards/names.js";
import { ASPECT } from "../cards/sprites.js";
import { element, setAttributes, setText } from "../dom.js";
import { Actions } from "../table/controls.js";
import { centreOf, hiddenHandSpots, pileSpots, stockSpots } from "../table/piles.js";
import { HAND, isBeforeTheirTurn } from "../table/scenes.js";
import { Pauses } from "../table/timing.js";
import { plural, t } from "../texts.js";
import { OtherTables } from "./tables.js";

/** @import { Table } from "../table/steps.js" */
/** @typedef {{taken: string | null, thrown: string | null}} Turn A card from the stock is null. */
/**
 * @typedef {object} Scene
 * @property {number} stock
 * @property {string[]} pile Top last.
 * @property {number} buried
 * @property {string[][]} taken By seat: the cards that both players know to be in that hand.
 * @property {number} [drawing] The seat that has picked up, and is yet to discard.
 */

/** How long each half of a turn is in sight, and then a round's last card. */
const STEP_MS = 650;
const LAST_CARD_MS = 1300;
/** In pixels: the room around a pile and its caption, and a pile at its widest. */
const MARGIN = 30;
const WIDEST = 104;
/** By seat, what a face-down card's key begins with. The reveal turns "theirs" over where they lie. */
const BACKS = ["mine", "theirs"];

export class Live {
  #table;
  #others;
  /** @type {Seat[]} */
  #seats;
  #stock = element("div", { class: "slot" }, element("span"));
  #pile = element("div", { class: "slot", role: "img" }, element("span", {}, t("Discard pile")));
  #centre = element("div", { class: "centre" }, this.#stock, this.#pile);
  #stakes = element("p", { class: "stakes" });
  #news = element("p", { class: "told", tabindex: -1 }, element("span"));
  #discards = element("p", { class: "discards" });
  #moves = element("ol", { class: "moves", reversed: true });
  #actions = new Actions();
  #pauses = new Pauses();
  #isAnimating = false;
  /** @type {any} The state that is on the table, which an animation can keep behind the server's. */
  #state = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Scene | null} */
  #drawn = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#others = new OtherTables((place) => table.link.go(place));
    this.#seats = [new Seat(), new Seat()];
    const [near, far] = this.#seats.map(({ root }) => root);
    const middle = element(
      "div",
      { class: "between" },
      this.#stakes,
      this.#centre,
      this.#news,
      this.#discards,
    );
    this.root = element(
      "section",
      { class: "live" },
      far,
      middle,
      near,
      element("footer", {}, this.#actions.root),
    );
  }

  /** @param {any} state */
  async show(state) {
    if (this.#isAnimating) return;
    const before = this.#state;
    if (before && state.number !== before.number && isBeforeTheirTurn(this.#scene, state.round)) {
      await this.#pickUp(1 - state.turn, state.round);
      this.#arrive(state);
      await this.#pauses.wait(STEP_MS);
      this.#isAnimating = false;
    } else {
      this.#arrive(state);
    }
    if (!before) this.#news.focus();
    if (this.#table.state !== state) this.#table.resume();
  }

  /**
   * The turn that ended the round, if it follows from what is on the table.
   * @param {{last_turn: {their_turn: Turn, stock: number, news: string | null}, closer: number, title: string}} reveal
   */
  async showEnd({ last_turn, closer, title }) {
    if (!last_turn || this.#isAnimating || !isBeforeTheirTurn(this.#scene, last_turn)) return;
    const scene = await this.#pickUp(closer, last_turn);
    const { thrown } = last_turn.their_turn;
    const taken = scene.taken.map((cards) => cards.filter((card) => card !== thrown));
    if (thrown) this.#scene = { ...scene, taken, pile: [...scene.pile, thrown], drawing: undefined };
    write(this.#news.firstChild, title);
    this.root.classList.add("ended");
    this.draw();
    await this.#pauses.wait(LAST_CARD_MS);
  }

  close() {
    this.#pauses.cancel();
  }

  draw() {
    const [scene, before, { sprites }] = [this.#scene, this.#drawn, this.#table];
    if (!scene) return;
    const room = sprites.boxOf(this.#centre);
    const width = Math.min((room.height - MARGIN) / ASPECT, (room.width - MARGIN) / 2, WIDEST);
    this.#centre.style.setProperty("--pile", `${Math.max(width, 30)}px`);
    const stockBox = sprites.boxOf(this.#stock);
    const stock = stockSpots(scene.stock, stockBox);
    const pile = pileSpots(scene, sprites.boxOf(this.#pile));
    const held = this.#seats.flatMap(({ cards }, seat) => handSpots(scene, seat, sprites.boxOf(cards)));
    if (!before) sprites.place([]);
    sprites.place([...stock, ...held, ...pile], (spot) => {
      if (held.includes(spot)) return !before || scene.drawing !== undefined ? centreOf(stockBox) : null;
      if (before?.drawing === undefined || spot !== pile.at(-1)) return null;
      return sprites.spotOf(`${BACKS[before.drawing]} ${HAND - before.taken[before.drawing].length}`);
    });
    this.#drawn = scene;
  }

  /**
   * @param {number} seat
   * @param {{their_turn: Turn, stock: number}} after
   */
  async #pickUp(seat, { their_turn: { taken: card }, stock }) {
    const before = /** @type {Scene} */ (this.#scene);
    const taken = before.taken.map((cards, at) => (card && at === seat ? [...cards, card] : cards));
    const scene = {
      ...before,
      stock,
      taken,
      pile: card ? before.pile.slice(0, -1) : before.pile,
      drawing: seat,
    };
    this.#isAnimating = true;
    this.#scene = scene;
    this.draw();
    await this.#pauses.wait(STEP_MS);
    return scene;
  }

  /** @param {any} state */
  #arrive(state) {
    const { round, names, turn, by_memory, others } = state;
    const { header, notes, sheets } = this.#table;
    const isNews = state.number !== this.#state?.number;
    [this.#state, this.#scene] = [state, round];
    header.showRound(state.sheet.length, state.scores);
    for (const [at, seat] of this.#seats.entries()) seat.show(names[at], at === turn, round.taken[at]);
    setText(this.#stakes, [others?.note, round.house_rules].filter(Boolean).join(" · "));
    write(this.#news.firstChild, round.news ?? round.prompt);
    this.#describePiles(round, by_memory);
    this.#others.show(others);
    if (isNews) {
      this.#listMoves(round.moves);
      notes.announce(round.news, round.prompt);
    }
    this.#actions.show([
      !by_memory && {
        key: "moves",
        title: t("Moves"),
        run: () => sheets.open(t("This round's moves"), this.#moves),
      },
      others && {
        key: "others",
        title: t("Other tables"),
        run: () => sheets.open(t("Other tables"), this.#others.root),
      },
    ]);
    this.draw();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} byMemory
   */
  #describePiles({ stock, pile }, byMemory) {
    const cards = pile.map(label).reverse();
    setText(this.#stock.firstChild, plural("{n} card", "{n} cards", stock));
    setAttributes(this.#pile, { "aria-label": t("The upcard is {card}", { card: cards[0] }) });
    const list = cards.length > 1 ? t("Discards: {cards}", { cards: cards.join(" ") }) : "";
    write(this.#discards, byMemory ? t("Play from memory") : list);
  }

  /** @param {string[]} moves Oldest first. */
  #listMoves(moves) {
    const lines = moves.map((words) => element("li", {}, ...withCards(words))).reverse();
    this.#moves.replaceChildren(...lines);
    this.#moves.dataset.none = t("No one has moved yet.");
  }
}

/** A player's name, and the room for their cards. */
class Seat {
  cards = element("div", { class: "open-hand", role: "img" });
  #name = element("bdi");
  #plate = element("p", { class: "plate" }, this.#name, element("small", {}, t("to move")));
  root = element("div", { class: "seat" }, this.#plate, this.cards);

  /**
   * @param {string} name
   * @param {boolean} isToMove
   * @param {string[]} taken
   */
  show(name, isToMove, taken) {
    setText(this.#name, name);
    this.root.classList.toggle("to-move", isToMove);
    const holds = t("{name} holds {cards}", { name, cards: taken.map(label).join(" ") });
    setAttributes(this.cards, { "aria-label": holds, "aria-hidden": !taken.length });
  }
}

/**
 * The near hand is the far one's mirror image.
 * @param {Scene} scene
 * @param {number} seat
 * @param {{x: number, y: number, width: number, height: number}} box
 */
function handSpots({ taken, drawing }, seat, box) {
  const spots = hiddenHandSpots(HAND + Number(drawing === seat), taken[seat], box, 0.26);
  if (seat === 1) return spots;
  return spots.map((spot, place) => ({
    ...spot,
    key: spot.card ?? `${BACKS[seat]} ${place}`,
    y: 2 * box.y + box.height - spot.y,
    turn: -spot.turn,
  }));
}
