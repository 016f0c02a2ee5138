// A finished match's key to the decks, as the command that checks every deal.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { actionButton } from "./controls.js";

export function openKey(table) {
  const { verify } = table.state.end;
  const command = element("code", {}, verify);
  const outcome = element("p", { class: "aside", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(verify);
      outcome.textContent = t("Copied");
    } catch {
      // A client need not let its page at the clipboard.
      getSelection().selectAllChildren(command);
      outcome.textContent = t("It can't be copied from here. The chat has the same “Key” button.");
    }
  };
  const about = t(
    "The decks were shuffled and sealed before the first move. This command checks every deal. Its second code must be the seal from the match's first message in the chat.",
  );
  const button = actionButton({ title: t("Copy"), tone: "accent", run: copy });
  table.sheets.open(t("🔑 Key"), element("p", {}, about), command, outcome, button);
}
