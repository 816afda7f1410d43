// Team matches: entering the two orders, each mat's link, and how they stand.

import { $, Refusal, api, dialog, fill, h, local, poll, redraw, t } from "../common.js";
import { linkButton, printCodes } from "../links.js";
import { SIDES, matName, pairLine, teamName } from "../mats/standing.js";
import { nameField } from "../names.js";

const LOOK_EVERY_MS = 2000;
const SIZES = [5, 3];
let matches = [];

function askForOrders(earlier) {
  const id = earlier?.id ?? crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const teams = SIDES.map((_, at) => h("input", { name: "team", maxlength: 200, value: earlier?.teams[at], placeholder: t("The team's name"), "aria-label": teamName([], at) }));
  const rows = Array.from({ length: Math.max(...SIZES) }, (_, place) => SIDES.map((side, at) => nameField({ name: side, value: earlier?.mats[place]?.names[at] })));
  const [orders, status] = [h("div.orders"), h("div", { role: "status" })];
  const show = () => fill(orders, h("small"), teams, rows.slice(0, size.value).map((row, place) => [h("small", matName((first.valueAsNumber || 1) + place)), row]));
  const size = h("select", { name: "size", "aria-label": t("How many pairs"), onchange: show }, SIZES.map((count) => h("option", { value: count, selected: count === earlier?.mats.length }, t("{count} pairs", { count }))));
  const first = h("input", { id: "first-mat", type: "number", min: 1, max: 900, required: true, value: earlier?.mats[0].mat ?? 1, oninput: show });
  async function onsubmit(event) {
    event.preventDefault();
    const players = SIDES.map((_, at) => rows.slice(0, size.value).map((row) => row[at].input.value));
    try {
      await api("/api/teams", { id, teams: teams.map(({ value }) => value), players, first_mat: first.valueAsNumber });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return void fill(status, h("p.notice.error", error.message)).scrollIntoView({ block: "nearest" });
    }
    box.close();
    again();
  }
  const box = dialog(
    t("Enter the two orders"),
    h(
      "form.stack",
      { onsubmit },
      h("div.row", size, h("label.row", t("First mat"), first)),
      orders,
      h("small", t("A place that is left empty is a walkover for the other team.")),
      status,
      h("button.primary.large", t("Save the orders")),
    ),
  );
  show();
}

async function remove({ id }) {
  if (!confirm(t("Delete this team match? The pairs that have begun stay, as ordinary matches."))) return;
  await api("/api/teams/delete", { id });
  again();
}

function frame(match) {
  const row = (mat) => h("div.team-mat", mat.bout && match.today ? h("a.button", { href: `/mats/${mat.mat}` }, matName(mat.mat)) : h("span", matName(mat.mat)), h("div.pair"), !!mat.bout && match.today && linkButton("mat", mat.mat));
  const played = match.mats.filter(({ bout }) => bout).map(({ mat }) => mat);
  return h(
    "section.panel.stack",
    { "data-team": match.id },
    h("small", match.day),
    h("div.total"),
    h("p.call"),
    match.mats.map(row),
    h(
      "div.row",
      h("a.button.primary", { href: `/board?team=${match.id}` }, t("The board")),
      match.today && linkButton("spectator", "", t("Spectators' QR code")),
      match.today && local && h("button", { onclick: () => printCodes($("#sheet"), played) }, t("Print the mats' QR codes")),
      h("button", { onclick: () => askForOrders(matches.find(({ id }) => id === match.id)) }, t("Change the orders")),
      local && h("button", { onclick: () => remove(match) }, t("Delete")),
    ),
  );
}

async function look() {
  matches = await api("/api/teams");
  const frames = matches.map(({ id, today, mats }) => [id, today, mats.map(({ mat, bout }) => [mat, bout])]);
  redraw($("#matches"), frames, () => (matches.length ? matches.map(frame) : h("p.faint", t("Five pairs, or three, play at once, and the team with more wins takes it. Each mat gets a link of its own."))));
  for (const { id, teams, score, winner, over, mats } of matches) {
    const section = $(`[data-team="${id}"]`);
    fill($(".total", section), h("bdi", teamName(teams, 0)), h("strong", score.join(" – ")), h("bdi", teamName(teams, 1)));
    fill($(".call", section), winner ? t("{name} won", { name: teamName(teams, SIDES.indexOf(winner)) }) : over && t("A draw"));
    section.querySelectorAll(".pair").forEach((line, at) => line.replaceWith(pairLine(mats[at])));
  }
}

document.title = `${t("Team match")} · Karuta`;
$("#new").onclick = () => askForOrders();
const again = poll(look, () => LOOK_EVERY_MS);
