// A finished match: the verdict, the score sheet, and a rematch.

import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { t } from "../texts.js";
import { Actions, actionButton } from "./controls.js";
import { openKey } from "./key.js";
import { scoreSheet } from "./scores.js";

const CONFETTI = 28;

export class Result {
  #table;
  #verdict = element("h2", { tabindex: -1 });
  #details = element("div");
  #actions = new Actions();
  #told = null;
  #isInvited = false;

  constructor(table) {
    this.#table = table;
    const { end, seat, sheet } = table.state;
    const extras = [
      sheet.length > 0 && {
        title: t("📊 Review of the match"),
        tone: "wide",
        run: () => openSummingUp(table),
      },
      end.verify && { title: t("🔑 Key"), run: () => openKey(table) },
    ];
    const report = element("div", { class: "report", tabindex: 0 }, this.#details);
    const bar = element("footer", {}, this.#actions.root);
    const page = element(
      "div",
      { class: "page" },
      this.#verdict,
      report,
      element("div", { class: "actions" }, ...extras.filter(Boolean).map(actionButton)),
    );
    this.root = element("section", { class: "result" }, page, end.winner === seat && confetti(), bar);
  }

  show({ end, sheet, scores, rematch }) {
    const table = this.#table;
    table.header.show({ scores, caption: t("The match is over") });
    // Ratings and the scorecard come a moment after the end.
    const told = JSON.stringify(end);
    if (told !== this.#told) {
      this.#verdict.textContent = end.verdict;
      const parts = [
        sheet.length > 0 && scoreSheet(table),
        end.comparison && element("p", {}, end.comparison),
      ];
      this.#details.replaceChildren(...parts.filter(Boolean));
      this.#details.parentNode.hidden = !parts.some(Boolean);
      if (!this.#told) this.#verdict.focus();
      this.#told = told;
    }
    this.#actions.show([
      { key: "list", title: t("My matches"), run: () => table.link.leave() },
      end.has_rematch && {
        key: "rematch",
        title: t("🔄 Rematch"),
        tone: "gold wide",
        ...this.#rematch(rematch),
      },
    ]);
    if (rematch?.state === "invited" && !this.#isInvited)
      table.notes.announce(t("Your opponent offers a rematch"));
    this.#isInvited = rematch?.state === "invited";
    this.draw();
  }

  draw() {
    this.#table.sprites.place([]);
  }

  #rematch(rematch) {
    const { link } = this.#table;
    if (rematch?.state === "playing") return { detail: t("is under way"), run: () => link.open(rematch.id) };
    const detail = { offered: t("waiting for an answer"), invited: t("your opponent offers it") }[
      rematch?.state
    ];
    return { detail, run: () => rematch?.state === "offered" || this.#table.post("rematch") };
  }
}

async function openSummingUp(table) {
  const found = await table.think("analysis");
  const section = ({ title, words, is_detail }) =>
    element(
      "details",
      { open: !is_detail },
      element("summary", {}, title),
      ...words.split("\n").map((line) => element("p", {}, ...withCards(line))),
    );
  if (!found) return;
  const show = { title: t("⚡ Show the turning point"), run: () => table.review(...found.turning_point) };
  table.sheets.open(
    t("📊 Review of the match"),
    ...found.sections.map(section),
    found.turning_point && actionButton(show),
  );
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, place) => {
    const piece = element("i", {}, `${"♠♥♣♦"[place % 4]}\uFE0E`);
    piece.style.left = `${(place * 37) % 100}%`;
    piece.style.animationDelay = `${(place * 173) % 1400}ms`;
    return piece;
  });
  return element("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}
