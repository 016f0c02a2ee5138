// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const terms = { tab: "play", route: () => "prefs", title: () => "", draw: () => [] };
