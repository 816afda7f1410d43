// The picture decks that are enrolled, and the form that enrols one from photos.

import { $, api, h, poll, redraw, t } from "./common.js";
import { copying, oneByOne, submitting } from "./uploading.js";

const BUSY_MS = 1000;
const IDLE_MS = 5000;
const { photos, deck: name } = $("form").elements;

let reading = false;
let watched = false; // what was read before this page was opened is no news

const pageOf = (deck) => `/decks/${encodeURIComponent(deck.name)}`;

const entry = (deck) =>
  h(
    "div.panel.row.deck",
    h("div.grow", h("h2", deck.name), deck.problem ? h("p.notice.error", deck.problem) : h("small", t("Cards named: {count}.", { count: deck.named }))),
    deck.unsure > 0 && h("span.badge.doubt", t("Poems to check: {count}", { count: deck.unsure })),
    !deck.problem && h("a.button", { href: pageOf(deck) }, t("Open")),
  );

function progress(latest) {
  const note = (message, n) => h("p", { class: latest.state === "failed" && n === latest.messages.length - 1 && "notice error" }, message);
  return [
    reading && [h("p", t("Reading the cards. A whole deck takes about half a minute.")), h("progress")],
    latest.messages.map(note),
    latest.state === "done" && h("a.button.primary", { href: pageOf(latest) }, t("Check the cards")),
  ];
}

async function look() {
  const { decks, latest } = await api("/api/decks");
  reading = latest?.state === "reading";
  watched ||= reading;
  redraw($("#decks"), decks, () => decks.map(entry));
  redraw($("#names"), decks, () => decks.map((deck) => h("option", { value: deck.name })));
  redraw($("#reading"), [watched, latest], () => watched && latest && progress(latest));
  $("form > button").hidden = watched && latest?.state !== "failed" && !photos.files.length;
}

const refresh = poll(look, () => (reading ? BUSY_MS : IDLE_MS));

photos.onchange = () => ($("form > button").hidden = false);
$("form").onsubmit = submitting($("#status"), async () => {
  const files = [...photos.files];
  await api("/api/decks/check", { name: name.value, count: files.length });
  await copying(files, $("#status"), t("Copying the files. Keep this page open."), async (copy) => api("/api/decks", { name: name.value, photos: await oneByOne(files, copy) }));
  watched = true;
  photos.value = "";
  await refresh();
});
name.defaultValue = new URLSearchParams(location.search).get("name") ?? t("Our deck"); // what is typed by now stays
document.title = `${t("Picture decks")} · Karuta`;
