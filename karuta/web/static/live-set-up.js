// The picture with the field and its cards drawn on it, and who plays what.

import { choosePoem } from "./chooser.js";
import { $, api, fill, h, poems, redraw, request, svg, t } from "./common.js";
import { actions, live } from "./live-state.js";
import { seatClass } from "./widgets.js";

const overlay = $("#overlay");
let offered = await api("/api/live/games");
let sight = null;
let marking = null; // the corners, while they are in a person's hands
let looking = false;

export async function look() {
  if (looking) return;
  looking = true;
  try {
    const [picture, seen] = await Promise.all([request("/api/live/picture"), api("/api/live/sight")]);
    const earlier = $("#picture").src;
    $("#picture").src = URL.createObjectURL(await picture.blob());
    URL.revokeObjectURL(earlier);
    sight = seen;
    if (!marking) draw();
  } catch {
    // The notice at the top says that karuta does not answer.
  } finally {
    looking = false;
  }
}

function pixel(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());
  return [x, y];
}

const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const movable = () => sight.correctable && !live.state.started;

function card([poem, corners]) {
  const [x, y] = middle(corners);
  const width = Math.max(...corners.map(([x]) => x)) - Math.min(...corners.map(([x]) => x));
  const words = poems[poem]?.kimariji ?? "?";
  const lines = words.length > 3 ? [words.slice(0, 3), words.slice(3)] : [words];
  const size = width / Math.max(lines[0].length, 2.3);
  const line = (text, n) => svg("text", { x, y: y + (n - (lines.length - 1) / 2) * size, "font-size": size }, text);
  return svg("g.card", { "data-poem": poem, lang: "ja" }, svg("polygon", { points: corners.join(" ") }), lines.map(line));
}

function draw() {
  const corners = marking ?? sight.corners_px;
  const unit = sight.size[0] / 60;
  const handle = ([cx, cy], index) => svg("circle.corner", { cx, cy, r: unit, "data-corner": index });
  const seat = (side, edge) => {
    const [[x, y], [fieldX, fieldY]] = [middle(edge), middle(corners)];
    const out = 1 + (1.5 * unit) / Math.hypot(x - fieldX, y - fieldY);
    const at = { x: fieldX + (x - fieldX) * out, y: fieldY + (y - fieldY) * out };
    return svg("text.side", { ...at, class: seatClass(side), "font-size": 2 * unit }, side);
  };
  overlay.setAttribute("viewBox", `0 0 ${sight.size.join(" ")}`);
  fill(
    overlay,
    Object.entries(sight.cards_px).map(card),
    corners && svg("polygon.field", { points: corners.join(" ") }),
    corners && sight.correctable && [seat("A", corners.slice(0, 2)), seat("B", corners.slice(2))],
    corners && movable() && corners.map(handle),
  );
}

async function mark(corners_px) {
  await api("/api/live/corners", { corners_px });
  marking = null;
  look();
}

function markByHand() {
  const [width, height] = sight.size;
  marking = [[0.2, 0.8], [0.8, 0.8], [0.8, 0.2], [0.2, 0.2]].map(([x, y]) => [x * width, y * height]);
  draw();
}

overlay.addEventListener("pointerdown", (down) => {
  const index = down.target.dataset.corner;
  if (index === undefined) return;
  marking ??= structuredClone(sight.corners_px);
  overlay.setPointerCapture(down.pointerId);
  overlay.onpointermove = (event) => {
    marking[index] = pixel(event);
    draw();
  };
  overlay.onlostpointercapture = () => {
    overlay.onpointermove = overlay.onlostpointercapture = null;
    if (sight.corners_px) mark(marking);
  };
});

// Not a click, which is lost when the cards are drawn again between the press and the release.
overlay.addEventListener("pointerup", (event) => {
  if (marking || !sight?.correctable || !sight.corners_px) return;
  const at_px = pixel(event);
  setTimeout(() => choosePoem((poem) => api("/api/live/card", { at_px, poem }).then(look)));
});

function seen() {
  const count = Object.keys(sight.cards_px).length;
  const again = h("button", { onclick: () => mark(null) }, t("Find the field again"));
  if (marking && !sight.corners_px) {
    const done = h("button.primary", { onclick: () => mark(marking) }, t("Use these corners"));
    return [h("span.grow", t("Drag the four dots to the field's outer corners, with A's edge at A.")), done, again];
  }
  const hint = movable() ? t("Drag a corner to move it. Tap a card to correct its poem.") : t("Tap a card to correct its poem.");
  return [
    h("strong", t("Cards seen: {count}", { count })),
    h("small.grow", sight.correctable && sight.corners_px && hint),
    movable() && (sight.marked || marking) && again,
    movable() && !sight.corners_px && h("button", { onclick: markByHand }, t("Mark the corners by hand")),
  ];
}

