// @ts-check
// The player's own tab: their results, their accuracy, and the way to their history, the rules and the settings.

import { element } from "../dom.js";
import { plural, t } from "../texts.js";
import { accuracyChart } from "./me/chart.js";
import { button, list, note, panel, row, section } from "./parts.js";
import { practiceFor, themeList } from "./puzzles.js";

/** @import { Home, Page } from "./home.js" */
/** @import { Level, Point } from "./me/chart.js" */
/** @typedef {{points: Point[], levels: Level[], accuracy: number, matches: number, mistake: string[], mistake_kind: string | null}} Form */

/**
 * @typedef {object} Totals
 * @property {number} matches
 * @property {number} wins
 * @property {number} rounds
 * @property {number} rounds_won
 * @property {number} gins
 * @property {number} undercuts
 * @property {string} streak
 * @property {{name: string, wins: string}[]} [levels]
 */

/** @type {Page<{people: Totals, computer: Totals, form: Form | null}>} */
export const me = {
  tab: "me",
  route: () => "me",
  extra: "puzzles",
  title: () => t("Profile"),
  draw({ people, computer, form }, home) {
    const [history, ...ways] = [
      ["📜", t("Match history"), "history"],
      ["📖", t("Rules of the game"), "rules"],
      ["🎓", t("How to play"), "lesson"],
      ["⚙️", t("Settings"), "settings"],
    ].map(([mark, title, place]) => row({ mark, title, value: "›", run: () => home.go(place) }));
    if (!people.matches && !computer.matches) {
      const ahead = t("Finish a match, and your results and the accuracy of your moves will be here.");
      return [panel(note(ahead)), list("", [history, ...ways]), themeList(home)];
    }
    return [
      list("", [history]),
      results(t("With people"), people),
      results(t("With the computer"), computer),
      accuracy(form, home),
      themeList(home),
      list("", ways),
    ];
  },
};

/**
 * @param {string} title
 * @param {Totals} totals
 */
function results(title, { matches, wins, rounds, rounds_won, gins, undercuts, streak, levels = [] }) {
  if (!matches) return null;
  const pairs = [
    [t("Rounds won"), t("{wins} of {matches}", { wins: rounds_won, matches: rounds })],
    [t("Gins · undercuts"), `${gins} · ${undercuts}`],
    ...levels.map(({ name, wins }) => [name, wins]),
  ];
  const figures = pairs.flatMap(([name, figure]) => [element("dt", {}, name), element("dd", {}, figure)]);
  return section(
    title,
    panel(
      headline(`${Math.round((100 * wins) / matches)}%`, t("wins: {wins} of {matches}", { wins, matches })),
      element("dl", { class: "figures" }, ...figures),
      streak && element("p", { class: "me-note" }, streak),
    ),
  );
}

/**
 * @param {Form | null} form
 * @param {Home} home
 */
function accuracy(form, home) {
  const title = t("Accuracy");
  if (!form)
    return section(
      title,
      panel(note(t("It will be here a few minutes after a match, or once you open its review."))),
    );
  const levels = form.levels.map(({ name, accuracy }) => `${name} — ${accuracy}%`).join(", ");
  const [mistake, tip] = form.mistake;
  const practice = practiceFor(form.mistake_kind, home);
  return section(
    title,
    panel(
      headline(`${form.accuracy}%`, plural("in {n} match", "in the last {n} matches", form.matches)),
      accuracyChart(form.points, form.levels),
      element(
        "p",
        { class: "me-note" },
        t(
          "How close your moves are to the Master's. Dots are matches, and the line is their average. Dashes: {levels}.",
          { levels },
        ),
      ),
    ),
    mistake &&
      panel(
        element("p", {}, mistake),
        element("p", { class: "me-note" }, tip),
        practice && button(t("Puzzles on this theme"), () => home.go(practice)),
      ),
  );
}

/**
 * @param {string} figure
 * @param {string} words
 */
function headline(figure, words) {
  return element("p", { class: "headline" }, element("b", {}, figure), " ", words);
}
