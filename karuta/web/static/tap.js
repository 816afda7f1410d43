// The page that keeps a score by tapping. It shows whatever buttons the game offers, and knows no game.

import { choosePoem } from "./chooser.js";
import { $, api, dialog, fill, h, keys, poems, poll, t } from "./common.js";
import { carriedOn, corrections, matchActions, nameFields, ruling, scoreboard, seatClass, who } from "./widgets.js";

const LOOK_EVERY_MS = 1500; // for taps made on another screen
const BOUNCE_MS = 350; // nobody turns two cards as quickly as a finger lands twice

let state;
let busy = false;
let pressedAt = -Infinity;
let showOpenRound = null;
// What the next tap will carry.
const held = new Set();
let poem = 0;

const refresh = poll(look, () => LOOK_EVERY_MS);
const actions = matchActions("/api/match", refresh);

function show(next) {
  const same = (what) => JSON.stringify(state?.[what]) === JSON.stringify(next[what]);
  if (!same("taps") || !same("made")) held.clear();
  if (!same("made")) poem = 0;
  if (!same("carried_on")) fill($("#carried-on"), carriedOn(next.carried_on, next.may_begin_anew && beginLikewise));
  state = next;
  const { match } = state;
  const latest = match.rounds.at(-1);
  document.title = `${match.title} · Karuta`;
  $("#title").textContent = match.title;
  $("#new").hidden = !state.may_begin_anew;
  $("#names").hidden = !state.saved_in && !state.may_begin_anew;
  $("#undo").disabled = !state.made;
  fill($("#standing"), scoreboard({ ...match, calls: [] }));
  fill(
    $("#latest div"),
    match.calls.map((call) => h("p.call", call.text)),
    latest && h("p", h("small", t("Round {number}", latest)), " ", latest.headline.text),
  );
  showPoem();
  showPad();
  showHistory();
  showOpenRound?.();
}

function showPoem() {
  const choose = (number) => {
    poem = number;
    showPoem();
  };
  const named = poem ? h("span", { lang: "ja" }, `${poem} ${poems[poem].kimariji}`) : t("Name the poem (optional)");
  const buttons = [
    h("button", { "aria-pressed": poem > 0, onclick: () => choosePoem(choose) }, named),
    poem > 0 && h("button", { "aria-label": t("Clear"), onclick: () => choose(0) }, "✕"),
  ];
  fill($("#poem"), state.match.verse && !state.taps.every((tap) => tap.aside) && buttons);
}

function showPad() {
  const { match } = state;
  const taps = state.taps.map((tap, place) => ({ ...tap, place }));
  const toggle = (place, button) => button.setAttribute("aria-pressed", !held.delete(place) && !!held.add(place));
  const button = ({ label, place, held: holds, aside }) =>
    holds
      ? h("button.held", { "aria-pressed": held.has(place), onclick: ({ target }) => toggle(place, target) }, label)
      : h("button", { class: aside && taps.some((tap) => !tap.aside) && "aside", onclick: (event) => press(place, event) }, label);
  const of = (seat) => taps.filter((tap) => tap.who === seat).map(button);
  // With many players a phone has no room for the scoreboard above, so each one's count stands over their buttons.
  const crowded = new Set(taps.filter((tap) => tap.who && !tap.held && !tap.aside).map((tap) => tap.who)).size > 2;
  $("main").classList.toggle("crowded", crowded);
  const heading = (seat) => {
    const member = match.turn.find((each) => each !== seat && each[0] === seat);
    return h("p", who(match, member ?? seat), crowded && h("strong.count", match.tallies[0].values[seat]));
  };
  const own = (seat) => h("div.own", { class: seatClass(seat), "data-seat": seat, role: "group" }, heading(seat), of(seat));
  const seats = [...new Set(taps.map((tap) => tap.who).filter(Boolean))];
  const parts = [seats.length > 0 && h("div.seats", seats.map(own)), h("div.common", of(null))];
  // The buttons that play a round come first, so that they stay put when those for setting up have gone.
  fill(
    $("#pad"),
    taps[0]?.who ? parts : parts.reverse(),
    taps.some((tap) => tap.held) && h("small", t("Switch on any faults first. The next tap records them with its round.")),
  );
}

