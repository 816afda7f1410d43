// Asks for videos and how to judge them, and sends them to the library.

import { NoAnswer, Refusal, api, dialog, fill, h, request, t } from "./common.js";
import { Recordings } from "./recordings.js";
import { copying, described, field, oneByOne, submitting } from "./uploading.js";

const LENDERS = 200; // the latest. A match that had the same reader was played on the same day
const BESIDE = ["reads", "layout", "config"];

/** What holds for every match of the form. */
function choices(form) {
  const given = (name) => (form.elements[name] && !form.elements[name].disabled && form.elements[name].value.trim()) || null;
  return {
    game: given("game"),
    deck: given("deck"),
    reads_from: given("reads_from"),
    capture_fps: given("capture_fps") && Number(given("capture_fps")),
    again: form.elements.again.checked,
  };
}

/** A match that is refused stays in the form, with the reason, and holds up no other. Gives whether all have gone. */
async function send(form, recordings, status, added) {
  const shared = choices(form);
  const beside = BESIDE.map((name) => [name, !form.elements[name].disabled && form.elements[name].files[0]]).filter(([, file]) => file);
  const matches = recordings.matches.map((parts) => ({ parts, videos: parts.map(({ file }) => file), order: { ...shared, ...parts[0].seats.read() } }));
  const attempt = (action) => async (match) => {
    try {
      await action(match);
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof NoAnswer) throw error;
      match.parts[0].problem = error.message;
      recordings.show();
    }
  };
  const accepted = () => matches.filter(({ parts }) => !parts[0].problem);
  for (const { parts } of matches) parts[0].problem = null;
  recordings.show();
  // Whatever can be refused is refused before an hour of video is copied.
  await oneByOne(matches, attempt(({ videos, order }) => api("/api/jobs/check", { ...order, ...described(videos[0]), videos: videos.map(({ name }) => name) })));
  await copying(accepted().flatMap(({ videos }) => videos), status, t("Copying the video into the library. Keep this page open."), (copy, signal) =>
    oneByOne(
      accepted(),
      attempt(async ({ parts, videos, order }) => {
        for (const [name, file] of beside) order[name] = await copy(file);
        await request("/api/jobs", { ...order, videos: await oneByOne(videos, copy) }, { signal });
        recordings.remove(parts);
        added();
      }),
    ),
  );
  return accepted().length === matches.length;
}

/** `added` is called whenever judging has been asked for. */
export async function askForVideo(added, dropped = null) {
  const [{ games, decks }, { matches }] = await Promise.all([api("/api/games"), api(`/api/library?limit=${LENDERS}`)]);
  const lenders = matches.filter((match) => match.rounds && games.find(({ name }) => name === match.game)?.read_aloud);
  const gameOf = () => games.find(({ name }) => name === chooser.value);
  const status = h("div.stack", { role: "status" });
  const button = h("button.primary");
  const reads = field(t("A file of the poems read, if the reader cannot be heard"), h("input", { type: "file", name: "reads" }));
  const lender = field(
    t("Or take the poems from a match that had the same reader"),
    h("select", { name: "reads_from" }, h("option", { value: "" }, "—"), lenders.map(({ id, name }) => h("option", { value: id }, name))),
  );
  // The poems come from one or the other.
  reads.control.onchange = () => (lender.control.value = "");
  lender.control.onchange = () => (reads.control.value = "");
  const layout = field(t("A photo of the laid cards, if they are too small to read in the video"), h("input", { type: "file", name: "layout", accept: "image/*,.heic" }));
  const deck = field(t("Picture deck"), h("select", { name: "deck" }, h("option", { value: "" }, "—"), decks.map((name) => h("option", { value: name }, name))));
  const recordings = new Recordings(() => {
    const [game, count] = [gameOf(), recordings.matches.length];
    const offer = (label, on) => (label.hidden = label.control.disabled = !on);
    offer(reads, game?.read_aloud !== false);
    offer(lender, !reads.hidden && lenders.length);
    offer(layout, game?.playing_hands !== false && count === 1);
    offer(deck, decks.length && game?.seating.most > 2 && !game.seating.teams);
    button.textContent = count > 1 ? t("Judge {count} matches", { count }) : t("Judge");
  });

  // Nothing starts until she has seen what the files will become.
  async function planned() {
    button.disabled = true;
    fill(status, videos.files.length > 1 && h("p", t("Looking at the videos…")));
    try {
      if (!(await recordings.choose([...videos.files]))) return;
      fill(status);
      button.disabled = false;
    } catch (error) {
      fill(status, h("p.notice.error", error.message));
    }
  }
  const videos = h("input", { type: "file", name: "videos", multiple: true, required: true, accept: "video/*,.mts,.m2ts,.mkv,.ts", onchange: planned });
  const asBefore = h("option", { value: "" }, t("As before"));
  let said = false; // anything about the game or its players
  const choose = () => (recordings.game = gameOf());
  // The game that is merely first in the list must not replace the one that the match has.
  const again = ({ target: { checked } }) => {
    const was = chooser.value;
    if (checked) chooser.prepend(asBefore);
    else asBefore.remove();
    chooser.value = checked && !said ? "" : was || games[0].name;
    if (chooser.value !== was) choose();
  };
  const chooser = h("select", { name: "game", onchange: choose }, games.map(({ name, title }) => h("option", { value: name }, title)));
  chooser.oninput = () => (said = true);
  recordings.element.oninput = ({ target }) => void (said ||= target.type !== "checkbox");
  const fields = h(
    "div.stack",
    field(t("One video, or all of the day's"), videos),
    field(t("Game"), chooser),
    deck,
    recordings.element,
    h(
      "details",
      h("summary", t("More")),
      h(
        "div.stack",
        reads,
        lender,
        layout,
        field(t("A settings file with your house rules"), h("input", { type: "file", name: "config" })),
        field(t("For slow motion: the rate at which the camera really filmed."), h("input", { type: "number", name: "capture_fps", min: 1, step: "any", placeholder: "240" })),
      ),
    ),
    h("label.row.tick", h("input", { type: "checkbox", name: "again", onchange: again }), t("Judge again, keeping the corrections and whatever is left blank")),
  );
  const onsubmit = submitting(status, async () => {
    fields.inert = true;
    if (await send(form, recordings, status, added).finally(() => (fields.inert = false))) box.close();
    else recordings.element.querySelector(".error").scrollIntoView({ block: "center" });
  });
  const form = h("form.stack", { onsubmit }, fields, status, button);
  const box = dialog(t("Add a video"), form);
  choose();
  if (!dropped) return;
  videos.files = dropped;
  await planned();
}
