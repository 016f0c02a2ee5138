// The box to write in, with replies, the bot's command menu and inline results.

import { button, element } from "./dom.js";
import { drawQuote } from "./message.js";

const TYPING_PAUSE_MS = 200;

export class Composer {
  #pane;
  #input;
  #replying;
  #suggestions;
  #repliedId = null;
  #inlineTimer = null;

  constructor(pane, footer) {
    this.#pane = pane;
    this.#input = footer.querySelector("textarea");
    this.#replying = footer.querySelector(".replying");
    this.#suggestions = footer.querySelector(".suggestions");

    footer.querySelector("form").addEventListener("submit", (event) => this.#submit(event));
    footer.querySelector(".menu").addEventListener("click", () => this.#toggleMenu());
    this.#replying.querySelector(".icon").addEventListener("click", () => this.replyTo(null));
    this.#input.addEventListener("input", () => this.#suggest());
    this.#input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) this.#submit(event);
      if (event.key === "Escape") this.replyTo(null);
    });
    footer.addEventListener("keydown", (event) => event.key === "Escape" && this.#offer([]));
    pane.root.querySelector(".scroller").addEventListener("pointerdown", () => this.#offer([]));
  }

  write(text) {
    this.#input.value = text;
    this.#input.focus();
    this.#suggest();
  }

  replyTo(message) {
    this.#repliedId = message?.id ?? null;
    this.#replying.hidden = !message;
    this.#replying.querySelector(".quote")?.remove();
    if (!message) return;
    this.#replying.prepend(drawQuote(message, this.#pane));
    this.#input.focus();
  }

  /** Inline results are made for one person, so they are asked for again when the writer changes. */
  refresh() {
    this.#suggest();
  }

  #submit(event) {
    event.preventDefault();
    if (this.#inlineQuery() !== undefined) this.#suggest();
    else if (this.#input.value.trim()) this.#send("say", this.#input.value);
  }

  async #send(verb, text) {
    const [draft, message] = [this.#input.value, this.#repliedId];
    this.write("");
    this.replyTo(null);
    const sent = await this.#pane.act(verb, { text, message });
    if (!sent) this.#input.value ||= draft;
  }

  #offer(nodes) {
    this.#suggestions.replaceChildren(...nodes);
  }

  #suggest() {
    clearTimeout(this.#inlineTimer);
    const typed = this.#input.value;
    this.#offer(/^\/\w*$/.test(typed) ? this.#commands(typed.toLowerCase()) : []);
    const query = this.#inlineQuery();
    if (query !== undefined) this.#inlineTimer = setTimeout(() => this.#offerInline(query), TYPING_PAUSE_MS);
  }

  #toggleMenu() {
    this.#offer(this.#suggestions.firstChild ? [] : this.#commands("/"));
  }

  #commands(prefix) {
    return this.#pane.menu
      .filter(({ command }) => `/${command}`.startsWith(prefix))
      .map(({ command, description }) =>
        suggestion(`/${command}`, description, () => this.#send("say", this.#pane.addressed(`/${command}`))),
      );
  }

  #inlineQuery() {
    return this.#input.value.match(new RegExp(`^@${this.#pane.scene.bot.username} (.*)$`, "is"))?.[1];
  }

  async #offerInline(query) {
    const pane = this.#pane;
    const answer = await pane.act("inline", { text: query });
    if (!answer || query !== this.#inlineQuery()) return;
    const nodes = answer.results.map(({ id, title, description }) =>
      suggestion(title, description, () => this.#send("post", id)),
    );
    if (answer.button) {
      const link = `https://t.me/${pane.scene.bot.username}?start=${answer.button.start_parameter}`;
      nodes.unshift(suggestion(answer.button.text, "", () => pane.openLink(link)));
    }
    this.#offer(nodes.length ? nodes : [element("p", {}, "Ничего не нашлось")]);
  }
}

function suggestion(title, description, click) {
  return button({ click }, element("b", {}, title), element("span", {}, description));
}
