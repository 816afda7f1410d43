// Choosing one of the hundred poems.

import { dialog, fill, h, poems, t } from "./common.js";

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u3099\u309a\s]/g, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** Asks for a poem by its number, kimariji, verses or poet. Those in `likely` come first. */
export function choosePoem(chosen, likely = [], heading = "kimariji") {
  const sorted = Object.values(poems).sort((a, b) => a.kimariji.localeCompare(b.kimariji, "ja"));
  const all = [...new Set([...likely.map((number) => poems[number]).filter(Boolean), ...sorted])];
  const list = h("div.poems", { lang: "ja" });
  const choose = (poem) => {
    box.close();
    chosen(poem.number);
  };
  const option = (poem) =>
    h("button", { onclick: () => choose(poem) }, h("strong", poem[heading]), h("small", `${poem.number} ${heading === "poet" ? poem.upper_kana : poem.lower_kana}`));
  const filter = () => {
    const typed = folded(input.value);
    const begins = (field) => all.filter((poem) => folded(poem[field]).startsWith(typed));
    const numbered = all.filter((poem) => String(poem.number) === typed);
    const named = all.filter((poem) => folded(poem.poet).includes(typed));
    const found = [numbered, ...["spoken", "upper_kana", "lower_kana"].map(begins), named].flat();
    fill(list, [...new Set(found)].map(option));
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.firstChild?.click();
  };
  const input = h("input", { type: "search", autofocus: true, placeholder: t("Kimariji or number"), oninput: filter, onkeydown });
  const box = dialog(t("Poem"), input, list);
  filter();
}
