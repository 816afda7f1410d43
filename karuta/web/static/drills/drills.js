// The drills page: what to practise, and how it has gone.

import { $, api, fill, h, link, t } from "../common.js";
import { nameField } from "../names.js";
import { chip, choice, hers, name, showBar } from "./common.js";
import { flip } from "./flip.js";
import { pastRuns } from "./history.js";
import { quiz } from "./quiz.js";

const MOST_FAULTS = 6;

let about;
let running = null;

const refusal = (error) => fill($("#menu"), h("p.notice.error", error.message));

function whose() {
  const go = (chosen) => location.assign(`/drills?${new URLSearchParams({ name: chosen })}`);
  const field = nameField({ name: "name", placeholder: t("Name"), "aria-label": t("Name"), onchange: () => go(field.input.value.trim()) });
  const onsubmit = (event) => {
    event.preventDefault();
    go(field.input.value.trim());
  };
  const form = h("form.row.whose", { onsubmit }, field, h("button", t("That is me")));
  if (name) return h("details", h("summary", t("Another player")), form);
  return h("section.panel.stack", h("p", t("Choose your name, to practise your own cards and keep your times. You can try the drills without.")), form);
}

function weakCards() {
  const reasons = { slow: t("Slow in matches"), never_taken: t("Never taken"), drill: t("Slow when flipped") };
  const row = ([why, words]) => {
    const cards = about.weak.filter((card) => card.why === why);
    return cards.length > 0 && h("p.chips", h("small", words), cards.map(({ poem }) => chip(poem)));
  };
  return about.weak.length ? Object.entries(reasons).map(row) : name && h("small", t("Your slow cards will be found as you flip, and from your filmed matches."));
}

const faults = () =>
  about.faults.length > 0 &&
  h("p.chips", h("small", t("Your faults")), [...new Set(about.faults.map(({ read }) => read))].slice(0, MOST_FAULTS).map((poem) => chip(poem)));

/** The phone's own back button leaves a drill. */
async function begin(drill, path, options) {
  const given = await api(hers(path, { count: options.count }));
  if (!running) history.pushState({ drill: true }, "");
  running?.abort();
  running = new AbortController();
  [$("#menu").hidden, $("#drill").hidden] = [true, false];
  scrollTo(0, 0);
  drill(given, { ...options, signal: running.signal, past: () => about.history, again: () => begin(drill, path, options), leave: () => history.back() });
}

function showMenu() {
  const cards = (count) => [count, t("{count} cards", { count })];
  const size = choice("flip", t("How many cards"), [...[100, 50, 25].map(cards), ...(about.weak.length ? [[0, t("Only my weak cards")]] : [])]);
  const facing = choice("turned", t("Facing"), [[false, t("All upright")], [true, t("Some upside down")]]);
  const length = choice("quiz", t("How many questions"), [[10, "10"], [20, "20"]]);
  const help = choice("shown", t("Cards already read"), [[false, t("From memory")], [true, t("Keep them in sight")]]);
  const start = (label, drill, path, options) => h("button.primary.big", { onclick: () => begin(drill, path, options()) }, label);
  const panel = (id, title, words, ...rest) => h("section.panel.stack", { id }, h("h2", title), h("p.faint", words), rest);
  fill(
    $("#menu"),
    !name && whose(),
    panel(
      "flip",
      t("Card flipping"),
      t("Say each card's kimariji, and tap for the next. Your weak cards come round again."),
      weakCards(),
      h("div.choices", size, facing),
      start(t("Start flipping"), flip, "/api/drills/flip", () => ({ count: size.value, turning: facing.value })),
      pastRuns("flip", about.history.flip),
    ),
    panel(
      "quiz",
      t("Kimariji quiz"),
      t("Cards are read as in a match. What is the next card's kimariji by then?"),
      faults(),
      h("div.choices", length, help),
      start(t("Start the quiz"), quiz, "/api/drills/quiz", () => ({ count: length.value, inSight: help.value })),
      pastRuns("quiz", about.history.quiz),
    ),
    panel(
      "reading",
      t("With real cards"),
      t("The phone reads aloud: a whole match, the cards that you choose, or positions to sweep."),
      h("div.choices", h("a.button.big", { href: hers("/reader") }, t("Read aloud")), h("a.button.big", { href: `${hers("/reader")}#sweep` }, t("Sweep practice"))),
      pastRuns("reader", about.history.reader, t("Read aloud")),
      pastRuns("sweep", about.history.sweep, t("Sweep practice")),
    ),
    name && !link && whose(),
  );
}

async function look() {
  about = await api(hers("/api/drills"));
  showMenu();
}

addEventListener("kept", look);
addEventListener("popstate", () => {
  running?.abort();
  running = null;
  [$("#menu").hidden, fill($("#drill")).hidden] = [false, true];
});
showBar(t("Drills"), ...(name ? [h("a.button", { href: hers("/players") }, t("My matches"))] : []));
await look().catch(refusal);
