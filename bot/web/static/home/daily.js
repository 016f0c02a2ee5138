// @ts-check
// The daily deal: today's attempt, the player's week, and their chats' tables.

import { askToWrite } from "../access.js";
import { request } from "../api.js";
import { showLost } from "../banner.js";
import { Countdown, hearTime, secondsUntil } from "../countdown.js";
import { element } from "../dom.js";
import { share } from "../share.js";
import { t } from "../texts.js";
import { button, buttons, list, note, panel, row, section, switchRow } from "./parts.js";

/** @import { Home, Page } from "./home.js" */

/**
 * @typedef {object} Attempt
 * @property {string} id
 * @property {boolean} is_over
 * @property {string} headline
 * @property {[number, number]} [scores] While it runs. The rest is for when it is over.
 * @property {number | null} [margin] The result less the par.
 * @property {string[]} [details]
 * @property {boolean} [is_counted]
 * @property {boolean} [can_review]
 * @property {boolean} [can_share]
 */

/** @typedef {{weekday: string, date: string, match: string?, has_result: boolean, margin: number?}} Day */
/** @typedef {{place: number?, name: string, result: string?, is_own: boolean}} Row */
/** @typedef {{title: string, rows: Row[], more: string?, legend: string?, yesterday: string?}} Table */

/**
 * @typedef {object} Daily
 * @property {string} date
 * @property {number} now
 * @property {number} ends_at
 * @property {string} about
 * @property {string | null} caveat
 * @property {string} unrated
 * @property {boolean} is_spent The attempt went with /forget.
 * @property {Attempt | null} attempt
 * @property {string | null} unfinished Yesterday's attempt, while it can be finished.
 * @property {string} streak
 * @property {string | null} best_streak
 * @property {Day[]} week Today is the last.
 * @property {Table[]} tables
 * @property {boolean} is_reminded
 * @property {string} seal
 * @property {{date: string, key: string} | null} opened The latest day whose key is out.
 */

/** Longer than any day, since a countdown shows no more than its clock's length. */
const CLOCK_SECONDS = 3 * 24 * 3600;

/** @type {Page<Daily>} */
export const daily = {
  tab: "daily",
  route: () => "daily",
  title: () => t("The daily deal"),
  shows: ({ attempt, unfinished }) => [attempt?.id, unfinished].flatMap((id) => id ?? []),
  draw(data, home) {
    joinTable(home);
    const { tables, unfinished, best_streak: best } = data;
    const legend = tables.find((table) => table.legend)?.legend;
    const remind = (/** @type {boolean} */ isOn) => switchReminder(isOn, home);
    const about = t("In the evening, with no sound, if you haven't played");
    return [
      home.memory.notJoined && note(home.memory.notJoined),
      drawToday(data, home),
      unfinished && button(t("Finish yesterday's"), () => home.go(`match/${unfinished}`)),
      section(data.streak || t("Your week"), drawWeek(data.week, home), best && note(best)),
      ...tables.map(drawTable),
      legend && note(legend),
      !tables.length &&
        note(t("To compete with friends, send /daily in your group: its table will be here.")),
      list("", [switchRow(t("Remind me"), about, data.is_reminded, remind)]),
      drawProof(data),
    ];
  },
};

/**
 * A group's «Играть» brings that chat's ticket, which puts the player on its table.
 * @param {Home} home
 */
async function joinTable(home) {
  if (!home.id || home.memory.hasAsked) return;
  home.memory.hasAsked = true;
  // Not `home.post`, which would swallow a press on «Играть» meanwhile.
  const refusal = await request("daily/tables", { ticket: home.id }).then(
    () => null,
    (error) => error,
  );
  home.memory.hasAsked = !refusal?.isPassing;
  home.memory.notJoined = refusal && !refusal.isPassing && refusal.message;
  setTimeout(() => home.refresh(), refusal?.isPassing ? 3000 : 0);
}

/**
 * @param {Daily} data
 * @param {Home} home
 */
