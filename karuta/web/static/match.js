// The match page: one round at a time, with its picture, its evidence and its ruling.

import { doubts } from "./asking.js";
import { choosePoem } from "./chooser.js";
import { $, api, dialog, fill, h, keys, poems, poll, redraw, request, t, toast } from "./common.js";
import { markCorners } from "./corners.js";
import { corrections, correctionsKey, refreshDialogs, steadily } from "./corrections.js";
import { matchActions, roundAt as roundWithOnset } from "./deciding.js";
import { entering, enteringKey, waits } from "./entering.js";
import { evidence, framesOf, seconds } from "./evidence.js";
import { save, showFigures } from "./figures.js";
import { mat } from "./mat.js";
import { conflictNotices, course, courseKey, lostFilm, notices } from "./notices.js";
import { openScreen } from "./screen.js";
import { marks, point, strip } from "./timeline.js";
import { askForNames, grounds, inDeal, ruling, scoreboard, who } from "./widgets.js";

const LEAD_S = 1.5; // of a round before its onset
const FOLLOW_S = 1.2; // of a replay after the last contact
const UNTOUCHED_S = 3; // of a replay in which no card is touched
const CUE_S = 0.4; // of a round that is being entered, before its onset
const POLL_MS = 4000;

const id = location.pathname.split("/").at(-1);
const base = `/api/matches/${id}`;
let match, terms, film, screen, number, scene, coming, settled, asking;
const actions = matchActions(base, {
  get match() {
    return match;
  },
  changed: (latest, onset, item) => (latest ? update(latest, item.step || item.body.what === "round" ? onset : undefined) : current() && showRuling(current())),
  now: () => screen?.projector.time,
});
let conflicts = [];
let drawnFor; // the onset of the round whose ruling is on show
let looks = 0; // at a round. Each stops the loading of the frames before it
let followed; // the round that the picture was last in

const current = () => match.rounds[number - 1];
const opens = (round) => Math.max(round.onset_s - LEAD_S, (round.onset_s + (match.rounds[round.number - 2]?.onset_s ?? -Infinity)) / 2, 0);
const closes = (round) => Math.max(...(scene?.contacts ?? []).map((each) => each.time_s + FOLLOW_S), scene?.contacts.length ? 0 : round.onset_s + UNTOUCHED_S);
const roundAt = (time) => match.rounds.findLast((round) => opens(round) - 1 / film.fps <= time) ?? match.rounds[0];

/** The page stays with its round, unless it is to go to the one at `wanted`. */
function update(latest, wanted) {
  const first = !match?.rounds.length;
  const onset = match && current()?.onset_s;
  match = latest;
  showNotices();
  refreshDialogs();
  $("#match").hidden = !match.rounds.length;
  if (!match.rounds.length) return;
  fill($("#timeline"), strip(match, go));
  if (screen) fill($("#marks"), marks(match, film.duration_s));
  const names = match.game === "competitive" ? match.deals.flatMap((deal) => Object.entries(deal.names).filter(([seat, name]) => name !== seat).map(([, name]) => name)) : [];
  showFigures($("#statistics"), { match: id }, [...new Set(names)]);
  lookForTerms();
  // Judging again may have renumbered the rounds.
  const nearest = (a, b) => (Math.abs(b.onset_s - onset) < Math.abs(a.onset_s - onset) ? b : a);
  if (first) go(match.rounds[location.hash.slice(1) - 1] ?? match.rounds.find((round) => waits(round, actions)) ?? match.rounds[0]);
  else if (wanted !== onset && roundWithOnset(match, wanted)) go(roundWithOnset(match, wanted));
  else {
    select(match.rounds.reduce(nearest));
    if (screen) followed = roundAt(screen.projector.heading).number;
  }
}

/** What players call each round and the result. */
async function lookForTerms() {
  const shown = match;
  terms = null;
  const found = await api(`${base}/terms`);
  if (match !== shown) return;
  terms = found;
  showTerms();
}

