// A <tg-time>, which Telegram's apps show in the reader's own time zone.

import { element } from "./dom.js";

const PARTS = {
  w: { weekday: "long" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "2-digit", minute: "2-digit" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const RELATIVE = new Intl.RelativeTimeFormat("ru");

/** With no format, the bot's own words stay. */
export function drawDate({ unix_time: unix, date_time_format: format }, words) {
  const date = new Date(unix * 1000);
  const attributes = { class: "date", title: date.toLocaleString("ru") };
  if (!format) return element("span", attributes, ...words);
  if (format === "r") return element("span", { ...attributes, "data-unix": unix }, fromNow(unix));
  const parts = Object.assign({}, ...[...format].map((letter) => PARTS[letter]));
  return element("span", attributes, date.toLocaleString("ru", parts));
}

function fromNow(unix) {
  const seconds = unix - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return RELATIVE.format(Math.round(seconds / size), unit);
}

setInterval(() => {
  for (const node of document.querySelectorAll(".date[data-unix]")) node.textContent = fromNow(node.dataset.unix);
}, 1000);
