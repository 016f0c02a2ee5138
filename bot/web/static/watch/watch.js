// @ts-check
// An onlooker's screen: the players' own table, view-only, joined to the bot by a ticket.

import { openTable } from "../table/table.js";
import { Aftermath } from "./aftermath.js";
import { OnlookerLink } from "./link.js";
import { Live } from "./live.js";
import { PassingReveal } from "./reveal.js";

/** @import { App } from "../home/home.js" */

/**
 * @param {HTMLElement} root
 * @param {string} ticket
 * @param {App} app
 */
export function openWatch(root, ticket, app) {
  const link = new OnlookerLink(ticket, app);
  const table = openTable(
    root,
    link,
    { Play: Live, Reveal: PassingReveal, Result: Aftermath },
    { viewOnly: true },
  );
  // The onlooker stands behind the first seat, and never has a move.
  link.follow((state) => table.show({ ...state, seat: 0, legal_moves: [] }));
  return {
    back: () => table.back(),
    close() {
      link.close();
      table.close();
    },
  };
}
