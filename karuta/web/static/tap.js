// The page that keeps a score by tapping. It shows whatever buttons the game offers, and knows no game.

import { doubts } from "./asking.js";
import { choosePoem } from "./chooser.js";
import { $, Refusal, api, fill, h, keys, poems, poll, redraw, t, toast } from "./common.js";
import { base, mat, wayBack, withMat } from "./place.js";
import { corrections, correctionsKey, refreshDialogs, roundDialog, sayWhoWon, steadily, steps } from "./corrections.js";
import { described, matchActions, stepped } from "./deciding.js";
import { course, courseKey } from "./notices.js";
import { askForMatch, likewise } from "./tap-new.js";
import { askForNames, carriedOn, grounds, nameOf, ruling, scoreboard, seatClass, who } from "./widgets.js";

const LOOK_EVERY_MS = 1500; // for taps made on another screen

let state;
let elsewhere = null; // the state of another match, which another screen has begun
// What the next tap will carry.
const held = new Set();
let poem = 0;

const actions = matchActions(`${base}/api/match`, {
  get match() {
    return state?.match;
  },
  changed: async (match, onset, item) => {
    if (!match) return void (draw(), refreshDialogs());
    take(await fetchState().catch(() => ({ ...state, match })));
    if (item.body.what === "round") openRound(onset);
  },
  prepare,
  arrived: (item, next) => {
    if (item.step) toast(stepped(item.step, actions.stepWould(item.step)));
    take(next);
  },
});
const { box } = actions;
actions.step = (step) => box.add({ ...seen(), path: `${base}/api/tap/${step}`, body: {}, says: step === "undo" ? t("Undo") : t("Redo"), step });
actions.stepWould = (step) => state[step] && (state[step].tap ? inWords(state[step].tap) : described(state.match, state[step].decision));

const fetchState = () => api(`${base}/api/tap`);
const inWords = ({ who: seat, label }) => [seat && nameOf(state.match, seat), label].filter(Boolean).join(" · ");
const idOf = ({ who: seat, label }) => `${seat} ${label}`;
/** What the person was looking at. One who presses while others wait means to follow them. */
const seen = () => ({ match: state.match.id, ...(!box.items.length && { made: state.made, stamp: state.stamp }) });

/** The buttons go by their places, which are known only once all before them have arrived. */
async function prepare(item) {
  if (item.tried || elsewhere) take(await fetchState());
  if (state.keys.includes(item.body.key)) return false; // its answer was lost
  if (item.insisted) Object.assign(item, { made: undefined, stamp: undefined, insisted: false });
  Object.assign(item, { tried: true, made: item.made ?? state.made, stamp: item.stamp ?? state.stamp });
  if (elsewhere || item.match !== state.match.id) throw new Refusal(t("That was meant for another match, so it was not recorded."));
  const changed = t("The score had changed meanwhile, so that was not recorded. Look at it, and tap again.");
  if (item.step && (item.stamp !== state.stamp || !state[item.step])) {
    if (item.stamp !== state.stamp) toast(changed, "error");
    return false;
  }
  const [pressed, ...switches] = (item.buttons ?? []).map((id) => state.taps.findIndex((tap) => idOf(tap) === id));
  if (item.made !== state.made || [pressed, ...switches].includes(-1)) throw new Refusal(changed);
  Object.assign(item.body, { stamp: state.stamp, pressed, held: switches });
}

function press(tap) {
  const switches = state.taps.filter((each) => held.has(idOf(each)));
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const item = { ...seen(), path: `${base}/api/tap`, body: { poem, key }, buttons: [tap, ...switches].map(idOf), says: [tap, ...switches].map(inWords).join(", ") };
  held.clear();
  poem = 0;
  box.add(item);
}

/** Another screen's new match is only offered, since someone may be in the middle of this one. */
function take(next, chosen = false) {
  const untouched = !state || (!state.saved_in && !box.items.length);
  elsewhere = next.match.id !== state?.match.id && !chosen && !untouched ? next : null;
  if (!elsewhere && next.match.id !== state?.match.id) {
    held.clear();
    poem = 0;
  }
  if (!elsewhere) state = next;
  draw();
  refreshDialogs();
}

const chosen = (next) => take(next, true);

function draw() {
  const { match } = state;
  const latest = match.rounds.at(-1);
  document.title = `${withMat(match.title)} · Karuta`;
  $("#title").textContent = withMat(match.title);
  $("#new").hidden = !state.may_begin_anew;
  $("#names").hidden = !!mat;
  $("#end").hidden = false;
  $("#end").disabled = !latest || !!(match.match_over ?? match.winners.length);
  const waiting = box.items.at(-1);
  steadily($("#pad"), () => {
    redraw($("#carried-on"), [state.carried_on, elsewhere?.match.id], () => (elsewhere ? otherMatch() : carriedOn(state.carried_on, state.may_begin_anew && (() => likewise(match).then(chosen)))));
    redraw($("#standing"), [match.tallies, match.names, match.winners, match.turn], () => scoreboard({ ...match, calls: [] }));
    fill(
      $("#latest"),
      waiting
        ? h("p.waiting", h("span.badge.doubt", t("Waiting")), " ", waiting.says)
        : [match.calls.map((call) => h("p.call", call.text)), latest && h("p", h("small", t("Round {number}", latest)), " ", inFull(latest))],
    );
    redraw($("#steps"), [actions.stepWould("undo"), actions.stepWould("redo"), !!waiting], () => steps(actions));
    redraw($("#poem"), [poem, match.verse], poemButtons);
  });
  redraw($("#pad"), [state.taps, match.names, match.turn, crowded() && match.tallies[0].values], pad);
  for (const button of document.querySelectorAll("#pad .held")) button.setAttribute("aria-pressed", held.has(button.dataset.key));
  redraw($("#after"), [match.winners, !!waiting], () => mat && match.winners.length > 0 && !waiting && wayBack());
  redraw($("#course"), courseKey(match), () => course(match, actions, false));
  redraw($("#history"), [state.stamp, state.saved_in], history);
}

