// What the drills and the reader share: whose they are, the cards, and keeping a run.

import { $, h, link, poems, t } from "../common.js";
import { languageChooser } from "../language.js";
import { outbox } from "../outbox.js";

export const name = new URLSearchParams(location.search).get("name")?.trim() || (link?.kind === "player" ? link.subject : "");

/** An address that is about her. */
export const hers = (path, more = {}) => `${path}?${new URLSearchParams({ ...(name && { name }), ...more })}`.replace(/\?$/, "");

export function showBar(title, ...ways) {
  document.title = `${title} · Karuta`;
  $("h1").append(title, name && " · ", h("bdi", name));
  $("header.bar").append(...ways, link ? languageChooser() : h("a.button", { href: "/" }, t("Library")));
}

/** A taking card as it is printed: three columns from the right, of five kana, five, and the rest. */
export function torifuda(poem, turned = false) {
  const kana = [...poems[poem].torifuda];
  const column = (letters) => h("span", { "data-length": letters.length }, letters.map((letter) => h("i", letter)));
  return h("div.torifuda", { lang: "ja", class: turned && "turned", "data-poem": poem, role: "img", "aria-label": kana.join("") }, h("div", [kana.slice(0, 5), kana.slice(5, 10), kana.slice(10)].map(column)));
}

export const chip = (poem, kind = "") => h("span.chip", { lang: "ja", class: kind }, poems[poem].kimariji);

/** The order in which players learn the cards: by how many begin with each sound. */
export const INITIALS = [..."むすめふさほせうつしもゆいちひきはやよかみたこおわなあ"];

export const beginning = (initial) =>
  Object.values(poems)
    .filter(({ kimariji }) => kimariji[0] === initial)
    .sort((one, other) => one.kimariji.localeCompare(other.kimariji, "ja"))
    .map(({ number }) => number);

/** What this browser remembers from one visit to the next. One that keeps nothing still works. */
export function remembered(key, usual = null) {
  try {
    return JSON.parse(localStorage[`drills ${key}`]) ?? usual;
  } catch {
    return usual;
  }
}

export function remember(key, value) {
  try {
    localStorage[`drills ${key}`] = JSON.stringify(value);
  } catch {}
}

/** A labelled list of [value, words]. `.value` is the one that is chosen, and it is offered first the next time. */
export function choice(key, label, options, usual = options[0][0]) {
  const wanted = [remembered(key, usual), usual].find((each) => options.some(([value]) => value === each));
  const select = h("select", { name: key, onchange: () => remember(key, element.value) }, options.map(([value, words]) => h("option", { selected: value === wanted }, words)));
  const element = h("label.choice", h("span", label), select);
  return Object.defineProperty(element, "value", { get: () => options[select.selectedIndex][0] });
}

const unsaved = outbox("drills", { prepare: () => true, arrived: () => dispatchEvent(new Event("kept")), changed: () => {} });
unsaved.resume();

// crypto.randomUUID needs https, which a hall's own Wi-Fi does not have.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const rounded = (seconds) => Math.round(Math.min(seconds, 86400) * 100) / 100;

/** Adds a run to her history, as soon as karuta answers. With no name there is none to add to. */
export const keep = (run, says) => (name ? unsaved.add({ path: hers("/api/drills/runs"), body: { id: newId(), ...run, seconds: rounded(run.seconds) }, says }) : null);

/** Seconds that stand still while the page is out of sight. */
export const watched = (() => {
  let [lost, since] = [0, null];
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) since ??= performance.now();
    else [lost, since] = [lost + performance.now() - (since ?? performance.now()), null];
  });
  return () => ((since ?? performance.now()) - lost) / 1000;
})();
