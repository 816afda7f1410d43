// How a mat stands, as the pages of the hall show it.

import { h, t } from "../common.js";

export const SIDES = ["A", "B"];
export const matName = (number) => t("Mat {number}", { number });
export const roundName = ({ round, team }) => (team ? t("Team match") : round ? t("Round {number} of the day", { number: round }) : "");
export const teamName = (teams, at) => teams[at] || t("Team {letter}", { letter: SIDES[at] });

/** ○ or × once it is over, and until then the cards that are left. */
export function mark({ winner, over, counts }, at) {
  if (winner) return winner === SIDES[at] ? "○" : "×";
  return over ? "–" : (counts?.[at] ?? "");
}

/** What stands between the two names. */
export function between({ bout, winner, margin, over, in_doubt }) {
  if (winner) return margin ? t("by {cards}", { cards: margin }) : bout ? "" : t("Walkover");
  return over ? t("No result") : in_doubt ? t("Being checked") : "";
}

export function pairLine(standing) {
  const side = (at) => [h("bdi.name", { class: `side-${at}` }, standing.names[at] || "—"), h("strong.mark", { class: standing.winner === SIDES[at] && "won" }, mark(standing, at))];
  return h("div.pair", side(0), h("small.between", between(standing)), side(1).reverse());
}
