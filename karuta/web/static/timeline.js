// A match's rounds, as a strip of buttons and as marks along the recording.

import { h, t } from "./common.js";
import { cardName, seatClass } from "./widgets.js";

const offended = (round) => Object.values(round.faults ?? {}).some(Boolean) || round.violations?.length > 0;
const colours = (round) => [round.taker && `taken ${seatClass(round.taker)}`, round.needs_review && "doubtful", round.void && "void"].filter(Boolean).join(" ");

export function strip(match, chosen) {
  const uncounted = (round, next) =>
    (match.uncounted ?? [])
      .filter((each) => each.was && each.onset_s > round.onset_s && !(each.onset_s > next?.onset_s))
      .map((each) => h("button.chip.void", { disabled: true, title: each.was.text }, h("small", "–"), h("span", { lang: "ja" }, cardName(match, each.poem) ?? "…")));
  return match.rounds.map((round, index) => [
    index > 0 && round.deal !== match.rounds[index - 1].deal && h("span.deal", t("Deal {number}", { number: round.deal })),
    h(
      "button.chip",
      { class: colours(round), title: round.headline.text, "data-round": round.number, onclick: () => chosen(round) },
      h("small", round.number, round.taker && h("b", round.taker), offended(round) && h("b.fault", "✕"), round.needs_review ? h("b.unsure", "?") : round.decisions.length > 0 && h("b.decided", "✓")),
      h("span", { lang: "ja" }, round.kimariji || (cardName(match, round.poem) ?? "…")),
    ),
    uncounted(round, match.rounds[index + 1]),
  ]);
}

export const marks = (match, duration) =>
  match.rounds.map((round) => h("i", { class: colours(round), style: { left: `${Math.min(100, (100 * round.onset_s) / duration)}%` } }));

/** Brings a round's button to the middle of the strip, and moves nothing else on the page. */
export function point(element, number) {
  for (const chip of element.querySelectorAll(".chip")) {
    const current = Number(chip.dataset.round) === number;
    chip.setAttribute("aria-current", current);
    if (current) element.scrollLeft = chip.offsetLeft - (element.clientWidth - chip.offsetWidth) / 2;
  }
}
