// Two hands face up, the opponent's above and the player's below, for the reveal and the review.

import { label } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { fan, groupsOf } from "./fan.js";
import { hiddenHandSpots } from "./piles.js";

const BARE = { headroom: 0.04 };
const WITH_BADGES = { headroom: 0.2, rowStep: 0.66 };

export class OpenHand {
  #sprites;
  #cards = element("div", { class: "open-hand", role: "img" });
  #label = element("span");
  #deadwood = element("b");
  #aside = element("span", { class: "aside" });

  constructor(sprites, name) {
    this.#sprites = sprites;
    const count = element("span", { class: "count" }, this.#label, " ", this.#deadwood);
    const caption = element("p", { class: "caption" }, element("bdi", {}, name), this.#aside, count);
    this.root = element("div", { class: "seat" }, caption, this.#cards);
  }

  /**
   * Returns the hand's spots. `capacity` is the most cards that it will hold.
   * In mid-turn its deadwood is what the best discard would leave.
   */
  show(
    hand,
    {
      capacity,
      deadwood = hand.deadwood,
      aside = [],
      isWinner = false,
      hasBadges = false,
      isMidTurn = false,
    },
  ) {
    const groups = groupsOf(hand);
    this.#label.textContent = isMidTurn ? t("Best deadwood") : t("Deadwood");
    this.#deadwood.textContent = deadwood;
    this.#aside.replaceChildren(...aside);
    this.root.classList.toggle("winner", isWinner);
    this.#cards.setAttribute("aria-label", groups.map(({ cards }) => cards.map(label).join(" ")).join("; "));
    return fan(groups, this.#sprites.boxOf(this.#cards), {
      capacity,
      widest: 104,
      isTapped: false,
      ...(hasBadges ? WITH_BADGES : BARE),
    });
  }

  /** Returns its spots face down, but for the cards that are `known`. */
  hide(hand, known) {
    this.#label.textContent = t("Deadwood");
    this.#deadwood.textContent = "?";
    this.#cards.setAttribute("aria-label", [t("The cards are face down"), ...known.map(label)].join(" "));
    return hiddenHandSpots(sizeOf(hand), known, this.#sprites.boxOf(this.#cards), 0.3);
  }
}

export function sizeOf({ melds, loose }) {
  return melds.flat().length + loose.length;
}