function showTerms() {
  if (!terms) return; // the last stay until the next are known, so that no button moves twice
  const round = current();
  const named = inDeal(match, round);
  const { take, faults = {} } = terms.rounds[round.number] ?? {};
  const term = (seat, text) => h("span.term", seat && who(named, seat), " ", text);
  fill($("#terms"), take && term(round.taker, take), Object.entries(faults).map(([seat, kind]) => term(seat, kind)));
  const results = Object.entries(terms.results).map(([deal, text]) => [match.deals[deal - 1], text]);
  fill($("#results"), results.map(([deal, text]) => h("strong", who(deal, deal.winner), " ", text)));
}

function showNotices() {
  const found = () => location.reload();
  const empty = match.finished && !match.rounds.length && h("p.notice", t("This match has no rounds."));
  redraw($("#course"), courseKey(match), () => course(match, actions));
  const unseen = match.unseen && h("p.notice", t("The cards could not be seen in this video, so its rounds are entered by hand."));
  fill($("#notices"), unseen, $(".lost") ?? lostFilm(`${base}/film`, film, found), conflictNotices(conflicts, merge), notices(match, actions), empty);
}

async function lookForConflicts() {
  conflicts = await api(`${base}/conflicts`);
  showNotices();
}

const merge = () => api(`${base}/merge`, {}).then(update).then(lookForConflicts);

/** Shows a round, and takes the picture to its deciding moment. */
function go(round) {
  if (!round) return;
  followed = round.number;
  select(round);
  if (screen?.projector.playing) return screen.projector.play(opens(round));
  const touched = round.evidence.find((event) => ["touch", "push", "hand_on"].includes(event.type) && event.time_s > round.onset_s);
  screen?.projector.show(round.contact_s ?? touched?.time_s ?? round.onset_s);
}

async function select(round) {
  if (number !== round.number) [scene, settled] = [null, false];
  number = round.number;
  history.replaceState(null, "", `#${number}`);
  point($("#timeline"), number);
  asking?.abort();
  looks++;
  const { signal } = (asking = new AbortController());
  coming = request(`${base}/rounds/${number}`, undefined, { signal }).then((response) => response.json());
  showRuling(round);
  for (const part of ["#evidence", "#layout"]) $(part).setAttribute("aria-busy", true);
  scene = await coming;
  for (const part of ["#evidence", "#layout"]) $(part).setAttribute("aria-busy", false);
  fill($("#evidence"), evidence(inDeal(match, round), round, scene, screen ? frames() : null));
  showLayout();
  screen?.stage.aim(scene.read_px ?? scene.contacts[0]?.corners_px);
}

const frames = () => ({ base: `${base}/film`, signal: asking.signal, chosen: toContact });

function showRuling(round) {
  const doubtful = match.rounds.filter((each) => each.needs_review).length;
  $("#compare").href = `/compare?a=${id}-${number}`;
  $("#number").textContent = `${number} / ${match.rounds.length}`;
  $("#earlier").disabled = number === 1;
  $("#later").disabled = number === match.rounds.length;
  $("#doubtful").disabled = !doubtful;
  fill($("#doubtful"), doubtful ? [t("Next in doubt ({count})", { count: doubtful }), h("kbd", "N")] : t("None in doubt"));
  const named = inDeal(match, round);
  const asRuled = Object.entries(round.cards_as_ruled ?? {}).map(([seat, count]) => h("span", { "data-seat": seat }, who(named, seat), " ", h("strong", count)));
  const draw = () => {
    fill($("#standing"), scoreboard(named, round));
    fill($("#ruling"), ruling(round));
    showTerms();
    redraw($("#entering"), enteringKey(match, round, actions), () => waits(round, actions) && entering(named, round, actions, entered));
    redraw($("#corrections"), correctionsKey(match, round, actions), () => corrections(match, round, actions));
  };
  if (drawnFor === round.onset_s && !match.unseen) steadily($("#corrections"), draw);
  else draw();
  drawnFor = round.onset_s;
  redraw($("#doubts"), [match.derived_from, round.onset_s, looks], () => doubts(match, round, actions, (ask) => screen && framesOf(ask, coming, frames())));
  fill($("#grounds"), grounds(round), asRuled.length > 0 && h("p.row.as-ruled", { title: t("The count if every ruling had been followed") }, h("small", t("As ruled")), asRuled));
}

