// The picture and its controls.

import { $, clock, fill, h, svg } from "./common.js";
import { Projector } from "./projector.js";
import { Stage } from "./stage.js";

const SPEEDS = new Map([[1, "1×"], [0.5, "½"], [0.25, "¼"], [0.1, "⅒"]]);
export const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M9 3L1 8l8 5zM11 3h3v10h-3z",
  forward: "M7 3l8 5-8 5zM2 3h3v10H2z",
};

export const icon = (name) => svg("svg.icon", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));

/** `moved` is called when the picture has changed. */
export function openScreen(base, film, moved) {
  const slider = $("#scrubber input");
  let dragging = false;
  const changed = () => {
    $("#time").textContent = clock(projector.time, projector.playing ? 1 : 3);
    $("#stage").setAttribute("aria-busy", projector.waiting);
    $("#play path").setAttribute("d", projector.playing ? ICONS.pause : ICONS.play);
    $("#zoom").setAttribute("aria-pressed", stage.zoomed);
    for (const [speed, button] of speeds) button.setAttribute("aria-pressed", speed === projector.speed);
    if (!dragging) slider.value = projector.heading;
    moved();
  };
  const projector = new Projector(base, film, changed);
  const stage = new Stage($("#stage"), projector, changed);
  const speeds = [...SPEEDS].map(([speed, label]) => [speed, h("button", { "data-speed": speed, onclick: () => (projector.speed = speed) }, label)]);
  const screen = {
    projector,
    stage,
    toggle: () => (projector.playing ? projector.pause() : projector.play()),
    slower: () => (projector.speed = [...SPEEDS.keys()].find((speed) => speed < projector.speed) ?? 1),
    zoom: () => stage.zoom(!stage.zoomed),
  };
  fill($("#speeds"), speeds.map(([, button]) => button));
  fill($("#back"), icon("back")).onclick = () => projector.step(-1);
  fill($("#forward"), icon("forward")).onclick = () => projector.step(1);
  fill($("#play"), icon("play")).onclick = screen.toggle;
  $("#zoom").onclick = screen.zoom;
  slider.max = film.duration_s;
  slider.onpointerdown = () => (dragging = true);
  slider.onpointerup = slider.onpointercancel = () => (dragging = false);
  slider.oninput = () => (projector.playing ? projector.play(slider.valueAsNumber) : projector.show(slider.valueAsNumber));
  $("#screen").hidden = false;
  return screen;
}
