// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const tournament = { tab: "clubs", route: () => "prefs", title: () => "", draw: () => [] };
