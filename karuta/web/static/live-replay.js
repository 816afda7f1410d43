// A round, slowly and frame by frame.

import { api, dialog, h, t, toast } from "./common.js";
import { base } from "./place.js";
import { post } from "./live-requests.js";

const SLOWED = 8;
const LINGER_MS = 900; // on the contact, and at the end

/** With no `number`, the last take. With `at_s`, that moment of the round in place of its take. */
export async function replay(number, at_s) {
  const asked = Object.entries({ number, at_s }).filter(([, value]) => value != null);
  const take = await api(`${base}/api/live/replay?${new URLSearchParams(asked)}`);
  const round = `${base}/api/live/replay/${take.number}`;
  const clip = `replay/${take.number}/clip?onset_s=${take.onset_s}`; // the number may change while this is open
  const { times_s } = take;
  const frames = times_s.map((_, index) => h("img", { src: `${round}/frames/${index}?at=${take.moment_s}`, alt: "" }));
  const contact = times_s.findIndex((time_s) => time_s >= take.moment_s);
  const screen = h("div.screen");
  const label = h("output");
  const slider = h("input.grow", { type: "range", max: frames.length - 1, "aria-label": t("Frame"), oninput: () => stepTo(Number(slider.value)) });
  const play = h("button", { name: "play", onclick: () => toggle() });
  let [at, timer] = [0, null];

  function show(index) {
    slider.value = at = Math.min(Math.max(index, 0), frames.length - 1);
    screen.replaceChildren(frames[at]);
    const ms = Math.round((times_s[at] - take.moment_s) * 1000);
    label.textContent = `${ms < 0 ? "−" : "+"}${Math.abs(ms)} ms`;
    play.textContent = timer ? t("Pause") : t("Play");
  }
  function run() {
    const next = (at + 1) % frames.length;
    const wait = at === contact || !next ? LINGER_MS : (times_s[next] - times_s[at]) * 1000 * SLOWED;
    timer = setTimeout(() => {
      if (frames[next].complete) show(next);
      run();
    }, wait);
  }
  function stepTo(index) {
    timer = clearTimeout(timer);
    show(index);
  }
  function toggle() {
    if (timer) timer = clearTimeout(timer);
    else run();
    show(at);
  }
  const option = (label) => h("label.row", h("input", { type: "checkbox" }), label);
  const [crop, nameless] = [option(t("Crop to the field")), option(t("Leave out names"))];
  async function save({ currentTarget: button }) {
    button.disabled = true;
    const choices = { crop: crop.control.checked, names: !nameless.control.checked };
    const { name } = await post(clip, choices).finally(() => (button.disabled = false));
    toast(t("Saved in the match's folder as {name}", { name }));
    download.hidden = false;
  }
  const download = h("a.button", { href: `${base}/api/live/${clip}`, download: "", hidden: true }, t("Download"));
  const stepper = (name, sign, words, by) => h("button", { name, "data-repeats": true, "aria-label": words, onclick: () => stepTo(at + by) }, sign);
  const box = dialog(
    t("Round {number}", { number: take.number }),
    screen,
    h("div.row", stepper("back", "◀", t("Previous frame"), -1), play, stepper("on", "▶", t("Next frame"), 1), slider, label),
    h("div.row", h("button", { name: "save", onclick: save }, t("Save as a clip")), download, crop, nameless),
  );
  box.classList.add("replay");
  box.addEventListener("close", () => clearTimeout(timer));
  box.addEventListener("keydown", (event) => {
    const action = { ArrowLeft: () => stepTo(at - 1), ArrowRight: () => stepTo(at + 1), Space: toggle, KeyR: () => box.close() }[event.code];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  toggle();
}
