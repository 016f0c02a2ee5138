// The page's line to the Telegram client around it: a native web view, or the frame of a web client.

import { launch } from "./launch.js";

/** The first version of the protocol that knows an event. Those not listed were always there. */
const SINCE = {
  setup_back_button: "6.1",
  trigger_haptic_feedback: "6.1",
  set_background_color: "6.1",
  open_tg_link: "6.1",
  setup_closing_behavior: "6.2",
  set_header_color: "6.9",
  setup_swipe_behavior: "7.7",
  set_bottom_bar_color: "7.10",
  request_write_access: "6.9",
  request_fullscreen: "8.0",
  exit_fullscreen: "8.0",
  send_prepared_message: "8.0",
  request_safe_area: "8.0",
  request_content_safe_area: "8.0",
};
const NOTIFICATIONS = ["success", "warning", "error"];
/** These never say that the page's window has been covered. Elsewhere focus tells nothing: a frame begins without it. */
const WINDOWED = ["tdesktop", "macos"];

const events = new EventTarget();
const isFramed = window.parent !== window;
let clientShowsPage = true;
let isInFront = true;

export function supports(type) {
  const hasClient = isFramed || "TelegramWebviewProxy" in window;
  return hasClient && launch.version.localeCompare(SINCE[type] ?? "6.0", "en", { numeric: true }) >= 0;
}

/** Does nothing if the client is too old for it. */
export function send(type, data = {}) {
  if (supports(type)) post(`web_app_${type}`, data);
}

export function listen(type, listener, signal) {
  events.addEventListener(type, (event) => listener(event.detail), { signal });
}

export function haptic(kind) {
  let feedback = { type: "impact", impact_style: kind };
  if (kind === "selection") feedback = { type: "selection_change" };
  if (NOTIFICATIONS.includes(kind)) feedback = { type: "notification", notification_type: kind };
  send("trigger_haptic_feedback", feedback);
}

/** Go to a t.me link. A newer client would leave the page lying over the chat that it opens. */
export function leaveFor(link) {
  const { pathname, search } = new URL(link);
  send("open_tg_link", { path_full: pathname + search });
  send("close");
}

/** A minimised Mini App is hidden without its document's knowing. */
export function isVisible() {
  return clientShowsPage && !document.hidden;
}

export function onVisibility(listener, signal) {
  listen("visibility_changed", listener, signal);
  document.addEventListener("visibilitychange", listener, { signal });
}

/** A window that is behind another may be in sight or not, so its player can't be counted on to see it. */
export function isAttended() {
  return isVisible() && isInFront;
}

export function onAttention(listener, signal) {
  onVisibility(listener, signal);
  listen("front_changed", listener, signal);
}

function followFocus() {
  const set = (isNow) => {
    if (isNow === isInFront) return;
    isInFront = isNow;
    receiveEvent("front_changed");
  };
  // A page that has never had the focus wouldn't hear of losing it, so it counts as behind until it is clicked.
  window.focus();
  isInFront = document.hasFocus();
  window.addEventListener("blur", () => set(false));
  window.addEventListener("focus", () => set(true));
  window.addEventListener("pointerdown", () => window.focus(), true);
}

export function connectBridge() {
  if (WINDOWED.includes(launch.platform)) followFocus();
  window.Telegram = { WebView: { receiveEvent } };
  window.TelegramGameProxy = { receiveEvent };
  if (!isFramed) return;
  window.addEventListener("message", receiveMessage);
  post("iframe_ready", { reload_supported: true });
}

function post(eventType, eventData) {
  if (window.TelegramWebviewProxy) {
    window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  } else {
    // Any origin will do: the policy's frame-ancestors decides who the parent can be, and no event is secret.
    window.parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

function receiveMessage({ source, data }) {
  if (source !== window.parent) return;
  let message;
  try {
    message = JSON.parse(data);
  } catch {
    return; // A browser's extensions post messages too.
  }
  if (message?.eventType === "reload_iframe") {
    post("iframe_will_reload", {});
    location.reload();
  } else if (message?.eventType) {
    receiveEvent(message.eventType, message.eventData);
  }
}

function receiveEvent(type, data) {
  if (type === "visibility_changed") clientShowsPage = data.is_visible;
  events.dispatchEvent(new CustomEvent(type, { detail: data ?? {} }));
}
