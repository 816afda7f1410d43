// The library page, which is the home of everything: the matches, and the videos that are being judged.

import { askForVideo } from "./adding.js";
import { $, api, h, local, poll, redraw, t, toast } from "./common.js";
import { languageChooser } from "./language.js";
import { showWays } from "./library-ways.js";
import { askForName, askToDelete, dismiss } from "./tidying.js";
import { who } from "./widgets.js";

const BUSY_MS = 1000;
const IDLE_MS = 5000;
const PAGE = 60; // matches

let library = { matches: [], found: 0, total: 0 };
let limit = PAGE;
let asked = 0;
let jobs = [];

const isActive = (state) => ["waiting", "judging"].includes(state);
const active = () => jobs.filter(({ state }) => isActive(state)).length;

function card(match) {
  const tool = (label, ask) =>
    h("button.quiet", { "data-key": `${match.id} ${label}`, "aria-label": `${label}: ${match.name}`, onclick: () => ask(match, refresh) }, label);
  return h("article.panel.entry", summary(match), local && h("div.row.tools", tool(t("Rename"), askForName), tool(t("Delete"), askToDelete)));
}

function summary(match) {
  if (match.problem) return h("div.match", h("h2", match.name), h("p", h("span.badge.doubt", t("Damaged"))), h("p.notice.error", match.problem));
  const count = ([seat, cards]) =>
    h("p.side", who(match, seat), match.winners.includes(seat) && h("span.badge.good", t("Winner")), h("strong", cards));
  return h(
    "a.match",
    { href: `/matches/${match.id}`, "data-key": match.id },
    h("h2", match.name),
    h("small", `${match.date} · ${match.title}`),
    match.copy_of && h("p.notice", t("A copy of {name}. The statistics count that match once.", { name: match.copy_of })),
    h("div.sides", Object.entries(match.counts).map(count)),
    h(
      "p.row",
      h("small.grow", t("Rounds: {count}", { count: match.rounds })),
      !match.finished && h("span.badge", t("Unfinished")),
      match.in_conflict && h("span.badge.doubt", t("Changed elsewhere too")),
      match.in_doubt > 0 && h("span.badge.doubt", t("In doubt: {count}", { count: match.in_doubt })),
    ),
  );
}

function welcome() {
  const judge = ({ currentTarget: button }) => {
    button.disabled = true;
    return api("/api/jobs/sample", {}).then(refresh).finally(() => (button.disabled = false));
  };
  return h(
    "div.empty.stack",
    h("p", t("The library holds no match yet. Add a video, or see how a match is judged.")),
    h("button.primary", { id: "sample", hidden: active() > 0, onclick: judge }, t("Judge the sample match")),
  );
}

function showMatches() {
  const { matches, found, total } = library;
  const none = () => (total ? h("p.empty", t("No match fits that search.")) : welcome());
  redraw($("#matches"), [matches, !total], () => (matches.length ? matches.map(card) : none()));
  $("#heading").hidden = !total;
  $("#more").hidden = matches.length >= found;
  $("#more").textContent = t("Show more ({count} left)", { count: found - matches.length });
}

function job(listed) {
  const { id, name, state, messages, can_carry_on } = listed;
  const states = { waiting: t("Waiting"), judging: t("Judging"), done: t("Judged"), stopped: t("Stopped"), failed: t("Not judged") };
  const press = (action) => () => api(`/api/jobs/${id}/${action}`, {}).then(refresh);
  return h(
    "div.panel.stack.job",
    { "data-state": state, "data-id": id },
    h(
      "div.row",
      h("strong.grow", name),
      h("span", states[state], state === "judging" && h("span.share")),
      isActive(state) && h("button", { onclick: press("stop") }, t("Stop")),
      can_carry_on && h("button", { onclick: press("carry-on") }, t("Carry on")),
      state === "done" && h("a.button.primary", { href: `/matches/${id}` }, t("Open")),
      local && !isActive(state) && h("button", { onclick: () => dismiss(listed, refresh) }, t("Dismiss")),
    ),
    state === "judging" && h("progress"),
    messages.map((message, n) => h("p.notice", { class: state === "failed" && n === messages.length - 1 && "error" }, message)),
  );
}

/** The progress moves by itself, so that Stop is not replaced under a finger. */
function showJobs() {
  redraw($("#jobs"), jobs.map(({ share, ...rest }) => rest), () => jobs.map(job));
  for (const { id, share } of jobs.filter(({ state, share }) => state === "judging" && share !== null)) {
    $(`[data-id="${id}"] .share`).textContent = ` ${Math.floor(100 * share)}%`;
    $(`[data-id="${id}"] progress`).value = share;
  }
}

async function look() {
  await Promise.all([lookAtJobs(), lookAtMatches()]);
}

async function lookAtJobs() {
  const wereActive = active();
  jobs = await api("/api/jobs");
  showJobs();
  if (active() < wereActive) await lookAtMatches();
  $("#sample")?.toggleAttribute("hidden", active() > 0);
}

async function lookAtMatches() {
  const mine = ++asked;
  const answer = await api(`/api/library?${new URLSearchParams({ search: $("#search").value.slice(0, 200), limit })}`);
  if (mine !== asked) return; // she has typed on
  library = answer;
  showMatches();
}

const refresh = poll(look, () => (active() > 0 ? BUSY_MS : IDLE_MS));

document.title = `${t("Library")} · Karuta`;
$("header.bar").append(languageChooser());
showWays($("nav"), () => askForVideo(refresh));
$("#search").oninput = () => {
  limit = PAGE;
  return lookAtMatches();
};
$("#more").onclick = () => {
  limit += PAGE;
  return lookAtMatches();
};
$("#launcher").hidden = !local;
$("#launcher").onclick = async () => {
  await api("/api/launcher", {});
  toast(t("Open it to start karuta. Closing its window stops karuta."));
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.target.closest?.("input[type=file]")) return;
  event.preventDefault();
  if (event.dataTransfer.files.length && !$("dialog")) askForVideo(refresh, event.dataTransfer.files);
});
