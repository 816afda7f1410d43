// The practice day: who came, each round's pairs, and their results.

import { $, api, fill, h, poll, redraw, t } from "../common.js";
import { byReading, choosePerson, gradeOf, nameField } from "../names.js";
import { addResult, editBout, enterResult, question, storedLink } from "./bouts.js";
import { ask, begin, labelled, notices } from "./shell.js";

const LOOK_EVERY_MS = 3000;
const asked = new URLSearchParams(location.search).get("date") || "today";

let state;
let changes = 0; // an answer that was asked for before a change is behind it
let sending = Promise.resolve();

/** Changes go in the order in which they were made. */
function post(action, body = {}) {
  const path = `/api/days/${state.day}/${action}`;
  changes++;
  const sent = sending.then(() => api(path, body));
  sending = sent.catch(() => {});
  return sent;
}

const change = (action, body) => post(action, body).finally(refresh);
const person = (name) => state.members.find((each) => each.name === name) ?? { name };
const inRound = (number) => state.results.filter(({ round, team }) => round === number && !team).toSorted((a, b) => (a.mat ?? Infinity) - (b.mat ?? Infinity));
const roundName = (number) => t("Round {number} of the day", { number });

function attend(names, present) {
  const others = state.present.filter((name) => !names.includes(name));
  state.present = present ? [...others, ...names] : others;
  showAttendance();
  change("attend", { names, present });
}

const isEveryoneHere = () => state.members.every(({ name }) => state.present.includes(name));

function showAttendance() {
  const { members, present } = state;
  const people = [...members.toSorted(byReading), ...present.map(person).filter((each) => !members.includes(each))];
  const tick = (each) => h("button", { "data-name": each.name, onclick: () => attend([each.name], !state.present.includes(each.name)) }, h("bdi", each.name), h("small", gradeOf(each)));
  redraw($("#people"), people, () => (people.length ? people.map(tick) : h("a.button.primary", { href: "/roster" }, t("Make the roster"))));
  for (const button of $("#people").querySelectorAll("button")) button.setAttribute("aria-pressed", present.includes(button.dataset.name));
  fill($("#attendance summary"), t("Who is here: {count}", { count: present.length }));
  fill($("#everyone"), isEveryoneHere() ? t("Untick everyone") : t("Tick everyone")).hidden = !members.length;
  if (document.activeElement !== $("#mats")) $("#mats").value = state.mats ?? "";
  fill($("#next"), t("Pair round {number}", { number: nextRound() })).disabled = present.length < 2;
}

const nextRound = () => (state.rounds.at(-1)?.number ?? 0) + 1;

/** Anyone who has not played in that round may take this one's place. */
function swap(round, one) {
  const bouts = inRound(round.number);
  const partner = bouts.find(({ names }) => names.includes(one))?.names;
  const open = bouts.filter(({ over, names }) => !over && names !== partner);
  const others = [
    ...round.waiting.map((name) => ({ ...person(name), note: t("No mat") })),
    ...(round.reader ? [{ ...person(round.reader), note: t("Reads") }] : []),
    ...open.flatMap(({ names, mat }) => names.map((name) => ({ ...person(name), note: `${gradeOf(person(name))} ${mat ? t("Mat {number}", { number: mat }) : ""}` }))),
  ];
  choosePerson(t("Who changes places with {name}?", { name: one }), others.filter(({ name }) => name !== one), ({ name }) => change(`rounds/${round.number}/swap`, { one, other: name }));
}

function player(round, name, won = false, movable = true) {
  const gone = movable && state.present.length > 0 && !state.present.includes(name);
  const label = [h("bdi", name || "?"), h("small", gradeOf(person(name))), gone && h("span.badge.doubt", t("Not here"))];
  return movable ? h("button.player", { onclick: () => swap(round, name) }, label) : h("span.player", { class: won && "won" }, label);
}

