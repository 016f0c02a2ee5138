// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const daily = { tab: "daily", route: () => "prefs", title: () => "", draw: () => [] };
