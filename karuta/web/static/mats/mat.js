// One mat: the pair that is on it, and the three ways to score them.

import { $, api, h, link, poll, redraw, t, toast } from "../common.js";
import { linkButton } from "../links.js";
import { askForResult, outcome, resultForm } from "../result.js";
import { matName, pairLine, roundName } from "./standing.js";

const LOOK_EVERY_MS = 2000;
const number = Number(location.pathname.split("/")[2]);
let state;
let held = null; // the bout that someone has chosen or begun to enter, from which the page does not move by itself
let saves = 0;

const onShow = () => state.bouts.find(({ bout }) => bout === held) ?? state.bouts.find(({ bout }) => bout === state.now);

function turnTo(bout) {
  held = bout;
  draw();
  scrollTo(0, 0);
}

async function saved(result) {
  toast(t("Saved: {result}", { result: outcome(result) }));
  [held, saves] = [null, saves + 1];
  await look();
  scrollTo(0, 0);
}

function ways({ bout, live, tapped, over }) {
  const way = (page, label, begun) => h("a.button", { href: `/mats/${number}/${bout}/${page}`, class: begun && !over && "primary" }, label);
  return [way("tap", tapped ? t("Back to the tapping") : t("Tap each round"), tapped), way("live", live ? t("Show the live page") : t("Judge live"), live)];
}

function entering({ result, over }) {
  if (!over) return [h("h2", t("Enter only the result")), resultForm(result, saved)];
  return [h("p.call", outcome(result)), h("button", { onclick: () => askForResult(result, saved) }, t("Change the result"))];
}

function draw() {
  const shown = onShow();
  const now = state.bouts.find(({ bout }) => bout === state.now);
  const others = state.bouts.filter((each) => each !== shown);
  $("#ways").hidden = $("#result").hidden = !shown;
  redraw($("#moved"), shown !== now && state.now, () => shown !== now && h("div.notice.row", h("span.grow", t("On this mat now: {a} and {b}", { a: now.names[0], b: now.names[1] })), h("button.primary", { onclick: () => turnTo(null) }, t("Show it"))));
  redraw($("#standing"), shown ?? null, () => (shown ? [h("small", roundName(shown)), pairLine(shown)] : h("p", t("No pair is on this mat yet. This page shows them as soon as one is."))));
  if (shown) {
    redraw($("#ways"), [shown.bout, shown.live, shown.tapped, shown.over], () => ways(shown));
    redraw($("#result"), [shown.bout, shown.names, shown.over && shown.result], () => entering(shown));
  }
  const other = (each) => h("button", { "data-key": each.bout, onclick: () => turnTo(each.bout) }, h("small", roundName(each)), pairLine(each));
  redraw($("#others"), others, () => others.length > 0 && [h("h3", t("The other pairs on this mat today")), others.map(other)]);
}

async function look() {
  const before = saves;
  const answer = await api(`/api/mats/${number}`);
  if (before !== saves) return; // it was asked before the result was saved
  state = answer;
  draw();
}

for (const type of ["pointerdown", "keydown"]) $("#result").addEventListener(type, () => (held = onShow().bout));
document.title = $("#title").textContent = matName(number);
$("#back").hidden = !!link;
$("header.bar").append(linkButton("mat", number));
poll(look, () => LOOK_EVERY_MS);
