// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const invitation = { tab: "play", route: () => "prefs", title: () => "", draw: () => [] };
