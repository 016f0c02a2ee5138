// The word that there is no connection.

import { t } from "./texts.js";

/** A break that mends itself this soon isn't worth a mention. */
const GRACE_MS = 1200;

const banner = document.querySelector("#connection");
let timer = null;

export function showOnline(isOnline) {
  if (isOnline) {
    clearTimeout(timer);
    timer = null;
    banner.replaceChildren();
  } else {
    timer ??= setTimeout(() => banner.replaceChildren(t("No connection. Reconnecting…")), GRACE_MS);
  }
}
