// One message: its bubble, its keyboard, and the buttons to reply to it or delete it.

import { enlarge } from "./dialogs.js";
import { avatar, button, element, icon } from "./dom.js";
import { openMiniApp } from "./mini-app.js";
import { drawQuiz } from "./quiz.js";
import { formatted } from "./text.js";

const CLOCK = new Intl.DateTimeFormat("ru", { hour: "2-digit", minute: "2-digit" });

export function drawMessage(message, pane) {
  if (message.notice) return element("p", { class: "notice" }, message.notice);
  const name = pane.scene.names[message.sender];
  const keyboard = message.keyboard.map((row) => element("div", {}, ...row.map((key) => drawKey(key, message, pane))));
  return element(
    "article",
    { class: "message", "data-id": message.id, "data-person": message.sender, tabindex: -1 },
    avatar(name, message.sender),
    element(
      "div",
      { class: "body" },
      drawBubble(message, name, pane),
      keyboard.length && element("div", { class: "keyboard" }, ...keyboard),
    ),
    element(
      "div",
      { class: "tools" },
      drawTool("reply", "Ответить", () => pane.composer.replyTo(message)),
      drawTool("bin", "Удалить", () => pane.act("delete", { message: message.id })),
    ),
  );
}

export function drawQuote({ id, sender, text }, pane) {
  return button(
    { class: "quote", "data-person": sender, click: () => pane.scrollTo(id) },
    element("b", {}, pane.scene.names[sender]),
    element("span", {}, text || "Вложение"),
  );
}

function drawBubble(message, name, pane) {
  // Telegram's apps don't show what a deep link passes to /start.
  const text = pane.isPrivate && message.sender !== "bot" ? message.text.replace(/^\/start .*/, "/start") : message.text;
  return element(
    "div",
    { class: "bubble" },
    element("div", { class: "author" }, name),
    message.viaBot && element("div", { class: "via" }, `через @${pane.scene.bot.username}`),
    message.replyTo && drawQuote(message.replyTo, pane),
    message.photo && drawPhoto(message.photo),
    message.quiz && drawQuiz(message.quiz, pane.person, (option) => pane.act("vote", { message: message.id, option })),
    element("div", { class: "text" }, ...formatted(text, message.entities, pane)),
    element("time", {}, message.silent && drawSilence(), CLOCK.format(message.date * 1000)),
  );
}

function drawSilence() {
  return element("span", { class: "silent", role: "img", "aria-label": "Без звука", title: "Без звука" }, icon("muted"));
}

function drawPhoto({ id, width, height }) {
  const src = `/photos/${id}`;
  return button({ class: "photo", click: () => enlarge(src) }, element("img", { src, width, height, alt: "Картинка" }));
}

function drawTool(name, label, click) {
  return button({ class: `icon ${name}`, "aria-label": label, title: label, click }, icon(name));
}

function drawKey(key, message, pane) {
  const [mark, use] = purposeOf(key, message, pane);
  const click = async () => {
    node.setAttribute("aria-busy", true);
    await use();
    node.removeAttribute("aria-busy");
  };
  const node = button({ class: key.style ?? "plain", click }, key.text, mark && icon(mark));
  return node;
}

/** The mark in a button's corner, and what pressing it does. */
function purposeOf(key, message, pane) {
  if (key.callback_data) return [null, () => pane.press(message, key.callback_data)];
  if (key.url) return ["link", () => pane.openLink(key.url)];
  if (key.web_app) return ["window", () => openMiniApp(pane, message, key.web_app.url)];
  if (key.copy_text) return ["copy", () => pane.copy(key.copy_text.text)];
  const draft = (query) => `@${pane.scene.bot.username} ${query ?? ""}`;
  if ("switch_inline_query_current_chat" in key) {
    return ["share", () => pane.composer.write(draft(key.switch_inline_query_current_chat))];
  }
  return ["share", () => pane.share(draft(key.switch_inline_query ?? key.switch_inline_query_chosen_chat.query))];
}
