// The demo's light and dark colours, as Telegram passes a theme to a Mini App.

const LIGHT = {
  bg_color: "#ffffff",
  secondary_bg_color: "#eef1f4",
  section_bg_color: "#ffffff",
  text_color: "#141a20",
  hint_color: "#66737f",
  link_color: "#1c74c4",
  button_color: "#1c74c4",
  button_text_color: "#ffffff",
  destructive_text_color: "#cf3030",
};
const DARK = {
  bg_color: "#18222e",
  secondary_bg_color: "#0f1720",
  section_bg_color: "#1d2b3a",
  text_color: "#eef2f6",
  hint_color: "#8d9daf",
  link_color: "#6db6f7",
  button_color: "#2f74b5",
  button_text_color: "#ffffff",
  destructive_text_color: "#ff6b6b",
};

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function currentTheme() {
  const chosen = root.style.colorScheme;
  return (chosen ? chosen === "dark" : prefersDark.matches) ? DARK : LIGHT;
}

export function onThemeChange(listener, signal) {
  const choices = new MutationObserver(listener);
  choices.observe(root, { attributeFilter: ["style"] });
  signal.addEventListener("abort", () => choices.disconnect());
  prefersDark.addEventListener("change", listener, { signal });
}
