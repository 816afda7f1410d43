// What every page needs: elements, requests, words and keys.

const basics = await (await fetch("/api/basics")).json();
const words = new Map(Object.entries(basics.words));
/** `link` is the { kind, subject } of a scoped link, or null where everything may be done. */
export const { language, poems, spellings, kanji, local, link } = basics;

// The shared link's secret has become a cookie by now, and should not be left in the address bar. A scoped link is
// left whole, to be bookmarked.
const address = new URL(location);
if (!link && address.searchParams.has("key")) {
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

/** An English template in the browser's language, with these values in it. */
export function t(template, values = {}) {
  return (words.get(template) ?? template).replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export const $ = (selector, within = document) => within.querySelector(selector);

/** h("button.primary", { onclick }, "text", child, [more]). Strings are only ever text. */
export const h = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);
export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS("http://www.w3.org/2000/svg", name), tag, rest);

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value); // the page's policy forbids the attribute
    else if (key.startsWith("aria-")) element.setAttribute(key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes);
  return fill(element, ...rest);
}

const CONTROLS = "a, button, input, select, summary";

/** Replaces an element's children. Those that are false or null are left out. The focus stays where it was. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const place = focused ? [...element.querySelectorAll(CONTROLS)].indexOf(focused) : -1;
  const key = focused?.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  if (place < 0) return element;
  // A control whose neighbours come and go is known by its data-key. Any other is known by its place.
  const controls = [...element.querySelectorAll(CONTROLS)];
  const same = key ? controls.find((each) => each.dataset.key === key) : controls[place];
  (focused.isConnected ? focused : same)?.focus({ preventScroll: true });
  return element;
}

const drawn = new WeakMap();

/** Fills an element again only when `key` has changed, since a button that is replaced under a finger is not pressed. */
export function redraw(element, key, children) {
  const text = JSON.stringify(key);
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  fill(element, children());
}

const BOUNCE_MS = 350; // nobody means two things as quickly as a finger lands twice
const BOUNCE_PX = 24;
let landed;

// A double tap is one, whatever has come under the finger. Buttons marked data-repeats step or count.
addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || event.target.closest("[data-repeats]")) return;
    const press = event.target.closest("button, dialog") && !event.target.closest("input, label");
    const again = landed && (event.timeStamp - landed.timeStamp < BOUNCE_MS || (event.pointerType === "mouse" && event.detail === 2));
    const there = again && (event.detail ? Math.hypot(event.clientX - landed.clientX, event.clientY - landed.clientY) < BOUNCE_PX : press && !landed.detail && (event.target === landed.target || !landed.target.isConnected));
    if (!there) return void (press && (landed = event));
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

addEventListener("input", () => (landed = null), { capture: true }); // typing parts two presses

export class Refusal extends Error {
  name = "Refusal";
}
export class NoAnswer extends Refusal {}

/** GET, or POST with a body: a Blob as it is, and anything else as JSON. A refusal is thrown. */
export async function request(path, body, options = {}) {
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const post = body === undefined ? {} : { method: "POST", headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(path, { ...post, ...options }).catch((error) => {
    if (error.name === "AbortError") throw error;
    if (link) throw new NoAnswer(t("karuta does not answer. Check the Wi-Fi, and that the computer is on."));
    if (!local) throw new NoAnswer(t("karuta does not answer. Check the Wi-Fi. If karuta was started again, scan its QR code again."));
    throw new NoAnswer(t("karuta does not answer. Start it again, and reload this page."));
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? await response.json() : { error: await response.text() };
  throw new Refusal(answer.error ?? answer.detail);
}

export const api = async (path, body) => (await request(path, body)).json();

/**
 * Calls `look` now, and then whenever `pauseMs()` has passed, until that gives null. While it is refused, the page says
 * why, or gives the `advice` if karuta does not answer at all. Returns a function that looks without waiting.
 */
export function poll(look, pauseMs, advice) {
  const lost = h("p.notice.error", { id: "lost", role: "alert", hidden: true });
  $("header.bar").after(lost);
  let timer;
  async function again() {
    try {
      await look();
      if (!lost.hidden && local) await links(); // it may have been started again, with or without --share
      lost.hidden = true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const why = (error instanceof NoAnswer && local && advice) || error.message;
      if (lost.textContent !== why) fill(lost, why); // a screen reader would say it each time
      lost.hidden = false;
    } finally {
      clearTimeout(timer);
      if (pauseMs() !== null) timer = setTimeout(again, pauseMs());
    }
  }
  again();
  return again;
}

export function toast(message, kind = "") {
  $(".toast")?.remove();
  const element = h("div.toast", { role: "alert", class: kind, onclick: () => element.remove() }, message);
  ($("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), kind === "error" ? 12000 : 4000);
}

// A refusal that nobody catches is shown, so a handler need only await its request.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(event.reason.message, "error");
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});

/** Shows a dialog, which is gone once it closes. */
export function dialog(title, ...children) {
  const close = h("button.quiet", { "aria-label": t("Close"), onclick: () => element.close() }, "✕");
  const element = h("dialog", { onclose: () => element.remove() }, h("header", h("h2", title), close), children);
  document.body.append(element);
  element.showModal();
  return element;
}

// The Enter that confirms Japanese input must do nothing else. Safari sends it once the composition has ended, with
// only its key code to tell it by, and would go on to submit the form.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === 229)) return;
    event.stopPropagation();
    if (!event.isComposing) event.preventDefault();
  },
  { capture: true },
);

/** keys({ n: next, ArrowLeft: back, " ": play }). They rest while someone types, and Space presses a focused button. */
export function keys(actions) {
  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=range], [type=checkbox]), textarea, select, dialog");
    // A Japanese input method hides the letter, but not which key it was.
    const key = event.key === "Process" ? event.code.replace("Key", "") : event.key;
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    const pressing = event.key === " " && event.target.closest("button, summary, [type=checkbox]");
    if (!action || typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
}

/** 83.4 is 1:23.4. */
export function clock(seconds, decimals = 1) {
  const rounded = Number(Math.max(seconds, 0).toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0")}`;
}

const shareButton = h("button.share", { onclick: async () => (await import("./links.js")).showPhones() }, t("Share"));

function offerLinks(found) {
  if (!found.length) shareButton.remove();
  else if (!shareButton.isConnected) $("header.bar")?.append(shareButton);
  return found;
}

const links = () => api("/api/links").then(offerLinks);

document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
for (const element of document.querySelectorAll("*")) {
  for (const { name, value } of [...element.attributes]) {
    if (name === "data-t") element.textContent = t(value);
    else if (name.startsWith("data-t-")) element.setAttribute(name.slice("data-t-".length), t(value));
  }
}
offerLinks(basics.links);
