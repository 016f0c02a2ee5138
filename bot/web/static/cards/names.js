// Cards in words: as the chat writes them, as they are spoken, and as small cards within a sentence.

import { element } from "../dom.js";
import { t } from "../texts.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "cdhs";
const SIGNS = "♣♦♥♠";
const AS_EMOJI = "\uFE0F";
const AS_TEXT = "\uFE0E";

export function rankOf(card) {
  return t("A 2 3 4 5 6 7 8 9 10 J Q K").split(" ")[RANKS.indexOf(card[0])];
}

export function label(card) {
  return rankOf(card) + SIGNS[SUITS.indexOf(card[1])] + AS_EMOJI;
}

export function spoken(card) {
  const rank = { A: t("ace"), J: t("jack"), Q: t("queen"), K: t("king") }[card[0]] ?? rankOf(card);
  const suit = { c: t("of clubs"), d: t("of diamonds"), h: t("of hearts"), s: t("of spades") }[card[1]];
  return `${rank} ${suit}`;
}

const written = new WeakMap();

/** Put a sentence with cards into a node, unless it is there already. */
export function write(node, text) {
  if (written.get(node) === text) return;
  written.set(node, text);
  node.replaceChildren(...withCards(text));
}

/** A sentence as nodes, its cards on paper of their own: a black suit is lost on a dark ground. */
export function withCards(text) {
  return text.split(/((?:10|[\p{Lu}2-9])[♣♦♥♠])\uFE0F/u).map((part, place) => {
    if (place % 2 === 0) return part;
    return element("span", { class: `chip suit-${SUITS[SIGNS.indexOf(part.at(-1))]}` }, part + AS_TEXT);
  });
}
