// Two takes side by side, on one clock whose zero is each poem's deciding syllable.

import { $, api, fill, h, keys, link, t } from "../common.js";
import { seconds } from "../evidence.js";
import { fetchFrame, Projector } from "../projector.js";
import { ICONS, icon } from "../screen.js";
import { Stage } from "../stage.js";
import { chooseTake, saidOf } from "./choosing.js";

const SPEEDS = new Map([[1, "1×"], [0.25, "¼"], [0.1, "⅒"]]);
const BEFORE_S = 0.6; // the poem begins
const AFTER_S = 1; // the later touch
const UNTOUCHED_S = 1.5;
const APART_S = 0.03; // while they play, one that is further ahead than this waits for the other
const WAITING_RATE = 0.0625; // the slowest that every browser plays at

const asked = new URLSearchParams(location.search);
const name = asked.get("name") || link?.subject;
const sides = ["a", "b"].map((key) => ({ key, element: h("section.side.panel.stack", { "data-side": key }), loads: 0 }));
let speed = 1;
let zoomed = false;
let dragging = false;

const shown = () => sides.filter((side) => side.projector);
/** The one with the most frames, so that a step passes over none of either. */
const leader = () => shown().reduce((best, side) => (side.film.fps > best.film.fps * 1.01 ? side : best));
const offsetOf = (side) => side.projector.time - side.zero;
const first = () => Math.min(...shown().map(({ take }) => take.onset_s - take.decided_s)) - BEFORE_S;
const last = () => Math.max(...shown().map(({ take }) => (take.contact_s ? take.contact_s - take.decided_s : UNTOUCHED_S))) + AFTER_S;
const playing = () => shown().some((side) => side.projector.playing);

/** `wanted` is a match's id and a round's number, as in the address. */
async function load(side, wanted) {
  const [, match, round] = wanted?.match(/^(\w+)-(\d+)$/) ?? [];
  const turn = ++side.loads;
  side.projector?.pause();
  Object.assign(side, { match, projector: null, take: null });
  const choose = () => chooseTake(name, sides.find((each) => each !== side && each.take) ?? side, (chosen) => chosenFor(side, chosen));
  const empty = (notice) => fill(side.element, notice && h("p.notice", notice), h("button.choose.primary", { onclick: choose }, t("Choose a take")));
  if (!match) return empty();
  const base = `/api/player/matches/${match}`;
  try {
    const [take, film] = await Promise.all([api(`${base}/rounds/${round}`), api(`${base}/film`)]);
    if (!film.size) throw new Error(film.problem ?? t("The video of this match is not on the computer."));
    const zero = await nearestFrame(`${base}/film`, take.decided_s + 0.5 / film.fps);
    if (turn !== side.loads) return;
    const screen = h("div.stage");
    Object.assign(side, { take, film, zero, screen, clock: h("output"), projector: new Projector(`${base}/film`, film, changed) });
    side.stage = new Stage(screen, side.projector, () => {});
    screen.append(side.clock);
    side.stage.draw([["read", take.read_px]]);
    side.stage.aim(take.read_px);
    side.stage.zoom(zoomed);
    fill(side.element, h("div.row", h("p.grow", saidOf(take), h("br"), h("small", h("bdi", take.title))), h("button", { onclick: choose }, t("Change"))), screen);
  } catch (error) {
    if (turn === side.loads) empty(error.message);
  }
}

async function nearestFrame(base, time) {
  const frame = await fetchFrame(base, time);
  frame.picture.close();
  return frame.time;
}

async function chosenFor(side, wanted) {
  asked.set(side.key, wanted);
  history.replaceState(null, "", `?${asked}`);
  await load(side, wanted);
  begin();
}

function begin() {
  $("#together").hidden = !shown().length;
  if (!shown().length) return;
  Object.assign($("#offset"), { min: first(), max: last() });
  setSpeed(speed);
  seek(0);
}

let followed = null; // the leader's frame that the other was last brought to

function seek(offset) {
  followed = null;
  for (const side of shown()) side.projector.show(side.zero + offset);
}

function step(count) {
  if (playing()) seek(offsetOf(leader()));
  leader().projector.step(count);
}

function toggle() {
  const now = leader().projector.heading - leader().zero;
  if (playing()) return seek(now);
  const from = Math.abs(now) < 0.001 || now > last() - 0.1 ? first() : now;
  for (const side of shown()) side.projector.play(side.zero + from, side.zero + last());
}

function setSpeed(value) {
  speed = value;
  for (const [at, { projector }] of shown().entries()) {
    projector.speed = speed;
    projector.video.muted ||= at > 0; // two readers at once are no help
  }
}

/** At rest the other shows its frame nearest to the leader's. In play, whichever is ahead holds back. */
function keepTogether(lead) {
  const other = shown().find((side) => side !== lead);
  if (!other) return;
  if (lead.projector.playing && other.projector.playing) {
    const [one, two] = [lead, other].map((side) => side.projector.heading - side.zero);
    for (const [{ projector }, ahead] of [[lead, one - two], [other, two - one]]) projector.video.playbackRate = ahead > APART_S ? WAITING_RATE : speed;
  } else if (!playing() && !lead.projector.waiting && followed !== lead.projector.time) {
    followed = lead.projector.time;
    other.projector.show(other.zero + offsetOf(lead) + 0.5 / other.film.fps);
  }
}

function changed() {
  if (!shown().length) return;
  const lead = leader();
  for (const side of shown()) {
    side.screen.setAttribute("aria-busy", side.projector.waiting);
    side.clock.textContent = seconds(offsetOf(side));
    side.clock.classList.toggle("touched", !!side.take.contact_s && side.projector.time >= side.take.contact_s);
  }
  $("#since").textContent = seconds(offsetOf(lead));
  $("#play path").setAttribute("d", playing() ? ICONS.pause : ICONS.play);
  for (const button of $("#speeds").children) button.setAttribute("aria-pressed", Number(button.dataset.speed) === speed);
  if (!dragging) $("#offset").value = lead.projector.heading - lead.zero;
  keepTogether(lead);
}

function zoom() {
  $("#zoom").setAttribute("aria-pressed", (zoomed = !zoomed));
  for (const side of shown()) side.stage.zoom(zoomed);
}

const [match, round] = asked.get("a")?.split("-") ?? [];
document.title = `${t("Compare two takes")} · Karuta`;
$("#back-to").href = name ? `/players?${new URLSearchParams({ name })}` : match ? `/matches/${encodeURIComponent(match)}#${round}` : "/";
fill($("#sides"), sides.map((side) => side.element));
fill($("#speeds"), [...SPEEDS].map(([value, label]) => h("button", { "data-speed": value, onclick: () => setSpeed(value) }, label)));
fill($("#back"), icon("back")).onclick = () => step(-1);
fill($("#forward"), icon("forward")).onclick = () => step(1);
fill($("#play"), icon("play")).onclick = toggle;
$("#zero").onclick = () => seek(0);
$("#zoom").onclick = zoom;
$("#offset").onpointerdown = () => (dragging = true);
$("#offset").onpointerup = $("#offset").onpointercancel = () => (dragging = false);
$("#offset").oninput = ({ target }) => seek(target.valueAsNumber);
const filmed = (action) => () => shown().length && action();
keys({ " ": filmed(toggle), ArrowLeft: filmed(() => step(-1)), ArrowRight: filmed(() => step(1)), z: filmed(zoom) });
await Promise.all(sides.map((side) => load(side, asked.get(side.key))));
begin();
