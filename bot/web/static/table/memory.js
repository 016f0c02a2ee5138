// The round's memory as a chart of the whole deck: which cards the player has seen, and where.

import { pip, svg } from "../cards/drawing.js";
import { label, RANKS, rankOf, SUITS, withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";

/** It is studied while the opponent thinks, so it keeps up with the table. */
export class Memory {
  #root = element("div", { class: "memory" });
  #sheets;
  #scene = null;

  constructor(sheets) {
    this.#sheets = sheets;
  }

  open() {
    this.#root.replaceChildren(...chart(this.#scene));
    this.#sheets.open(t("Cards seen"), this.#root);
  }

  follow(scene) {
    if (scene !== this.#scene && this.#root.closest("[open]")) this.#root.replaceChildren(...chart(scene));
    this.#scene = scene;
  }
}

function chart(scene) {
  const hand = [...scene.hand.melds.flat(), ...scene.hand.loose];
  const places = [
    { kind: "mine", cards: hand, name: t("Your cards") },
    { kind: "known", cards: scene.known, name: t("Your opponent has") },
    { kind: "gone", cards: scene.pile, name: t("Discard pile") },
    { kind: "unseen", cards: [], name: t("Not seen") },
  ];
  const cell = (card) => {
    const { kind } = places.find(({ cards }) => cards.includes(card)) ?? places.at(-1);
    const sign = svg("svg", { viewBox: "0 0 10 10" }, pip(card[1], 5, 5, 10));
    return element("span", { class: `${kind} suit-${card[1]}` }, rankOf(card), sign);
  };
  const cells = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => cell(rank + suit)));
  const legend = places.map(({ kind, name }) => element("li", {}, element("i", { class: kind }), name));
  const sentence = (words) => element("p", { class: "cards" }, ...withCards(words));
  const [known, gone] = [scene.known, [...scene.pile].reverse()].map((cards) => cards.map(label).join(" "));
  return [
    // The sentences below tell a screen reader the same.
    element(
      "div",
      { class: "chart", "aria-hidden": "true" },
      element("div", {}, ...cells),
      element("ul", {}, ...legend),
    ),
    scene.known.length > 0 && sentence(t("Your opponent took: {cards}", { cards: known })),
    scene.pile.length > 0 && sentence(t("Discards: {cards}", { cards: gone })),
  ].filter(Boolean);
}
