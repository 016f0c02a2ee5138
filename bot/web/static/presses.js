// @ts-check
// The page's one rule for presses: a press counts only if the same things had been painted under it for LOOK_MS
// when it was made. It goes by the event's own time, since a busy phone hands a tap over late.
//
// A control says what it does by `data-does`, or else by its name. `data-off` marks one that does nothing now.

import { setAttributes } from "./dom.js";

/** Long enough to take in a change, and to outlast the second tap of a double one. */
const LOOK_MS = 400;
/** No tap waits so long. An event that seems older has been stamped by another clock than the page's. */
const OLDEST_MS = 10000;
const BUTTONS = "button, a, summary, [type=radio]";
const CONTROLS = `${BUTTONS}, [data-does]`;
const ATTRIBUTES = [
  "hidden",
  "open",
  "class",
  "style",
  "aria-label",
  "aria-pressed",
  "data-does",
  "data-off",
];

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number, does: string}} Place */
/** @typedef {{places: Place[], paintedAt: number}} Layout */

/** @type {Layout[]} The recent ones, oldest first. */
const layouts = [{ places: [], paintedAt: -Infinity }];
/** @type {Map<HTMLElement, Place>} */
let controls = new Map();

export function guardPresses() {
  /** @type {MouseEvent | undefined} */
  let down;
  window.addEventListener("pointerdown", (event) => (down = event), true);
  markPresses();
  window.addEventListener(
    "click",
    (event) => {
      // A click has the time at which the finger was lifted.
      if (couldSee(event, LOOK_MS, event.detail ? down : undefined)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
  const options = { subtree: true, childList: true, attributeFilter: ATTRIBUTES };
  new MutationObserver((changes) => changes.every(isOfCardsPicture) || survey()).observe(
    document.body,
    options,
  );
  new ResizeObserver(survey).observe(document.body);
}

/**
 * Whether the player could have seen what this press does. Clicks are checked here; gestures have to ask.
 * @param {MouseEvent} event
 * @param {number} lookMs
 * @param {Event} start The event with which the press began.
 */
export function couldSee(event, lookMs = LOOK_MS, start = event) {
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  if (!(control instanceof HTMLElement)) return true;
  const now = performance.now();
  const since = (now - start.timeStamp < OLDEST_MS ? Math.min(start.timeStamp, now) : now) - lookMs;
  const place = placeOf(control);
  if (event.type === "click" && !event.detail) {
    // A key aims at no point, and what it toggles it can toggle back.
    const isThere = (/** @type {Layout} */ { places }) => places.some(({ does }) => does === place.does);
    return control.hasAttribute("aria-pressed") || layoutsSince(since).every(isThere);
  }
  const { left, top } = control.getBoundingClientRect();
  const x = place.x + clamp(event.clientX - left, place.width - 1);
  const y = place.y + clamp(event.clientY - top, place.height - 1);
  return isUnchanged({ x, y }, since);
}

/** Mark the button under a finger with `data-pressed`, at once. A phone holds `:active` back, or never sets it. */
function markPresses() {
  /** @type {Element | null} */
  let pressed = null;
  const mark = (/** @type {Element | null} */ button) => {
    pressed?.removeAttribute("data-pressed");
    pressed = button;
    pressed?.setAttribute("data-pressed", "");
  };
  const READY = "button:not([aria-disabled])";
  window.addEventListener(
    "pointerdown",
    ({ target }) => mark(target instanceof Element ? target.closest(READY) : null),
    true,
  );
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => mark(null), true);
}

/** Note where the controls are, and when that reaches the screen. */
function survey() {
  const dialog = document.querySelector("dialog[open]");
  const nodes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  const inReach = nodes.filter((node) => node.offsetWidth && (!dialog || dialog.contains(node)));
  const corners = new Map();
  controls = new Map(inReach.map((node) => [node, placeOf(node, corners)]));
  const layout = { places: [...controls.values()], paintedAt: Infinity };
  if (JSON.stringify(layout.places) !== JSON.stringify(layouts[layouts.length - 1].places)) {
    while (layouts[1]?.paintedAt < performance.now() - OLDEST_MS - LOOK_MS) layouts.shift();
    layouts.push(layout);
    afterPaint(() => {
      layout.paintedAt = performance.now();
      setTimeout(showReadiness, LOOK_MS + 10); // a timer can be a little early
    });
  }
  showReadiness();
}

/** For a screen reader, and for whatever drives a browser. */
function showReadiness() {
  const since = performance.now() - LOOK_MS;
  for (const [node, { x, y, width, height }] of controls) {
    if (!node.matches(BUTTONS)) continue;
    const isReady =
      !node.hasAttribute("data-off") && isUnchanged({ x: x + width / 2, y: y + height / 2 }, since);
    setAttributes(node, { "aria-disabled": isReady ? null : true });
  }
}

/**
 * @param {Point} point
 * @param {number} since
 */
function isUnchanged(point, since) {
  return new Set(layoutsSince(since).map((layout) => whatLiesAt(point, layout))).size === 1;
}

/**
 * The one that was on the screen at that time, and all after it.
 * @param {number} time
 */
function layoutsSince(time) {
  const later = layouts.findIndex(({ paintedAt }) => paintedAt > time);
  return layouts.slice(later < 0 ? -1 : Math.max(later - 1, 0));
}

/**
 * @param {Point} point
 * @param {Layout} layout
 */
function whatLiesAt({ x, y }, { places }) {
  const under = places.filter(
    (one) => x >= one.x && x < one.x + one.width && y >= one.y && y < one.y + one.height,
  );
  return under.map(({ does }) => does).join("\n");
}

/**
 * @param {HTMLElement} control
 * @param {Map<Element, Point>} corners
 * @returns {Place}
 */
function placeOf(control, corners = new Map()) {
  const name = control.dataset.does ?? control.getAttribute("aria-label") ?? control.textContent;
  const does = `${name} ${control.getAttribute("aria-pressed")}`;
  return { ...cornerOf(control, corners), width: control.offsetWidth, height: control.offsetHeight, does };
}

/**
 * By offsets, which neither an animation nor scrolling changes.
 * @param {Element | null} node
 * @param {Map<Element, Point>} corners Those found so far, since controls share their parents.
 * @returns {Point}
 */
function cornerOf(node, corners) {
  if (!(node instanceof HTMLElement)) return { x: 0, y: 0 };
  const known = corners.get(node);
  if (known) return known;
  const { x, y } = cornerOf(node.offsetParent, corners);
  const corner = { x: x + node.offsetLeft, y: y + node.offsetTop };
  corners.set(node, corner);
  return corner;
}

/**
 * The cards' pictures change with every move of a finger, and take no presses.
 * @param {MutationRecord} change
 */
function isOfCardsPicture({ target }) {
  return target instanceof Element && target.closest(".sprites") !== null;
}

/** @param {() => void} action */
function afterPaint(action) {
  requestAnimationFrame(() => setTimeout(action));
}

/**
 * @param {number} value
 * @param {number} most
 */
function clamp(value, most) {
  return Math.max(0, Math.min(value, most));
}
