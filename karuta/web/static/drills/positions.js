// Choosing the positions to sweep, on the mat as she sees it, and the cards to lay there.

import { choosePoem } from "../chooser.js";
import { fill, h, poems, t } from "../common.js";
import { choice, remember, remembered, torifuda } from "./common.js";

const CORNERS = [0, 2, 15, 17]; // the four back rows' ends, with which practice usually begins

/** Gives an element, whose `laid()` is the name of each card's position by its poem. */
export function positions(places) {
  const chosen = new Set(remembered("positions", CORNERS));
  const each = choice("each", t("Cards at each position"), [1, 2, 3].map((count) => [count, count]));
  const [mat, cards] = [h("div.mat"), h("div.laid")];
  const inUse = () => places.filter((place, n) => chosen.has(n));

  function toggle(n) {
    if (!chosen.delete(n)) chosen.add(n);
    remember("positions", [...chosen]);
    show();
  }

  /** A card that lay elsewhere changes places with this one. */
  function swap(place, at, poem) {
    const other = places.find((each) => each.poems.includes(poem));
    if (other) other.poems[other.poems.indexOf(poem)] = place.poems[at];
    place.poems[at] = poem;
    for (const changed of [place, other]) if (changed) changed.usual = 0;
    show();
  }

  function show() {
    const cell = (place, n) => h("button", { type: "button", class: place.territory, "aria-pressed": chosen.has(n), onclick: () => toggle(n) }, place.label);
    const card = (place) => (poem, at) =>
      h("button.quiet", { type: "button", onclick: () => choosePoem((other) => swap(place, at, other)) }, torifuda(poem, place.territory === "away"), h("span", { lang: "ja" }, poems[poem].kimariji));
    const pile = (place) => h("figure", h("figcaption", place.label, place.usual > 0 && h("span.badge.good", t("Usual place"))), h("div", place.poems.slice(0, each.value).map(card(place))));
    fill(mat, places.map(cell));
    fill(cards, inUse().map(pile));
  }

  each.addEventListener("change", show);
  show();
  const element = h("div.stack", h("p.faint", t("Choose the positions. Your own side is at the bottom.")), mat, each, h("p.faint", t("Lay these cards there. Tap one to change it.")), cards);
  return Object.assign(element, { laid: () => Object.fromEntries(inUse().flatMap((place) => place.poems.slice(0, each.value).map((poem) => [poem, place.label]))) });
}
