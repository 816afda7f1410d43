// The one way to give a player's name: picked from the roster, or typed.

import { api, dialog, fill, h, link, t } from "./common.js";

document.head.append(h("link", { rel: "stylesheet", href: "/static/club/fields.css" }));

const FRESH_MS = 5000;
const list = h("datalist", { id: "roster-names" });
let asked = { at: -Infinity };

/** Without width, case and spaces, and with katakana as hiragana. */
export const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

export const byReading = (a, b) => (a.reading || a.name).localeCompare(b.reading || b.name, "ja");

export const gradeOf = ({ grade }) => (grade ? t("Class {grade}", { grade }) : "");

/** The members, and then the others who have played. A link of limited rights is told no names. */
function known() {
  if (link) return Promise.resolve([]);
  if (performance.now() - asked.at > FRESH_MS) asked = { at: performance.now(), people: fetched() };
  return asked.people;
}

async function fetched() {
  const { members } = await api("/api/roster").catch(() => ({ members: [] }));
  const people = members.toSorted(byReading);
  const offer = () => fill(list, people.filter(({ retired }) => !retired).map(({ name, reading }) => h("option", { value: name }, reading)));
  offer();
  // The whole library is gone through for these, which the roster does not wait for.
  api("/api/players").then(
    (names) => {
      people.push(...names.filter((name) => !members.some((each) => each.name === name)).map((name) => ({ name, guest: true })));
      offer();
    },
    () => {},
  );
  return people;
}

/** Asks for one of `people`, each of whom may have a `note`. */
export function choosePerson(title, people, chosen) {
  const buttons = h("div.people");
  const choose = (person) => {
    box.close();
    chosen(person);
  };
  const show = () => {
    const fits = (person) => [person.name, person.reading ?? "", ...(person.spellings ?? [])].some((text) => folded(text).includes(folded(search.value)));
    const found = people.filter((person) => (search.value ? fits(person) : !person.retired));
    const button = (person) => h("button", { type: "button", onclick: () => choose(person) }, h("bdi", person.name), h("small", person.note ?? gradeOf(person)));
    fill(buttons, found.length ? found.map(button) : h("p.faint", t("Nobody fits that.")));
  };
  const search = h("input", { type: "search", placeholder: t("Name or reading"), "aria-label": t("Name or reading"), oninput: show });
  const box = dialog(title, people.length > 12 && search, buttons);
  show();
  return box;
}

/**
 * A field for a name, with the roster behind a button. `attributes` are those of its `.input`, which fires input and
 * change when a name is picked. `picked` is given the member, with their `hand`, whenever the field comes to name one.
 */
export function nameField(attributes = {}, picked = () => {}) {
  if (!list.isConnected) document.body.append(list);
  const input = h("input", { maxlength: 200, autocomplete: "off", placeholder: t("Name"), ...attributes, list: list.id });
  const set = ({ name }) => {
    input.value = name;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const pick = async () => choosePerson(attributes.placeholder ?? t("Name"), await known(), set);
  const button = h("button", { type: "button", hidden: true, onclick: pick }, t("Roster"));
  let members = [];
  let last = attributes.value;
  input.addEventListener("input", () => {
    const member = members.find((each) => [each.name, ...each.spellings].some((name) => folded(name) === folded(input.value)));
    if (member && member.name !== last) picked(member);
    last = member?.name;
  });
  known().then((people) => {
    members = people.filter(({ guest }) => !guest);
    button.hidden = !members.length;
  });
  return Object.assign(h("span.name-field", input, button), { input });
}
