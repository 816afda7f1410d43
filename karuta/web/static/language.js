// The choice of language, which holds for every page of this browser.

import { api, h, language, t } from "./common.js";

// Each in its own words, for someone who cannot read the page as it is.
const NAMES = { ja: "日本語", en: "English", zh: "中文" };

export function languageChooser() {
  const onchange = ({ target }) => api("/api/language", { language: target.value }).then(() => location.reload());
  // A browser that has forgotten the computer's choice is reminded. One that keeps no cookies would reload for ever.
  api("/api/language").then(async (chosen) => chosen && chosen !== language && (await api("/api/basics")).language === chosen && location.reload());
  const options = Object.entries(NAMES).map(([value, name]) => h("option", { value, lang: value, selected: value === language }, name));
  return h("select", { id: "language", "aria-label": t("Language"), onchange }, options);
}
