// The list from which a take is chosen: by player, by match, and by card.

import { api, dialog, fill, h, link, poems, t } from "../common.js";

const MOST_LISTED = 200;

export function saidOf({ round, kimariji, player, terms, reaction_s }) {
  const facts = [t("Round {number}", { number: round }), terms, reaction_s && t("{time} s", { time: reaction_s.toFixed(2) })];
  return [h("strong", h("span", { lang: "ja" }, kimariji), " ", h("bdi", player)), " ", facts.filter(Boolean).join(" · ")];
}

/** `beside` is the take that is on show, if any. Takes of the same card come first. */
export async function chooseTake(name, beside, chosen) {
  const option = (value, label = value) => h("option", { value }, label);
  const select = (label, onchange) => h("select", { "aria-label": label, onchange });
  const [whose, match, card] = [select(t("Player"), load), select(t("Match"), draw), select(t("Poem"), draw)];
  const list = h("div.takes.stack");
  let found = [];

  async function load() {
    const asked = whose.value;
    const listed = await api(asked ? `/api/player/takes?${new URLSearchParams({ name: asked })}` : `/api/player/matches/${beside.match}/takes`);
    if (whose.value !== asked) return;
    found = listed;
    const cards = [...new Set(found.flatMap(({ takes }) => takes.map(({ poem }) => poems[poem] && poem)))].filter(Boolean);
    cards.sort((one, other) => poems[one].kimariji.localeCompare(poems[other].kimariji, "ja"));
    fill(match, option("", t("All matches")), found.map((each) => option(each.match, each.title)));
    fill(card, option("", t("All cards")), cards.map((poem) => option(poem, poems[poem].kimariji)));
    draw();
  }

  function draw() {
    const isShown = (each, take) => each.match === beside.match && take.round === beside.take?.round;
    const every = found.filter((each) => !match.value || each.match === match.value).flatMap((each) => each.takes.map((take) => [each, take]));
    const rows = every.filter(([, take]) => !card.value || take.poem === Number(card.value));
    const same = ([each, take]) => !!take.poem && take.poem === beside.take?.poem && !isShown(each, take);
    const pick = (key) => () => (box.close(), chosen(key));
    const row = ([each, take]) => h("button", { onclick: pick(`${each.match}-${take.round}`) }, saidOf(take), h("br"), h("small", h("bdi", each.title)));
    const more = rows.length > MOST_LISTED && h("small", t("Choose a match or a card to see the others."));
    rows.sort((one, other) => same(other) - same(one));
    fill(list, rows.length ? [rows.slice(0, MOST_LISTED).map(row), more] : h("p.faint", t("There is no filmed take to choose.")));
  }

  const names = link ? [] : await api("/api/players");
  fill(whose, [...new Set([name, ...names])].filter(Boolean).map((each) => option(each)));
  if (beside.take) whose[name ? "append" : "prepend"](option("", t("The same match")));
  whose.selectedIndex = 0;
  whose.hidden = !!link;
  const box = dialog(t("Choose a take"), h("div.choosing", whose, match, card), list);
  await (whose.length ? load() : draw());
}
