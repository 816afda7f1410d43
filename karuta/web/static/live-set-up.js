// The picture with the field and its cards drawn on it, and who plays what.

import { choosePoem } from "./chooser.js";
import { $, api, fill, h, poems, redraw, request, svg, t } from "./common.js";
import { base, mat } from "./place.js";
import { post } from "./live-requests.js";
import { actions, live } from "./live-state.js";
import { nameFields, seatClass, who } from "./widgets.js";

const PAUSE_MS = 4000; // between two keys or presses of someone who has not finished
const SMALLEST_PERCENT = 65; // of the usual letters, and still legible
const overlay = $("#overlay");
let offered = await api(`${base}/api/live/games`);
let sight = null;
let marking = null; // the corners, while they are in a person's hands
let dragging = false;
let looking = false;
let changing = Promise.resolve();
let refusals = 0;
let unsaved = false; // a name has been typed, and its field has not been left
let touchedMs = -Infinity;

export const isBeingSet = () => dragging || unsaved || performance.now() < touchedMs + PAUSE_MS;

for (const type of ["pointerdown", "pointerup", "keydown", "input"]) $("#set-up").addEventListener(type, () => (touchedMs = performance.now()));
$("#names").addEventListener("input", () => (unsaved = true));
for (const type of ["change", "focusout"]) $("#names").addEventListener(type, () => (unsaved = false));

/** What was refused must not look as if it were set. */
function springBack(refusal) {
  refusals++;
  throw refusal;
}

