// @ts-check
// Keeps slow work out of the frame that answers a tap.

/** Left to the browser for getting a drawn frame onto the screen. */
const SHOWING_MS = 12;
/** A hidden page gets no frames. */
const LONGEST_MS = 200;

/** Resolves once what has been changed so far is on the screen. */
export function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, SHOWING_MS));
    setTimeout(resolve, LONGEST_MS);
  });
}

/**
 * Fade a screen that is about to be replaced, and keep presses from it. Resolves once the player can see that.
 * @param {Element} screen
 */
export async function fadeOut(screen) {
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  screen.classList.add("leaving");
  screen.addEventListener("click", stop, true);
  await painted();
  screen.removeEventListener("click", stop, true);
  screen.classList.remove("leaving");
}
