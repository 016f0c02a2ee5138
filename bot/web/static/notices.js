// The screens that stand in for a table that can't be shown. Each says what to do next.

import { send, supports } from "./bridge.js";
import { element } from "./dom.js";
import { t } from "./texts.js";

/** `code` is the server's, "outside" or "old_browser". `message` is its words for a code that has no screen of its own. */
export function drawNotice(code, message, { retry, goHome, botLink }) {
  const close = supports("close") && action(t("Back to the chat"), () => send("close"));
  const home = action(t("To the home screen"), goHome);
  switch (code) {
    case "outside":
      return notice(
        "🃏",
        t("The game opens in Telegram"),
        t("Open the bot, and press the button beside the message field."),
        element("a", { class: "shell-button", href: botLink }, t("Open the bot")),
      );
    case "expired":
    case "unauthorized":
      return notice(
        "⏳",
        t("Reopen the app"),
        t(
          "This window is out of date. Close it, and open the table from the chat again. Your match is safe.",
        ),
        close,
      );
    case "old_browser":
      return notice(
        "📱",
        t("The table needs a newer system"),
        t("Update iOS, or Android System WebView. Until then, play in the chat: it is the same match."),
        close,
      );
    case "not_found":
      return notice("🔍", t("No such match"), t("It has been deleted, or you don't play in it."), home);
    case "wrong_ticket":
      return notice("🔍", t("No such match"), message, home);
    case "too_many_sockets":
      return notice(
        "📱",
        t("Too many open tables"),
        t("You have opened newer ones in other windows, so this one is paused."),
        action(t("Play here"), retry),
      );
    case "banned":
      return notice("🚫", t("The table can't be opened"), message, close);
    default:
      return notice("🛠", t("The table can't be opened"), message, home);
  }
}

function notice(sign, title, text, way) {
  return element(
    "section",
    { class: "shell-notice" },
    element("span", { "aria-hidden": true }, sign),
    element("h1", { tabindex: -1 }, title),
    element("p", {}, text),
    way,
  );
}

function action(label, click) {
  return element("button", { type: "button", class: "shell-button", click }, label);
}
