// The buttons under the hand: whichever moves the piles don't stand for.

import { label } from "../cards/names.js";
import { t } from "../texts.js";

/** `moves` are the legal ones. `play` takes a move, and `discard` and `knock` a card; `claim` may be false. */
export function offers({ discards, best_knock }, moves, lifted, { play, discard, knock, claim }) {
  const card = lifted ?? best_knock;
  return [
    claim && { key: "claim", title: t("🏁 Claim the win"), tone: "gold", run: claim },
    moves.includes("pass") && { key: "pass", title: t("Pass"), run: () => play("pass") },
    lifted && {
      key: "discard",
      title: t("Discard"),
      detail: label(lifted),
      name: t("Discard {card}", { card: label(lifted) }),
      run: () => discard(lifted),
    },
    !lifted &&
      moves.includes("biggin") && {
        key: "biggin",
        title: t("Big gin"),
        name: t("🏆 Big gin: all 11 cards"),
        tone: "gold",
        run: () => play("biggin"),
      },
    moves.includes(`knock ${card}`) && {
      ...knockWords(label(card), discards[card].deadwood),
      key: "knock",
      tone: moves.includes("biggin") && !lifted ? "" : "gold",
      run: () => knock(card),
    },
  ];
}

function knockWords(card, points) {
  const detail = t("discard {card}", { card });
  if (points)
    return {
      title: t("Knock"),
      detail,
      name: t("✊ Knock: discard {card}, deadwood {points}", { card, points }),
    };
  return { title: t("Gin"), detail, name: t("🎉 Gin: discard {card}", { card }) };
}
