// @ts-check
// Where in the app a player can be, and how that is written in the page's address and in a link's parameter.
//
// A place is a screen's name, and after a slash what it shows: "play", "match/ID", "club/ID".

import { launch } from "./launch.js";

export const HOME = "play";

/** @type {Record<string, string>} A link's parameter is one of these, and after an underscore an id. */
const LINKED = {
  m: "match",
  w: "watch",
  j: "invitation",
  t: "tournament",
  daily: "daily",
  learn: "lesson",
  puzzle: "puzzle",
};

/**
 * @param {string} place
 * @returns {[name: string, id: string]}
 */
export function partsOf(place) {
  const [name, ...rest] = place.split("/");
  return [name, rest.join("/")];
}

/** The place that the address names. Only an address that names none leaves it to the link's parameter. */
export function addressedPlace() {
  const query = new URLSearchParams(location.search);
  if (query.has("match")) return query.get("match") ? `match/${query.get("match")}` : HOME;
  if (query.get("puzzle")) return `puzzle/id/${query.get("puzzle")}`;
  const [kind, ...id] = launch.startParameter.split("_");
  const linked = LINKED[kind] && [LINKED[kind], id.join("_")].filter(Boolean).join("/");
  return query.get("page") || linked || HOME;
}

/**
 * So that a reload comes back to the same screen.
 * @param {string} place
 */
export function setAddressedPlace(place) {
  const [name, id] = partsOf(place);
  const query = new URLSearchParams(name === "match" ? { match: id } : { page: place });
  history.replaceState(null, "", `?${query}${location.hash}`);
}
