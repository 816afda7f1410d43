// The board for a projector, and with ?transparent, for a streaming program. It only reads.

import { $, api, dialog, h, link, poll, redraw, svg, t } from "../common.js";
import { linkButton } from "../links.js";
import { SIDES, matName, pairLine, teamName } from "../mats/standing.js";

const LOOK_EVERY_MS = 1000;
const ROWS_IN_A_COLUMN = 7;
const MM = { half: 435, width: 52, height: 73, row: 83, gap: 15 }; // the field, a card, and the middle's half
const asked = new URLSearchParams(location.search);
const only = Number(asked.get("mat")) || null;
let state = { mats: [] };

/** From the first name's seat, with every kimariji upright for the viewer. */
function field({ names, layout }) {
  const card = ({ kimariji, side, row, x_mm }) => {
    const y = (side === "A" ? 1 : -1) * (MM.gap + MM.height / 2 + row * MM.row);
    const kana = [...(kimariji || "?")];
    const columns = kana.length > 3 ? [kana.slice(0, 3), kana.slice(3)] : [kana];
    const size = [36, 30, 22][Math.min(kana.length, 3) - 1];
    const letters = columns.map((column, across) => column.map((letter, down) => svg("text", { x: ((columns.length - 1) / 2 - across) * size, y: (down - (columns[0].length - 1) / 2) * size, "font-size": size }, letter)));
    return svg("g.card", { transform: `translate(${x_mm} ${y})`, "data-kimariji": kimariji }, svg("rect", { x: -MM.width / 2 + 1, y: -MM.height / 2, width: MM.width - 2, height: MM.height, rx: 3 }), letters);
  };
  const [half, depth] = [Math.max(MM.half, ...layout.map(({ x_mm }) => Math.abs(x_mm) + MM.width / 2)) + 10, MM.gap + 3 * MM.row];
  const picture = svg("svg", { viewBox: `${-half} ${-depth} ${2 * half} ${2 * depth}`, lang: "ja" }, svg("line", { x1: -half, x2: half }), layout.map(card));
  return h("figure.field", h("bdi", names[1]), picture, h("bdi", names[0]));
}

function total({ teams, score, winner }) {
  const name = (at) => h("span", { class: winner === SIDES[at] && "won" }, h("bdi", teamName(teams, at)), winner === SIDES[at] && h("span.badge", t("Winner")));
  return h("div.total", name(0), h("strong", score.join(" – ")), name(1));
}

function board() {
  const mats = state.mats.filter(({ mat }) => !only || mat === only);
  if (!mats.length) return !asked.has("transparent") && h("p.waiting", t("No match is being played just now."));
  const columns = Math.ceil(Math.sqrt(mats.length / ROWS_IN_A_COLUMN));
  $("#board").style.setProperty("--columns", columns);
  $("#board").style.setProperty("--rows", Math.ceil(mats.length / columns));
  const row = (mat) => h("div.mat", { "data-mat": mat.mat, "data-over": mat.over }, h("small.number", { title: matName(mat.mat) }, mat.mat), pairLine(mat));
  return [state.team && total(state.team), h("div.mats", mats.map(row)), mats[0].layout?.length > 0 && only && field(mats[0])];
}

function choices() {
  const option = (value, label) => h("option", { value, selected: value === (asked.get("team") ?? "") }, label);
  const title = ({ teams }) => SIDES.map((_, at) => teamName(teams, at)).join(" – ");
  return [option("", t("What is being played")), state.today.map((each) => option(each.id, title(each))), option("none", t("All the mats"))];
}

async function look() {
  const query = new URLSearchParams({ team: asked.get("team") ?? "", ...(only && { mat: only }) });
  state = await api(`/api/board?${query}`);
  redraw($("#board"), [state.team, state.mats], board);
  redraw($("#which"), state.today, choices);
  $("#which").hidden = !state.today.length;
}

function showAddresses() {
  const row = (label, more) => {
    const url = `${location.origin}/board?${new URLSearchParams({ ...Object.fromEntries([...asked].filter(([name]) => name !== "mat")), transparent: 1, ...more })}`;
    return h("label.stack.address", label, h("input", { readonly: true, value: url, onfocus: ({ target }) => target.select() }));
  };
  dialog(
    t("For streaming"),
    h("p", t("Give one of these addresses to the streaming program, as a browser source of 1920 × 1080. Its background is transparent.")),
    row(t("All the mats"), {}),
    state.mats.map(({ mat }) => row(t("Mat {number} alone, with its layout if it is filmed", { number: mat }), { mat })),
  );
}

document.title = `${t("The board")} · Karuta`;
document.documentElement.classList.toggle("opaque", !asked.has("transparent"));
$("#back").hidden = !!link;
$("#full").hidden = !document.fullscreenEnabled;
$("#full").onclick = () => document.documentElement.requestFullscreen();
$("#stream").onclick = showAddresses;
$("#which").onchange = ({ target }) => {
  asked.set("team", target.value);
  location.search = asked;
};
$("header.bar").append(linkButton("spectator", "", t("Spectators' QR code")));
poll(look, () => LOOK_EVERY_MS);
