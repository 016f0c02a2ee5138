// The words over any screen: that there is no connection, that a move hasn't gone, or that it wasn't played.

import { element } from "./dom.js";
import { t } from "./texts.js";

/** A break that mends itself this soon isn't worth a mention. */
const GRACE_MS = 1200;

const banner = document.querySelector("#connection");
const lost = document.querySelector("#lost");
const trouble = { isOffline: false, isUnsent: false };
let timer = null;

export function showOnline(isOnline) {
  if (isOnline) {
    clearTimeout(timer);
    timer = null;
    show({ isOffline: false });
  } else {
    timer ??= setTimeout(() => show({ isOffline: true }), GRACE_MS);
  }
}

export function showUnsent(isUnsent) {
  show({ isUnsent });
}

/** The words stay until they are tapped. Null takes them down. */
export function showLost(words) {
  if (words) lost.replaceChildren(element("button", { type: "button", click: () => showLost(null) }, words));
  else lost.replaceChildren();
}

function show(change) {
  const { isOffline, isUnsent } = Object.assign(trouble, change);
  const offline = isOffline ? t("No connection. Reconnecting…") : "";
  const words = isUnsent ? t("No connection. Move not sent") : offline;
  if (banner.textContent !== words) banner.textContent = words;
}
