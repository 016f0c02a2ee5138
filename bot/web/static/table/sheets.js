// The panel that slides over the table. It is a modal dialog, so the browser sees to focus and Escape.

import { element } from "../dom.js";
import { t } from "../texts.js";
import { iconButton } from "./controls.js";

export class Sheets {
  /** The room above the panel, for what it would otherwise hide. */
  above = element("div", { class: "above" });
  #panel = element("div", { class: "leaf" });
  #onToggle;

  constructor(onToggle) {
    const click = ({ target }) => target === this.root && this.close(); // on the backdrop
    this.root = element("dialog", { class: "sheet", click, close: onToggle }, this.above, this.#panel);
    this.#onToggle = onToggle;
  }

  open(title, ...content) {
    const heading = element("h2", { tabindex: -1 }, title);
    const top = element(
      "div",
      { class: "top" },
      heading,
      iconButton("close", t("Close"), () => this.close()),
    );
    const panel = element("div", { class: "leaf" }, top, ...content);
    this.#panel.replaceWith(panel);
    this.#panel = panel;
    this.root.setAttribute("aria-label", title);
    this.root.dataset.does = `close ${title}`;
    if (!this.root.open) this.root.showModal();
    this.#onToggle();
    heading.focus();
  }

  close() {
    this.root.close();
    this.#onToggle();
  }
}
