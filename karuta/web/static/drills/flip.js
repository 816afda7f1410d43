// 札流し: one taking card after another, against the clock.

import { $, clock, fill, h, poems, t } from "../common.js";
import { torifuda, watched } from "./common.js";
import { showResult } from "./result.js";

const BOUNCE_S = 0.12; // the quickest players take three times as long over a card
const BACK_AFTER = 5; // cards, before one that was missed comes round again
const MOST_TURNS = 1000;

export function flip(pile, options) {
  const { signal, turning, leave } = options;
  const turns = [];
  let [began, since, peeked] = [null, null, false];
  const [count, time, hint] = [h("span.place"), h("span.clock", clock(0)), h("p.hint", { lang: "ja" })];
  const table = h("button.table", { "data-repeats": true, onclick: next }, h("span.back", t("Tap to start")));
  const peek = h("button.big", { disabled: true, onclick: reveal }, t("I don't know"));
  const wrong = h("button.big.last", { disabled: true, onclick: () => miss(turns.at(-1)) });
  const ticking = setInterval(() => began !== null && (time.textContent = clock(watched() - began)), 100);

  function miss(turn) {
    turn.missed = true;
    if (pile.length < MOST_TURNS) pile.splice(turns.length + BACK_AFTER, 0, turn.poem);
    showAround();
  }

  function reveal() {
    peeked = true;
    showAround();
  }

  function showAround() {
    const last = turns.at(-1);
    count.textContent = `${Math.min(turns.length + 1, pile.length)} / ${pile.length}`;
    hint.textContent = peeked ? poems[pile[turns.length]].kimariji : "";
    peek.disabled = began === null || peeked;
    wrong.disabled = !last || last.missed;
    fill(wrong, last && h("strong", { lang: "ja" }, poems[last.poem].kimariji), h("small", t("I got the last one wrong")));
    table.focus({ preventScroll: true });
  }

  function next() {
    const now = watched();
    if (since !== null && now - since < BOUNCE_S) return;
    if (began !== null) turns.push({ poem: pile[turns.length], seconds: now - since, missed: false });
    const unknown = peeked;
    [began, since, peeked] = [began ?? now, now, false];
    if (unknown) miss(turns.at(-1));
    if (turns.length === pile.length) {
      clearInterval(ticking);
      return showResult("flip", t("Card flipping"), turns, options);
    }
    fill(table, torifuda(pile[turns.length], turning && Math.random() < 0.5));
    showAround();
  }

  signal.addEventListener("abort", () => clearInterval(ticking));
  fill($("#drill"), h("div.gauges", count, time, h("button.quiet", { onclick: leave }, t("Give up"))), table, hint, h("div.choices", wrong, peek));
  showAround();
}
