// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const club = { tab: "clubs", route: () => "prefs", title: () => "", draw: () => [] };
