// The score and the last ruling, large enough to read from the mat.

import { doubts } from "./asking.js";
import { choosePoem } from "./chooser.js";
import { $, h, keys, redraw, t, toast } from "./common.js";
import { corrections, correctionsKey, refreshDialogs } from "./corrections.js";
import { replay } from "./live-replay.js";
import { post } from "./live-requests.js";
import { actions, live } from "./live-state.js";
import { course, courseKey } from "./notices.js";
import { grounds, inDeal, nameOf, ruling, scoreboard, seatClass } from "./widgets.js";

const FAIRLY_SURE = 0.3;
const WORKING_MS = 8000; // since someone last touched the corrections, for which the page stays with their round
const NOTICING_MS = 600; // a finger that lands sooner after a new round has come was aimed at the old one
let askedAt = null; // in an official match, how many rounds there were when someone asked
let shown = null; // the onset of the round on show
let steppedBack = false;
let [workedAt, turnedAt] = [-Infinity, -Infinity];

const officiating = () => !!sessionStorage.officiating;
const veiled = () => live.state.official && !officiating() && askedAt !== live.match.rounds.length;
// An onset is heard more exactly once the poem is over.
const onShow = () => live.match.rounds.reduce((a, b) => (a && Math.abs(a.onset_s - shown) <= Math.abs(b.onset_s - shown) ? a : b), undefined);

/** The page follows the match, unless someone is busy with the round on show. */
function follow() {
  const latest = live.match.rounds.at(-1);
  const working = steppedBack || performance.now() < workedAt + WORKING_MS || $("dialog[open]") || actions.box.items.length > 0;
  if (!latest || (shown !== null && working)) return;
  if (shown !== null && onShow() !== latest) turnedAt = performance.now();
  shown = latest.onset_s;
}

live.turnTo = (onset) => {
  shown = onset;
  steppedBack = onShow() !== live.match.rounds.at(-1);
  workedAt = -Infinity;
};

for (const part of [$("#overrule"), $("#board")]) {
  const meant = (event) => part.id === "overrule" || event.target.closest(".doubts");
  for (const name of ["pointerdown", "keydown"]) part.addEventListener(name, (event) => meant(event) && (workedAt = performance.now()));
  const early = (event) => {
    if (!meant(event) || event.timeStamp > turnedAt + NOTICING_MS) return;
    event.stopPropagation();
    toast(t("A new round had just come, so nothing was changed. Step back to correct the one before."));
  };
  part.addEventListener("click", early, { capture: true });
}

function sends(match, round) {
  const toMove = (live.state.ended ? [] : (match.rounds.at(-1).to_move ?? [])).map(({ text }) => h("p.send.owed", { role: "alert" }, text));
  const sent = round.players_did?.sent;
  const owed = ([seat, count]) => h("p.send", { class: seatClass(seat) }, t("{name} sends {count}", { name: nameOf(match, seat), count }), sent?.[seat] >= count && " ✓");
  return toMove.length ? toMove : Object.entries(round.sends ?? {}).filter(([, count]) => count).map(owed);
}

/** A hand that was over the line before the poem began, where that cost no card. */
function cautions(match, round) {
  const early = (fact) => fact.type === "over_line" && (fact.sure ?? 1) >= FAIRLY_SURE && fact.time_s + (fact.plus_minus_s ?? 0) < round.onset_s - round.onset_plus_minus_s;
  const punished = (seat) => round.violations?.some(({ player, kind }) => player === seat && kind === "false_start");
  return [...new Set(round.evidence.filter(early).map((fact) => fact.player))]
    .filter((seat) => !punished(seat))
    .map((seat) => h("p.notice.caution", t("Caution: {name} seemed to be over the line before the poem began.", { name: nameOf(match, seat) })));
}

/** The score as far as it is settled, which gives away nothing of the referee's view of the round in play. */
function settledScore(match) {
  const settled = match.rounds.findLast((round) => !round.provisional || round.decisions.length);
  return scoreboard(match, settled?.deal === match.deals.length ? settled : { ...match.deals.at(-1), winners: [] });
}

