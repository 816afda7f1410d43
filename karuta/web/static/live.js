// Keeps the set-up and match pages in step with the judge.

import { $, api, dialog, h, poll, redraw, request, t } from "./common.js";
import { base, mat, wayBack, withMat } from "./place.js";
import { showMatch } from "./live-match.js";
import { showMemorising } from "./live-memorising.js";
import { post } from "./live-requests.js";
import { isBeingSet, look, showSetUp } from "./live-set-up.js";
import { live } from "./live-state.js";
import { carriedOn } from "./widgets.js";

const EVERY_MS = 200;
const ENDED_EVERY_MS = 1000;
const LOOK_EVERY = 3; // of those: a picture costs far more than the state
const newId = () => Math.random().toString(36).slice(2);
const dismissed = new Set();
let page = newId(); // by which karuta knows that someone is still here once the match has ended
let ticks = 0;
let answered = false;
let usual = null; // the page to show, unless the address names one
let begun = false; // the first poem has come while the set-up page was in use
let leaving = false; // this page has asked for another match
let superseded = false; // another match is being judged, and this page was in use
let gone = false; // karuta has stopped, after the end of the match

const onSetUp = () => (location.hash || usual) === "#set-up";
const inUse = () => Boolean($("dialog[open]")) || (onSetUp() && isBeingSet());

function show() {
  const { state, match } = live;
  if (!state) return;
  $("#set-up").hidden = !onSetUp();
  $("#match").hidden = onSetUp();
  $("#to-set-up").setAttribute("aria-current", onSetUp());
  $("#to-match").setAttribute("aria-current", !onSetUp());
  $("#title").textContent = withMat(match.title);
  $("#end").hidden = state.ended;
  const recording = state.recording && state.connected;
  redraw($("#status"), recording, () => recording && h("span.recording", t("Recording")));
  const warnings = state.warnings.filter((warning) => !dismissed.has(warning) && !state.advice.includes(warning));
  redraw($("#notices"), [state.ended, gone, state.connected, warnings], () => notices(warnings));
  redraw($("#moved-on"), [begun && onSetUp(), superseded], movedOn);
  const mayLeave = state.may_begin_anew && !state.ended;
  const [earlier, left] = [!state.ended && !mat && state.carried_on, mayLeave && state.left];
  redraw($("#carried-on"), [earlier, left, state.started], () => [
    carriedOn(earlier, mayLeave && beginAnew),
    left && !state.started && h("div.notice.row.left", h("span.grow", t("{name} was left for this match.", { name: left })), back()),
  ]);
  redraw($("#leave"), [mayLeave, left, state.started, state.ended], () => [
    mayLeave && h("button", { onclick: beginAnew }, t("New match")),
    !!left && state.started && back(),
    !!base && !state.ended && h("button", { onclick: () => confirm(t("Judging stops until a camera is chosen again. The match is kept.")) && chooseAgain() }, t("Stop, or change the camera")),
  ]);
  showMemorising();
  (onSetUp() ? showSetUp : showMatch)();
}

function notices(warnings) {
  const { ended, connected } = live.state;
  const next = base && (mat ? wayBack() : h("button", { onclick: chooseAgain }, t("Judge another match")));
  const said = (text) => h("div.notice.row", h("span.grow", text), next || null);
  if (gone) return said(base ? t("Judging has ended, and the match is saved in the library.") : t("Judging has ended, and the match is saved. Look back at it with `karuta open`."));
  if (ended) return said(t("Judging has ended, and the match is saved. Rounds can still be replayed and corrected here."));
  const dismiss = (warning) => h("button.quiet", { "aria-label": t("Close"), onclick: () => dismissed.add(warning) }, "✕");
  return [
    !connected && h("p.notice.error", t("The camera's picture has stopped. Judging carries on as soon as it is back.")),
    warnings.map((warning) => h("p.notice.row", h("span.grow", warning), dismiss(warning))),
  ];
}

function movedOn() {
  const notice = (text, href) => h("p.notice.row", h("span.grow", text), h("a.button.primary", { href }, t("Show it")));
  if (superseded) return notice(t("Another match is being judged now."), base || "/");
  return begun && onSetUp() && notice(t("The match has begun."), "#match");
}

function ask(title, words, path) {
  async function agree() {
    leaving = path !== "end";
    await post(path).catch((refusal) => {
      leaving = false;
      throw refusal;
    });
    box.close();
  }
  const stay = h("button", { autofocus: true, onclick: () => box.close() }, t("Carry on"));
  const box = dialog(title, h("p", words), h("div.row", h("button.primary", { onclick: agree }, title), stay));
}

async function chooseAgain() {
  await api(`${base}/api/camera/stop`, {});
  location.replace(base);
}

const kept = () => t("This match stops being judged. It is kept as it stands, and you can go back to it.");
const beginAnew = async () => ask(t("New match"), kept(), "new");

function back() {
  const title = t("Back to the match that was left");
  async function goBack() {
    if (live.state.started) return ask(title, kept(), "back");
    await post("back");
    leaving = true;
  }
  return h("button", { onclick: goBack }, title);
}

async function follow() {
  const version = answered && live.state.version; // a judge that was started again counts its versions afresh
  answered = false;
  const state = await api(`${base}/api/live?page=${page}`).catch(async (refusal) => {
    if (live.state?.ended) return;
    // The same address then offers the cameras, and says what went wrong.
    if (base && (await api(`${base}/api/camera`)).state === "stopped") location.replace(base);
    throw refusal;
  });
  gone = !state;
  if (gone) return show();
  // Nothing that was typed or chosen for one match may reach the next.
  if (live.state && state.id !== live.state.id) {
    superseded ||= inUse();
    return leaving || !superseded ? location.replace(base || "/") : show();
  }
  if (state.version !== version) {
    const match = await api(`${base}/api/match`);
    if (match.id && match.id !== state.id) return;
    live.match = match;
  }
  usual ??= state.started ? "#match" : "#set-up";
  begun ||= state.started && live.state?.started === false;
  [live.state, answered, superseded] = [state, true, false];
  // The first poem brings the match page forward, so that nobody has to press anything.
  if (begun && !(onSetUp() && inUse())) [begun, location.hash] = [false, "match"];
  show();
  if (onSetUp() && ticks++ % LOOK_EVERY === 0 && !document.hidden) look();
}

$("#end").onclick = () => ask(t("End the match"), t("The last round is saved, and the judging and the recording stop."), "end");
live.show = show;
addEventListener("hashchange", show);
addEventListener("pagehide", () => {
  request(`${base}/api/live/closed`, { page }, { keepalive: true }).catch(() => {});
});
addEventListener("pageshow", (event) => event.persisted && (page = newId()));

document.title = t("Karuta referee");
const advice = base ? t("karuta does not answer. Start it again, and the match carries on.") : t("karuta does not answer. Run the same command again, and the match carries on.");
poll(follow, () => (live.state?.ended ? ENDED_EVERY_MS : EVERY_MS), advice);
