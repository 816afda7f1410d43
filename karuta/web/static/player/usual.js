// A player's usual layout. A card is moved by two presses: on it, and on where it goes.

import { $, api, fill, h, poems, t } from "../common.js";
import { parsed } from "../figures.js";

/** `moves` is the address that takes a move, and `printed` that of the sheet to print. */
export function usualLayout(layout, moves, printed) {
  const holder = h("div");
  let editing = false;
  let held = null; // the poem that is being moved
  let moving = false;

  function hold(poem) {
    held = poem;
    draw();
  }

  async function move(place, rank) {
    if (moving) return;
    moving = true;
    try {
      layout = await api(moves, { poem: held, place, rank });
    } finally {
      moving = false;
    }
    hold(null);
  }

  function pressable(section) {
    for (const card of section.querySelectorAll(".fuda")) {
      const poem = Number(card.dataset.poem);
      const place = card.closest("[data-place]")?.dataset.place;
      const onclick = () => (held && held !== poem && place ? move(place, layout.places[place].indexOf(poem)) : hold(held === poem ? null : poem));
      const marks = { "data-key": poem, "data-poem": poem, "aria-pressed": held === poem, class: layout.edited.includes(poem) && "edited" };
      card.replaceWith(h("button.fuda", { ...marks, onclick }, card.textContent));
    }
    for (const { dataset, firstChild: label } of section.querySelectorAll("[data-place]")) {
      label.replaceWith(h("button.place", { "data-key": dataset.place, disabled: !held, onclick: () => move(dataset.place) }, label.textContent));
    }
    const advice = held ? t("Press the place for {card}, or the card whose position it takes.", { card: poems[held].kimariji }) : t("Press a card to move it.");
    const back = layout.edited.includes(held) && h("button", { onclick: () => move(null) }, t("Back to what was learned"));
    section.append(h("p.moving.row", { role: "status" }, h("span.grow", advice), back));
    section.classList.add("editing");
    $("details", section)?.setAttribute("open", "");
  }

  function draw() {
    const section = parsed(layout.html);
    const toggle = () => ((editing = !editing), hold(null));
    const edit = h("button", { "data-key": "edit", "aria-pressed": editing, onclick: toggle }, editing ? t("Done") : t("Edit"));
    $("h2", section).append(h("span.row", edit, h("a.button", { href: printed, target: "_blank" }, t("Sheet to print"))));
    if (editing) pressable(section);
    fill(holder, section);
  }

  draw();
  return holder;
}
