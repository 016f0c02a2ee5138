// @ts-check
// The bar of tabs under the home's pages.

import { element } from "../dom.js";
import { t } from "../texts.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} current
 * @param {(place: string) => void} go
 */
export function drawTabs(current, go) {
  const tabs = [
    [
      "play",
      t("Games"),
      "M12 3C9 7 4 9.5 4 13.5a4 4 0 0 0 7 2.6L9.5 21h5L13 16.1a4 4 0 0 0 7-2.6C20 9.5 15 7 12 3Z",
    ],
    ["daily", t("The daily deal"), "M4 6h16v14H4ZM4 10h16M8 3v4M16 3v4M9 15l2 2 4-4"],
    [
      "clubs",
      t("Clubs"),
      "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H4v1a4 4 0 0 0 3 4M17 6h3v1a4 4 0 0 1-3 4M12 15v5M8 20h8",
    ],
    ["me", t("Profile"), "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4 21a8 6 0 0 1 16 0"],
  ];
  const buttons = tabs.map(([tab, label, outline]) => {
    const attributes = {
      type: "button",
      "aria-current": tab === current ? "page" : null,
      click: () => go(tab),
    };
    return element("button", attributes, icon(outline), label);
  });
  return element("nav", { class: "home-tabs" }, ...buttons);
}

/** @param {string} outline */
function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
