// The score and the last ruling, large enough to read from the mat.

import { choosePoem } from "./chooser.js";
import { $, api, h, keys, redraw, t } from "./common.js";
import { replay } from "./live-replay.js";
import { actions, live } from "./live-state.js";
import { corrections, nameOf, ruling, scoreboard, seatClass } from "./widgets.js";

const FAIRLY_SURE = 0.3;
let askedAt = null; // in an official match, how many rounds there were when someone asked
let back = 0; // how many rounds before the latest is the one on show
let rounds = 0;

const veiled = () => live.state.official && askedAt !== live.match.rounds.length;
const onShow = () => live.match.rounds.at(-1 - back);

function sends(match, round) {
  const sent = round.players_did?.sent;
  return Object.entries(round.sends ?? {})
    .filter(([, count]) => count)
    .map(([seat, count]) => {
      const unsent = round.provisional && sent ? count - sent[seat] : 0;
      const values = { name: nameOf(match, seat), count: unsent > 0 ? unsent : count };
      if (unsent > 0) return h("p.send.owed", { role: "alert" }, t("{name} has yet to send {count}", values));
      return h("p.send", { class: seatClass(seat) }, t("{name} sends {count}", values), sent?.[seat] >= count && " ✓");
    });
}

/** A hand that was over the line before the poem began, where that cost no card. */
function cautions(match, round) {
  const early = (fact) => fact.type === "over_line" && (fact.sure ?? 1) >= FAIRLY_SURE && fact.time_s + (fact.plus_minus_s ?? 0) < round.onset_s - round.onset_plus_minus_s;
  const punished = (seat) => round.violations?.some(({ player, kind }) => player === seat && kind === "false_start");
  return [...new Set(round.evidence.filter(early).map((fact) => fact.player))]
    .filter((seat) => !punished(seat))
    .map((seat) => h("p.notice.caution", t("Caution: {name} seemed to be over the line before the poem began.", { name: nameOf(match, seat) })));
}

function board() {
  const { match } = live;
  const round = onShow();
  if (veiled()) return h("div.panel.veil", h("p", t("Official match: show nothing until asked")));
  // Until the round is over, a send that has not been made is only late.
  const late = round?.provisional && round.reasons.some(({ code }) => code === "send_lapsed");
  const reasons = round?.reasons.filter(({ code }) => !late || !["send_lapsed", "given_otherwise"].includes(code));
  return [
    live.state.started && scoreboard(match),
    round &&
      h(
        "div.panel.stack.last",
        { class: round.needs_review && "unsure" },
        h("small.number", t("Round {number}", { number: round.number })),
        ruling(match, { ...round, reasons }),
        sends(match, round),
        localStorage.cautions && cautions(match, round),
      ),
  ];
}

const standing = () => live.match.rounds.some((round) => round.decisions.length);
const latestDecision = () => Math.max(...live.match.rounds.flatMap((round) => round.decisions.map(({ id }) => id)));
const step = (by) => () => (back = Math.min(Math.max(back + by, 0), Math.max(rounds - 1, 0)));

const does = {
  ask: () => live.state.official && (askedAt = veiled() ? live.match.rounds.length : null),
  replay: () => !veiled() && onShow() && replay(back ? onShow().number : null),
  hold: () => live.state.reader && api("/api/live/hold", { on: !live.state.reader.held }),
  read: () => live.state.reader && api("/api/live/hold", { on: false }),
  poem: () => live.state.poems === "tap" && choosePoem((poem) => api("/api/live/poem", { poem })),
  undo: () => !veiled() && standing() && actions.undo(latestDecision()),
  earlier: step(1),
  later: step(-1),
};
const KEYS = { a: "ask", r: "replay", " ": "hold", n: "read", p: "poem", u: "undo", ArrowLeft: "earlier", ArrowRight: "later" };
const act = (name) => async () => {
  if ($("#match").hidden) return;
  await does[name]();
  live.show();
};
keys(Object.fromEntries(Object.entries(KEYS).map(([key, name]) => [key, act(name)])));

function buttons() {
  const { state, match } = live;
  const button = (name, label, key, more = {}) => h("button", { name, onclick: act(name), ...more }, label, key && h("kbd", key));
  const states = {
    waiting: t("The reader waits for the cards to be tidy."),
    held: t("The reader is held."),
    reading: t("Reading."),
    done: t("Every poem has been read."),
  };
  return [
    state.official && button("ask", veiled() ? t("Ask the referee") : t("Hide"), "A", { class: veiled() && "primary" }),
    !veiled() &&
      rounds > 0 && [
        button("replay", t("Slow replay"), "R", { class: "primary" }),
        button("earlier", "◀", null, { disabled: back >= rounds - 1, "aria-label": t("Previous round") }),
        button("later", "▶", null, { disabled: !back, "aria-label": t("Next round") }),
      ],
    match.verse && state.poems === "tap" && button("poem", t("Tap in the poem"), "P", { class: "primary" }),
    state.reader && [
      button("hold", state.reader.held ? t("Release the reader") : t("Hold the reader"), "␣"),
      state.reader.state === "waiting" && button("read", t("Read now"), "N"),
      h("span.reader", states[state.reader.state]),
    ],
  ];
}

export function showMatch() {
  const { match, state } = live;
  if (match.rounds.length !== rounds) [rounds, back] = [match.rounds.length, 0];
  const round = veiled() ? null : onShow();
  redraw($("#board"), [veiled(), round, match.tallies, match.names, match.winners, match.calls, state.started, localStorage.cautions], board);
  redraw($("#buttons"), [veiled(), state.official, rounds, back, state.reader, match.verse], buttons);
  $("#overrule").hidden = !round || state.ended;
  const answers = round && [round.onset_s, round.decisions, match.corrections.map(({ what }) => round[what]), round.needs_review];
  redraw($("#overrule"), [answers, match.names], () => round && corrections(match, round, actions));
}
