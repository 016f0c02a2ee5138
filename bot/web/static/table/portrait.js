// @ts-check
// A player's face, with the turn's clock as a ring around it.

import { svg } from "../cards/drawing.js";
import { secondsUntil, URGENT } from "../countdown.js";
import { element } from "../dom.js";
import { face } from "../faces.js";

/** @import { Turn } from "../countdown.js" */

export class Portrait {
  #ring = svg("circle", { cx: 18, cy: 18, r: 16.5, pathLength: 100 });
  /** @type {HTMLElement} */
  root = element("span", { class: "portrait", "aria-hidden": true });

  /**
   * @param {string} name
   * @param {boolean} isComputer
   * @param {string} [beside] The name on the other face, which keeps its colour.
   */
  constructor(name, isComputer, beside) {
    this.root.append(face(name, isComputer, beside), svg("svg", { viewBox: "0 0 36 36" }, this.#ring));
  }

  /** @param {Turn | null} turn Null while this player isn't to move. With no clock the ring is whole. */
  show(turn) {
    const { deadline, clock } = turn ?? {};
    const left = deadline && clock ? Math.max(0, Math.min(1, secondsUntil(deadline) / clock)) : 1;
    this.#ring.setAttribute("stroke-dasharray", `${Math.round(left * 100)} 100`);
    this.root.dataset.turn = turn ? (left <= URGENT ? "urgent" : "running") : "none";
  }
}
