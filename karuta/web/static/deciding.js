// Sends people's decisions about a match, and says what came of them.

import { askNow } from "./asking.js";
import { t, toast } from "./common.js";
import { outbox } from "./outbox.js";
import { CHANGES, cardName, inDeal, nameOf } from "./widgets.js";

export const roundAt = (match, onset) => match.rounds.find((round) => Math.abs(round.onset_s - onset) < 0.005);

/** A decision in words. */
export function described(match, { what, value, onset_s, player }) {
  const nearest = match.rounds.find((round) => Math.abs(round.onset_s - onset_s) <= 1.5);
  const round = roundAt(match, onset_s) ?? (what === "round" ? null : nearest);
  const question = match.corrections.find((each) => each.what === what);
  const card = (poem) => cardName(match, poem) ?? "?";
  const said = {
    poem: () => card(value),
    round: () => (value ? card(value) : ""),
    choice: () => question.choices.find((each) => each.value === value)?.label ?? nameOf(inDeal(match, round), value),
    counts: () => Object.values(value ?? {}).join("-"),
    card: () => `${card(value?.was)} → ${value?.is ? card(value.is) : "✕"}`,
    play: () => (value?.taker ? nameOf(inDeal(match, round), value.taker) : t("Dead card")),
    answer: () => (value?.doubt === "as_played" ? t("The players settled it so") : ""),
  }[question?.kind];
  const words = player ? [t("Name"), value] : [question?.label ?? what, said?.()];
  return [round && t("Round {number}", round), ...words].filter(Boolean).join(" · ");
}

/**
 * The corrections of the match at `base`. `page.match` is that match as it is shown. `page.changed` is given it as it
 * then stands, with the onset that was decided, and is called with nothing when only the waiting has changed. The rest
 * is optional: `holds` if the players will move the cards to fit, `now` for the time in the recording, and `prepare`
 * and `arrived` for other items in the same outbox.
 */
export function matchActions(base, page) {
  const box = outbox(base, { prepare, arrived, changed: () => page.match && page.changed() });
  const add = (action, body, says, more) => box.add({ path: `${base}/${action}`, body: { match: page.match.id, ...body }, says, action, ...more });

  function prepare(item) {
    if (!item.action) return page.prepare(item);
    // Which was the last thing done is known only once all before it have arrived.
    if (item.step && !item.body.id) {
      const step = page.match[item.step];
      if (!step) return false;
      Object.assign(item, { body: { ...item.body, id: step.id }, decision: step.decision });
    }
  }

  async function arrived(item, answer) {
    if (!item.action) return page.arrived(item, answer);
    const before = page.match;
    const onset = item.body.onset_s ?? item.decision?.onset_s;
    await page.changed(answer, item.action === "rename" ? undefined : onset, item);
    const news = answer.notes.filter((note) => CHANGES.includes(note.code) && !before.notes.some(({ text }) => text === note.text));
    const done = item.decision && stepped(item.step, described(item.step === "redo" ? answer : before, item.decision));
    if (done || news.length) toast([done, ...news.map((note) => note.text)].filter(Boolean).join(" "));
    const round = item.action === "decide" && roundAt(answer, onset);
    if (round?.contradiction && answer.derived_from !== before.derived_from && !box.items.length) askNow(answer, round, actions);
  }

  const actions = {
    box,
    get match() {
      return page.match;
    },
    now: () => page.now?.(),
    decide(round, what, value = null) {
      const decision = { onset_s: round.onset_s, what, value };
      const holds = !!page.holds?.() && ["poem", "taker", "faults", "sends", "card_side"].includes(what);
      return add("decide", { ...decision, only: true, holds }, described(page.match, decision));
    },
    /** What a round's field will be once all that waits has arrived. */
    expected(round, what) {
      const waiting = box.items.findLast(({ body }) => body.onset_s === round.onset_s && body.what === what);
      return waiting ? waiting.body.value : round[what];
    },
    takeBack: (decision) => add("undo", { id: decision.id }, t("Undo"), { step: "undo", decision }),
    step: (step) => add("undo", {}, step === "undo" ? t("Undo") : t("Redo"), { step }),
    /** What an undo or a redo would do, or null. */
    stepWould: (step) => page.match[step] && described(page.match, page.match[step].decision),
    rename: (player, name, onset_s) => add("rename", { player: player.id, name, onset_s }, `${t("Name")} · ${name}`),
  };
  return actions;
}

export const stepped = (step, what) => (step === "redo" ? t("Redone: {what}", { what }) : t("Undone: {what}", { what }));
