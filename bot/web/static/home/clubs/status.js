// @ts-check
// The top of a tournament's page: where the reader stands, and the way to their table.

import { askToWrite } from "../../access.js";
import { isVisible } from "../../bridge.js";
import { Countdown } from "../../countdown.js";
import { element } from "../../dom.js";
import { t } from "../../texts.js";
import { button, buttons, note } from "../parts.js";
import { openLink } from "./links.js";

/** @import { Home } from "../home.js" */
/** @import { Tournament } from "../tournament.js" */

/** A new table opens by itself once its button has been up, and the page left alone, for so long. */
const IDLE_MS = 2000;
const MOST_AWAITED = 3;

let touchedAt = 0;
for (const kind of ["pointerdown", "pointerup", "touchmove", "wheel", "keydown"])
  window.addEventListener(kind, () => (touchedAt = performance.now()), { capture: true, passive: true });

/**
 * @param {Home} home
 * @param {string} action
 * @param {object} [body]
 */
export function act(home, action, body) {
  return home.post(`tournaments/${encodeURIComponent(home.id)}/${action}`, body);
}

/**
 * @param {Tournament} data
 * @param {Home} home
 */
export function status(data, home) {
  // A table that was there when the page opened is one that the player has chosen not to be at.
  home.memory.firstTable ??= data.table?.id ?? "";
  return element(
    "div",
    { class: "panel standing" },
    element("small", { dir: "auto" }, data.club),
    element("h2", {}, data.status.title),
    ...data.status.notes.map((line) => note(line)),
    ...(data.status.is_waiting ? awaited(data) : []),
    ...(data.table ? seat(data.table, home) : []),
    data.podium.length > 0 && podium(data),
    ...offers(data, home),
  );
}

/** @param {Tournament} data */
function awaited({ tours, tour, players }) {
  const running = tours[tour - 1]?.games.filter((game) => game.is_running) ?? [];
  const lines = running.slice(0, MOST_AWAITED).map((game) => {
    const [first, second] = game.players.map((one) =>
      element("span", { dir: "auto" }, players[one ?? 0].name),
    );
    return element("li", {}, first, element("b", {}, ` ${game.points?.join(" : ")} `), second);
  });
  const count = running.length;
  if (!count) return [];
  const heading = count > MOST_AWAITED ? t("Matches still in play: {count}", { count }) : t("Still playing");
  return [element("div", { class: "awaited" }, element("small", {}, heading), element("ul", {}, ...lines))];
}

/**
 * @param {NonNullable<Tournament["table"]>} table
 * @param {Home} home
 */
function seat(table, home) {
  const sit = () => home.go(`match/${table.id}`);
  const way = button(t("To the table"), sit, { tone: "main", does: `sit at ${table.id}` });
  const countdown = new Countdown();
  countdown.follow(table);
  way.classList.add("to-table");
  way.append(" ", countdown.root);
  if (table.id !== home.memory.firstTable) whenIdle(way, () => home.memory.leaving === undefined && sit());
  const name = table.opponent;
  return [
    note(table.is_my_turn ? t("{name} is waiting for you", { name }) : t("{name} is to move", { name })),
    way,
  ];
}

/**
 * @param {HTMLElement} node A redraw, or leaving the page, removes it and so calls this off.
 * @param {() => void} run
 */
function whenIdle(node, run) {
  setTimeout(() => {
    if (!node.isConnected) return;
    if (isVisible() && performance.now() - touchedAt >= IDLE_MS) run();
    else whenIdle(node, run);
  }, IDLE_MS);
}

/** @param {Tournament} data */
function podium({ podium, players }) {
  const steps = podium.map((player, at) =>
    element(
      "li",
      {},
      element("span", { "aria-hidden": true }, ["🏆", "🥈", "🥉"][at]),
      element("b", { dir: "auto" }, players[player].name),
      element("i", { "aria-hidden": true }, at + 1),
    ),
  );
  return element("ol", { class: "podium" }, ...steps);
}

/**
 * @param {Tournament} data
 * @param {Home} home
 */
function offers({ actions, is_unreached, chat_link }, home) {
  const join = async () => {
    await askToWrite({ again: true });
    act(home, "join");
  };
  const mayJoin = actions.includes("join");
  const tone = "main";
  return [
    mayJoin && !is_unreached && button(t("Join"), join, { tone }),
    mayJoin &&
      is_unreached &&
      buttons(
        button(t("Allow"), join, { tone }),
        button(t("Open the chat"), () => openLink(chat_link)),
      ),
    actions.includes("start") &&
      button(t("Start the tournament"), () => act(home, "start"), { tone: mayJoin ? "plain" : tone }),
    actions.includes("return") &&
      button(t("Come back to the tournament"), () => act(home, "return"), { tone }),
  ];
}
