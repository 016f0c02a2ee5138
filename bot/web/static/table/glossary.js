// @ts-check
// The two words that the table uses all the time, for whoever doesn't know them yet.

import { t } from "../texts.js";

export function aboutDeadwood() {
  return t(
    "Deadwood is the sum of your cards outside melds: an ace counts 1, a picture 10, the rest their number. The less, the better.",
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
