// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const me = { tab: "me", route: () => "prefs", title: () => "", draw: () => [] };
