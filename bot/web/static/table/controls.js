// Buttons and their icons.

import { svg } from "../cards/drawing.js";
import { withCards } from "../cards/names.js";
import { element } from "../dom.js";

const ICONS = {
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6L6 18",
  scores: "M6 4h12v16H6zM9 9h6M9 12.5h6M9 16h3",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  sort: "M8 5v14M4.5 15.5L8 19l3.5-3.5M16 19V5M12.5 8.5L16 5l3.5 3.5",
  memory: "M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  react: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8.5 14.5q3.5 3.5 7 0M9 9.5v1M15 9.5v1",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
};

export function iconButton(icon, name, click) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[icon] }),
  );
  return element("button", { class: "icon", "aria-label": name, title: name, click }, picture);
}

/** `action` is {title, run}, and may have a second line (detail), a fuller name, and a tone, which is a class. */
export function actionButton(action) {
  return relabel(element("button"), action);
}

function relabel(button, { title, detail, name, tone = "", run }) {
  button.className = `action ${tone}`;
  button.onclick = () => run();
  button.dataset.does = name ?? title;
  if (name) button.setAttribute("aria-label", name);
  button.replaceChildren(element("span", {}, ...withCards(title)));
  if (detail) button.append(element("small", {}, ...withCards(detail)));
  return button;
}

/** A row of buttons that changes. One whose key stays keeps its focus. */
export class Actions {
  root = element("div", { class: "actions" });
  #buttons = new Map();

  show(actions) {
    const before = this.#buttons;
    this.#buttons = new Map();
    for (const action of actions.filter(Boolean)) {
      const kept = before.get(action.key);
      this.#buttons.set(action.key, kept ? relabel(kept, action) : actionButton(action));
    }
    const same = String([...before.keys()]) === String([...this.#buttons.keys()]);
    if (!same) this.root.replaceChildren(...this.#buttons.values());
  }
}
