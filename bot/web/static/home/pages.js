// @ts-check
// The home's pages, by the name that they have in a place.

import { club } from "./club.js";
import { clubs } from "./clubs.js";
import { daily } from "./daily.js";
import { history } from "./history.js";
import { invitation } from "./invitation.js";
import { me } from "./me.js";
import { play } from "./play.js";
import { rules } from "./rules.js";
import { settings } from "./settings.js";
import { terms } from "./terms.js";
import { tournament } from "./tournament.js";

export { openHome } from "./home.js";

/** @import { Page } from "./home.js" */

/** @type {Record<string, Page<any>>} */
export const PAGES = {
  play,
  invitation,
  terms,
  daily,
  clubs,
  club,
  tournament,
  me,
  history,
  rules,
  settings,
};
