// @ts-check
// The words that the table uses all the time, for whoever doesn't know them yet.

import { t } from "../texts.js";

export function aboutDeadwood() {
  return t(
    "Deadwood is the sum of your cards outside melds: an ace counts 1, a picture 10, the rest their number. The less, the better.",
  );
}

/** @param {boolean} isBig */
export function aboutGin(isBig) {
  if (isBig)
    return t(
      "Big gin: all 11 cards are in melds, with no discard. You win the round, and score your opponent's deadwood and a bonus.",
    );
  return t(
    "Gin: after the discard, all your cards are in melds. You win the round, and score your opponent's deadwood and a bonus.",
  );
}

/** @param {number} limit */
export function aboutKnock(limit) {
  if (!limit) return t("A knock ends the round. In this one it takes gin: every card in a meld.");
  return t(
    "A knock ends the round, if your discard leaves deadwood of {limit} or less. Have less than your opponent, and you score the difference. If not, they score.",
    { limit },
  );
}