function drawToday(data, home) {
  const { attempt } = data;
  const isDone = attempt?.is_over || data.is_spent;
  const clock = new Countdown();
  hearTime(data.now);
  clock.follow({ deadline: data.ends_at, clock: CLOCK_SECONDS });
  const when = element("span", {}, isDone || attempt ? t("Next deal in") : t("Time left"), " ", clock.root);
  const top = element("p", { class: "daily-top" }, element("b", {}, data.date), when);
  const today = panel(top, ...(attempt ? drawAttempt(attempt, home) : drawOffer(data, home)));
  today.classList.add("daily-today");
  if (data.caveat && !isDone) today.append(note(data.caveat));
  // The page changes by itself at midnight, and when a result that has just come is counted.
  const seconds = attempt?.is_over && !attempt.is_counted ? 0 : Math.max(secondsUntil(data.ends_at), 0);
  setTimeout(() => today.isConnected && home.refresh(), (seconds + 1) * 1000);
  return today;
}

/**
 * @param {Daily} data
 * @param {Home} home
 */
function drawOffer({ about, is_spent }, home) {
  const play = async () => {
    const begun = await home.post("daily");
    if (begun) home.go(`match/${begun.id}`);
  };
  return [element("p", {}, about), !is_spent && button(t("Play"), play, { tone: "main", does: "play" })];
}

/**
 * @param {Attempt} attempt
 * @param {Home} home
 */
function drawAttempt(attempt, home) {
  const open = () => home.go(`match/${attempt.id}`);
  const headline = element("h2", { "data-tone": toneOf(attempt.margin) }, attempt.headline);
  if (attempt.scores) {
    const [mine, theirs] = attempt.scores;
    const score = element("p", {}, t("You {mine} : {theirs} Master", { mine, theirs }));
    return [headline, score, button(t("Play on"), open, { tone: "main" })];
  }
  const send = async () => {
    const shared = await home.post("daily/share");
    if (shared) share(shared);
  };
  const ways = [
    attempt.can_review && button(t("Review"), open),
    attempt.can_share && button(t("Share"), send, { tone: "main" }),
  ];
  const details = element("p", { class: "daily-details" }, attempt.details?.join("\n"));
  return [headline, details, ways.some(Boolean) && buttons(...ways)];
}

/** @param {number | null} [margin] */
function toneOf(margin) {
  return (margin ?? 0) > 0 ? "better" : null;
}

/**
 * @param {Day[]} week
 * @param {Home} home
 */
function drawWeek(week, home) {
  const days = week.map(({ weekday, date, match, has_result, margin }, index) => {
    const points = margin ? `${margin > 0 ? "+" : "−"}${Math.abs(margin)}` : margin === 0 ? "0" : "✓";
    const said = has_result ? points : match ? t("no result") : t("not played");
    const pressed = match && {
      type: "button",
      "data-does": `day ${match}`,
      click: () => home.go(`match/${match}`),
    };
    const mark = { "data-tone": toneOf(margin) ?? (has_result && "played"), "aria-hidden": true };
    const day = element(
      match ? "button" : "div",
      { ...pressed },
      element("span", { "aria-hidden": true }, weekday),
      element("b", mark, has_result ? points : match && "🏳"),
      element("span", { class: "sr-only" }, `${date}: ${said}`),
    );
    return element("li", { "aria-current": index === week.length - 1 ? "date" : null }, day);
  });
  return element("ol", { class: "panel daily-week" }, ...days);
}

/** @param {Table} table */
function drawTable({ title, rows, more, yesterday }) {
  const lines = rows.map(({ place, name, result, is_own }) =>
    row({
      mark: String(place ?? "🏳"),
      title: name,
      value: result ?? element("small", {}, t("no result")),
      state: is_own ? "self" : undefined,
    }),
  );
  const results = rows.length
    ? element("ul", { class: "rows daily-table" }, ...lines)
    : panel(note(t("No one in this chat has finished it yet.")));
  return section(title, results, more && note(more), yesterday && note(yesterday));
}

/**
 * @param {boolean} isOn
 * @param {Home} home
 */
async function switchReminder(isOn, home) {
  if (isOn && !(await askToWrite({ again: true })))
    showLost(t("To remind you, I need permission to write to you. Allow it, or start me in my chat."));
  else await home.post("daily/reminder", { on: isOn });
}

/** @param {Daily} data */
function drawProof({ unrated, seal, opened }) {
  const code = (/** @type {string} */ text) => element("code", {}, text);
  const proof = element(
    "details",
    { class: "daily-proof" },
    element("summary", {}, t("🔒 Fair deal")),
    note(t("The cards are shuffled in advance. Tomorrow's key will have to match this code:"), code(seal)),
    opened && note(t("🔑 Key for {day}", { day: opened.date }), code(opened.key)),
  );
  return section("", note(unrated), proof);
}
