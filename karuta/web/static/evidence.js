// What was seen in a round: each contact with its time and uncertainty, and the frames either side of it.

import { clock, h, t } from "./common.js";
import { fetchFrame } from "./projector.js";
import { extent, middle } from "./stage.js";
import { cardName, seatClass, who } from "./widgets.js";

const SHOT_PX = [320, 240];
const CARDS_ACROSS = 3.6; // diagonals of a card in the height of a shot
const CERTAIN = 0.975; // a chance above this is not worth reading
const BARS_S = 0.25; // contacts farther apart than this are no contest

const signed = (value, decimals) => `${Number(value.toFixed(decimals)) < 0 ? "−" : "+"}${Math.abs(value).toFixed(decimals)}`;
export const seconds = (time) => t("{time} s", { time: signed(time, 3) });
const millis = (time, decimals = 0) => (time * 1000).toFixed(decimals);
const margin = (time) => (time ? ` ± ${Math.max(1, millis(time))} ms` : "");
const percent = (share) => `${Math.round(100 * share)}%`;

function deed(contact, card) {
  const deeds = {
    card_hit_hand: t("is hit by {card}", { card }),
    turned: t("turns {card}", { card }),
    played: t("plays {card}", { card }),
  };
  if (contact.drove) return t("touches {card}, and pushes the read card", { card });
  if (contact.unmoved) return t("strikes at {card}, which was not seen to move", { card });
  return deeds[contact.type] ?? t("touches {card}", { card });
}

function particulars(contact) {
  const below = (name) => contact[name] < CERTAIN;
  return [
    { left: t("left hand"), right: t("right hand") }[contact.hand],
    contact.part === "arm" && t("with the arm"),
    contact.movement === "tidying" && t("while tidying"),
    below("sure") && t("{chance} sure", { chance: percent(contact.sure) }),
    below("player_sure") && t("{chance} sure of the player", { chance: percent(contact.player_sure) }),
    contact.hand && below("hand_sure") && t("{chance} sure of the hand", { chance: percent(contact.hand_sure) }),
  ].filter(Boolean);
}

/** The first contact of each of the two who reached the read card soonest, as intervals on one scale. */
function contest(match, round, contacts) {
  const reaching = contacts.filter((each) => each.player && (each.poem === round.poem || each.drove));
  const first = reaching[0];
  const second = reaching.find((each) => each.player !== first.player);
  if (!second || second.time_s - first.time_s > BARS_S) return null;
  const spread = (each) => each.plus_minus_s ?? 0;
  const from = Math.min(...[first, second].map((each) => each.time_s - spread(each))) - 0.005;
  const span = Math.max(...[first, second].map((each) => each.time_s + spread(each))) + 0.005 - from;
  const bar = (each) => {
    const style = { left: `${(100 * (each.time_s - spread(each) - from)) / span}%`, width: `${(200 * spread(each)) / span}%` };
    return h("div.row", h("span.seat", { class: seatClass(each.player) }, each.player), h("div.track.grow", h("i", { class: seatClass(each.player), style })));
  };
  const gap = `${millis(second.time_s - first.time_s)} ms${margin(Math.hypot(spread(first), spread(second)))}`;
  return h("div.contest", h("p", t("Between the two contacts: {gap}", { gap })), bar(first), bar(second));
}

/** The last frame before the contact, or the first after it, cut to the card. */
function shot(contact, step, { base, signal, chosen }) {
  const [width, height] = SHOT_PX;
  const canvas = h("canvas", { width, height });
  const caption = h("small", "…");
  const button = h("button.shot", { onclick: () => chosen(contact, step) }, canvas, caption);
  const load = async () => {
    const { time, picture } = await fetchFrame(base, contact.time_s, step, signal);
    const corners = contact.corners_px;
    const scale = corners ? height / (CARDS_ACROSS * extent(corners)) : Math.min(width / picture.width, height / picture.height);
    const [x, y] = corners ? middle(corners) : [picture.width / 2, picture.height / 2];
    const pen = canvas.getContext("2d");
    pen.setTransform(scale, 0, 0, scale, width / 2 - scale * x, height / 2 - scale * y);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0);
    picture.close();
    for (const corner of corners ?? []) pen.lineTo(...corner);
    pen.closePath();
    Object.assign(pen, { strokeStyle: "#ffd43b", lineWidth: 1.5 / scale });
    pen.stroke();
    caption.textContent = `${clock(time, 3)} (${signed(1000 * (time - contact.time_s), 0)} ms)`;
    button.dataset.time = time;
  };
  return { button, load };
}

/** The frames that bear on a doubt. `scene` is a promise, since they are cut to a card whose place it gives. */
export function framesOf(ask, scene, film) {
  const moments = [[ask.at_s[0], 0], [ask.at_s[0], 1], [ask.at_s.at(-1), 3]].map(([time_s, step]) => [{ time_s }, step]);
  const shots = moments.map(([moment, step]) => shot(moment, step, film));
  scene.then(async ({ before, contacts }) => {
    const card = [...contacts, ...before].find(({ poem }) => poem === ask.card);
    for (const [moment] of moments) moment.corners_px = card?.corners_px;
    for (const { load } of shots) await load();
  });
  return h("div.shots", shots.map(({ button }) => button));
}

/** `film` is null with no video, and otherwise { base, signal, chosen }. */
export function evidence(match, round, scene, film) {
  const loads = [];
  const item = (contact) => {
    const shots = film ? [0, 1].map((step) => shot(contact, step, film)) : [];
    loads.push(...shots.map(({ load }) => load));
    const seat = contact.player ?? round.player;
    const card = contact.label ?? cardName(match, contact.poem) ?? t("a card");
    const time = contact.time_s === round.onset_s ? clock(contact.time_s, 2) : seconds(contact.time_s - round.onset_s);
    return h(
      "div.contact",
      h("p", seat && who(match, seat), " ", deed(contact, card), " ", match.verse && contact.poem === round.poem && h("span.badge.good", t("Read card"))),
      h("p", h("strong.when", time + margin(contact.plus_minus_s)), " ", h("small", particulars(contact).join(" · "))),
      film && h("div.shots", shots.map(({ button }) => button)),
    );
  };
  const early = round.evidence.filter((event) => event.type === "over_line" && event.time_s - event.plus_minus_s < round.onset_s);
  const crossing = (event) =>
    h("p", who(match, event.player), " ", t("has a hand over the line"), " ", h("strong.when", seconds(event.time_s - round.onset_s) + margin(event.plus_minus_s)));
  const onset = clock(round.onset_s, 3) + margin(round.onset_plus_minus_s);
  const elements = [
    h("div.row", h("h2", t("Evidence")), match.verse && h("small", t("Times are from the first sound of the poem, at {onset}.", { onset }))),
    early.map(crossing),
    contest(match, round, scene.contacts),
    scene.contacts.length ? h("div.contacts", scene.contacts.map(item)) : h("p.faint", t("No contact was recorded.")),
  ];
  // One at a time, so that a step of the main picture never waits behind them all.
  (async () => {
    for (const load of loads) await load();
  })();
  return elements;
}
