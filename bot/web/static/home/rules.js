// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const rules = { tab: "me", route: () => "prefs", title: () => "", draw: () => [] };
