// What a reviewer should know about a match as a whole.

import { api, clock, h, local, t } from "./common.js";

export function notices(match, actions) {
  const remarks = [...match.warnings, ...match.notes.map((note) => note.text)];
  const label = ({ what }) => match.corrections.find((question) => question.what === what)?.label ?? what;
  const unmatched = (decision) =>
    h(
      "div.notice.row.unmatched",
      h("span.grow", t("A correction at {time} fits no round, and is not applied: {what}", {
        time: clock(Number(decision.onset_s) || 0),
        what: `${label(decision)} ${JSON.stringify(decision.value ?? "").replace(/["{}]/g, "")}`,
      })),
      h("button", { onclick: () => actions.undo(decision.id) }, t("Undo")),
    );
  return [
    !match.finished && h("p.notice", t("Judging has not reached the end of this match.")),
    match.unmatched_decisions.map(unmatched),
    remarks.length > 0 &&
      h("details.notice", h("summary", t("Notes on this match: {count}", { count: remarks.length })), h("ul", remarks.map((remark) => h("li", remark)))),
  ];
}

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
