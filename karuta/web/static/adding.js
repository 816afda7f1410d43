// Asks for a video and how to judge it, and sends it to the library.

import { api, dialog, fill, h, request, t } from "./common.js";
import { seatClass } from "./widgets.js";

const PIECE_BYTES = 2 ** 23;

const field = (label, ...children) => h("label.field", h("span", label), children);
const inOrder = (files) => [...files].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

function seatFields(game) {
  if (game.seating.most > 2) {
    const example = game.seating.teams ? t("Aoi, Ren / Mio, Sora") : t("Aoi, Ren, Mio");
    return field(t("The players' names, or how many play"), h("input", { name: "players", placeholder: example }));
  }
  const hands = [["", t("Playing hand")], ["right", t("right hand")], ["left", t("left hand")]];
  const seat = (side) =>
    h(
      "div.row",
      h("span.seat", { class: seatClass(side) }, side),
      h("input.grow", { name: `name${side}`, maxlength: 200, placeholder: t("Name"), "aria-label": `${t("Name")} ${side}` }),
      game.playing_hands && h("select", { name: `hand${side}`, "aria-label": `${t("Playing hand")} ${side}` }, hands.map(([value, label]) => h("option", { value }, label))),
    );
  return [["A", "B"].map(seat), h("small", t("A sits at the bottom of the picture, or at its left."))];
}

function orderOf(form) {
  const given = (name) => form.elements[name]?.value.trim() || null;
  const hands = ["A", "B"].map((side) => [side, given(`hand${side}`)]).filter(([, hand]) => hand);
  return {
    game: given("game"),
    players: form.elements.nameA ? [given("nameA") ?? "", given("nameB") ?? ""] : given("players"),
    hands: Object.fromEntries(hands),
    deck: given("deck"),
    reads_from: form.elements.reads_from.disabled ? null : given("reads_from"),
    capture_fps: given("capture_fps") && Number(given("capture_fps")),
    again: form.elements.again.checked,
  };
}

/** Returns the name by which karuta knows the file. */
async function upload(file, signal, sent) {
  const token = await api("/api/uploads", { name: file.name, size_bytes: file.size, modified_s: Math.max(file.lastModified / 1000, 0) });
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    const piece = file.slice(at, at + PIECE_BYTES);
    await request(`/api/uploads/${token}?at=${at}`, piece, { signal });
    sent(piece.size);
  }
  return token;
}

async function send(form, status) {
  const videos = inOrder(form.elements.videos.files);
  const [reads, layout, config] = ["reads", "layout", "config"].map((name) => !form.elements[name].disabled && form.elements[name].files[0]);
  const order = orderOf(form);
  // Whatever can be refused is refused before an hour of video is copied.
  await api("/api/jobs/check", { ...order, videos: videos.map(({ name }) => name), size_bytes: videos[0].size, modified_s: Math.max(videos[0].lastModified / 1000, 0) });
  const bar = h("progress", { value: 0, max: videos.reduce((sum, { size }) => sum + size, 1) });
  const stopper = new AbortController();
  const warn = (event) => event.preventDefault();
  form.closest("dialog").addEventListener("close", () => stopper.abort());
  addEventListener("beforeunload", warn);
  fill(status, h("p", t("Copying the video into the library. Keep this page open.")), bar);
  try {
    const copy = (file) => (file ? upload(file, stopper.signal, (bytes) => (bar.value += bytes)) : null);
    Object.assign(order, { videos: [], reads: await copy(reads), layout: await copy(layout), config: await copy(config) });
    for (const video of videos) order.videos.push(await copy(video));
    await request("/api/jobs", order, { signal: stopper.signal });
  } finally {
    removeEventListener("beforeunload", warn);
  }
}

/** `added` is called once judging has been asked for. */
export async function askForVideo(added, dropped = null) {
  const [{ games, decks }, matches] = await Promise.all([api("/api/games"), api("/api/matches")]);
  const lenders = matches.filter((match) => match.rounds && games.find(({ name }) => name === match.game)?.read_aloud);
  const [seats, status, order] = [h("div.stack"), h("div.stack", { role: "status" }), h("small")];
  const listFiles = () => (order.textContent = videos.files.length > 1 ? inOrder(videos.files).map(({ name }) => name).join(" → ") : "");
  const videos = h("input", { type: "file", name: "videos", multiple: true, required: true, accept: "video/*,.mts,.m2ts,.mkv,.ts", onchange: listFiles });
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
  const asBefore = h("option", { value: "" }, t("As before"));
  let said = false; // anything about the game or its players
  const choose = () => {
    const game = games.find(({ name }) => name === chooser.value);
    reads.hidden = reads.control.disabled = game?.read_aloud === false;
    lender.hidden = lender.control.disabled = reads.hidden || !lenders.length;
    layout.hidden = layout.control.disabled = game?.playing_hands === false;
    if (!game) return fill(seats);
    fill(seats, seatFields(game), decks.length > 0 && game.seating.most > 2 && !game.seating.teams && deck);
  };
  // The game that is merely first in the list must not replace the one that the match has.
  const again = ({ target: { checked } }) => {
    const was = chooser.value;
    if (checked) chooser.prepend(asBefore);
    else asBefore.remove();
    chooser.value = checked && !said ? "" : was || games[0].name;
    if (chooser.value !== was) choose();
  };
  const chooser = h("select", { name: "game", onchange: choose }, games.map(({ name, title }) => h("option", { value: name }, title)));
  chooser.oninput = seats.oninput = () => (said = true);
  const button = h("button.primary", t("Judge"));
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await send(form, status);
      box.close();
      added();
    } catch (error) {
      fill(status, h("p.notice.error", error.message));
      button.disabled = false;
    }
  };
  const form = h(
    "form.stack",
    { onsubmit },
    field(t("The video. Several files are one recording, in the order of their names"), videos, order),
    field(t("Game"), chooser),
    seats,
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
    status,
    button,
  );
  const box = dialog(t("Add a video"), form);
  if (dropped) videos.files = dropped;
  listFiles();
  choose();
}
