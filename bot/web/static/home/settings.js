// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const settings = { tab: "me", route: () => "prefs", title: () => "", draw: () => [] };
