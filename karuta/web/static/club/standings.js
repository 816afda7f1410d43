// The standings of a period, and each against each.

import { $, api, fill, h, language, t } from "../common.js";
import { gradeOf } from "../names.js";
import { outcome } from "../result.js";
import { question } from "./bouts.js";
import { askToImport } from "./importing.js";
import { begin, dated, labelled, notices, playerPage } from "./shell.js";

const APRIL = 3; // the school year begins with it
const now = new Date();
const [year, month, today] = [now.getFullYear(), now.getMonth(), now.getDate()];
const day = (...parts) => new Date(Date.UTC(...parts)).toISOString().slice(0, 10);
const schoolYear = year - (month < APRIL);
const monday = today - ((now.getDay() + 6) % 7);
const PERIODS = [
  [t("All time"), "", ""],
  [t("Today"), day(year, month, today), day(year, month, today)],
  [t("This week"), day(year, month, monday), day(year, month, monday + 6)],
  [t("This month"), day(year, month, 1), day(year, month + 1, 0)],
  [t("Last month"), day(year, month - 1, 1), day(year, month, 0)],
  [t("This school year"), day(schoolYear, APRIL, 1), day(schoolYear + 1, APRIL, 0)],
  [t("Last school year"), day(schoolYear - 1, APRIL, 1), day(schoolYear, APRIL, 0)],
];
const ENDS = ["since", "until"];

const signed = (number, digits) => number?.toLocaleString(language, { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? "–";
const record = (wins, losses) => t("{wins} won, {losses} lost", { wins, losses });
const ORDERS = {
  rating: (row) => row.rating,
  wins: (row) => row.wins - row.losses / 1e6,
  margin: (row) => row.mean_margin ?? -100,
};
let order = "rating";
let looks = 0;

function table(rows) {
  const body = h("tbody");
  const row = (each, at, sorted) =>
    h(
      "tr",
      h("td.number", sorted.findIndex((other) => ORDERS[order](other) === ORDERS[order](each)) + 1),
      h("td", h("a", { href: playerPage(each.name) }, h("bdi", each.name)), h("small", gradeOf(each))),
      h("td.number", each.wins),
      h("td.number", each.losses),
      h("td.number", signed(each.mean_margin, 1)),
      h("td.number", each.rating, h("small", signed(each.rating_change, 0))),
    );
  const show = () => fill(body, rows.toSorted((a, b) => ORDERS[order](b) - ORDERS[order](a)).map(row));
  const labels = { rating: t("By rating"), wins: t("By wins"), margin: t("By mean margin") };
  const onchange = ({ target }) => show((order = target.value));
  const menu = h("select", { id: "order", "aria-label": t("Rank"), onchange }, Object.entries(labels).map(([value, label]) => h("option", { value, selected: value === order }, label)));
  const headings = [h("th.number", t("Rank")), h("th", t("Name")), [t("Won"), t("Lost"), t("Mean margin"), t("Rating")].map((heading) => h("th.number", heading))];
  show();
  return h(
    "section.panel.stack",
    h("div.row.tools", menu),
    h("table.standings", h("thead", h("tr", headings)), body),
    h("small", t("In the mean margin, a loss counts as minus its cards. A rating starts at 1500, and gains more from a win over a stronger player. Under it is its change in the period.")),
  );
}

/** Its content is made when it is first opened, since sixty players make 3,600 cells. */
function folding(id, title, children) {
  const content = h("div.stack");
  const ontoggle = () => content.firstChild || fill(content, children());
  return h("details.panel", { id, ontoggle, open: $(`#${id}`)?.open }, h("summary", title), content);
}

function headToHead(rows) {
  const met = (row, name) => Object.hasOwn(row.against, name) && row.against[name];
  const cell = (row, { name }) => {
    const [wins, losses] = met(row, name) || [];
    return h("td", { class: name === row.name ? "self" : wins > losses ? "ahead" : wins < losses && "behind" }, wins !== undefined && `${wins}–${losses}`);
  };
  const everyone = () =>
    h(
      "div.scrolls",
      h(
        "table.crossed",
        h("thead", h("tr", h("th"), rows.map(({ name }) => h("th", h("bdi", name))))),
        h("tbody", rows.map((row) => h("tr", h("th", h("bdi", row.name)), rows.map((other) => cell(row, other))))),
      ),
    );
  const one = (row) => h("table", rows.filter(({ name }) => met(row, name)).map(({ name }) => h("tr", h("td", h("bdi", name)), h("td.number", record(...row.against[name])))));
  const shown = h("div", everyone());
  const onchange = ({ target }) => fill(shown, target.value ? one(rows[target.value]) : everyone());
  const menu = h("select", { onchange }, h("option", { value: "" }, t("Everyone")), rows.map(({ name }, value) => h("option", { value }, name)));
  return [labelled(t("Wins and losses of"), menu), shown];
}

const dayLink = (each) => h("a", { href: `/day?date=${each}` }, dated(each));

async function refresh() {
  const own = ++looks;
  const period = ENDS.map((end) => $(`#${end}`).value);
  const query = new URLSearchParams(ENDS.map((end, at) => [end, period[at]]).filter(([, value]) => value));
  $("#period").value = PERIODS.findIndex(([, ...ends]) => `${ends}` === `${period}`);
  $("#export").href = `/api/standings/xlsx?${query}`;
  history.replaceState(null, "", `/standings?${query}`.replace(/\?$/, ""));
  const found = await api(`/api/standings?${query}`).catch(({ message }) => ({ problems: [message] }));
  if (own !== looks) return;
  const { standings = [], days = [], to_settle = [], problems } = found;
  $("#export").hidden = !standings.length;
  fill($("#problems"), notices(problems));
  fill(
    $("#standings"),
    to_settle.length > 0 && folding("settle", t("To be checked: {count}", { count: to_settle.length }), () => to_settle.map((each) => [dayLink(each.day), question(each, refresh)])),
    standings.length > 0 && [table(standings), folding("against", t("Head to head"), () => headToHead(standings))],
    found.standings?.length === 0 && h("p.hint", t("No match was finished in this period.")),
    days.length > 0 && folding("days", t("Results by day"), () => days.map((each) => h("p.row.line", h("span.grow", dayLink(each.day)), t("Matches: {count}", { count: each.matches })))),
  );
}

begin(t("Standings"));
fill($("#period"), PERIODS.map(([label], value) => h("option", { value }, label)), h("option", { value: -1, disabled: true }, t("These dates")));
$("#period").onchange = ({ target }) => {
  ENDS.forEach((end, at) => ($(`#${end}`).value = PERIODS[target.value][at + 1]));
  refresh();
};
for (const end of ENDS) {
  $(`#${end}`).value = new URLSearchParams(location.search).get(end);
  $(`#${end}`).onchange = ({ target }) => target.validity.valid && refresh();
}
$("#import").onclick = () =>
  askToImport(
    {
      title: t("Import past results"),
      route: "/api/import/results",
      help: t("One match a line, under headings. A match that is there already is not added again."),
      example: [t("Date"), t("Won by"), t("Lost by"), t("Margin")].join(", "),
      cells: (bout) => [bout.day, t("{a} v {b}", { a: bout.names[0], b: bout.names[1] }), outcome(bout)],
    },
    refresh,
  );
await refresh();
