// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const clubs = { tab: "clubs", route: () => "prefs", title: () => "", draw: () => [] };