/** On to the next round that waits, which plays by itself. With `again`, that may be this one. */
function entered(again) {
  const next = match.rounds.slice(number - (again ? 1 : 0)).find((round) => waits(round, actions));
  if (!next) return;
  go(next);
  screen?.projector.play(Math.max(next.onset_s - CUE_S, opens(next)), Math.max((next.slap?.time_s ?? 0) + FOLLOW_S, next.onset_s + UNTOUCHED_S));
}

function showLayout() {
  const { before, after, contacts, field_px, read_px } = scene;
  const touched = new Set(settled ? [] : contacts.map((contact) => contact.poem));
  const option = (label, value) => h("button", { "aria-pressed": settled === value, onclick: () => settle(value) }, label);
  const chosen = (card) => {
    screen?.stage.aim(card.corners_px);
    screen?.stage.zoom(true);
    const round = current();
    if (!poems[card.poem]) choosePoem((poem) => actions.decide(round, "card", { was: card.poem, is: poem }));
  };
  $("#layout").hidden = !before.length && !after.length;
  fill(
    $("#layout"),
    h("div.row", h("h2.grow", t("Layout")), h("div.options", option(t("Before"), false), option(t("After"), true))),
    mat(settled ? after : before, [...before, ...after], { read: current().poem, touched, chosen }),
  );
  const others = contacts.filter((contact) => contact.poem !== current().poem).map((contact) => ["touched", contact.corners_px]);
  screen?.stage.draw([["field", field_px], ...(settled ? [] : [...others, ["read", read_px]])]);
}

function settle(value) {
  settled = value;
  showLayout();
}

/** The round and the layout follow the picture. */
let wasLate = false;
function moved() {
  if (!match?.rounds.length || !number) return;
  const { heading, time, playing } = screen.projector;
  const round = roundAt(heading);
  // A round that lies beyond the video's end can still be chosen.
  if (round.number !== followed && opens(current()) < film.duration_s) select(round);
  followed = round.number;
  $("#since").textContent = playing || !match.verse ? "" : seconds(time - current().onset_s);
  const late = !!scene && heading > closes(current()) + FOLLOW_S;
  if (scene && late !== wasLate) settle(late);
  wasLate = late;
}

