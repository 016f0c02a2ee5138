// A finished match: who has won and why, how the score went, and where to go next.

import { element } from "../dom.js";
import { HOME } from "../places.js";
import { t } from "../texts.js";
import { scoreChart } from "./chart.js";
import { Actions, actionButton } from "./controls.js";
import { openFairDeal } from "./key.js";
import { ownFirst, scoreSheet, signed } from "./scores.js";
import { openSummingUp } from "./summing.js";

const CONFETTI = 28;
/** In characters: more than this is a sentence, and is set smaller. */
const LONG_HEADLINE = 16;

export class Result {
  #table;
  #headline = element("h2", { tabindex: -1 });
  #reason = element("p", { class: "reason" });
  #rating = element("p", { class: "rating" });
  #report = element("div", { class: "report", tabindex: 0 });
  #actions = new Actions();
  #told = null;
  #isInvited = false;

  constructor(table) {
    this.#table = table;
    const { end, seat, sheet } = table.state;
    const review =
      sheet.length > 0 &&
      actionButton({ title: t("📊 Review of the match"), run: () => openSummingUp(table) });
    const page = element(
      "div",
      { class: "page" },
      this.#headline,
      this.#reason,
      this.#rating,
      this.#report,
      review,
    );
    const bar = element("footer", {}, this.#actions.root);
    const fairDeal =
      end.verify &&
      element("button", { class: "small-print", click: () => openFairDeal(table) }, t("Fair deal"));
    const isWon = end.winner === seat;
    this.root = element(
      "section",
      { class: isWon ? "result won" : "result" },
      page,
      isWon && confetti(),
      bar,
      fairDeal,
    );
  }

  show({ end, scores, rematch, contest }) {
    const table = this.#table;
    table.header.show({ scores, caption: t("The match is over") });
    // Ratings and the scorecard come a moment after the end.
    const told = JSON.stringify(end);
    if (told !== this.#told) {
      this.#tell(table.state);
      if (!this.#told) this.#headline.focus();
      this.#told = told;
    }
    this.#actions.show([
      { key: "home", title: t("To the home screen"), run: () => table.link.go(HOME) },
      contest && {
        key: "contest",
        title: contest.label,
        tone: "gold wide",
        run: () => table.link.go(contest.place),
      },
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

  #tell({ end, sheet, seat, target }) {
    const { headline, reason, rating, comparison, running_scores } = end;
    this.#headline.textContent = headline;
    this.#headline.classList.toggle("long", headline.length > LONG_HEADLINE);
    this.#reason.textContent = reason;
    const change =
      rating && element("b", { class: rating.change < 0 ? "down" : "up" }, signed(rating.change));
    this.#rating.replaceChildren(...(rating ? [`${t("Rating")} ${rating.now} `, change] : []));
    const scores = running_scores.map((pair) => ownFirst(pair, seat));
    const parts = [
      comparison && element("p", {}, comparison),
      ...(sheet.length ? [scoreChart(scores, target), scoreSheet(this.#table)] : []),
    ];
    this.#report.replaceChildren(...parts.filter(Boolean));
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

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, place) => {
    const piece = element("i", {}, `${"♠♥♣♦"[place % 4]}\uFE0E`);
    piece.style.left = `${(place * 37) % 100}%`;
    piece.style.animationDelay = `${(place * 173) % 1400}ms`;
    return piece;
  });
  return element("div", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}
