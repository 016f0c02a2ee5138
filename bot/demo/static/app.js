// The page as a whole: four chats, which of them is in front, and who the visitor is in the shared ones.

import { element } from "./dom.js";
import { Pane } from "./pane.js";
import { watch } from "./server.js";

const hint = document.querySelector("#hint");
const tabs = Object.fromEntries([...document.querySelectorAll("[data-tab]")].map((tab) => [tab.dataset.tab, tab]));

class Messenger {
  scene = null;
  person = "anya";
  panes = {};
  #lost = false;

  update(scene) {
    // A demo that was started again numbers its messages afresh.
    if (this.#lost) return location.reload();
    const first = !this.scene;
    this.scene = scene;
    if (first) this.#open();
    for (const pane of Object.values(this.panes)) {
      if (pane.draw() && !first && !pane.root.offsetParent) tabs[pane.key].classList.add("unread");
    }
    hint.replaceChildren(scene.hint.text, scene.hint.draft ? element("kbd", {}, scene.hint.draft) : "");
  }

  lose() {
    this.#lost = true;
    hint.textContent = "Демо остановлено. Запустите его снова, и страница обновится";
  }

  show(key) {
    const shared = !this.panes[key].isPrivate;
    for (const pane of Object.values(this.panes)) {
      const current = pane.key === key;
      pane.root.classList.toggle("current", current);
      tabs[pane.key].ariaCurrent = current;
      if (shared && !pane.isPrivate) pane.root.hidden = !current;
      tabs[pane.key].classList.toggle("in-front", !pane.isPrivate && !pane.root.hidden);
    }
    tabs[key].classList.remove("unread");
  }

  become(person) {
    this.person = person;
    for (const pane of Object.values(this.panes).filter((each) => !each.isPrivate)) {
      pane.draw();
      pane.composer.refresh();
    }
  }

  #open() {
    for (const [key, tab] of Object.entries(tabs)) {
      this.panes[key] = new Pane(this, key, key in this.scene.names);
      document.querySelector("main").append(this.panes[key].root);
      tab.addEventListener("click", () => this.show(key));
    }
    hint.addEventListener("click", () => this.#takeHint());
    this.show("club");
  }

  #takeHint() {
    const { chat, person, draft } = this.scene.hint;
    this.show(chat);
    if (person) this.become(person);
    if (draft) this.panes[chat].composer.write(draft);
  }
}

document.querySelector("#scheme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});

const messenger = new Messenger();
watch(
  (scene) => messenger.update(scene),
  () => messenger.lose(),
);