export async function look() {
  if (looking) return;
  looking = true;
  try {
    const [picture, seen] = await Promise.all([request(`${base}/api/live/picture`), api(`${base}/api/live/sight`)]);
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
const movable = () => sight.correctable && !live.state.started && !live.state.ended;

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
  const dots = marking;
  let placing = !sight.corners_px; // with no field to spring back to, refused dots stay to be put right
  try {
    await post("corners", { corners_px });
    placing = false;
    sight = await api(`${base}/api/live/sight`);
  } finally {
    if (marking === dots && !placing) marking = null;
    draw();
  }
}

function markByHand() {
  const [width, height] = sight.size;
  marking = [[0.2, 0.8], [0.8, 0.8], [0.8, 0.2], [0.2, 0.2]].map(([x, y]) => [x * width, y * height]);
  draw();
}

overlay.addEventListener("pointerdown", (down) => {
  const index = down.target.dataset.corner;
  if (index === undefined) return;
  let moved = false;
  [marking, dragging] = [structuredClone(marking ?? sight.corners_px), true];
  overlay.setPointerCapture(down.pointerId);
  overlay.onpointermove = (event) => {
    [marking[index], moved] = [pixel(event), true];
    draw();
  };
  overlay.onlostpointercapture = () => {
    overlay.onpointermove = overlay.onlostpointercapture = null;
    dragging = false;
    if (!sight.corners_px) return;
    if (moved) mark(marking);
    else marking = null;
  };
});

// Not a click, which is lost when the cards are drawn again between the press and the release.
overlay.addEventListener("pointerup", (event) => {
  if (marking || !sight?.correctable || !sight.corners_px || live.state.ended) return;
  const at_px = pixel(event);
  setTimeout(() => choosePoem((poem) => post("card", { at_px, poem }).then(look)));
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

const gameOf = (match) => offered.games.find(({ name }) => name === match.game);

/** One at a time, and each from the seats as they then stand, so that none undoes the one before. */
function changeSeats(changes) {
  async function change() {
    const [match, { deck }] = await Promise.all([api(`${base}/api/match`), api(`${base}/api/live/games`)]);
    const hands = Object.fromEntries(match.players.filter(({ hand }) => hand).map(({ side, hand }) => [side, hand]));
    const now = { game: match.game, players: headcount(gameOf(match), match.players), hands, deck };
    await post("seats", { ...now, ...changes(now) });
    offered = await api(`${base}/api/live/games`);
  }
  const changed = changing.then(change);
  changing = changed.catch(() => {});
  return changed.catch(springBack);
}

function menus() {
  const { match, state } = live;
  const game = gameOf(match);
  const menu = (name, label, choices, now, changes, fixed = state.started) =>
    h(
      "select",
      { name, "aria-label": label, disabled: fixed || state.ended, onchange: ({ target }) => changeSeats(changes.bind(null, target.value)) },
      choices.map(([value, words]) => h("option", { value, selected: value === now }, words)),
    );
  const field = (name, label, ...rest) => h("label.question", h("span.label", label), menu(name, label, ...rest));
  const counts = Array.from({ length: game.most - game.fewest + 1 }, (_, n) => game.fewest + n);
  const sizes = counts.map((count) => (game.teams ? `${Math.ceil(count / 2)}/${Math.floor(count / 2)}` : String(count)));
  const now = headcount(game, match.players);
  const handChoices = [["", t("Hand: find out")], ["right", t("Right hand")], ["left", t("Left hand")]];
  const hand = ({ side, hand }) =>
    h(
      "label.question",
      { "data-seat": side },
      h("span.label", h("span.seat", { class: seatClass(side) }, side)),
      menu("hand", t("Playing hand"), handChoices, hand ?? "", (chosen, { hands }) => ({ hands: { ...hands, [side]: chosen || undefined } }), false),
    );
  const titles = offered.games.map(({ name, title }) => [name, title]);
  const decks = [["", "—"], ...offered.decks.map((name) => [name, name])];
  return [
    !mat && field("game", t("Game"), titles, game.name, (name) => ({ game: name, players: null, hands: {} })),
    counts.length > 1 &&
      field("players", t("Players"), [...new Set([...sizes, now])].map((size) => [size, size]), now, (players) => ({ players })),
    decks.length > 1 && !mat && field("deck", t("Picture deck"), decks, offered.deck ?? "", (deck) => ({ deck: deck || null })),
    game.hands && match.players.map(hand),
  ];
}

/** A mat's names are its pair's, but only the picture shows who sits at A. */
function seating(naming) {
  const [a, b] = live.match.players;
  async function swap() {
    const { names } = await api(`${base}/api/camera`);
    const [first, second] = a.name === names[0] ? names.toReversed() : names;
    await Promise.all([naming.rename(a, first), naming.rename(b, second)]);
    await changeSeats(({ hands }) => ({ hands: { A: hands.B, B: hands.A } }));
  }
  return h(
    "div.stack",
    h("div.row", who(live.match, "A"), who(live.match, "B")),
    h("small", t("Check these against A and B in the picture.")),
    h("button.swap", { onclick: swap }, t("They sit the other way round")),
  );
}

/** A field cannot wrap, so a long name is set smaller. */
function fitNames() {
  for (const field of $("#names").querySelectorAll("input")) {
    const key = `${field.clientWidth} ${field.value}`;
    if (field.dataset.fitted === key) continue;
    field.dataset.fitted = key;
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
      field.style.fontSize = `${percent}%`;
      if (field.scrollWidth <= field.clientWidth) break;
    }
  }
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

let switching = 0;
$("#official").onchange = async ({ target: { checked: on } }) => {
  switching++;
  await post("official", { on }).finally(() => switching--);
  live.state.official = on;
};
$("#cautions").checked = localStorage.cautions === "on";
$("#cautions").onchange = (event) => (localStorage.cautions = event.target.checked ? "on" : "");

export function showSetUp() {
  const { match, state } = live;
  if (!switching) $("#official").checked = state.official;
  $("#source").textContent = source();
  redraw($("#advice"), state.advice, () => state.advice.map((advice) => h("p.notice", advice)));
  if (sight) {
    const key = [Object.keys(sight.cards_px).length, !sight.corners_px, sight.marked, sight.correctable, !marking, state.started];
    redraw($("#seen"), key, seen);
  }
  const seats = match.players.map(({ side, hand }) => [side, hand]);
  redraw($("#menus"), [match.game, seats, offered, state.started, state.ended, refusals], menus);
  const picked = ({ side }, { hand }) => hand && gameOf(match).hands && !state.ended && changeSeats(({ hands }) => ({ hands: { ...hands, [side]: hand } }));
  const naming = { ...actions, picked, rename: (...what) => actions.rename(...what).catch(springBack) };
  if (!$("#names input:focus")) redraw($("#names"), [match.players, match.names, refusals], () => (mat ? seating(naming) : nameFields(match, naming)));
  fitNames();
}
