// @ts-check
// The rest of a tournament as an onlooker is offered it: the tables in play, and in the end the podium.

import { element } from "../dom.js";
import { t } from "../texts.js";

/** @typedef {{ticket: string, names: string[], scores: number[], note: string | null}} OtherTable */
/**
 * @typedef {object} Others
 * @property {string | null} note What hangs on the match that is being watched.
 * @property {OtherTable[]} tables
 * @property {boolean} is_over
 * @property {{place: number, name: string}[]} podium
 */

const MEDALS = ["🥇", "🥈", "🥉"];

export class OtherTables {
  root = element("div", { class: "other-tables" });
  #go;
  #shown = "";

  /** @param {(place: string) => void} go */
  constructor(go) {
    this.#go = go;
  }

  /** @param {Others | null} others */
  show(others) {
    const shown = JSON.stringify(others);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.root.replaceChildren(...(others ? this.#parts(others) : []));
  }

  /** @param {Others} others */
  #parts({ tables, is_over, podium }) {
    if (is_over) return [element("h3", {}, t("The tournament is over")), ...podium.map(medallist)];
    if (!tables.length)
      return [element("p", {}, t("No other match is on. The next tables will appear here."))];
    return [element("h3", {}, t("Being played now")), ...tables.map((table) => this.#button(table))];
  }

  /** @param {OtherTable} table */
  #button({ ticket, names: [first, second], scores, note }) {
    const attributes = {
      "aria-label": t("Watch: {first} and {second}", { first, second }),
      "aria-description": [scores.join(" : "), note].filter(Boolean).join(", "),
      "data-does": `watch ${ticket}`,
      click: () => this.#go(`watch/${ticket}`),
    };
    return element(
      "button",
      attributes,
      element("bdi", {}, first),
      element("b", {}, scores.join(" : ")),
      element("bdi", {}, second),
      note && element("small", {}, note),
    );
  }
}

/** @param {{place: number, name: string}} one */
function medallist({ place, name }) {
  return element(
    "p",
    { class: `medallist place-${place}` },
    `${MEDALS[place - 1]} `,
    element("bdi", {}, name),
  );
}