function bout(result, round) {
  const { id, names, winner, margin, over, stored } = result;
  const said = !winner ? (over ? t("Broken off") : id ? t("Result") : t("Unfinished")) : margin ? t("By {cards}", { cards: margin }) : t("Decided");
  const met = round && !over && state.results.some((other) => other !== result && (other.round ?? 0) < round.number && other.id && other.names.every((name) => names.includes(name)));
  return h(
    "div.bout",
    { "data-mat": result.mat },
    h("span.mat-number", result.mat),
    names.map((name, at) => player(round, name, winner === "AB"[at], !!round && !over)),
    id ? h("button.enter", { class: !over && "primary", "data-key": id, onclick: () => enterResult(result, refresh) }, said) : h("span.player.enter", said),
    id ? h("button.quiet.more", { "aria-label": t("More about this pair"), onclick: () => editBout(result, state.day === state.today, refresh) }, "⋯") : h("span"),
    stored.length > 0 && h("div.row.links", stored.map(storedLink)),
    met && h("p.notice", t("These two have met today already.")),
    question(result, refresh),
  );
}

function round(each) {
  const { number, reader, waiting } = each;
  const bouts = inRound(number);
  const open = bouts.filter(({ over }) => !over).length;
  const isLast = number === nextRound() - 1;
  const tool = (label, action, body, warning) => h("button", { onclick: () => (!warning || confirm(warning)) && change(`rounds/${number}/${action}`, body) }, label);
  const bench = (label, names) => names.length > 0 && h("div.row.bench", h("span.faint", label), names.map((name) => (open ? player(each, name) : h("bdi", name))));
  const canPair = waiting.length + !!reader >= 2 && bouts.length < (state.mats ?? Infinity);
  return h(
    "section.panel.stack.round",
    { "data-round": number },
    h("div.row", h("h2.grow", roundName(number)), h("small", t("Results: {done} of {count}", { done: bouts.length - open, count: bouts.length }))),
    bouts.map((result) => bout(result, each)),
    bench(t("Reads"), reader ? [reader] : []),
    (isLast || open > 0) && bench(t("No mat"), waiting),
    h(
      "div.row.tools",
      canPair && (isLast || open > 0) && tool(t("Pair those who wait"), "pair"),
      open > 0 && tool(t("Pair again"), "pair", { again: true }, t("The pairs that have no result yet will change. Go on?")),
      (open > 0 || !bouts.length) && tool(t("Drop this round"), "drop", {}, t("The pairs that have no result yet will be deleted. Go on?")),
    ),
  );
}

function showRounds() {
  const { rounds, results, present, members, mats } = state;
  const section = (title, listed) => listed.length > 0 && h("section.panel.stack.round", h("h2", title), listed.map((result) => bout(result)));
  redraw($("#rounds"), [rounds, results, present, members, mats], () => [
    rounds.toReversed().map(round),
    section(t("Pairs of team matches"), results.filter(({ team }) => team)),
    section(t("Other matches of the day"), results.filter(({ round, team }) => !round && !team)),
  ]);
}

async function look() {
  await sending;
  const [before, first] = [changes, !state];
  const now = await api(`/api/days/${encodeURIComponent(asked)}`);
  if (before !== changes) return;
  if (first || now.day !== state.day) {
    $("#day").value = now.day;
    $("#attendance").open = !now.rounds.length;
  }
  state = now;
  $("#attendance").hidden = $("#next").hidden = false;
  $("#today").hidden = state.day === state.today;
  redraw($("#problems"), state.problems, () => notices(state.problems));
  showAttendance();
  showRounds();
}

begin(t("Practice day"));
const refresh = poll(look, () => LOOK_EVERY_MS);

$("#day").onchange = ({ target }) => target.validity.valid && location.assign(`/day?date=${target.value}`);
$("#enter").onclick = () => state && addResult(state.day, refresh);
$("#everyone").onclick = () => (isEveryoneHere() ? attend(state.present, false) : attend(state.members.map(({ name }) => name), true));
$("#mats").onchange = ({ target }) => target.reportValidity() && change("mats", { mats: target.valueAsNumber || null });
$("#guest").onclick = () => {
  const field = nameField({ required: true, autofocus: true });
  ask(t("Add a guest"), refresh, (attempt) =>
    h("form.stack", { onsubmit: attempt(() => post("attend", { names: [field.input.value] })) }, labelled(t("Name"), field), h("button.primary", t("Save"))),
  );
};
$("#next").onclick = async () => {
  await change(`rounds/${nextRound()}/pair`);
  $("#attendance").open = false;
};
