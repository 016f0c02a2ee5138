// @ts-check

import { send, supports } from "../../bridge.js";

/**
 * Follow a t.me link, and leave the app open to come back to.
 * @param {string} link
 */
export function openLink(link) {
  const { pathname, search } = new URL(link);
  if (supports("open_tg_link")) send("open_tg_link", { path_full: pathname + search });
  else window.open(link, "_blank", "noopener");
}
