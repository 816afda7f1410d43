// What the club's three pages share.

import { $, Refusal, dialog, fill, h, language, t } from "../common.js";

export function begin(title) {
  const pages = { "/day": t("Practice day"), "/standings": t("Standings"), "/roster": t("Roster") };
  const tab = ([href, label]) => h("a.button", { href, ...(href === location.pathname && { "aria-current": "page" }) }, label);
  $("main").prepend(h("nav.tabs", Object.entries(pages).map(tab)));
  document.title = `${title} · Karuta`;
}

export const labelled = (label, control) => h("label.labelled", h("span", label), control);

export const notices = (problems) => problems.map((problem) => h("p.notice.error", problem));

export const dated = (day) => new Date(`${day}T12:00`).toLocaleDateString(language, { year: "numeric", month: "short", day: "numeric", weekday: "short" });

export const playerPage = (name) => `/players?${new URLSearchParams({ name })}`;

/**
 * `children(attempt)` fills a dialog. `attempt(action)` is a handler: once its action has worked the dialog closes and
 * `done` is called, and otherwise the dialog says why not, and keeps what was typed.
 */
export function ask(title, done, children) {
  const status = h("div", { role: "status" });
  let busy = false;
  const attempt = (action) => async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      if ((await action()) === false) return;
      box.close();
      await done();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(status, h("p.notice.error", error.message)).scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  };
  const box = dialog(title, children(attempt), status);
  return box;
}
