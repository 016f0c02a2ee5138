// @ts-check
// A finished match for an onlooker: who has won, what else there is to watch, and the way to its replay.

import { element, setText } from "../dom.js";
import { HOME } from "../places.js";
import { scoreChart } from "../table/chart.js";
import { Actions } from "../table/controls.js";
import { scoreSheet } from "../table/scores.js";
import { t } from "../texts.js";
import { openReplay } from "./replay.js";
import { OtherTables } from "./tables.js";

/** @import { Table } from "../table/steps.js" */

export class Aftermath {
  #table;
  #others;
  #headline = element("h2", { class: "long", tabindex: -1 });
  #reason = element("p", { class: "reason" });
  #sheet = element("div");
  #actions = new Actions();
  #told = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#others = new OtherTables((place) => table.link.go(place));
    const { others, sheet } = table.state;
    const hidden = !others && !sheet.length;
    const report = element("div", { class: "report", tabindex: 0, hidden }, this.#others.root, this.#sheet);
    const page = element("div", { class: "page" }, this.#headline, this.#reason, report);
    this.root = element("section", { class: "result won" }, page, element("footer", {}, this.#actions.root));
  }

  show() {
    const table = this.#table;
    const { end, scores, sheet, target, contest, others } = table.state;
    table.header.show({ scores, caption: t("The match is over") });
    this.#others.show(others);
    // Ratings come a moment after the end.
    const told = JSON.stringify(end);
    if (told !== this.#told) {
      setText(this.#headline, end.headline);
      setText(this.#reason, end.reason ?? "");
      if (sheet.length)
        this.#sheet.replaceChildren(scoreChart(end.running_scores, target), scoreSheet(table));
      if (!this.#told) this.#headline.focus();
      this.#told = told;
    }
    const { label, place } = contest ?? { label: t("To the home screen"), place: HOME };
    this.#actions.show([
      { key: "leave", title: label, run: () => table.link.go(place) },
      sheet.length > 0 && {
        key: "replay",
        title: t("🎞 Replay"),
        tone: "gold wide",
        run: () => openReplay(table),
      },
    ]);
    this.draw();
  }

  draw() {
    this.#table.sprites.place([]);
  }
}
