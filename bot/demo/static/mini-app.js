// A Mini App over a private chat, as Telegram's web client shows one: a sheet, a frame, and the bridge to it.

import { ask } from "./dialogs.js";
import { button, element, icon } from "./dom.js";
import { currentTheme, onThemeChange } from "./mini-app-theme.js";

const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-popups allow-modals";

const sheets = new Map(); // By pane.

export async function openMiniApp(pane, message, url) {
  showMiniApp(pane, await pane.act("launch", { message: message.id, text: url }));
}

export function showMiniApp(pane, answer) {
  if (!answer) return;
  sheets.get(pane)?.close();
  sheets.set(pane, new Sheet(pane, withTheme(answer.url)));
}

function withTheme(link) {
  const url = new URL(link);
  const parameters = new URLSearchParams(url.hash.slice(1));
  parameters.set("tgWebAppThemeParams", JSON.stringify(currentTheme()));
  url.hash = parameters;
  return url;
}

class Sheet {
  #pane;
  #origin;
  #root;
  #frame;
  #back = tool("back", "Назад", () => this.#tell("back_button_pressed"));
  #fold = tool("fold", "Свернуть", () => this.#setFolded(!this.#frame.hidden));
  #lifetime = new AbortController();
  #resizes = new ResizeObserver(() => this.#tellSize());
  #isVisible = true;

  constructor(pane, url) {
    this.#pane = pane;
    this.#origin = url.origin;
    this.#frame = element("iframe", { src: url, sandbox: SANDBOX, title: pane.title });
    this.#back.disabled = true;
    const close = tool("cross", "Закрыть", () => this.close());
    const header = element("header", {}, this.#back, element("h3", {}, pane.title), this.#fold, close);
    this.#root = element(
      "section",
      { class: "mini-app", "aria-label": "Мини-приложение" },
      header,
      this.#frame,
    );
    pane.root.append(this.#root);
    this.#setFolded(false);
    const { signal } = this.#lifetime;
    window.addEventListener("message", (event) => this.#hear(event), { signal });
    onThemeChange(() => this.#tellTheme(), signal);
  }

  close() {
    this.#lifetime.abort();
    this.#resizes.disconnect();
    this.#setFolded(true);
    this.#root.remove();
    sheets.delete(this.#pane);
  }

  /** Folded, it is a bar under the chat. Open, it keeps the keyboard from the chat that it covers. */
  #setFolded(isFolded) {
    this.#frame.hidden = isFolded;
    this.#root.classList.toggle("folded", isFolded);
    this.#fold.ariaLabel = isFolded ? "Развернуть" : "Свернуть";
    for (const part of this.#pane.root.children) part.inert = !isFolded && part !== this.#root;
    if (!isFolded) this.#frame.focus({ preventScroll: true });
  }

  #hear({ source, origin, data }) {
    if (source !== this.#frame.contentWindow || origin !== this.#origin) return;
    const { eventType, eventData } = JSON.parse(data);
    switch (eventType) {
      case "iframe_ready":
        return this.#resizes.observe(this.#frame);
      case "web_app_request_theme":
        return this.#tellTheme();
      case "web_app_request_viewport":
        return this.#tellSize();
      case "web_app_setup_back_button":
        this.#back.disabled = !eventData.is_visible;
        return;
      case "web_app_set_header_color":
        return this.#root.style.setProperty("--header", eventData.color);
      case "web_app_open_tg_link":
        return this.#pane.openLink(`https://t.me${eventData.path_full}`);
      case "web_app_request_write_access":
        return this.#askToWrite();
      case "web_app_send_prepared_message":
        return this.#sendPrepared(eventData.id);
      case "web_app_request_fullscreen":
        return this.#tell("fullscreen_failed", { error: "UNSUPPORTED" });
      case "web_app_close":
        return this.close();
    }
  }

  async #askToWrite() {
    const question = `${this.#pane.scene.names[this.#pane.person]}, разрешить боту писать вам?`;
    const isAllowed = (await ask(question, "Разрешить")) && (await this.#pane.act("allow"));
    this.#tell("write_access_requested", { status: isAllowed ? "allowed" : "cancelled" });
  }

  async #sendPrepared(id) {
    if (await this.#pane.sendPrepared(id)) this.#tell("prepared_message_sent");
    else this.#tell("prepared_message_failed", { error: "USER_DECLINED" });
  }

  #tellTheme() {
    this.#tell("theme_changed", { theme_params: currentTheme() });
  }

  /** The frame has no size while it is folded, or while another chat is in front of its own. */
  #tellSize() {
    const height = this.#frame.clientHeight;
    if (height) this.#tell("viewport_changed", { height, is_expanded: true, is_state_stable: true });
    if (this.#isVisible === height > 0) return;
    this.#isVisible = height > 0;
    this.#tell("visibility_changed", { is_visible: this.#isVisible });
  }

  #tell(eventType, eventData = {}) {
    this.#frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), this.#origin);
  }
}

function tool(name, label, click) {
  return button({ class: `icon ${name}`, "aria-label": label, click }, icon(name));
}
