// Parts of a page that show a match. They know match.json, and nothing of any one game.

import { sentence } from "./asking.js";
import { dialog, h, poems, t } from "./common.js";
import { nameField } from "./names.js";

/** The codes of the notes which say that a correction or an outage has changed the course of a match. */
export const CHANGES = ["ends_earlier", "deal_changed", "deal_begun", "deal_joined", "outage"];

/** The match with the names of those who played this round. */
export const inDeal = (match, round) => (round ? { ...match, names: match.deals[round.deal - 1].names } : match);

export const nameOf = (match, seat) => match.names[seat] ?? seat;

/** The class that gives an element the colour of a seat or team, as --seat. */
export const seatClass = (seat) => `seat-${(seat.charCodeAt(0) - "A".charCodeAt(0)) % 8}`;

export function who(match, seat) {
  const name = nameOf(match, seat);
  return h("span.who", { class: seatClass(seat) }, h("span.seat", seat), name !== seat && h("bdi", name));
}

/** The tallies of `standing`, which is the match, a round or a deal. */
export function scoreboard(match, standing = match) {
  const [main, ...others] = standing.tallies.filter((tally) => tally.values);
  const seats = Object.keys(main?.values ?? {});
  const last = standing.deal && match.rounds[standing.number]?.deal !== standing.deal;
  const winners = standing.winners ?? (!last ? [] : standing.deal === match.deals.length ? match.winners : match.deals[standing.deal - 1].winners);
  const score = (seat) =>
    h(
      "div.score",
      { class: `${seatClass(seat)} ${standing.turn.includes(seat) ? "turn" : ""}`, "data-seat": seat },
      who(match, seat),
      h("strong.count", main.values[seat]),
      h("small", main.label),
      others.map((tally) => seat in tally.values && h("small", `${tally.label} ${tally.values[seat]}`)),
      winners.includes(seat) && h("span.badge.good", t("Winner")),
    );
  const shared = standing.tallies.filter((tally) => !tally.values);
  const apart = others.filter((tally) => !seats.some((seat) => seat in tally.values));
  return h(
    "div.scoreboard",
    h(
      "div.scores",
      seats.map(score),
      shared.map((tally) => h("div.score.shared", h("strong.count", tally.value), h("small", tally.label))),
    ),
    apart.map((tally) =>
      h("p.row", tally.label, Object.entries(tally.values).map(([seat, n]) => h("span", who(match, seat), ` ${n}`))),
    ),
    standing.calls.map((call) => h("p.call", call.text)),
  );
}

/** What players call a card: by its poet where nothing is read. */
export const cardName = (match, poem) => poems[poem]?.[match.verse ? "kimariji" : "poet"];

export function poemLine(number, kimariji) {
  const poem = poems[number];
  if (!poem) return null;
  const verses = h("span.verses", `${poem.upper_kana}　${poem.lower_kana}`);
  return h("p.poem", { lang: "ja" }, h("strong", kimariji || poem.kimariji), h("small", `${number} ${poem.poet}`), verses);
}

/** What was ruled and, where the count does not follow from that alone, what was done. */
export function ruling(round) {
  return h(
    "div.ruling",
    poemLine(round.poem, round.kimariji),
    h(
      "p.headline",
      h("strong", round.headline.text),
      round.provisional && h("span.badge", t("Provisional")),
      round.needs_review && h("span.badge.doubt", t("Unsure")),
      round.decisions.length > 0 && h("span.badge.good", t("Decided by a person")),
    ),
    round.departures.length > 0 && h("p.departures", round.departures.map(({ text }) => text).join(" ")),
  );
}

export const grounds = (round) => h("ul.reasons", round.reasons.filter(({ code }) => !round.departures.some((each) => each.code === code)).map(sentence));

/** Says that this is an earlier match, until it is dismissed. `anew`, if given, begins a new one in its place. */
export function carriedOn(text, anew) {
  if (!text || sessionStorage.carriedOn === text) return null;
  const dismiss = () => {
    sessionStorage.carriedOn = text;
    notice.remove();
  };
  const begin = ({ currentTarget: button }) => {
    button.disabled = true;
    anew().finally(() => (button.disabled = false));
  };
  const notice = h(
    "div.notice.row.carried-on",
    h("span.grow", text),
    anew && h("button.primary", { onclick: begin }, t("New match")),
    h("button", { onclick: dismiss }, t("Carry on")),
  );
  return notice;
}

/**
 * A field for each team's and player's name, saved as it is left. Each match of a recording has its own.
 * `actions.picked`, if there is one, is told of a player who is on the roster.
 */
export function nameFields(match, actions) {
  const firsts = match.rounds.filter((round, at) => round.deal !== match.rounds[at - 1]?.deal && !match.deals[round.deal - 1].same_match);
  const teams = [...new Set(match.players.filter(({ team, side }) => team && team !== side).map(({ team }) => team))];
  const entrants = [...teams.map((team) => ({ id: team, side: team, name: match.teams?.[team], isTeam: true })), ...match.players];
  const field = (first, entrant) => {
    const own = first && match.deals[first.deal - 1].own_names[entrant.side];
    const onset = firsts.length > 1 || own !== undefined ? first?.onset_s : undefined;
    const attributes = {
      value: own ?? entrant.name ?? "",
      maxlength: 200,
      placeholder: entrant.isTeam ? t("The team's name") : t("Name"),
      onchange: ({ target }) => actions.rename(entrant, target.value, onset),
    };
    const input = entrant.isTeam ? h("input.grow", attributes) : nameField(attributes, (member) => actions.picked?.(entrant, member));
    return h("label.row", h("span.seat", { class: seatClass(entrant.side) }, entrant.side), input);
  };
  const fields = (first, at) => [firsts.length > 1 && h("h3", t("Match {number}", { number: at + 1 })), entrants.map((each) => field(first, each))];
  return h("div.stack.names", (firsts.length ? firsts : [undefined]).map(fields));
}

export function askForNames(match, actions) {
  const box = dialog(t("Names"), nameFields(match, actions), h("button.primary", { onclick: () => box.close() }, t("Done")));
  // Escape would close it with the last field unsaved.
  box.addEventListener("cancel", () => document.activeElement.blur());
}
