// The score sheet: a line for each round, with the ways to its reveal and its review.

import { element } from "../dom.js";
import { t } from "../texts.js";

/** A pair that goes by seat, as its reader reads it. */
export function ownFirst(pair, seat) {
  return [pair[seat], pair[1 - seat]];
}

export function openScores(table) {
  const { sheet, billing, goal, standing } = table.state;
  const about = [billing, goal].filter(Boolean).join(" · ");
  table.sheets.open(
    t("Score sheet"),
    element("p", { class: "aside" }, [about, standing].filter(Boolean).join("\n")),
    sheet.length ? scoreSheet(table) : element("p", {}, t("No round has ended yet.")),
  );
}

export function scoreSheet(table) {
  const { names, sheet, scores, can_review, end, seat } = table.state;
  const cell = (content) => element("td", {}, content);
  const row = (title, ...cells) => element("tr", {}, element("th", { scope: "row" }, ...title), ...cells);
  const review = (index) => {
    const click = () => table.review(index);
    const name = t("Review of round {number}", { number: index + 1 });
    return element("button", { class: "link", "aria-label": name, click }, t("Review"));
  };
  const replay = (index, outcome) => {
    const name = t("The cards of round {number}: {outcome}", { number: index + 1, outcome });
    const attributes = { class: "link", "aria-label": name, click: () => table.replay(index) };
    return element("button", attributes, element("small", {}, `${index + 1}.`), ` ${outcome}`);
  };
  const lines = sheet.map(({ outcome, points }, index) =>
    row(
      [replay(index, outcome)],
      ...ownFirst(points, seat).map((gain) => cell(signed(gain))),
      cell(can_review && review(index)),
    ),
  );
  const totals = [{ label: t("Score"), values: scores.map(String) }, ...(end?.totals ?? [])];
  const heads = ownFirst(names, seat).map((name, side) =>
    element("th", { scope: "col", class: side ? "other" : "own" }, element("bdi", {}, name)),
  );
  return element(
    "table",
    { class: "score-sheet" },
    element("thead", {}, element("tr", {}, cell(), ...heads, cell())),
    element("tbody", {}, ...lines),
    element(
      "tfoot",
      {},
      ...totals.map(({ label, values }) => row([label], ...ownFirst(values, seat).map(cell), cell())),
    ),
  );
}

export function signed(points) {
  return points > 0 ? `+${points}` : points < 0 ? `−${-points}` : "";
}
