// The end of a timed drill.

import { $, clock, fill, h, poems, t } from "../common.js";
import { keep, name, rounded, torifuda } from "./common.js";
import { isBest, perCard, score } from "./history.js";

const SETTLE_MS = 700; // a thumb that was flipping lands once or twice more
const MOST_SHOWN = 8;

/** `turns` are { poem, seconds, missed }. The run is kept, and the cards to look at again are shown. */
export function showResult(drill, title, turns, { past, again, leave }) {
  const seconds = turns.reduce((sum, turn) => sum + turn.seconds, 0);
  const missed = [...new Set(turns.filter((turn) => turn.missed).map(({ poem }) => poem))];
  const run = { seconds, cards: turns.length, different: new Set(turns.map(({ poem }) => poem)).size, missed: missed.length };
  const worst = [...turns].sort((one, other) => other.missed - one.missed || other.seconds - one.seconds);
  const shown = worst.filter((turn, n) => worst.findIndex(({ poem }) => poem === turn.poem) === n).slice(0, MOST_SHOWN);
  const card = (turn) =>
    h("figure", { class: turn.missed && "missed" }, torifuda(turn.poem), h("strong", { lang: "ja" }, turn.answer ?? poems[turn.poem].kimariji), h("small", turn.missed ? t("Mistaken") : t("{seconds} s", { seconds: turn.seconds.toFixed(1) })));
  const buttons = h("div.choices", { inert: true }, h("button.primary.big", { onclick: again }, t("Once more")), h("button.big", { onclick: leave }, t("Done")));
  fill(
    $("#drill"),
    h(
      "section.panel.stack.result",
      h("h2", title),
      h("strong.time", clock(seconds)),
      h("p", drill === "quiz" ? score(run) : t("{count} cards", { count: run.cards }), " · ", perCard(run)),
      isBest(run, past()[drill]) && h("p", h("span.badge.good", t("A new best!"))),
      !name && h("small", t("This was not kept, since no name is chosen.")),
    ),
    buttons,
    h("section.panel.stack", h("h3", t("Cards to look at again")), h("div.worst", shown.map(card))),
  );
  setTimeout(() => (buttons.inert = false), SETTLE_MS);
  keep({ drill, seconds, poems: turns.map(({ poem }) => poem), times_s: turns.map((turn) => rounded(turn.seconds)), missed }, title);
}
