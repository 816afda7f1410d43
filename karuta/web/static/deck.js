// A picture deck's cards, each with its proposed poem and class.

import { choosePoem } from "./chooser.js";
import { $, api, dialog, fill, h, poems, t } from "./common.js";

// `karuta deck` serves one deck, at the root.
const alone = location.pathname === "/";
const base = alone ? "/api/deck" : `/api${location.pathname}`;
let deck = await api(base).catch((error) => {
  fill($("#summary"), h("p.notice.error", error.message), h("a", { href: "/decks" }, t("Picture decks")));
  throw error;
});
// Sorted once, with the doubtful first, so that no card moves from under a finger.
const rank = (card) => (card.unsure ? 0 : 200) + (card.poem ?? 0);
const order = [...deck.cards].sort((one, other) => rank(one) - rank(other)).map(({ face }) => face);

async function post(action, body) {
  const before = deck.cards.findIndex(({ face }) => face === body.face);
  deck = await api(`${base}/${action}`, body);
  if (action === "turn") order[order.indexOf(body.face)] = deck.cards[before].face;
  show();
}

function askToRemove(face) {
  const remove = () => post("remove", { face }).then(() => box.close());
  const advice = h("p", t("If it is a card that was cut out badly, photograph it again and add that photo."));
  const box = dialog(t("Remove"), advice, h("button.primary", { onclick: remove }, t("Remove")));
}

function card({ face, poem, unsure, runners_up, figure, hat, hat_checked, dais }) {
  const place = order.indexOf(face);
  const correct = (changes) => post("card", { face, ...changes });
  const choose = () => choosePoem((poem) => correct({ poem }), [...runners_up, ...deck.missing], "poet");
  const approve = () => correct({ poem }).then(() => document.activeElement === document.body && $(`[data-key="${place} poet"]`).focus({ preventScroll: true }));
  const hats = Object.entries(deck.hats).map(([value, label]) => h("option", { value, selected: value === hat }, label));
  const tool = (label, sign, onclick) => h("button.quiet", { "data-key": `${place} ${sign}`, title: label, "aria-label": label, onclick }, sign);
  return h(
    "article.card.panel.stack",
    { class: unsure && "unsure", "data-poem": poem },
    h(
      "div.face",
      h("img", { src: `${base}/faces/${face}`, alt: "", loading: "lazy" }),
      poem && unsure && h("button.primary", { "data-key": `${place} right`, onclick: approve }, t("That is right")),
    ),
    h("button.poet", { "data-key": `${place} poet`, lang: "ja", onclick: choose }, poem ? `${poem} ${poems[poem].poet} ▾` : "? ▾"),
    poem && h("small", { lang: "ja" }, poems[poem].upper_kana.split(" ").slice(0, 2).join(" ")),
    hat && h("select", { "data-key": `${place} hat`, class: !hat_checked && "guess", "aria-label": t("Hat"), onchange: (event) => correct({ hat: event.target.value }) }, hats),
    h(
      "div.row",
      h("span.grow", figure && h("span.badge", figure)),
      tool(t("Turn it round"), "↻", () => post("turn", { face })),
      tool(t("Remove"), "✕", () => askToRemove(face)),
    ),
    poem && h("label.row", h("input", { "data-key": `${place} dais`, type: "checkbox", checked: dais, onchange: (event) => correct({ dais: event.target.checked }) }), h("small", t("On a dais"))),
  );
}

const missing = (values) =>
  alone
    ? t("Missing: {poems}. Photograph them, and run `karuta deck` with that photo.", values)
    : [t("Missing: {poems}.", values), " ", h("a", { href: `/decks?name=${encodeURIComponent(deck.name)}` }, t("Add photos"))];

function show() {
  const unsure = deck.cards.filter((card) => card.unsure && card.poem).length;
  const guessed = deck.cards.filter((card) => card.hat && !card.hat_checked).length;
  // A task that is done keeps its place, or the next would slide under the finger.
  const task = (count, words, what, label) =>
    h("div.row.task", h("span.grow", words), h("button", { disabled: !count, onclick: () => post("confirm", { what }) }, label));
  $("#title").textContent = `${t("Picture deck")}: ${deck.name}`;
  fill(
    $("#summary"),
    h("p", h("strong", t("Cards named: {count}.", { count: 100 - deck.missing.length })), " ", t("Compare each name with the one on its card. Changes are saved at once.")),
    task(unsure, t("Poems to check: {count}", { count: unsure }), "poems", t("Every poem is right")),
    task(guessed, t("Hats guessed from the poet's rank: {count}. Only aokanmuri needs them.", { count: guessed }), "hats", t("Every hat is right")),
    deck.missing.length > 0 && h("p.notice", missing({ poems: deck.missing.join(", ") })),
  );
  fill($("#cards"), [...deck.cards].sort((one, other) => order.indexOf(one.face) - order.indexOf(other.face)).map(card));
}

$("#decks").hidden = alone;
document.title = t("Picture deck");
show();
