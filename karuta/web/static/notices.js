// What a reviewer should know about a match as a whole.

import { api, clock, dialog, h, local, t } from "./common.js";
import { countsForm, sayWhoWon } from "./corrections.js";
import { entryOf } from "./entering.js";
import { CHANGES, cardName } from "./widgets.js";

export function notices(match, actions) {
  const remarks = [...match.warnings, ...match.notes.filter(({ code }) => !CHANGES.includes(code)).map((note) => note.text)];
  const label = ({ what }) => match.corrections.find((question) => question.what === what)?.label ?? what;
  const unmatched = (decision) =>
    h(
      "div.notice.row.unmatched",
      h("span.grow", t("A correction at {time} fits no round, and is not applied: {what}", {
        time: clock(Number(decision.onset_s) || 0),
        what: `${label(decision)} ${JSON.stringify(decision.value ?? "").replace(/["{}]/g, "")}`,
      })),
      h("button", { onclick: () => actions.takeBack(decision) }, t("Undo")),
    );
  return [
    !match.finished && h("p.notice", t("Judging has not reached the end of this match.")),
    match.unmatched_decisions.map(unmatched),
    remarks.length > 0 &&
      h("details.notice", h("summary", t("Notes on this match: {count}", { count: remarks.length })), h("ul", remarks.map((remark) => h("li", remark)))),
  ];
}

/** What corrections have done to the course of the match, the rounds that no longer count, and a missing result. */
export function course(match, actions, over = match.finished) {
  const beginAt = (round) => {
    const begin = (cards) => {
      box.close();
      actions.decide(round, "deal", cards);
    };
    const box = dialog(t("A new match begins here, with"), countsForm(match, match.deals[0].cards, t("Set"), begin));
  };
  const lost = (round) =>
    h(
      "li.row",
      h("span.grow", clock(round.onset_s, 0), " ", h("span", { lang: "ja" }, cardName(match, round.poem)), " ", h("s", round.was.text)),
      h("button", { onclick: () => beginAt(round) }, t("A new match begins here")),
    );
  const uncounted = (match.uncounted ?? []).filter((round) => round.was);
  const last = match.rounds.at(-1);
  return [
    match.notes.filter(({ code }) => CHANGES.includes(code)).map((note) => h("p.notice", note.text)),
    uncounted.length > 0 && h("div.notice.uncounted", h("strong", t("Rounds that no longer count")), h("ul", uncounted.map(lost))),
    over && last && !match.winners.length && !entryOf(last) &&
      h("div.notice.row.undecided", h("span.grow", t("Nobody has won by the count.")), h("button", { onclick: () => sayWhoWon(last.onset_s, actions) }, t("Say who won"))),
  ];
}

export const courseKey = (match) => [match.notes, match.uncounted, match.winners, match.finished, match.rounds.at(-1)?.onset_s, match.rounds.at(-1)?.doubts.length];

/** What a sync tool left beside the match. `merge` takes in its decisions. */
export function conflictNotices(conflicts, merge) {
  const button = () => h("button.primary", { onclick: merge }, t("Take them in"));
  return conflicts.map(({ message, decisions }) => h("div.notice.row.conflict", h("span.grow", message), decisions > 0 && button()));
}

/** Says why there is no picture. `found` is given the recording once it has been found again. */
export function lostFilm(base, film, found) {
  if (film.problem) return h("p.notice.error", film.problem);
  if (!film.missing.length) return null;
  const where = h("input.grow", { placeholder: t("Its folder, or empty to search the usual places"), "aria-label": t("Its folder, or empty to search the usual places") });
  const button = h("button.primary", t("Find the video"));
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    found(await api(`${base}/find`, { where: where.value }).finally(() => (button.disabled = false)));
  };
  return h(
    "form.notice.stack.lost",
    { onsubmit },
    h("p", t("The video has been moved or renamed: {names}", { names: film.missing.join(", ") })),
    local ? h("div.row", where, button) : h("p", t("This can be done only on the computer that runs karuta.")),
  );
}
