// The buttons that correct a round. They know match.json, and nothing of any one game.

import { choosePoem } from "./chooser.js";
import { dialog, fill, h, poems, redraw, t } from "./common.js";
import { described, roundAt } from "./deciding.js";
import { cardName, inDeal, nameOf, seatClass, who } from "./widgets.js";

const AT_HAND = ["taker", "player", "picture_class", "faults", "sends", "card_side", "poem"]; // the rest are under More
const SHORT_NAME = 8; // characters. A longer one would push the other buttons out of sight, and stands above them anyway
const FEW_SEATS = 6;
const MOST_BUTTONS = 4; // for one number
const USUAL_ROUND_S = 20;
const APART_S = 1.6; // an added round any nearer to another would be taken for it

const asked = (match, what) => match.corrections.find((question) => question.what === what);
const option = (label, pressed, onclick, more = {}) => h("button", { "aria-pressed": pressed, onclick, ...more }, label);
const letter = (match, seat) => h("span.seat", { class: seatClass(seat), title: nameOf(match, seat) }, seat);
const poemLabel = (match, poem) => (poems[poem] ? `${poem} ${cardName(match, poem)} ▾` : "? ▾");
const choose = (match, chosen, likely) => choosePoem(chosen, likely, match.verse ? "kimariji" : "poet");

function seatOption(match, question, seat, pressed, onclick) {
  const fits = nameOf(match, seat).length <= SHORT_NAME && question.choices.length <= FEW_SEATS;
  return option(fits ? who(match, seat) : letter(match, seat), pressed, onclick, { "aria-label": `${seat} ${nameOf(match, seat)}` });
}

const CONTROLS = {
  poem: (match, round, question, now, answer) =>
    h("button", { lang: "ja", onclick: () => choose(match, answer, round.runners_up) }, poemLabel(match, now)),
  choice: (match, round, question, now, answer) =>
    h(
      "div.options",
      question.choices.map(({ value, label }) =>
        label ? option(label, now === value, () => answer(value)) : seatOption(match, question, value, now === value, () => answer(value)),
      ),
    ),
  counts: (match, round, question, all, answer) => {
    const now = (seat) => all?.[seat] ?? 0;
    const change = (seat, count) => {
      const kept = (other) => (question.one_only && count ? 0 : Math.min(now(other), question.most));
      answer(Object.fromEntries(question.choices.map(({ value }) => [value, value === seat ? count : kept(value)])));
    };
    const counts = Array.from({ length: question.most + 1 }, (_, count) => count);
    const toggle = ({ value: seat }) => seatOption(match, question, seat, now(seat) > 0, () => change(seat, 1 - now(seat)));
    if (question.most === 1 && question.choices.length > 2) return h("div.options", question.choices.map(toggle));
    const listed = (seat) =>
      h(
        "select",
        { "aria-label": nameOf(match, seat), onchange: (event) => change(seat, Number(event.target.value)) },
        counts.map((count) => h("option", { selected: count === now(seat) }, count)),
      );
    const pressed = (seat) => h("div.options", counts.map((count) => option(count, now(seat) === count, () => change(seat, count))));
    return question.choices.map(({ value: seat }) => h("div.row", { "data-seat": seat }, letter(match, seat), (counts.length > MOST_BUTTONS ? listed : pressed)(seat)));
  },
};

function row(round, what, label, ...controls) {
  const decided = round.decisions.some((decision) => decision.what === what);
  return h("div.question", { "data-what": what, role: "group", "aria-label": label }, h("span.label", { class: decided && "decided" }, label), h("div.row", controls));
}

function asRow(match, round, question, actions, now = actions.expected(round, question.what)) {
  const answer = (value) => actions.decide(round, question.what, value);
  return row(round, question.what, question.label, CONTROLS[question.kind](match, round, question, now, answer));
}

/** Undo and redo. Each says what it would do. */
export function steps(actions) {
  const button = (step, label) => {
    const would = actions.stepWould(step);
    const possible = would || (step === "undo" && actions.box.items.length > 0);
    return h(`button.${step}`, { "aria-disabled": !possible, title: would, "data-key": step, onclick: () => possible && actions.step(step) }, label);
  };
  return [button("undo", t("Undo")), button("redo", t("Redo"))];
}

/** One press for each thing that is often decided about a round. */
export function corrections(whole, round, actions) {
  const match = inDeal(whole, round);
  const confirm = asked(match, "confirm");
  return h(
    "div.corrections",
    h(
      "div.row.acts",
      h("button.confirm", { class: round.needs_review && "primary", "data-key": "confirm", onclick: () => actions.decide(round, confirm.what) }, confirm.label),
      steps(actions),
      h("button.more", { "data-key": "more", onclick: () => more(round.onset_s, actions) }, t("More…")),
    ),
    AT_HAND.map((what) => asked(match, what)).filter(Boolean).map((question) => asRow(match, round, question, actions)),
  );
}

/** What `corrections` draws from. */
export const correctionsKey = (match, round, actions) => [
  [round.onset_s, round.decisions, round.needs_review, inDeal(match, round).names, match.corrections],
  [AT_HAND.map((what) => actions.expected(round, what)), actions.stepWould("undo"), actions.stepWould("redo"), actions.box.items.length > 0],
];

const open = new Set();

/** A page calls this when its match has changed, so that the dialogs about it follow. */
export const refreshDialogs = () => open.forEach((draw) => draw());

