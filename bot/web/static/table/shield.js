// When a tap takes something off the table, the second tap of a double one must not reach what lay under it.

import { element } from "../dom.js";
import { SECOND_TAP_MS } from "./timing.js";

export class Shield {
  root = element("div", { class: "shield", hidden: true });
  #timer;

  raise() {
    this.root.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.root.setAttribute("hidden", ""), SECOND_TAP_MS);
  }
}
