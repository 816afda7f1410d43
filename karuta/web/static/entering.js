// Entering the rounds of a video in which no card could be seen: one press for each, and on to the next.

import { h, t } from "./common.js";
import { countsForm } from "./corrections.js";
import { nameOf, seatClass } from "./widgets.js";

const LIKELY = 0.5;
const faults = new Map(); // that the next press will carry
let faultsFor;

export const entryOf = (round) => round.doubts.find(({ id }) => id === "entry");

/** Whether a round has yet to be entered, counting the entries that are on their way. */
export const waits = (round, actions) => !!entryOf(round) && !actions.expected(round, "play");

const needsTheDeal = (match, round, actions) => {
  const first = match.rounds.find(({ deal }) => deal === round.deal);
  const said = first.decisions.some(({ what }) => what === "deal") || actions.box.items.some(({ body }) => body.what === "deal");
  return "card_side" in round && !said && !match.deals[round.deal - 1].layout.length && match.rounds.every((each) => each.deal !== round.deal || entryOf(each));
};

/** What the sound, and a photo of the layout, make likely. */
function hint(round) {
  const slapped = round.slap?.sure >= LIKELY;
  const timed = slapped && t("A slap was heard after {time} s, give or take {error}.", { time: (round.slap.time_s - round.onset_s).toFixed(2), error: round.slap.plus_minus_s });
  return timed || t("No slap was heard.");
}

function isLikely(match, round, { taker, card_side }) {
  const known = match.deals[round.deal - 1].layout.length > 0;
  const live = known ? !!round.card_side : round.slap?.sure >= LIKELY;
  return live === !!taker && (!known || !taker || card_side === round.card_side);
}

/** `entered` is called after each press. A button's data-hotkey is the key that presses it. */
export function entering(match, round, actions, entered) {
  if (faultsFor !== round.onset_s) faults.clear();
  faultsFor = round.onset_s;
  const deal = match.deals[round.deal - 1];
  if (needsTheDeal(match, round, actions)) {
    const begin = (cards) => {
      actions.decide(match.rounds.find((each) => each.deal === round.deal), "deal", cards);
      entered(true);
    };
    return h("div.stack.entering", h("p", h("strong", t("How many cards did each begin with?"))), countsForm(match, deal.cards, t("Begin"), begin));
  }
  const question = match.corrections.find(({ what }) => what === "faults");
  const key = (name) => name.length === 1 && h("kbd", name.toUpperCase());
  const fault = ({ value: seat }) => {
    const hotkey = question.choices.length === 2 ? seat.toLowerCase() : "";
    const label = () => [t("Fault: {name}", { name: nameOf(match, seat) }), faults.get(seat) > 1 ? ` ×${faults.get(seat)}` : ""].join("");
    const text = h("span", label());
    const onclick = () => {
      faults.set(seat, ((faults.get(seat) ?? 0) + 1) % (question.most + 1));
      text.textContent = label();
      button.setAttribute("aria-pressed", faults.get(seat) > 0);
    };
    const button = h("button.held", { "data-hotkey": hotkey, "aria-pressed": faults.get(seat) > 0, onclick }, text, key(hotkey));
    return button;
  };
  const answer = ({ says, value }, at) => {
    const hotkey = String(value.taker ? at + 1 : 0);
    const onclick = () => {
      actions.decide(round, "play", { ...value, faults: Object.fromEntries(question.choices.map(({ value: seat }) => [seat, faults.get(seat) ?? 0])) });
      entered(false);
    };
    const kinds = [value.taker ? seatClass(value.taker) : "dead", isLikely(match, round, value) && "likely"].filter(Boolean).join(" ");
    return h("button", { class: kinds, "data-hotkey": hotkey, "data-key": hotkey, onclick }, says.text, key(hotkey));
  };
  const { replies } = entryOf(round);
  return h("div.stack.entering", h("small", hint(round)), h("div.pad", replies.map(answer)), h("div.pad", question.choices.map(fault)));
}

export const enteringKey = (match, round, actions) => [round.onset_s, waits(round, actions), needsTheDeal(match, round, actions), match.names, round.card_side];
