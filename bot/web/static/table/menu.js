// The menu: the player's preferences, help, and ways to end the match. And the sheet of reactions.

import { haptic } from "../bridge.js";
import { withCards } from "../cards/names.js";
import { element } from "../dom.js";
import { switchRow } from "../home/parts.js";
import { t } from "../texts.js";
import { actionButton } from "./controls.js";
import { fullScreenWay } from "./fullscreen.js";
import { openFairDeal } from "./key.js";
import { colourings, orders, prefs, savePrefs, switches } from "./prefs.js";

export function openMenu(table) {
  const { state, sheets, viewOnly } = table;
  const isMatch = !state.lesson && !viewOnly;
  const fullScreen = fullScreenWay();
  const resize = () => {
    sheets.close();
    fullScreen.run();
  };
  const ways = [
    isMatch && { title: t("How to play"), run: () => table.learn() },
    fullScreen && { title: fullScreen.title, run: resize },
  ];
  const buttons = (actions) =>
    element("div", { class: "actions" }, ...actions.filter(Boolean).map(actionButton));
  const parts = [
    buttons(ways),
    !viewOnly && element("ul", { class: "rows" }, ...switches(prefs).map((_, place) => toggle(table, place))),
    isMatch &&
      choices(t("Loose cards"), orders(), prefs.order ?? state.order, (order) => {
        table.saved.set({ order: null });
        table.attempt(savePrefs({ order }));
      }),
    choices(t("Suits"), colourings(), table.hasFourColours ? "four" : "two", (colouring) =>
      table.recolour(colouring === "four"),
    ),
    !viewOnly && keys(),
    isMatch && state.round && buttons(endings(table)),
    isMatch && element("button", { class: "small-print", click: () => openFairDeal(table) }, t("Fair deal")),
  ];
  sheets.open(t("Menu"), ...parts);
}

/** The switch that has this place among the preferences' own. */
function toggle(table, place) {
  const current = () => switches(prefs)[place];
  const show = () => {
    item.firstChild.setAttribute("aria-pressed", current().isOn);
    table.redraw();
  };
  const { title, about, isOn } = current();
  const item = switchRow(title, about, isOn, () => {
    table.attempt(savePrefs(current().change)).then(show);
    show();
  });
  return item;
}

export function openReactions(table) {
  const button = (emoji, reaction) => {
    const run = async () => {
      table.sheets.close();
      if (!(await table.post("reactions", { reaction }))) return;
      haptic("light");
      table.notes.toast(`${emoji} ${t("Your opponent sees it on their table.")}`);
    };
    return actionButton({ title: emoji, tone: "emoji", run });
  };
  table.sheets.open(
    t("Reaction"),
    element("div", { class: "actions" }, ...table.state.reactions.map(button)),
  );
}

function choices(legend, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, label]) => {
    const radio = { type: "radio", name: legend, checked: value === chosen, change: () => choose(value) };
    return element("label", {}, element("input", radio), element("span", {}, label));
  });
  return element("fieldset", {}, element("legend", {}, legend), element("div", {}, ...options));
}

function keys() {
  const meanings = [
    ["S", t("draw from the stock")],
    ["D", t("take the upcard, or discard the lifted card")],
    ["← → Enter", t("choose a card and lift it")],
    ["Shift ← →", t("move a card in your hand")],
  ];
  const rows = meanings.flatMap(([key, meaning]) => [element("dt", {}, key), element("dd", {}, meaning)]);
  return element("dl", { class: "keys", "aria-label": t("Keys") }, ...rows);
}

function endings(table) {
  const send = (path, body) => () => {
    table.sheets.close();
    table.post(path, body);
  };
  const confirm = () => {
    // The route goes with the question, so «Yes» does what it said even if the match has moved on.
    const { question, answer, route } = table.state.resignation;
    // «Cancel» comes up on the side where «Resign» was.
    const yes = { title: answer, tone: "danger", run: send(route) };
    const no = { title: t("Cancel"), run: () => table.sheets.close() };
    const buttons = element("div", { class: "actions" }, ...[yes, no].map(actionButton));
    table.sheets.open(t("🏳 Resign"), element("p", {}, ...withCards(question)), buttons);
  };
  const { can_call_off, truce } = table.state;
  return [
    can_call_off && !truce && { title: t("🤝 Call it off"), run: send("truce", { action: "propose" }) },
    { title: t("🏳 Resign"), run: confirm },
  ].filter(Boolean);
}
