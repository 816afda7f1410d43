// Keeps the set-up and match pages in step with the judge.

import { $, api, dialog, h, poll, redraw, t } from "./common.js";
import { showMatch } from "./live-match.js";
import { showMemorising } from "./live-memorising.js";
import { look, showSetUp } from "./live-set-up.js";
import { live } from "./live-state.js";
import { carriedOn } from "./widgets.js";

const EVERY_MS = 200;
const LOOK_EVERY = 3; // of those: a picture costs far more than the state
const dismissed = new Set();
let ticks = 0;
let answered = false;

const onSetUp = () => (location.hash || (live.state.started ? "#match" : "#set-up")) === "#set-up";

function show() {
  const { state, match } = live;
  $("#set-up").hidden = !onSetUp();
  $("#match").hidden = onSetUp();
  $("#to-set-up").setAttribute("aria-current", onSetUp());
  $("#to-match").setAttribute("aria-current", !onSetUp());
  $("#title").textContent = match.title;
  $("#end").hidden = state.ended;
  const recording = state.recording && state.connected;
  redraw($("#status"), recording, () => recording && h("span.recording", t("Recording")));
  const warnings = state.warnings.filter((warning) => !dismissed.has(warning) && !state.advice.includes(warning));
  redraw($("#notices"), [state.ended, state.connected, warnings], () => notices(warnings));
  redraw($("#carried-on"), state.carried_on, () => carriedOn(state.carried_on, state.may_begin_anew && (() => api("/api/live/new", {}))));
  showMemorising();
  (onSetUp() ? showSetUp : showMatch)();
}

function notices(warnings) {
  const { ended, connected } = live.state;
  if (ended) return h("p.notice", t("Judging has ended, and the match is saved. Look back at it with `karuta open`."));
  const dismiss = (warning) => h("button.quiet", { "aria-label": t("Close"), onclick: () => dismissed.add(warning) }, "✕");
  return [
    !connected && h("p.notice.error", t("The camera's picture has stopped. Judging carries on as soon as it is back.")),
    warnings.map((warning) => h("p.notice.row", h("span.grow", warning), dismiss(warning))),
  ];
}

async function follow() {
  const version = answered && live.state.version; // a judge that was started again counts its versions afresh
  answered = false;
  const state = await api("/api/live");
  // Nothing that was typed or chosen for one match may reach the next.
  if (live.state && state.id !== live.state.id) return location.replace("/");
  if (state.version !== version) live.match = await api("/api/match");
  // The first poem brings the match page forward, so that nobody has to press anything.
  if (state.started && live.state?.started === false) location.hash = "match";
  live.state = state;
  answered = true;
  show();
  if (onSetUp() && ticks++ % LOOK_EVERY === 0 && !document.hidden) look();
}

$("#end").onclick = () => {
  const end = () => api("/api/live/end", {}).then(() => box.close());
  const box = dialog(
    t("End the match"),
    h("p", t("The last round is saved, and the judging and the recording stop.")),
    h("button.primary", { onclick: end }, t("End the match")),
  );
};
live.show = show;
addEventListener("hashchange", show);

document.title = t("Karuta referee");
const advice = t("karuta does not answer. Run the same command again, and the match carries on.");
poll(follow, () => (live.state?.ended ? null : EVERY_MS), advice);
