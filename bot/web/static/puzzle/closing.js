// @ts-check
// The end of the day's set of puzzles.

import { element } from "../dom.js";
import { dots } from "../dots.js";
import { Actions } from "../table/controls.js";
import { t } from "../texts.js";

/** @import { Table } from "../table/steps.js" */

export class Closing {
  #table;
  #heading;

  /**
   * @param {Table} table
   * @param {(boolean | null)[]} marks
   * @param {string[]} words The first line is the heading.
   * @param {{goOn: () => void, leave: () => void}} ways
   */
  constructor(table, marks, [heading, ...words], { goOn, leave }) {
    this.#table = table;
    this.#heading = element("h2", { class: "long", tabindex: -1 }, heading);
    const actions = new Actions();
    actions.show([
      { key: "leave", title: t("Enough for today"), run: leave },
      { key: "on", title: t("Solve more"), tone: "gold", run: goOn },
    ]);
    const parts = [this.#heading, dots(marks), element("p", { class: "reason" }, words.join("\n"))];
    const page = element("div", { class: "page" }, ...parts);
    this.root = element("section", { class: "result won" }, page, element("footer", {}, actions.root));
  }

  start() {
    this.draw();
    this.#heading.focus();
  }

  /** A screen without this would be taken to cover a turn that waits. */
  show() {}

  draw() {
    this.#table.sprites.place([]);
  }
}
