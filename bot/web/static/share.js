// @ts-check
// Sending something to a chat of the player's choice.

import { leaveFor, send, supports } from "./bridge.js";

/**
 * @typedef {object} Shared
 * @property {string | null} prepared The id of a message that Telegram holds ready, if it would.
 * @property {string} link A t.me/share link, for a client that can't send that message.
 */

/** @param {Shared} shared */
export function share({ prepared, link }) {
  if (prepared && supports("send_prepared_message")) send("send_prepared_message", { id: prepared });
  else if (supports("open_tg_link")) leaveFor(link);
  else window.open(link, "_blank", "noopener");
}
