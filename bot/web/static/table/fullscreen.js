// @ts-check
// Full screen, where the client has it.

import { listen, send, supports } from "../bridge.js";
import { t } from "../texts.js";

let isFull = false;
/** A client may know the event, on a device that can't do it. */
let isUnsupported = false;

listen("fullscreen_changed", (/** @type {{is_fullscreen: boolean}} */ change) => {
  isFull = change.is_fullscreen;
});
listen("fullscreen_failed", (/** @type {{error: string}} */ { error }) => {
  isFull ||= error === "ALREADY_FULLSCREEN";
  isUnsupported = error === "UNSUPPORTED";
});

/** The way into full screen or out of it, if there is one. */
export function fullScreenWay() {
  if (isUnsupported || !supports("request_fullscreen")) return null;
  return isFull
    ? { title: t("Leave full screen"), run: () => send("exit_fullscreen") }
    : { title: t("Full screen"), run: () => send("request_fullscreen") };
}
