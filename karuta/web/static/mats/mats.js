// Every mat that has a pair today, with its link.

import { $, api, fill, h, local, poll, redraw, t } from "../common.js";
import { linkButton, printCodes } from "../links.js";
import { matName, pairLine, roundName } from "./standing.js";

const LOOK_EVERY_MS = 2000;

const card = (mat) =>
  h(
    "section.panel.stack",
    { "data-mat": mat.mat },
    h("div.row", h("h2", matName(mat.mat)), h("small.grow.round"), h("a.button", { href: `/mats/${mat.mat}` }, t("Score it")), linkButton("mat", mat.mat)),
    h("div.standing"),
  );

async function look() {
  const mats = await api("/api/mats");
  const numbers = mats.map(({ mat }) => mat);
  redraw($("#tools"), numbers, () => [
    !mats.length && h("p.grow.empty", t("No mat has a pair today. Make the pairs, or enter a team match.")),
    h("a.button", { href: "/day", class: !mats.length && "primary" }, t("Today's pairs")),
    h("a.button", { href: "/team" }, t("Team match")),
    local && mats.length > 0 && h("button", { onclick: () => printCodes($("#sheet"), numbers) }, t("Print the mats' QR codes")),
  ]);
  redraw($("#mats"), numbers, () => mats.map(card));
  for (const mat of mats) {
    fill($(`[data-mat="${mat.mat}"] .round`), roundName(mat), " ", mat.live && h("span.badge.good", t("Live")));
    fill($(`[data-mat="${mat.mat}"] .standing`), pairLine(mat));
  }
}

document.title = `${t("Mats")} · Karuta`;
poll(look, () => LOOK_EVERY_MS);
