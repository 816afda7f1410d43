// The reader's page: what to read, and how.

import { $, Refusal, api, fill, h, link, poems, t } from "../common.js";
import { submitting } from "../uploading.js";
import { chooseCards } from "./cards.js";
import { choice, hers, name, remember, remembered, showBar } from "./common.js";
import { positions } from "./positions.js";
import { recite } from "./reading.js";
import { unlock } from "./speaker.js";
import { askForVoice } from "./voices.js";

const ALL = Object.values(poems).map(({ number }) => number);
const chosen = new Set(ALL); // never remembered: a match that was read from yesterday's few cards would be spoilt

let about;
let mat;

const cards = (count) => [count, t("{count} cards", { count })];
const gaps = (...lengths) => [...lengths.map((seconds) => [seconds, t("{seconds} s", { seconds })]), [null, t("Wait for a tap")]];
const dead = (key, ...counts) => choice(key, t("Dead cards, look-alikes first"), [[0, t("No dead cards")], ...counts.map(cards)]);

function back() {
  [$("#menu").hidden, fill($("#drill")).hidden] = [false, true];
  showMenu();
}

function forMatch() {
  const minutes = choice("minutes", t("Memorising"), [...[15, 10, 5, 3].map((count) => [count, t("{count} minutes", { count })]), [0, t("No clock")]]);
  const gap = choice("gap", t("Between poems"), gaps(3, 5, 8, 15, 30), 8);
  const others = dead("dead", 5, 10, 15, 20, 25, 50);
  const count = h("strong.grow.chosen");
  const counted = () => {
    count.textContent = t("Cards to read: {count}", { count: chosen.size });
    others.hidden = chosen.size === ALL.length;
  };
  counted();
  return {
    fields: [h("div.row", count, h("button", { type: "button", onclick: () => chooseCards(chosen, about.weak, counted) }, t("Choose the cards"))), others, h("div.choices", minutes, gap)],
    pile: () => ({ poems: [...chosen], dead: others.value }),
    state: () => ({ drill: "reader", brief: false, gap_s: gap.value, left_s: minutes.value * 60 }),
    empty: t("Choose at least one card."),
  };
}

function forSweeps() {
  const times = choice("times", t("Times each card is read"), [1, 3, 5, 10].map((count) => [count, String(count)]), 5);
  const gap = choice("sweep gap", t("Between poems"), gaps(1, 3, 5, 8), 3);
  const length = choice("brief", t("Verses"), [[true, t("Shortened")], [false, t("In full")]]);
  const others = dead("sweep dead", 3, 5, 10);
  return {
    fields: [(mat ??= positions(about.places)), h("div.choices", times, others, length, gap)],
    pile: () => ({ poems: Object.keys(mat.laid()).map(Number), times: times.value, dead: others.value }),
    state: () => ({ drill: "sweep", brief: length.value, gap_s: gap.value, left_s: 0, places: mat.laid() }),
    empty: t("Choose at least one position."),
  };
}

function unfinished() {
  const state = remembered("reading");
  if (!state || state.name !== name) return null;
  const words = t("A reading was left at {read} of {count} poems.", { read: state.read, count: state.order.length });
  return h("div.notice.row", h("span.grow", words), h("button.primary", { onclick: () => unlock().then(() => $("#drill").hidden && recite(state, back)) }, t("Carry on")));
}

function showMenu() {
  const sweeping = location.hash === "#sweep";
  const kind = sweeping ? forSweeps() : forMatch();
  const voice = choice("voice", t("Voice"), [[null, t("Synthetic")], ...about.voices.map((each) => [each, each])]);
  const status = h("div", { role: "status" });
  const onsubmit = submitting(status, async () => {
    const [pile, state] = [kind.pile(), kind.state()];
    if (!pile.poems.length) throw new Refusal(kind.empty);
    const unlocked = unlock();
    const order = await api("/api/reader/order", { ...pile, voice: voice.value });
    await unlocked;
    recite({ ...state, name, order, voice: voice.value, read: 0, seconds: 0 }, back);
  });
  const added = (each) => {
    about.voices.push(each);
    remember("voice", each);
    showMenu();
  };
  const turnTo = (hash) => () => {
    history.replaceState(null, "", location.pathname + location.search + hash);
    showMenu();
  };
  const tab = (hash, label) => h("button.big", { "aria-pressed": sweeping === !!hash, onclick: turnTo(hash) }, label);
  fill(
    $("#menu"),
    unfinished(),
    h("div.choices", tab("", t("For a match")), tab("#sweep", t("Sweep practice"))),
    h("form.panel.stack", { onsubmit }, kind.fields, voice, status, h("button.primary.big", t("Start reading"))),
    h("small", t("If the sound stops when the screen goes dark, turn off the phone's auto-lock.")),
    !link && h("p", h("button", { onclick: () => askForVoice(added) }, t("Add your own recordings"))),
  );
}

showBar(t("Read aloud"), h("a.button", { href: hers("/drills") }, t("Drills")));
try {
  about = await api(hers("/api/reader"));
  showMenu();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  fill($("#menu"), h("p.notice.error", error.message));
}
