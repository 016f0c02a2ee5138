// The round's memory as a chart of the whole deck: which cards the player has seen, and where.

import { pip, svg } from "../cards/drawing.js";
import { label, RANKS, rankOf, SUITS, withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";

export function openMemory(table) {
  const { hand, round } = table.state;
  const places = [
    { kind: "mine", cards: hand, name: t("Your cards") },
    { kind: "known", cards: round.known, name: t("Your opponent has") },
    { kind: "gone", cards: round.pile, name: t("Discard pile") },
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
  const [known, gone] = [round.known, [...round.pile].reverse()].map((cards) => cards.map(label).join(" "));
  table.sheets.open(
    t("Cards seen"),
    // The sentences below tell a screen reader the same.
    element(
      "div",
      { class: "chart", "aria-hidden": "true" },
      element("div", {}, ...cells),
      element("ul", {}, ...legend),
    ),
    round.known.length > 0 && sentence(t("Your opponent took: {cards}", { cards: known })),
    round.pile.length > 0 && sentence(t("Discards: {cards}", { cards: gone })),
  );
}