/** As `--players` takes it. */
function headcount({ teams }, players) {
  const of = (team) => players.filter((player) => player.team === team).length;
  return teams ? `${of("A")}/${of("B")}` : String(players.length);
}

function seats() {
  const { match, state } = live;
  const game = offered.games.find(({ name }) => name === match.game);
  const hands = Object.fromEntries(match.players.filter(({ hand }) => hand).map(({ side, hand }) => [side, hand]));
  const change = (changes) =>
    api("/api/live/seats", { game: game.name, players: headcount(game, match.players), hands, deck: offered.deck, ...changes })
      .finally(async () => {
        offered = await api("/api/live/games");
        fill($("#seats"), seats()); // a refused choice springs back
      });
  const menu = (name, label, choices, now, chosen, fixed = state.started) =>
    h(
      "select",
      { name, "aria-label": label, disabled: fixed, onchange: (event) => chosen(event.target.value) },
      choices.map(([value, words]) => h("option", { value, selected: value === now }, words)),
    );
  const field = (name, label, ...rest) => h("label.question", h("span.label", label), menu(name, label, ...rest));
  const counts = Array.from({ length: game.most - game.fewest + 1 }, (_, n) => game.fewest + n);
  const sizes = counts.map((count) => (game.teams ? `${Math.ceil(count / 2)}/${Math.floor(count / 2)}` : String(count)));
  const now = headcount(game, match.players);
  const handChoices = [["", t("Hand: find out")], ["right", t("Right hand")], ["left", t("Left hand")]];
  const declare = (side) => (hand) => change({ hands: { ...hands, [side]: hand || undefined } });
  const player = (each) =>
    h(
      "div.player",
      { "data-seat": each.side },
      h("span.seat", { class: seatClass(each.side) }, each.side),
      h("input", {
        value: each.name ?? "",
        maxlength: 200,
        placeholder: t("Name"),
        "aria-label": t("Name"),
        onchange: (event) => actions.rename(each, event.target.value),
      }),
      game.hands && menu("hand", t("Playing hand"), handChoices, each.hand ?? "", declare(each.side), false),
    );
  const titles = offered.games.map(({ name, title }) => [name, title]);
  const decks = [["", "—"], ...offered.decks.map((name) => [name, name])];
  return [
    field("game", t("Game"), titles, game.name, (name) => change({ game: name, players: null, hands: {} })),
    counts.length > 1 &&
      field("players", t("Players"), [...new Set([...sizes, now])].map((size) => [size, size]), now, (players) => change({ players })),
    decks.length > 1 && field("deck", t("Picture deck"), decks, offered.deck ?? "", (deck) => change({ deck: deck || null })),
    match.players.map(player),
  ];
}

function source() {
  const { fps, poems: way, sound_late_s: late_s } = live.state;
  const ways = {
    sound: t("Listening for the reader on the source's own sound."),
    microphone: t("Listening for the reader on the microphone."),
    reader: t("The built-in reader begins when the cards are laid and have been memorised."),
    tap: t("Tap in each poem on the page as it is read."),
    reads: t("The poems are those of the reads file."),
  };
  const late = late_s !== null && t("The sound lags the picture by {ms} ms, which is allowed for.", { ms: Math.round(late_s * 1000) });
  return [t("{fps} frames a second.", { fps }), live.match.verse && ways[way], late].filter(Boolean).join(" ");
}

$("#official").onchange = (event) => api("/api/live/official", { on: (live.state.official = event.target.checked) });
$("#cautions").checked = localStorage.cautions === "on";
$("#cautions").onchange = (event) => (localStorage.cautions = event.target.checked ? "on" : "");

export function showSetUp() {
  const { match, state } = live;
  if (document.activeElement !== $("#official")) $("#official").checked = state.official;
  $("#source").textContent = source();
  redraw($("#advice"), state.advice, () => state.advice.map((advice) => h("p.notice", advice)));
  if (sight) {
    const key = [Object.keys(sight.cards_px).length, !sight.corners_px, sight.marked, sight.correctable, !marking, state.started];
    redraw($("#seen"), key, seen);
  }
  if (!$("#seats input:focus")) redraw($("#seats"), [match.game, match.players, state.started], seats);
}
