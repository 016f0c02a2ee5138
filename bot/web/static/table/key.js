// The fair deal: the seal on a match's decks, and at its end their key, as the command that checks every deal.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { actionButton } from "./controls.js";

export function openFairDeal(table) {
  const { seal, end } = table.state;
  const proof = end?.verify ?? seal;
  const code = element("code", {}, proof);
  const outcome = element("p", { class: "aside", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(proof);
      outcome.textContent = t("Copied");
    } catch {
      // A client need not let its page at the clipboard.
      getSelection().selectAllChildren(code);
      outcome.textContent = t("It can't be copied from here. The chat has the same button.");
    }
  };
  const about = end?.verify
    ? t(
        "The decks were shuffled before the first move. This command checks every deal. Its second code must be the one that the match began with.",
      )
    : t(
        "The decks were shuffled before the first move, and any change would show in this code. Keep it, to check the deals once their key is out.",
      );
  const button = actionButton({ title: t("Copy"), tone: "accent", run: copy });
  table.sheets.open(t("Fair deal"), element("p", {}, about), code, outcome, button);
}