/** A dialog that stays with one round, whatever happens to the match meanwhile. */
export function roundDialog(onset, actions, draw) {
  const body = h("div.stack");
  const box = dialog(t("Round {number}", roundAt(actions.match, onset)), body);
  const follow = () => {
    const round = roundAt(actions.match, onset);
    if (round) draw(body, inDeal(actions.match, round), round, box);
    else box.close();
  };
  open.add(follow);
  box.addEventListener("close", () => open.delete(follow));
  follow();
  return box;
}

/** A number for each who keeps a score. */
export function countsForm(match, cards, label, given) {
  const field = ([seat, value]) =>
    h("label.row", letter(match, seat), h("input", { name: seat, value, type: "number", min: 0, max: 100, required: true, "aria-label": nameOf(match, seat) }));
  const onsubmit = (event) => {
    event.preventDefault();
    given(Object.fromEntries([...new FormData(event.target)].map(([seat, count]) => [seat, Number(count)])));
  };
  return h("form.row.counts", { onsubmit }, Object.entries(cards).map(field), h("button", label));
}

function adding(match, round, decide, actions) {
  let poem = null;
  const name = (chosen) => fill(which, poemLabel(match, (poem = chosen)));
  const which = h("button", { lang: "ja", "aria-label": t("Poem"), onclick: () => choose(match, name) }, poemLabel(match, poem));
  const between = (earlier, later) => {
    const now = actions.now();
    const [from, to] = [earlier?.onset_s ?? Math.max(0, later.onset_s - USUAL_ROUND_S), later?.onset_s ?? earlier.onset_s + USUAL_ROUND_S];
    // The picture has usually been left on this round's own take, which says nothing of the other's time.
    const shown = now > from + APART_S && now < to - APART_S && Math.abs(now - (round.contact_s ?? round.onset_s)) > 2 * APART_S;
    return decide("round", poem, Number((shown ? now : (from + to) / 2).toFixed(3)));
  };
  const [earlier, later] = [match.rounds[round.number - 2], match.rounds[round.number]];
  return [which, h("button", { onclick: () => between(earlier, round) }, t("Before this one")), h("button", { onclick: () => between(round, later) }, t("After this one"))];
}

function renaming(match, round, decide) {
  const names = { was: null, is: round.poem };
  const met = round.evidence.flatMap((event) => [event.through, event.poem]);
  const laid = match.deals[round.deal - 1].layout.map((card) => card.poem);
  const pick = (which, label, likely) => {
    const name = (poem) => {
      fill(button, poemLabel(match, (names[which] = poem)));
      check();
    };
    const button = h("button", { lang: "ja", name: which, "aria-label": label, onclick: () => choose(match, name, likely) }, poemLabel(match, names[which]));
    return button;
  };
  const rename = h("button", { onclick: () => decide("card", { ...names }) }, t("Rename"));
  const none = h("button", { onclick: () => decide("card", { ...names, is: null }) }, t("It is no card"));
  const check = () => ([rename.disabled, none.disabled] = [!names.was || !names.is || names.was === names.is, !names.was]);
  check();
  return [pick("was", t("The name that it was given"), [...met, ...laid]), "→", pick("is", t("Its real name"), [round.poem]), rename, none];
}

const winnerRow = (match, round, decide) => {
  const question = asked(match, "winner");
  const said = round.decisions.findLast(({ what }) => what === "winner");
  return row(round, "winner", t("End the match here. The winner"), CONTROLS.choice(match, round, question, said?.value, (value) => decide("winner", value)));
};

/** Ends the match with this round. */
export function sayWhoWon(onset, actions) {
  roundDialog(onset, actions, (body, match, round, box) =>
    redraw(body, [round.decisions, match.names], () => winnerRow(match, round, closing(box, round, actions))),
  ).classList.add("more");
}

const closing = (box, round, actions) => (what, value, onset_s = round.onset_s) => {
  box.close();
  actions.decide({ onset_s }, what, value);
};

function more(onset, actions) {
  const draw = (match, round, box) => {
    const decide = closing(box, round, actions);
    const first = match.rounds[round.number - 2]?.deal !== round.deal;
    const simple = (what, now) => asked(match, what) && asRow(match, round, asked(match, what), { decide: (_, what, value) => decide(what, value) }, now);
    const formed = (what, label, ...controls) => asked(match, what) && row(round, what, label ?? asked(match, what).label, controls);
    const kept = round.decisions.findLast(({ what }) => what === "kept_by")?.value ?? round.players_did?.gave_it_to ?? round.taker;
    const made = (decision) => h("li.row", h("span.grow", described(match, decision)), h("button", { onclick: () => actions.takeBack(decision) }, t("Undo")));
    return [
      simple("void", round.void),
      simple("kept_by", kept),
      simple("missed", round.missed),
      formed("count", null, countsForm(match, round.cards_after, t("Set"), (cards) => decide("count", cards))),
      formed("round", null, adding(match, round, decide, actions)),
      (match.calibrations.length > 0 || match.layout.length > 0) && formed("card", null, renaming(match, round, decide)),
      formed("deal", first ? null : t("A new match begins here, with"), countsForm(match, match.deals[round.deal - 1].cards, t("Set"), (cards) => decide("deal", cards))),
      winnerRow(match, round, decide),
      round.decisions.length > 0 && h("ul.made", round.decisions.map(made)),
    ];
  };
  roundDialog(onset, actions, (body, match, round, box) => redraw(body, round.decisions, () => draw(match, round, box))).classList.add("more");
}

/** Redraws without letting `anchor`, which may be under a finger, move on the screen. */
export function steadily(anchor, draw) {
  const { top, height } = anchor.getBoundingClientRect();
  draw();
  if (height && top < innerHeight) (anchor.closest("dialog") ?? window).scrollBy(0, anchor.getBoundingClientRect().top - top);
}
