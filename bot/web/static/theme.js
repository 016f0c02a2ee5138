// The client's colours, height and safe areas, as the CSS variables that shell.css lays the page out by.

import { listen, send } from "./bridge.js";
import { launch } from "./launch.js";

const COLOURS = {
  "--bg": "secondary_bg_color",
  "--surface": "section_bg_color",
  "--text": "text_color",
  "--hint": "hint_color",
  "--link": "link_color",
  "--accent": "button_color",
  "--on-accent": "button_text_color",
  "--danger": "destructive_text_color",
};
const SIDES = ["top", "right", "bottom", "left"];

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let theme = launch.theme;
let tint = null;

export function followClient() {
  paint();
  prefersDark.addEventListener("change", paint);
  listen("theme_changed", (changed) => {
    theme = changed.theme_params ?? {};
    paint();
  });
  listen("viewport_changed", ({ height, is_state_stable }) => {
    if (is_state_stable && height) root.style.setProperty("--stable-height", `${height}px`);
  });
  listen("safe_area_changed", (insets) => setInsets("device", insets));
  listen("content_safe_area_changed", (insets) => setInsets("client", insets));
  for (const what of ["theme", "viewport", "safe_area", "content_safe_area"]) send(`request_${what}`);
}

function paint() {
  // Older clients know only the one background.
  const colours = { secondary_bg_color: theme.bg_color, section_bg_color: theme.bg_color, ...theme };
  for (const [variable, name] of Object.entries(COLOURS)) {
    root.style.setProperty(variable, isColour(colours[name]) ? colours[name] : "");
  }
  const dark = isColour(theme.bg_color) ? isDark(theme.bg_color) : prefersDark.matches;
  root.dataset.scheme = dark ? "dark" : "light";
  tintClient();
}

/** Give the client's own bars the colour of the screen that is open. */
export function tintClient() {
  const channels = getComputedStyle(document.body).backgroundColor.match(/^rgb\((\d+), (\d+), (\d+)\)$/);
  if (!channels || channels[0] === tint) return;
  tint = channels[0];
  const pairs = channels.slice(1).map((channel) => Number(channel).toString(16).padStart(2, "0"));
  for (const part of ["header", "background", "bottom_bar"])
    send(`set_${part}_color`, { color: `#${pairs.join("")}` });
}

function setInsets(whose, insets) {
  for (const side of SIDES) root.style.setProperty(`--${whose}-${side}`, `${Number(insets[side]) || 0}px`);
}

function isColour(value) {
  return /^#[0-9a-f]{6}$/i.test(value);
}

function isDark(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}
