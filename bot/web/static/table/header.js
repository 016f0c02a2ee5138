// The score, the round, the turn's clock, and the ways to the score sheet and the menu.

import { Countdown } from "../countdown.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { iconButton } from "./controls.js";
import { openMenu } from "./menu.js";
import { openScores } from "./scores.js";

export class Header {
  #names = [0, 1].map(() => element("bdi", { class: "name" }));
  #points = element("b", { class: "points" });
  #caption = element("span", { class: "round" });
  #countdown = new Countdown();
  /** A call takes the caption's place in it. */
  line = element("p", {}, this.#caption, this.#countdown.root);
  #state = null;

  constructor(table) {
    const [left, right] = this.#names.map((name) => element("span", { class: "side" }, name));
    this.root = element(
      "header",
      {},
      iconButton("scores", t("Score sheet"), () => openScores(table)),
      element("h1", { class: "score" }, left, " ", this.#points, " ", right),
      this.line,
      iconButton("menu", t("Menu"), () => openMenu(table)),
    );
  }

  follow(state) {
    this.#state = state;
    this.#countdown.follow(state.lesson ? {} : state);
  }

  /** `turn` is the seat to point out, if any. */
  show({ scores, caption, turn = null }) {
    const { names, target, billing } = this.#state;
    this.#names.forEach((name, seat) => {
      name.textContent = names[seat];
      name.parentNode.classList.toggle("to-move", seat === turn);
      name.parentNode.classList.toggle("racing", target !== null);
      name.parentNode.style.setProperty(
        "--progress",
        `${Math.min(100, (100 * scores[seat]) / (target ?? 1))}%`,
      );
    });
    this.#points.textContent = scores.join(" : ");
    this.#caption.textContent = [caption, billing ?? this.#state.goal].filter(Boolean).join(" · ");
  }
}
