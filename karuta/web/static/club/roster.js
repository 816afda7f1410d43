// The roster: its members, and the other names that have played.

import { $, api, fill, h, t } from "../common.js";
import { byReading, choosePerson, gradeOf } from "../names.js";
import { askToImport } from "./importing.js";
import { ask, begin, labelled, notices, playerPage } from "./shell.js";

const HANDS = { right: t("right hand"), left: t("left hand") };
let members = [];

function edit(member = {}, was = member.name) {
  const menu = (name, choices) => h("select", { name }, [["", "—"], ...choices].map(([value, label]) => h("option", { value, selected: value === member[name] }, label)));
  const text = (name, more) => h("input", { name, value: member[name], maxlength: 200, autocomplete: "off", ...more });
  const box = ask(was ?? t("Add a player"), refresh, (attempt) => {
    const save = () => {
      const { hand, retired, ...given } = Object.fromEntries(new FormData(form));
      return api("/api/roster/put", { ...given, hand: hand || null, retired: !!retired, was });
    };
    const remove = () => confirm(t("Take {name} off the roster? Their results stay.", { name: was })) && api("/api/roster/remove", { name: was });
    const spelling = (name) => h("div.row", h("bdi.grow", name), h("button", { onclick: attempt(() => api("/api/roster/unmerge", { name })) }, t("Unmerge")));
    const form = h(
      "form.stack",
      { onsubmit: attempt(save) },
      labelled(t("Name"), text("name", { required: true, autofocus: !was })),
      labelled(t("Reading of the name"), text("reading")),
      h(
        "div.row",
        labelled(t("Class (A to E)"), menu("grade", [..."ABCDE"].map((grade) => [grade, gradeOf({ grade })]))),
        labelled(t("School year"), text("year")),
        labelled(t("Hand they play with"), menu("hand", Object.entries(HANDS))),
      ),
      was && h("label.row", h("input", { type: "checkbox", name: "retired", checked: member.retired }), t("Has left the club")),
      h("button.primary", t("Save")),
    );
    const mergeAway = () => {
      box.close();
      merge(was);
    };
    return [
      form,
      member.spellings?.length > 0 && [h("h3", t("Other spellings")), member.spellings.map(spelling)],
      was &&
        h(
          "div.row",
          h("a.button", { href: playerPage(was) }, t("Their page")),
          h("button", { onclick: mergeAway }, t("Merge with a member")),
          h("button.danger", { onclick: attempt(remove) }, t("Delete")),
        ),
    ];
  });
}

function merge(name) {
  const confirmed = (into) =>
    ask(t("Merge with a member"), refresh, (attempt) => [
      h("p", t("The matches of {name} will count for {into}. You can unmerge them again, under {into}.", { name, into: into.name })),
      h("button.primary", { onclick: attempt(() => api("/api/roster/merge", { name, into: into.name })) }, t("Merge")),
    ]);
  choosePerson(t("Who is {name}?", { name }), members.filter((each) => each.name !== name), confirmed);
}

function row(member) {
  const about = [member.reading, ...member.spellings.map((name) => `= ${name}`), member.retired && t("Has left the club")].filter(Boolean);
  return h(
    "tr",
    { class: member.retired && "retired" },
    h("td", h("button.quiet", { "data-key": member.name, onclick: () => edit(member) }, h("bdi", member.name)), h("small", h("bdi", about.join("　")))),
    h("td", gradeOf(member)),
    h("td", h("bdi", member.year)),
    h("td", HANDS[member.hand]),
  );
}

function other({ name, matches, like }) {
  const same = () => api("/api/roster/merge", { name, into: like }).then(refresh);
  return h(
    "div.row.line",
    h("span.grow", h("bdi", name), " ", h("small", t("Matches: {count}", { count: matches }))),
    like && h("button.primary", { onclick: same }, t("Same as {name}", { name: like })),
    members.length > 0 && h("button", { onclick: () => merge(name) }, t("Merge with a member")),
    h("button", { onclick: () => edit({ name }, null) }, t("Add to the roster")),
  );
}

async function refresh() {
  const roster = await api("/api/roster").catch(({ message }) => ({ members: [], problems: [message], failed: true }));
  const rank = ({ retired, grade }) => `${+retired}${grade || "F"}`;
  members = roster.members.toSorted((a, b) => rank(a).localeCompare(rank(b)) || byReading(a, b));
  const headings = [t("Name"), t("Class (A to E)"), t("School year"), t("Hand they play with")].map((heading) => h("th", heading));
  const count = members.filter(({ retired }) => !retired).length;
  const table = h("div.panel", h("h2", t("Members: {count}", { count })), h("table", h("thead", h("tr", headings)), h("tbody", members.map(row))));
  fill($("#problems"), notices(roster.problems));
  fill($("#members"), members.length ? table : !roster.failed && h("p.hint", t("Nobody is on the roster yet. Copy your list in Excel, and paste it here.")));
  const others = roster.failed ? [] : await api("/api/roster/others");
  fill($("#others"), others.length > 0 && h("div.panel", h("h2", t("Names in matches that are not on the roster")), others.map(other)));
}

begin(t("Roster"));
$("#add").onclick = () => edit();
$("#import").onclick = () =>
  askToImport(
    {
      title: t("Paste or import a roster"),
      route: "/api/import/roster",
      help: t("One player a line. Only the name is needed. Those who are on the roster already are updated."),
      example: [t("Name"), t("Reading of the name"), t("Class (A to E)"), t("School year"), t("Hand they play with")].join(", "),
      cells: (member) => [member.name, member.reading, gradeOf(member), member.year, HANDS[member.hand]],
    },
    refresh,
  );
await refresh();