const inFull = (round) => [round.headline, ...round.departures].map(({ text }) => text).join(" ");

function otherMatch() {
  const back = () => api(`${base}/api/tap/back`, { id: state.match.id }).then(chosen);
  return h(
    "div.notice.row.elsewhere",
    h("span.grow", t("Another screen has gone on to another match.")),
    h("button.primary", { onclick: () => chosen(elsewhere) }, t("Go to that match")),
    state.saved_in && !mat && h("button", { onclick: back }, t("Bring this one back")),
  );
}

function poemButtons() {
  const choose = (number) => {
    poem = number;
    draw();
  };
  const named = poem ? h("span", { lang: "ja" }, `${poem} ${poems[poem].kimariji}`) : t("Name the poem (optional)");
  return (
    state.match.verse && [
      h("button", { "aria-pressed": poem > 0, onclick: () => choosePoem(choose) }, named),
      poem > 0 && h("button", { "aria-label": t("Clear"), onclick: () => choose(0) }, "✕"),
    ]
  );
}

// With many players a phone has no room for the scoreboard above, so each one's count stands over their buttons.
const crowded = () => !!state.match.verse && Object.keys(state.match.tallies[0].values).length > 2;

function pad() {
  const { match } = state;
  const toggle = (id) => {
    if (!held.delete(id)) held.add(id);
    draw();
  };
  const playing = state.taps.filter((tap) => !tap.aside);
  const button = (tap) =>
    tap.held
      ? h("button.held", { "data-key": idOf(tap), onclick: () => toggle(idOf(tap)) }, tap.label)
      : h("button", { "data-key": idOf(tap), class: tap.aside && playing.length > 0 && "aside", onclick: () => press(tap) }, tap.label);
  $("main").classList.toggle("crowded", crowded());
  const heading = (seat, counted) => {
    const member = match.turn.find((each) => each !== seat && each[0] === seat);
    return h("p", who(match, member ?? seat), counted && crowded() && h("strong.count", match.tallies[0].values[seat]));
  };
  const group = (taps, seats, counted) => {
    const own = (seat) => h("div.own", { class: seatClass(seat), "data-seat": seat, role: "group" }, heading(seat, counted), taps.filter((tap) => tap.who === seat).map(button));
    return seats.length > 0 && h("div.seats", seats.map(own));
  };
  // One who sits out keeps their place, and the buttons for setting up come last, so that no other moves when they go.
  const keys = Object.keys(match.tallies[0].values);
  const [main, rest] = [true, false].map((wanted) => state.taps.filter((tap) => (!tap.aside && keys.includes(tap.who)) === wanted && tap.who));
  return [
    group(main, main.length ? keys : [], true),
    h("div.common", state.taps.filter((tap) => !tap.who).map(button)),
    state.taps.some((tap) => tap.held) && h("small", t("Switch on any faults first. The next tap records them with its round.")),
    group(rest, [...new Set(rest.map((tap) => tap.who))], false),
  ];
}

function history() {
  const { match } = state;
  const row = (round) =>
    h(
      "li",
      h(
        "button",
        { "data-key": round.onset_s, onclick: () => openRound(round.onset_s) },
        h("small", round.number),
        round.poem && h("strong", { lang: "ja" }, round.kimariji ?? poems[round.poem].kimariji),
        h("span.grow", inFull(round)),
        round.needs_review && h("span.badge.doubt", t("Unsure")),
        Object.keys(round.cards_after).length <= 4 && h("small", Object.values(round.cards_after).join("-")),
      ),
    );
  return [
    h("h2", t("Round by round")),
    h("ol", match.rounds.map(row).reverse()),
    h("small", state.saved_in ? t("Saved in {folder}", { folder: state.saved_in }) : t("Each tap is saved as it is made.")),
  ];
}

function openRound(onset) {
  const [above, controls, below] = [h("div.stack.compact"), h("div"), h("div.stack")];
  roundDialog(onset, actions, (body, match, round) => {
    if (!body.firstChild) fill(body, above, controls, below);
    steadily(controls, () => fill(above, scoreboard(match, round), ruling(round)));
    redraw(controls, correctionsKey(match, round, actions), () => corrections(match, round, actions));
    redraw(below, [round.doubts, round.contradiction, round.reasons], () => [doubts(match, round, actions), grounds(round)]);
  }).classList.add("round");
}

async function look() {
  const asked = state;
  const next = await api(`${base}/api/tap?stamp=${(elsewhere ?? state)?.stamp ?? ""}`);
  // An answer may be overtaken by a tap's.
  if (next && asked === state) take(next);
  box.resume();
}

$("#new").onclick = () => askForMatch(state.match, chosen);
$("#end").onclick = () => sayWhoWon(state.match.rounds.at(-1).onset_s, actions);
$("#names").onclick = () => askForNames(state.match, actions);
keys({ u: ({ shiftKey }) => $(shiftKey ? "#steps .redo" : "#steps .undo")?.click() });
poll(look, () => LOOK_EVERY_MS);
