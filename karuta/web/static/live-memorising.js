// The clock for memorising, on both pages, with its call two minutes from the end.

import { $, clock, h, redraw, t } from "./common.js";
import { post } from "./live-requests.js";
import { live } from "./live-state.js";

let audio = null;
let phase = null;

// A browser lets a page make a sound only once it has been touched.
addEventListener("pointerdown", () => (audio ??= new AudioContext()), { once: true });

function chime(times) {
  for (let n = 0; audio && n < times; n++) {
    const [tone, gain, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + n * 0.7];
    tone.frequency.value = 880;
    gain.gain.setValueAtTime(0.4, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + 0.65);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}

const set = (left_s) => () => post("memorising", { left_s });

function face(length_s) {
  const skip = h("button.skip", { onclick: set(0) }, t("Skip"));
  const start = (label) => h("button.start", { class: phase === "unset" && "primary", onclick: set(length_s) }, label);
  if (phase === "over") return [h("p.call", t("Ready. Judging starts with the first poem.")), start(t("Memorise again"))];
  return [
    h("h2", t("Memorising")),
    h("strong.time", { role: "timer" }),
    phase === "called" && h("p.call", t("Two minutes to go. Practice swings are allowed.")),
    h("div.row", phase === "unset" && start(t("Start the clock")), skip),
  ];
}

export function showMemorising() {
  const { left_s, length_s, call_s } = live.state.memorising;
  const earlier = phase;
  phase = left_s === null ? "unset" : left_s > call_s ? "running" : left_s > 0 ? "called" : "over";
  if (!live.state.started && earlier === "running" && phase === "called") chime(2);
  if (!live.state.started && earlier === "called" && phase === "over") chime(3);
  for (const panel of [$("#memorising"), $("#waiting")]) {
    panel.hidden = live.state.started;
    redraw(panel, phase, () => face(length_s));
    $(".time", panel)?.replaceChildren(clock(Math.ceil(left_s ?? length_s), 0));
  }
}
