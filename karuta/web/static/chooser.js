// Choosing one of the hundred poems.

import { dialog, fill, h, poems, t } from "./common.js";
import { poemsFitting } from "./searching.js";

/** Asks for a poem by its number, kimariji, verses or poet. Those in `likely` come first. */
export function choosePoem(chosen, likely = [], heading = "kimariji") {
  const sorted = Object.values(poems).sort((a, b) => a.kimariji.localeCompare(b.kimariji, "ja"));
  const all = [...new Set([...likely.map((number) => poems[number]).filter(Boolean), ...sorted])];
  const list = h("div.poems", { lang: "ja" });
  const none = h("p.notice", { role: "status" }, t("No poem fits that. Try its number, its first words or its poet."));
  const choose = (poem) => {
    box.close();
    chosen(poem.number);
  };
  const option = (poem) =>
    h("button", { onclick: () => choose(poem) }, h("strong", poem[heading]), h("small", `${poem.number} ${heading === "poet" ? poem.upper_kana : poem.lower_kana}`));
  const filter = () => {
    const found = poemsFitting(input.value, all, heading === "poet");
    fill(list, found.map(option));
    none.hidden = found.length > 0;
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.firstChild?.click();
  };
  const input = h("input", { type: "search", autofocus: true, autocapitalize: "off", autocorrect: "off", placeholder: heading === "poet" ? t("Poet or number") : t("Kimariji or number"), oninput: filter, onkeydown });
  const box = dialog(t("Poem"), input, none, list);
  filter();
}
