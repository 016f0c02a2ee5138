// @ts-check
// A match's screen: the table, joined to the bot.

import { Link } from "../link.js";
import { openTable } from "./table.js";

/** @import { App } from "../home/home.js" */

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {App} app
 */
export function openMatch(root, id, app) {
  const link = new Link(id, app);
  const table = openTable(root, link);
  link.follow((/** @type {object} */ state) => table.show(state));
  return {
    back: () => table.back(),
    close() {
      link.close();
      table.close();
    },
  };
}
