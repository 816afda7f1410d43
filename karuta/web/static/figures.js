// The statistics of a match, a player or the whole library, with the ways to take them away.

import { fill, h, request, t } from "./common.js";

const LONG = 14; // characters: more than any figure or date has

let latest;

/** Wraps the long cells of a table, and stacks its rows if it is still wider than its box. */
function fit(box) {
  const headings = [...box.querySelectorAll("th")].map((heading) => heading.textContent);
  for (const cell of box.querySelectorAll("td")) {
    cell.dataset.heading = headings[cell.cellIndex] ?? "";
    cell.classList.toggle("long", cell.textContent.length > LONG);
  }
  box.classList.remove("stacked");
  const cut = (each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 4;
  box.classList.toggle("stacked", [box, ...box.querySelectorAll("th, td")].some(cut));
}

const fitAll = () => document.querySelectorAll(".statistics .scrolls").forEach(fit);
addEventListener("resize", fitAll);
addEventListener("toggle", fitAll, { capture: true });

/** `whose` is { match }, { player } or nothing. */
export async function showFigures(section, whose) {
  const address = (form) => `/api/statistics/${form}?${new URLSearchParams(whose)}`;
  latest?.abort();
  latest = new AbortController();
  const html = await (await request(address("part"), undefined, { signal: latest.signal })).text();
  fill(
    section,
    h(
      "div.row",
      h("h2.grow", h("bdi", whose.player ?? t("Statistics"))),
      h("a.button", { href: address("record"), target: "_blank" }, t("Record to print")),
      h("a.button", { href: address("csv") }, "CSV"),
      h("a.button", { href: address("json") }, "JSON"),
    ),
    new DOMParser().parseFromString(html, "text/html").body.firstChild,
  );
  section.hidden = false;
  fitAll();
}
