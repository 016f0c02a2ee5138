// The panel that slides over the table. It is a modal dialog, so the browser sees to focus and Escape.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { iconButton } from "./controls.js";
import { SECOND_TAP_MS } from "./timing.js";

export class Sheets {
  root = element("dialog", { class: "sheet", click: (event) => this.#dismiss(event) });
  #openedAt = 0;

  open(title, ...content) {
    const heading = element("h2", { tabindex: -1 }, title);
    const top = element(
      "div",
      { class: "top" },
      heading,
      iconButton("close", t("Close"), () => this.close()),
    );
    this.root.setAttribute("aria-label", title);
    this.root.replaceChildren(element("div", { class: "panel" }, top, ...content));
    this.#openedAt = performance.now();
    if (!this.root.open) this.root.showModal();
    heading.focus();
  }

  close() {
    this.root.close();
  }

  /** A tap on the backdrop, unless it is the second of those that opened the sheet. */
  #dismiss({ target }) {
    if (target === this.root && performance.now() - this.#openedAt > SECOND_TAP_MS) this.close();
  }
}
