// The page's words. Messages are English literals, which scripts/update_locales.py finds as it finds Python's.

let catalogue = { language: "en", messages: {} };
let pluralRules = new Intl.PluralRules(catalogue.language);

export function useTexts(texts) {
  catalogue = texts;
  pluralRules = new Intl.PluralRules(texts.language);
  document.documentElement.lang = texts.language;
}

export function language() {
  return catalogue.language;
}

export const t = (message, values = {}) => fill(catalogue.messages[message] ?? message, values);

export const plural = (one, many, n, values = {}) => {
  const forms = catalogue.messages[one] ?? { one, other: many };
  return fill(forms[pluralRules.select(n)] ?? many, { n, ...values });
};

function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
