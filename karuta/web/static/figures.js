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

/** The element that the server drew. */
export const parsed = (html) => document.adoptNode(new DOMParser().parseFromString(html, "text/html").body.firstChild);

export function showFitted(section, ...children) {
  fill(section, children).hidden = false;
  fitAll();
}

/** Saves what an address gives, under the name that it gives, and returns that name. A refusal is thrown. */
export async function save(address, body) {
  const response = await request(address, body);
  const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return download;
}

/** `whose` is { match }, { player } or nothing. Those in `names` get a link to their own page. */
export async function showFigures(section, whose, names = []) {
  const address = (form) => `/api/statistics/${form}?${new URLSearchParams(whose)}`;
  latest?.abort();
  latest = new AbortController();
  const html = await (await request(address("part"), undefined, { signal: latest.signal })).text();
  showFitted(
    section,
    h(
      "div.row",
      h("h2.grow", h("bdi", whose.player ?? t("Statistics"))),
      (whose.player ? [whose.player] : names).map((name) => h("a.button", { href: `/players?${new URLSearchParams({ name })}` }, h("bdi", t("{name}'s page", { name })))),
      h("a.button", { href: address("record"), target: "_blank" }, t("Record to print")),
      h("a.button", { href: address("csv") }, "CSV"),
      h("a.button", { href: address("json") }, "JSON"),
    ),
    parsed(html),
  );
}
