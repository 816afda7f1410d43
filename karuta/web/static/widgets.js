// Parts of a page that show and correct a match. They know match.json, and nothing of any one game.

import { choosePoem } from "./chooser.js";
import { api, h, poems, t, toast } from "./common.js";

/** The corrections of the match at `base`. Each hands the match, as it then stands, to `changed`. */
export function matchActions(base, changed) {
  const post = async (action, body) => changed(await api(`${base}/${action}`, body));
  const decide = async (round, what, value = null) => {
    const match = await api(`${base}/decide`, { onset_s: round.onset_s, what, value });
    const ruled = match.rounds.find((each) => each.onset_s === round.onset_s);
    if (what !== "taker" || !value || !ruled?.decisions.length || ruled.taker) return changed(match);
    // Left standing, it would clear the round's doubts and change nothing.
    await post("undo", { id: ruled.decisions.at(-1).id });
    toast(t("No card could be taken in this round. If another poem was read, correct the poem first."), "error");
  };
  return {
    decide,
    undo: (id = null) => post("undo", { id }),
    rename: (player, name) => post("rename", { player: player.id, name }),
  };
}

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
  const winners = standing.winners ?? (standing === match.rounds.at(-1) ? match.winners : []);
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

const sentence = (reason) =>
  h("li", reason.text, reason.article && h("small.article", t("Article {article}", { article: reason.article })));

/** What was ruled, why, and what is in doubt. */
export function ruling(match, round) {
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
    h("ul.reasons", round.reasons.map(sentence)),
    round.doubts.length > 0 && h("ul.doubts", { class: !round.needs_review && "settled" }, round.doubts.map(sentence)),
  );
}

const option = (label, pressed, onclick) => h("button", { "aria-pressed": pressed, onclick }, label);

const ANSWERS = {
  poem: (match, round, question, answer) =>
    h(
      "button",
      { lang: "ja", onclick: () => choosePoem(answer, round.runners_up, match.verse ? "kimariji" : "poet") },
      poems[round[question.what]] ? `${round[question.what]} ${poems[round[question.what]].kimariji} ▾` : "? ▾",
    ),
  choice: (match, round, question, answer) =>
    h(
      "div.options",
      question.choices.map(({ value, label }) =>
        option(label ?? who(match, value), round[question.what] === value, () => answer(value)),
      ),
    ),
  counts: (match, round, question, answer) => {
    const now = (seat) => round[question.what]?.[seat] ?? 0;
    const change = (seat, count) => {
      const kept = (other) => (question.one_only && count ? 0 : Math.min(now(other), question.most));
      answer(Object.fromEntries(question.choices.map(({ value }) => [value, value === seat ? count : kept(value)])));
    };
    const counts = Array.from({ length: question.most + 1 }, (_, count) => count);
    return question.choices.map(({ value: seat, label }) =>
      h(
        "div.row",
        { "data-seat": seat },
        label ?? h("span.seat", { class: seatClass(seat), title: nameOf(match, seat) }, seat),
        h("div.options", counts.map((count) => option(count, now(seat) === count, () => change(seat, count)))),
      ),
    );
  },
};

/** One press for each thing that people may decide about this round, and one to take it back. */
export function corrections(match, round, actions) {
  const asked = match.corrections.filter((question) => question.kind in ANSWERS);
  const confirm = match.corrections.find((question) => question.kind === "confirm");
  const latest = round.decisions.at(-1);
  const row = (question) =>
    h(
      "div.question",
      { "data-what": question.what, role: "group", "aria-label": question.label },
      h("span.label", { class: round.decisions.some(({ what }) => what === question.what) && "decided" }, question.label),
      h("div.row", ANSWERS[question.kind](match, round, question, (value) => actions.decide(round, question.what, value))),
    );
  return h(
    "div.corrections",
    asked.map(row),
    h(
      "div.row",
      confirm &&
        h(
          "button.confirm",
          { class: round.needs_review && "primary", onclick: () => actions.decide(round, confirm.what) },
          confirm.label,
        ),
      h("button.undo", { disabled: !latest, onclick: () => actions.undo(latest.id) }, t("Undo")),
    ),
  );
}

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

/** A field for each player's name, saved as it is left. */
export function nameFields(match, actions) {
  const field = (player) =>
    h(
      "label.row",
      h("span.seat", { class: seatClass(player.side) }, player.side),
      h("input", {
        value: player.name ?? "",
        maxlength: 200,
        placeholder: t("Name"),
        onchange: (event) => actions.rename(player, event.target.value),
      }),
    );
  return h("div.stack.names", match.players.map(field));
}
