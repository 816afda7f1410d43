// Asks before a match is renamed or deleted, or a job is dismissed. Each calls `done` once something has changed.

import { api, dialog, fill, h, language, t, toast } from "./common.js";

function size(bytes) {
  const [unit, amount] = bytes < 1e9 ? ["megabyte", Math.max(bytes / 1e6, 0.1)] : ["gigabyte", bytes / 1e9];
  return amount.toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

/** `children(attempt)` fills it. The dialog closes once an attempt has worked, and otherwise says why not. */
function ask(title, done, children) {
  const status = h("div", { role: "status" });
  let busy = false;
  const attempt = (action, success) => async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
      box.close();
      if (success) toast(success);
    } catch (error) {
      fill(status, h("p.notice.error", error.message));
    }
    busy = false;
    done();
  };
  const box = dialog(title, children(attempt), status);
}

const others = ({ needed_by }) =>
  needed_by.length > 0 && h("p.notice", t("These matches use its video too, and would lose their picture: {names}", { names: needed_by.join(", ") }));

const aboutVideo = (held) =>
  h("p", t("Its video takes {size}. Without it the rulings and statistics stay, but nothing can be replayed or clipped until you show karuta another copy.", { size: size(held.video_bytes) }));

const inTrash = () => t("It is in the trash. Empty that to free the space.");

export function askForName({ id, undated }, done) {
  const input = h("input", { name: "name", value: undated, required: true, autofocus: true });
  ask(t("Rename"), done, (attempt) =>
    h(
      "form.stack",
      { onsubmit: attempt(() => api(`/api/matches/${id}/name`, { name: input.value })) },
      h("label.field", h("span", t("The match's name. Its date stays.")), input),
      h("button.primary", t("Rename")),
    ),
  );
  input.select();
}

export async function askToDelete({ id, name }, done) {
  const held = await api(`/api/matches/${id}/holdings`);
  ask(t("Delete"), done, (attempt) => {
    const remove = (what) => attempt(() => api(`/api/matches/${id}/${what}`, {}), inTrash());
    return [
      h("p", t("The folder {name} goes to this computer's trash, with all that is in it:", { name })),
      h("small", held.files.join(", ")),
      others(held),
      h("button.danger", { onclick: remove("delete") }, t("Delete the match")),
      held.video_bytes > 0 && [aboutVideo(held), h("button", { onclick: remove("delete-video") }, t("Delete only the video"))],
    ];
  });
}

export async function dismiss({ id, name, has_match, can_carry_on }, done) {
  const drop = () => api(`/api/jobs/${id}/dismiss`, {});
  const held = await api(`/api/jobs/${id}/holdings`);
  const nothingToAsk = has_match ? !can_carry_on && !held.video_bytes : !can_carry_on || held.needed_by.length > 0;
  if (nothingToAsk) return drop().then(done);
  const free = () => api(`/api/matches/${id}/delete-video`, {}).then(drop);
  ask(t("Dismiss"), done, (attempt) =>
    has_match
      ? [
          h("p", t("{name} stays in the library as it is.", { name })),
          h("button.primary", { onclick: attempt(drop) }, t("Keep the video")),
          held.video_bytes > 0 && [aboutVideo(held), others(held), h("button", { onclick: attempt(free, inTrash()) }, t("Delete only the video"))],
        ]
      : [
          h("p", t("No round of {name} was judged. The library's copy of the video goes to this computer's trash.", { name })),
          h("button.danger", { onclick: attempt(drop, inTrash()) }, t("Delete the copy")),
        ],
  );
}
