// Choosing the cards to be read (抜き札), laid out by their first sounds as players sort them.

import { dialog, h, poems, t } from "../common.js";
import { INITIALS, beginning } from "./common.js";

const ALL = Object.values(poems).map(({ number }) => number);
const SINGLE = 7; // the first sounds that only one poem has

/** It changes the set `chosen`, and calls `changed` each time. */
export function chooseCards(chosen, weak, changed) {
  const buttons = new Map(ALL.map((poem) => [poem, h("button", { "data-repeats": true, "data-poem": poem, onclick: () => toggle([poem]) }, poems[poem].kimariji)]));
  const done = h("button.primary.big.done", { onclick: () => box.close() });

  function show() {
    for (const [poem, button] of buttons) button.setAttribute("aria-pressed", chosen.has(poem));
    done.textContent = t("Done ({count} cards)", { count: chosen.size });
    changed();
  }

  function toggle(cards) {
    const off = cards.every((poem) => chosen.has(poem));
    for (const poem of cards) chosen[off ? "delete" : "add"](poem);
    show();
  }

  function replace(cards) {
    chosen.clear();
    toggle(cards);
  }

  const only = (label, cards) => h("button", { onclick: () => replace(cards) }, label);
  const ofLength = (...lengths) => ALL.filter((poem) => lengths.includes(poems[poem].kimariji.length));
  const family = (initials) => {
    const cards = initials.flatMap(beginning);
    const label = initials.length > 1 ? "一" : initials[0];
    return h("div.family", { lang: "ja" }, h("button.quiet", { "data-repeats": true, onclick: () => toggle(cards) }, label), h("div.options", cards.map((poem) => buttons.get(poem))));
  };
  const box = dialog(
    t("Choose the cards"),
    h(
      "div.options",
      only(t("All 100"), ALL),
      only(t("None of them"), []),
      weak.length > 0 && only(t("My weak cards"), weak),
      only(t("One syllable"), ofLength(1)),
      only(t("Two syllables"), ofLength(2)),
      only(t("Three syllables"), ofLength(3)),
      only(t("Four or more"), ofLength(4, 5, 6)),
    ),
    h("div.families", family(INITIALS.slice(0, SINGLE)), INITIALS.slice(SINGLE).map((initial) => family([initial]))),
    done,
  );
  show();
}
