// The score, the round, the turn's clock, and the ways to the score sheet and the menu.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { iconButton } from "./controls.js";
import { openMenu } from "./menu.js";
import { openScores } from "./scores.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** The share of a turn's time from which the clock is red. */
const URGENT = 0.25;

export class Header {
  #names = [0, 1].map(() => element("bdi", { class: "name" }));
  #points = element("b", { class: "points" });
  #caption = element("span");
  #clock = element("span", { class: "clock", role: "timer" });
  #timer = setInterval(() => this.#tick(), 1000);
  #state = null;
  /** The server's time less this device's, in seconds. */
  #skew = 0;

  constructor(table) {
    const [left, right] = this.#names.map((name) => element("span", { class: "side" }, name));
    this.root = element(
      "header",
      {},
      iconButton("scores", t("Score sheet"), () => openScores(table)),
      element("h1", { class: "score" }, left, " ", this.#points, " ", right),
      element("p", {}, this.#caption, this.#clock),
      iconButton("menu", t("Menu"), () => openMenu(table)),
    );
  }

  follow(state) {
    this.#state = state;
    this.#skew = state.now - Date.now() / 1000;
    this.#tick();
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

  close() {
    clearInterval(this.#timer);
  }

  #tick() {
    const { deadline, clock } = this.#state ?? {};
    this.#clock.hidden = !deadline;
    if (!deadline) return;
    const left = Math.min(clock, Math.ceil(deadline - this.#skew - Date.now() / 1000));
    this.#clock.textContent = inWords(Math.max(left, 0));
    this.#clock.classList.toggle("urgent", left <= clock * URGENT);
  }
}

function inWords(seconds) {
  if (seconds >= 2 * DAY) return t("{n} d", { n: Math.round(seconds / DAY) });
  if (seconds > HOUR) return t("{n} h", { n: Math.round(seconds / HOUR) });
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}
