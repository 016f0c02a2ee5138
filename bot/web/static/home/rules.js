// @ts-check
// The rules, in the same words as /rules, under the way to the first hand.

import { face } from "../cards/face.js";
import { spoken, withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { list, note, row, section } from "./parts.js";

/** @import { Page } from "./home.js" */
/** @typedef {{text: string, cards: string[]}} Point The cards are an example. */
/** @typedef {{title: string, points: Point[], is_numbered: boolean}} Topic */

/** @type {Page<{preset: string, topics: Topic[]}>} */
export const rules = {
  tab: "me",
  route: () => "rules",
  title: () => t("The rules"),
  draw: ({ preset, topics }, home) => [
    list("", [
      row({
        mark: "🎓",
        title: t("How to play"),
        notes: [t("One round with tips, in two minutes")],
        value: "›",
        run: () => home.go("lesson"),
      }),
    ]),
    ...topics.map(drawTopic),
    note(t("These are the rules of your new matches: {preset}. A match may have its own.", { preset })),
  ],
};

/** @param {Topic} topic */
function drawTopic({ title, points, is_numbered }) {
  const attributes = { class: "panel rulebook" };
  return section(title, element(is_numbered ? "ol" : "ul", attributes, ...points.map(drawPoint)));
}

/** @param {Point} point */
function drawPoint({ text, cards }) {
  const words = text
    .replace(/ ([−+×=]) /g, "\u00A0$1\u00A0") // a sum stays on one line
    .split(/<\/?b>/)
    .flatMap((part, place) => (place % 2 ? element("b", {}, part) : withCards(part)));
  const faces = cards.map((card) => element("span", { role: "img", "aria-label": spoken(card) }, face(card)));
  return element("li", {}, ...words, faces.length > 0 && element("div", { class: "example" }, ...faces));
}
