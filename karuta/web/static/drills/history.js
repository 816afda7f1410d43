// How a drill has gone: her best, a line of her pace, and the latest runs.

import { clock, h, language, svg, t } from "../common.js";

const DRAWN = 30;
const [WIDTH, HEIGHT, MARGIN] = [320, 70, 6];

const pace = (run) => run.seconds / run.cards;
export const perCard = (run) => t("{seconds} s a card", { seconds: pace(run).toFixed(2) });
export const score = (run) => t("{right} of {count} right", { right: run.cards - run.missed, count: run.cards });

/** Whether it beats her best of that length: fewer mistakes, or as few and quicker. The first run beats nothing. */
export function isBest(run, past) {
  const best = past?.best.find(({ different }) => different === run.different);
  return !!best && (run.missed < best.missed || (run.missed === best.missed && pace(run) < pace(best)));
}

function line(runs) {
  const paces = runs.map(pace);
  const [least, most] = [Math.min(...paces), Math.max(...paces)];
  const points = paces.map((each, n) => [MARGIN + (n * (WIDTH - 2 * MARGIN)) / (paces.length - 1), MARGIN + ((most - each) / (most - least || 1)) * (HEIGHT - 2 * MARGIN)]);
  const words = t("Seconds a card, from {first} to {last}. Lower is quicker.", { first: paces[0].toFixed(2), last: paces.at(-1).toFixed(2) });
  const drawing = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true }, svg("polyline", { points: points.join(" ") }), points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })));
  return h("figure.pace", drawing, h("figcaption", h("small", words)));
}

export function pastRuns(drill, past, title = t("Past runs")) {
  if (!past) return null;
  const timed = past.best.length > 0;
  const size = (run) => (drill === "quiz" ? score(run) : t("{count} cards", { count: run.cards }));
  const day = (run) => new Date(run.at).toLocaleString(language, { month: "numeric", day: "numeric", hour: "2-digit", minute: "2-digit" });
  const row = (run) =>
    h("tr", h("td", day(run)), h("td", size(run)), h("td", clock(run.seconds, timed ? 1 : 0)), drill === "flip" && h("td", t("Mistakes: {count}", { count: run.missed })));
  const best = past.best.find(({ different }) => different === past.latest[0].different);
  return h(
    "div.stack.history",
    { "data-drill": drill },
    best && h("p.best", h("span.badge.good", t("Personal best")), ` ${size(best)} · ${clock(best.seconds)} · ${perCard(best)}`),
    timed && past.latest.length > 1 && line(past.latest.slice(0, DRAWN).reverse()),
    h("details", h("summary", t("{title} ({count})", { title, count: past.runs })), h("table", past.latest.map(row))),
  );
}