function toContact(contact, step = 0) {
  screen.projector.show(contact.time_s, step);
  screen.stage.aim(contact.corners_px);
  $("#stage").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function nextContact() {
  const contacts = scene?.contacts ?? [];
  const next = contacts.find((each) => each.time_s > screen.projector.heading + 1 / film.fps) ?? contacts[0];
  if (next) toContact(next);
}

function nextDoubtful({ shiftKey }) {
  const doubtful = match.rounds.filter((round) => round.needs_review);
  if (!doubtful.length) return toast(t("None in doubt"));
  if (shiftKey) go(doubtful.findLast((round) => round.number < number) ?? doubtful.at(-1));
  else go(doubtful.find((round) => round.number > number) ?? doubtful[0]);
}

/** Slowed, it leaves out the wait for the kimariji. */
function replay() {
  const { projector } = screen;
  const [first, last] = [scene?.contacts[0], scene?.contacts.at(-1)];
  if (projector.speed < 1 && first) projector.play(first.time_s - 0.5, last.time_s + 0.4);
  else projector.play(opens(current()), closes(current()));
}

async function busily(button, work) {
  button.disabled = true;
  button.setAttribute("aria-busy", true);
  try {
    await work();
  } finally {
    button.disabled = false;
    button.setAttribute("aria-busy", false);
  }
}

async function saveRound(what) {
  const download = await save(`${base}/rounds/${number}/${what}`, {});
  toast(what === "case" ? t("Saved as {name}. It holds this round's ruling and a few seconds of silent video, and no names.", { name: download }) : t("Saved as {path}", { path: download }));
}

async function cut() {
  const { kept, readings } = await api(`${base}/cut`, {});
  h("a", { href: `${base}/cut`, download: "" }).click();
  toast(t("Readings kept: {kept} of {count}.", { kept, count: readings }));
}

const filmed = (action) => (event) => screen && action(event);
const KEYS = [
  ["n", "N", t("The next round in doubt. With Shift, the one before"), nextDoubtful],
  ["j", "J", t("The round before"), () => go(match.rounds[number - 2])],
  ["k", "K", t("The next round"), () => go(match.rounds[number])],
  [" ", "␣", t("Play or pause"), filmed(() => screen.toggle())],
  ["ArrowLeft", "←", t("One frame back"), filmed(({ shiftKey }) => screen.projector.step(shiftKey ? -10 : -1))],
  ["ArrowRight", "→", t("One frame on"), filmed(({ shiftKey }) => screen.projector.step(shiftKey ? 10 : 1))],
  ["c", "C", t("The next contact"), filmed(nextContact)],
  ["r", "R", t("Replay"), filmed(replay)],
  ["s", "S", t("Speed"), filmed(() => screen.slower())],
  ["z", "Z", t("Zoom"), filmed(() => screen.zoom())],
  ["y", "Y", t("Confirm"), () => $(".entering") || $(".confirm")?.click()],
  ["u", "U", t("Undo. With Shift, redo"), ({ shiftKey }) => $(shiftKey ? ".redo" : ".undo")?.click()],
];

/** Someone may be correcting the same match on a phone, or it may still be being judged. */
async function lookForChanges() {
  const shown = match;
  if (document.hidden || showTitle(await api(`${base}/about`)).version === match.derived_from) return;
  const latest = await api(base);
  if (match === shown && !actions.box.items.length) update(latest); // or an answer to this page has overtaken it
}

function showTitle(about) {
  document.title = `${about.name} · Karuta`;
  redraw($("#title"), about.name, () => [about.name, " ", h("small", match.title)]);
  return about;
}

function start([about, latest, described]) {
  film = described;
  if (film.size) screen = openScreen(`${base}/film`, film, moved);
  else $("#evidence").after($("#layout"));
  $("#compare").hidden = $("#clip").hidden = $("#cut").hidden = !screen;
  $("#mark").hidden = !screen || latest.game !== "competitive" || latest.sources.some(({ kind }) => kind === "live");
  $("#mark").onclick = () => markCorners(id, film.size, Math.max(current().onset_s - CUE_S, 0), scene?.field_px);
  $("#cut").onclick = ({ currentTarget }) => busily(currentTarget, cut);
  $("#earlier").onclick = () => go(match.rounds[number - 2]);
  $("#later").onclick = () => go(match.rounds[number]);
  $("#doubtful").onclick = nextDoubtful;
  $("#replay").onclick = replay;
  $("#names").onclick = () => askForNames(match, actions);
  $("#keys").onclick = () => dialog(t("Keys"), h("table", KEYS.map(([, key, does]) => h("tr", h("td", h("kbd", key)), h("td", does)))));
  $("#names").disabled = $("#keys").disabled = false;
  for (const what of ["clip", "case"]) $(`#${what}`).onclick = ({ currentTarget }) => busily(currentTarget, () => saveRound(what));
  keys(Object.fromEntries(KEYS.map(([key, , , action]) => [key, (event) => current() && action(event)])));
  const hotkey = (key) => [key, ({ repeat }) => repeat || $(`#entering [data-hotkey="${key}"]`)?.click()];
  keys(Object.fromEntries([..."0123456789ab"].map(hotkey)));
  addEventListener("hashchange", () => go(match.rounds[location.hash.slice(1) - 1]));
  // The round follows the picture, and must not go on from under someone who is about to correct it.
  for (const name of ["pointerdown", "focusin"]) $("#round").addEventListener(name, ({ target }) => !target.closest("nav") && screen?.projector.playing && screen.projector.pause());
  update(latest);
  showTitle(about);
  actions.box.resume();
  lookForConflicts();
  poll(lookForChanges, () => POLL_MS);
}

const refused = (error) => fill($("#notices"), h("p.notice.error", error.message));
await Promise.all([api(`${base}/about`), api(base), api(`${base}/film`)]).then(start, refused);