function showHistory() {
  const { match } = state;
  const row = (round) =>
    h(
      "li",
      h(
        "button",
        { onclick: () => openRound(round.onset_s) },
        h("small", round.number),
        round.poem && h("strong", { lang: "ja" }, round.kimariji ?? poems[round.poem].kimariji),
        h("span.grow", round.headline.text),
        round.needs_review && h("span.badge.doubt", t("Unsure")),
        h("small", Object.values(round.cards_after).join("-")),
      ),
    );
  fill(
    $("#history"),
    h("h2", t("Round by round")),
    h("ol", match.rounds.map(row).reverse()),
    h("small", state.saved_in ? t("Saved in {folder}", { folder: state.saved_in }) : t("Each tap is saved as it is made.")),
  );
}

function openRound(onset) {
  const body = h("div.stack");
  const find = () => state.match.rounds.find((round) => round.onset_s === onset);
  const box = dialog(t("Round {number}", find()), body);
  showOpenRound = () => (find() ? fill(body, ruling(state.match, find()), corrections(state.match, find(), actions)) : box.close());
  box.addEventListener("close", () => (showOpenRound = null));
  showOpenRound();
}

/** One at a time. Whether it is refused or not, the page ends up showing what was recorded. */
async function send(path, body = {}) {
  if (busy) return;
  busy = true;
  try {
    show(await api(path, { stamp: state.stamp, ...body }));
  } finally {
    busy = false;
    refresh();
  }
}

function press(place, event) {
  if (event.timeStamp - pressedAt < BOUNCE_MS) return;
  pressedAt = event.timeStamp;
  return send("/api/tap", { pressed: place, held: [...held], poem });
}

async function look() {
  const asked = state?.stamp ?? "";
  const next = await api(`/api/tap?stamp=${asked}`);
  // An answer may be overtaken by a tap's.
  if (next && !busy && asked === (state?.stamp ?? "")) show(next);
}

/** The same game and seats, for other players. */
async function beginLikewise() {
  const { game, players } = state.match;
  const teams = [...new Set(players.map(({ team }) => team))];
  show(await api("/api/tap/new", { game, players: teams.map((each) => players.filter(({ team }) => team === each).length).join("/") }));
}

async function askForMatch() {
  const games = await api("/api/tap/games");
  const [seats, status] = [h("div.stack"), h("div", { role: "status" })];
  const choose = () => {
    const { seating } = games.find(({ name }) => name === chooser.value);
    const names = chooser.value === state.match.game ? state.match.players.map(({ name }) => name ?? "") : [];
    const seat = (_, n) => {
      const letter = String.fromCharCode("A".charCodeAt(0) + n);
      const input = h("input.grow", { name: "name", value: names[n], maxlength: 200, placeholder: t("Name") });
      return h("label.row", h("span.seat", { class: seatClass(letter) }, letter), input);
    };
    const placeholder = seating.teams ? t("Aoi, Ren / Mio, Sora") : t("Aoi, Ren, Mio");
    const listed = h("label.stack", t("The players' names, or how many play"), h("input", { name: "players", placeholder }));
    fill(seats, seating.fewest === seating.most ? Array.from({ length: seating.most }, seat) : listed);
  };
  const option = ({ name, title }) => h("option", { value: name, selected: name === state.match.game }, title);
  const chooser = h("select", { onchange: choose, "aria-label": t("Game") }, games.map(option));
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = new FormData(event.target);
    try {
      show(await api("/api/tap/new", { game: chooser.value, players: typed.get("players")?.trim() ?? typed.getAll("name") }));
      box.close();
    } catch (error) {
      fill(status, h("p.notice.error", error.message));
    }
  };
  const box = dialog(t("New match"), h("form.stack", { onsubmit }, chooser, seats, status, h("button.primary", t("Begin"))));
  choose();
}

const undo = () => state.made && send("/api/tap/undo");
$("#undo").onclick = undo;
$("#new").onclick = askForMatch;
$("#names").onclick = () => (state.saved_in ? dialog(t("Names"), nameFields(state.match, actions)) : askForMatch());
keys({ u: undo });
