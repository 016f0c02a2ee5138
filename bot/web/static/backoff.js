// Pauses between attempts.

const FIRST_MS = 400;
const LONGEST_MS = 8000;

/** They grow, and are partly random, so that the pages which a restart dropped don't all return at once. */
export function pauseAfter(failures) {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
}

export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
