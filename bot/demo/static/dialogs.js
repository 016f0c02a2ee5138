// What covers the whole page: an alert, a choice of chat, an enlarged photo.

import { avatar, button, element } from "./dom.js";

/** Any click closes a dialog, after doing what it was aimed at. */
function open(attributes, closeLabel, ...children) {
  const dialog = element("dialog", attributes, ...children, button({ class: "close" }, closeLabel));
  dialog.addEventListener("click", () => dialog.close(), { capture: true });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function showAlert(text) {
  open({ role: "alertdialog" }, "ОК", element("p", {}, text));
}

export function enlarge(source) {
  open({ class: "enlarged" }, "Закрыть", element("img", { src: source, alt: "Картинка целиком" }));
}

export function chooseChat(panes, onChoice) {
  const choices = panes.map((pane) => button({ click: () => onChoice(pane) }, avatar(pane.title), pane.title));
  return open({}, "Отмена", element("h3", {}, "В какой чат отправить?"), element("div", { class: "choices" }, ...choices));
}

/** Resolves to the pane, or to null if the choice is given up. */
export function askForChat(panes) {
  return new Promise((resolve) => chooseChat(panes, resolve).addEventListener("close", () => resolve(null)));
}

/** Resolves to whether the visitor has agreed. */
export function ask(question, yesLabel) {
  return new Promise((resolve) => {
    const yes = button({ class: "close", click: () => resolve(true) }, yesLabel);
    const dialog = open({ role: "alertdialog", class: "question" }, "Отмена", element("p", {}, question), yes);
    dialog.addEventListener("close", () => resolve(false));
  });
}
