// @ts-check

/** @import { Page } from "./home.js" */

/** @type {Page<object>} */
export const history = { tab: "me", route: () => "prefs", title: () => "", draw: () => [] };