function board() {
  const round = onShow();
  const match = inDeal(live.match, round);
  if (veiled()) return [live.state.started && settledScore(live.match), h("div.panel.veil", h("p", t("Official match: the rulings are shown only when asked for")))];
  const look = (ask) => h("button", { onclick: () => replay(round.number, ask.at_s[0]) }, t("Look at the frames"));
  return [
    live.state.started && scoreboard(live.match),
    round &&
      h(
        "div.panel.stack.last",
        { class: round.needs_review && "unsure" },
        h("small.number", t("Round {number}", { number: round.number })),
        ruling(round),
        sends(match, round),
        doubts(match, round, actions, look),
        localStorage.cautions && cautions(match, round),
        grounds(round),
      ),
  ];
}

const step = (by) => () => {
  const round = onShow() && live.match.rounds[onShow().number - 1 + by];
  if (round) live.turnTo(round.onset_s);
};

const does = {
  ask: () => live.state.official && (askedAt = veiled() ? live.match.rounds.length : null),
  officiate: () => (officiating() ? sessionStorage.removeItem("officiating") : (sessionStorage.officiating = true)),
  replay: () => !veiled() && onShow() && replay(onShow().number),
  hold: () => live.state.reader && post("hold", { on: !live.state.reader.held }),
  read: () => live.state.reader && post("hold", { on: false }),
  poem: () => live.state.poems === "tap" && choosePoem((poem) => post("poem", { poem })),
  undo: ({ shiftKey }) => void (!veiled() && actions.step(shiftKey ? "redo" : "undo")),
  earlier: step(-1),
  later: step(1),
  latest: () => live.turnTo(live.match.rounds.at(-1).onset_s),
};
const KEYS = { a: "ask", r: "replay", " ": "hold", n: "read", p: "poem", u: "undo", ArrowLeft: "earlier", ArrowRight: "later" };
const act = (name) => async (event) => {
  if ($("#match").hidden) return;
  await does[name](event);
  live.show();
};
keys(Object.fromEntries(Object.entries(KEYS).map(([key, name]) => [key, act(name)])));

function buttons() {
  const { state, match } = live;
  const button = (name, label, key, more = {}) => h("button", { name, "data-key": name, onclick: act(name), ...more }, label, key && h("kbd", key));
  const behind = onShow() !== match.rounds.at(-1);
  const states = {
    waiting: t("The reader waits for the cards to be tidy."),
    held: t("The reader is held."),
    reading: t("Reading."),
    done: t("Every poem has been read."),
  };
  return [
    state.official && button("officiate", t("Rule on this screen"), null, { "aria-pressed": officiating() }),
    state.official && !officiating() && button("ask", veiled() ? t("Ask the referee") : t("Hide"), "A", { class: veiled() && "primary" }),
    !veiled() &&
      onShow() && [
        button("replay", t("Slow replay"), "R", { class: "primary" }),
        button("earlier", "◀", null, { disabled: onShow().number === 1, "data-repeats": true, "aria-label": t("Previous round") }),
        button("later", "▶", null, { disabled: !behind, "data-repeats": true, "aria-label": t("Next round") }),
        button("latest", t("Latest"), null, { disabled: !behind, class: behind && "primary" }),
      ],
    match.verse && !state.ended && state.poems === "tap" && button("poem", t("Tap in the poem"), "P", { class: "primary" }),
    state.reader && !state.ended && [
      button("hold", state.reader.held ? t("Release the reader") : t("Hold the reader"), "␣"),
      state.reader.state === "waiting" && button("read", t("Read now"), "N"),
      h("span.reader", states[state.reader.state]),
    ],
  ];
}

export function showMatch() {
  const { match, state } = live;
  follow();
  actions.box.resume();
  const round = veiled() ? null : onShow();
  const toMove = match.rounds.at(-1)?.to_move;
  redraw($("#board"), [veiled() && match.derived_from, round, toMove, match.tallies, match.names, match.winners, match.calls, state.started, state.ended, localStorage.cautions], board);
  redraw($("#buttons"), [veiled(), state.official, officiating(), match.rounds.length, round?.number, state.reader, state.ended, match.verse], buttons);
  $("#overrule").hidden = !round;
  redraw($("#overrule"), round && correctionsKey(match, round, actions), () => round && corrections(match, round, actions));
  redraw($("#course"), [veiled(), state.ended, courseKey(match)], () => !veiled() && course(match, actions, state.ended));
  refreshDialogs();
}
