// The way to everything else, at the top of the library.

import { fill, h, svg, t } from "./common.js";
import { connectButton } from "./links.js";

// Strokes on a square of 24.
const ICONS = {
  day: "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5M9 15l2 2 4-4",
  roster: "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2 20c0-8 14-8 14 0M16 6h6M17 10h5M19 14h3",
  standings: "M3 20v-8h6M9 20V6h6v14M15 14h6v6H3",
  team: "M6 21V4M6 4h13l-3 4 3 4H6",
  video: "M3 5h18v14H3zM12 9v6M9 12h6",
  live: "M2 7h13v10H2zM15 11l7-4v10l-7-4",
  tap: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  mats: "M3 4h8v7H3zM13 4h8v7h-8zM3 13h8v7H3zM13 13h8v7h-8z",
  reader: "M3 9h4l5-4v14l-5-4H3zM15 9q3 3 0 6M18 6q6 6 0 12",
  drills: "M4 7h11v14H4zM8 7V3h12v14h-5M8 11v6M11 11v4",
  statistics: "M3 4v16h18M7 15l4-5 3 3 6-7",
  phone: "M7 2h10v20H7zM11 18h2",
};

const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
const way = (name, label) => h("a.button", { href: `/${name}` }, icon(name), label);
const group = (title, ...ways) => h("section", h("h2", title), h("div.ways", ways));

export function showWays(nav, addVideo) {
  const connect = connectButton();
  connect.prepend(icon("phone"));
  fill(
    nav,
    group(t("The club"), way("day", t("Practice day")), way("roster", t("Roster")), way("standings", t("Standings")), way("team", t("Team match"))),
    group(
      t("Record a match"),
      h("button", { id: "add", onclick: addVideo }, icon("video"), t("Add a video")),
      way("live", t("Judge live")),
      way("tap", t("Score by hand")),
      way("mats", t("Mats")),
    ),
    group(t("Practice and tools"), way("reader", t("Read aloud")), way("drills", t("Drills")), way("statistics", t("Statistics")), connect),
    h("p.others", h("a", { href: "/decks" }, t("Enrol a picture deck")), h("a", { href: "/board" }, t("The board"))),
  );
}
