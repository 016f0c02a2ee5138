// What Telegram put in the address when it opened the page.

const KEY = "launch";

/** A client may reload the page without the address's fragment, so the tab remembers it. */
function readFragment() {
  const given = location.hash.slice(1);
  if (given) remember(KEY, given);
  return new URLSearchParams(given || (recall(KEY) ?? ""));
}

// A browser that blocks third parties' storage throws at any use of it in a frame.
function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The address alone will have to do.
  }
}

function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function parsed(json) {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}

const fragment = readFragment();
const initData = fragment.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(initData);

export const launch = {
  initData,
  version: fragment.get("tgWebAppVersion") ?? "6.0",
  platform: fragment.get("tgWebAppPlatform") ?? "",
  theme: parsed(fragment.get("tgWebAppThemeParams")),
  user: parsed(signed.get("user")),
  startParameter: signed.get("start_param") ?? "",
};
