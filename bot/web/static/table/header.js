// The players, the score, the round, the turn's clock, and the ways to the score sheet and the menu.

import { Countdown } from "../countdown.js";
import { element, setAttributes, setText } from "../dom.js";
import { plural, t } from "../texts.js";
import { iconButton } from "./controls.js";
import { openMenu } from "./menu.js";
import { Portrait } from "./portrait.js";
import { openScores, ownFirst } from "./scores.js";

export class Header {
  /** The reader's first. Each is {seat, root, portrait}. */
  #sides = [];
  #points = element("b", { class: "points" });
  #score = element("h1", { class: "score" });
  #caption = element("span", { class: "round" });
  #countdown = new Countdown();
  #onlookers = element("span", { class: "onlookers", role: "img", hidden: true });
  /** A call takes the caption's place in it. */
  line = element("p", {}, this.#caption, this.#countdown.root, this.#onlookers);
  #state = null;
  #ticking = setInterval(() => this.#showTurn(), 1000);

  constructor(table) {
    this.root = element(
      "header",
      {},
      iconButton("scores", t("Score sheet"), () => openScores(table)),
      this.#score,
      this.line,
      iconButton("menu", t("Menu"), () => openMenu(table)),
    );
  }

  follow(state) {
    if (String(state.names) !== String(this.#state?.names)) this.#seatPlayers(state);
    this.#state = state;
    this.#countdown.follow(state.lesson ? {} : state);
    this.#showTurn();
    this.#showOnlookers(state.round ? state.onlookers : 0);
  }

  /** `scores` go by seat. */
  show({ scores, caption }) {
    const { target, billing, goal, rounds, seat } = this.#state;
    for (const { seat, root } of this.#sides)
      root.style.setProperty("--progress", `${Math.min(100, (100 * scores[seat]) / (target ?? 1))}%`);
    this.#score.classList.toggle("racing", target !== null);
    this.#points.textContent = ownFirst(scores, seat).join(" : ");
    this.#caption.textContent = [caption, billing ?? (!rounds && goal)].filter(Boolean).join(" · ");
  }

  /** `index` counts from 0. */
  showRound(index, scores) {
    const [number, { rounds }] = [index + 1, this.#state];
    const caption = rounds
      ? t("Round {number} of {rounds}", { number, rounds })
      : t("Round {number}", { number });
    this.show({ scores, caption });
  }

  close() {
    clearInterval(this.#ticking);
  }

  #seatPlayers({ names, seat: own, against_computer }) {
    this.#sides = ownFirst([0, 1], own).map((seat) => {
      const isComputer = against_computer && seat !== own;
      // The opponent keeps the colour that they have in the lists.
      const beside = seat === own && !against_computer ? names[1 - seat] : undefined;
      const portrait = new Portrait(names[seat], isComputer, beside);
      const name = element("span", { class: "name" }, element("bdi", {}, names[seat]));
      const root = element("span", { class: isComputer ? "side computer" : "side" }, portrait.root, name);
      return { seat, root, portrait };
    });
    this.#score.replaceChildren(this.#sides[0].root, " ", this.#points, " ", this.#sides[1].root);
  }

  #showOnlookers(count = 0) {
    setText(this.#onlookers, `👀 ${count}`);
    const name = plural("{n} onlooker", "{n} onlookers", count);
    setAttributes(this.#onlookers, { hidden: count ? null : "", "aria-label": name, title: name });
  }

  #showTurn() {
    const state = this.#state;
    for (const { seat, portrait } of this.#sides)
      portrait.show(state.round && state.turn === seat ? state : null);
  }
}
