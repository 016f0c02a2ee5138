// @ts-check
// Fetches the page's modules a group at a time, and mends a load that has failed. It is the page's first script
// and imports nothing, so that it runs whatever else is missing.

/** The page is loaded anew no oftener than this, and the bot is looked for this often. */
const PAUSE_MS = 2000;

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Resolves to a module's exports. `name` is its path from this folder, written out at the call: the bot looks for
 * these calls, and lists in the page what each module imports, so that all of it can be asked for at once.
 * @param {string} name
 * @param {() => void} [onTrouble] Called if it hasn't come. The page is then loaded anew as soon as it can be.
 */
export function load(name, onTrouble) {
  if (!loading.has(name)) {
    preload(name);
    loading.set(name, import(`./${name}`));
  }
  return /** @type {Promise<any>} */ (loading.get(name)).catch((error) => {
    // A browser that can't parse a module would fare no better next time.
    if (!(error instanceof TypeError)) throw error;
    onTrouble?.();
    return reload();
  });
}

/**
 * Fetch a group that will probably be needed.
 * @param {string} name
 */
export function preload(name) {
  const links = document.querySelector(`template[data-group="${name}"]`);
  if (links instanceof HTMLTemplateElement) links.replaceWith(links.content);
}

/**
 * A browser never asks twice for a module that has failed, and an upgraded bot no longer has the old ones.
 * The address keeps the screen, and the device any unsent move. Never resolves.
 */
async function reload() {
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await pause(PAUSE_MS - performance.now());
  // With no connection, a reload would leave the browser's own error page.
  while (!(await fetch(location.pathname).catch(() => null))?.ok) await pause(PAUSE_MS);
  location.reload();
  return new Promise(() => {});
}

const hasStyles = getComputedStyle(document.documentElement).getPropertyValue("--line") !== "";
if (hasStyles) load("main.js");
else reload();
