// One chat on the page, and what its reader can do in it.

import { Composer } from "./composer.js";
import { askForChat, chooseChat, showAlert } from "./dialogs.js";
import { avatar } from "./dom.js";
import { drawMessage } from "./message.js";
import { showMiniApp } from "./mini-app.js";
import { act } from "./server.js";

const TOAST_MS = 4000;
const TELEGRAM_HOSTS = ["t.me", "telegram.me"];

export class Pane {
  #messenger;
  #drawn = new Map(); // By message id: its node, and the state that it shows.
  #toastTimer = null;

  constructor(messenger, key, isPrivate) {
    this.#messenger = messenger;
    this.key = key;
    this.isPrivate = isPrivate;
    this.root = document.querySelector("#pane").content.firstElementChild.cloneNode(true);
    this.root.id = key;
    this.root.classList.add(isPrivate ? "private" : "shared");
    this.composer = new Composer(this, this.#part("footer"));
    for (const choice of this.root.querySelectorAll(".personas button")) {
      choice.addEventListener("click", () => messenger.become(choice.dataset.person));
    }
    this.#part(".app-button").addEventListener("click", async () => showMiniApp(this, await this.act("menu")));
    this.#part(".intro button").addEventListener("click", () =>
      isPrivate ? this.sendCommand("/start") : this.composer.write(`@${this.scene.bot.username} `),
    );
  }

  get scene() {
    return this.#messenger.scene;
  }

  /** Whose hands are on this chat now. */
  get person() {
    return this.isPrivate ? this.key : this.#messenger.person;
  }

  get title() {
    return this.scene.chats[this.key].title;
  }

  get menu() {
    return this.scene.chats[this.key].menus[this.person];
  }

  /** Bring the chat up to the scene. Returns whether anything came or changed. */
  draw() {
    this.#drawFrame();
    const changed = this.#drawMessages();
    for (const { node } of this.#drawn.values()) node.classList.toggle("own", node.dataset.person === this.person);
    return changed;
  }

  /** The answer, or null if the action failed, which the reader is then told. */
  async act(verb, details) {
    const answer = await act({ verb, person: this.person, chat: this.key, ...details });
    if (answer.error) this.#toast(answer.error);
    return answer.error ? null : answer;
  }

  async press(message, data) {
    const person = this.person;
    const answer = await this.act("press", { message: message.id, text: data });
    if (answer?.text) answer.alert ? showAlert(answer.text) : this.#toast(answer.text);
    if (answer?.url) await this.openLink(answer.url, person);
  }

  /** In a group, Telegram's apps add the bot's name to a command that was clicked and not typed. */
  addressed(command) {
    return this.isPrivate || command.includes("@") ? command : `${command}@${this.scene.bot.username}`;
  }

  sendCommand(command) {
    return this.act("say", { text: this.addressed(command) });
  }

  async openLink(link, person = this.person) {
    const url = URL.parse(link.includes("://") ? link : `https://${link}`);
    if (!url || !["http:", "https:"].includes(url.protocol)) {
      this.#toast("В демо эта ссылка не открывается");
    } else if (!TELEGRAM_HOSTS.includes(url.hostname)) {
      window.open(url, "_blank", "noopener,noreferrer");
    } else if (url.pathname.startsWith("/share")) {
      this.share([url.searchParams.get("url"), url.searchParams.get("text")].filter(Boolean).join("\n"));
    } else if (url.searchParams.has("startgroup")) {
      this.#messenger.show("club");
      this.#messenger.panes.club.#toast("Бот уже в этой группе");
    } else {
      const answer = await this.act("follow", { person, chat: person, text: url.href });
      if (answer) this.#messenger.show(person);
      if (answer?.url) showMiniApp(this.#messenger.panes[person], answer);
    }
  }

  /** Ask for a chat, and send there what the bot has prepared. Resolves to whether it went. */
  async sendPrepared(id) {
    const pane = await askForChat(Object.values(this.#messenger.panes).filter((each) => !each.isPrivate));
    if (!pane || !(await this.act("share", { chat: pane.key, text: id }))) return false;
    this.#messenger.show(pane.key);
    return true;
  }

  /** Ask for a chat, and leave a draft there in this reader's name. */
  share(draft) {
    const person = this.person;
    const shared = Object.values(this.#messenger.panes).filter((pane) => !pane.isPrivate);
    chooseChat(shared, (pane) => {
      this.#messenger.become(person);
      this.#messenger.show(pane.key);
      pane.composer.write(draft);
    });
  }

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      this.#toast("Скопировано");
    } catch {
      showAlert(`Браузер не даёт скопировать:\n${text}`);
    }
  }

  scrollTo(id) {
    const node = this.#drawn.get(id)?.node;
    node?.scrollIntoView({ block: "center", behavior: "smooth" });
    node?.animate({ opacity: [1, 0.4, 1] }, 700);
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  #toast(text) {
    const toast = this.#part(".toast");
    toast.textContent = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  #drawFrame() {
    const { bot, names } = this.scene;
    const friends = `${names.anya} и ${names.boris}`;
    const subtitles = { club: `${names.anya} (админ), ${names.boris} и бот`, elsewhere: `${friends}, бота здесь нет` };
    const [heading, about, offer] = this.isPrivate
      ? ["Что умеет этот бот?", bot.description, "Запустить"]
      : ["Вызов из любого чата", `Наберите @${bot.username} и пробел, а потом выберите вызов из списка.`, "Попробовать"];
    const texts = {
      h2: this.title,
      "header p": subtitles[this.key] ?? "бот",
      ".intro h3": heading,
      ".intro p": about,
      ".intro button": offer,
    };
    for (const [selector, text] of Object.entries(texts)) {
      if (this.#part(selector).textContent !== text) this.#part(selector).textContent = text;
    }
    this.root.ariaLabel = this.isPrivate ? `${names[this.key]}: личный чат с ботом` : this.title;
    this.#part("header .avatar").replaceWith(avatar(this.title, this.isPrivate ? "bot" : ""));
    const { appButton } = this.scene.chats[this.key];
    Object.assign(this.#part(".app-button"), { hidden: !appButton, textContent: appButton });
    this.#part(".menu").hidden = Boolean(appButton) || !this.menu.length;
    this.#part("form").dataset.person = this.person;
    for (const choice of this.root.querySelectorAll(".personas button")) {
      choice.ariaPressed = choice.dataset.person === this.person;
    }
  }

  #drawMessages() {
    const gone = new Map(this.#drawn);
    let changed = false;
    for (const message of this.scene.chats[this.key].messages) {
      const old = this.#drawn.get(message.id);
      gone.delete(message.id);
      // A quiz looks different to one who has answered it.
      const state = JSON.stringify([message.edits, message.quiz && [message.quiz.votes, this.person]]);
      if (old?.state === state) continue;
      changed ||= !old || !message.quiz;
      const node = drawMessage(message, this);
      this.#drawn.set(message.id, { node, state });
      if (old) {
        const hadFocus = old.node.contains(document.activeElement);
        old.node.replaceWith(node);
        if (hadFocus) node.focus({ preventScroll: true });
      } else {
        node.classList.add("fresh");
        this.#part(".feed").append(node);
        this.#part(".scroller").scrollTop = 0;
      }
    }
    for (const [id, { node }] of gone) {
      node.remove();
      this.#drawn.delete(id);
    }
    return changed;
  }
}
