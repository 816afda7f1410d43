// Marking the field's corners on a frame of a recording, and judging it again with them.

import { api, dialog, fill, h, svg, t } from "./common.js";
import { fetchFrame } from "./projector.js";
import { seatClass } from "./widgets.js";

const LOOK_EVERY_MS = 1000;
const UNMARKED = [[0.25, 0.75], [0.75, 0.75], [0.75, 0.25], [0.25, 0.25]]; // of the picture
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `known` are the corners as they were found, if they were. */
export async function markCorners(id, size, time, known) {
  const base = `/api/matches/${id}`;
  const { picture, time: at_s } = await fetchFrame(`${base}/film`, time);
  const canvas = h("canvas", { width: size[0], height: size[1] });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  const corners = known?.map((corner) => [...corner]) ?? UNMARKED.map((share) => share.map((each, axis) => each * size[axis]));
  const unit = Math.max(...size) / 45;
  const outline = svg("polygon");
  const seats = ["A", "B"].map((seat) => svg("text", { class: seatClass(seat), "font-size": 1.5 * unit }, seat));

  function draw() {
    outline.setAttribute("points", corners.join(" "));
    handles.forEach((handle, at) => ["cx", "cy"].forEach((name, axis) => handle.setAttribute(name, corners[at][axis])));
    seats.forEach((seat, at) => ["x", "y"].forEach((name, axis) => seat.setAttribute(name, (corners[2 * at][axis] + corners[2 * at + 1][axis]) / 2)));
  }
  const handle = (_, at) => {
    const onpointermove = (event) => {
      if (!event.target.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());
      corners[at] = [x, y].map((value, axis) => Math.min(Math.max(value, 0), size[axis]));
      draw();
    };
    const onkeydown = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      corners[at] = corners[at].map((value, axis) => value + NUDGES[event.key][axis]);
      draw();
    };
    return svg("circle", { r: unit, tabindex: 0, "data-corner": at, onpointerdown: (event) => event.target.setPointerCapture(event.pointerId), onpointermove, onkeydown });
  };
  const handles = corners.map(handle);
  const overlay = svg("svg", { viewBox: `0 0 ${size.join(" ")}` }, outline, seats, handles);
  const status = h("div", { role: "status" });

  async function follow() {
    const job = (await api("/api/jobs")).find((each) => each.id === id);
    if (job?.state === "done") return location.reload();
    if (!["waiting", "judging"].includes(job?.state)) throw new Error(job?.messages.at(-1) ?? t("Stopped"));
    fill(status, h("progress", { value: job.share }));
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    return follow();
  }
  async function judge() {
    again.disabled = true;
    fill(status, h("progress"));
    await api(`${base}/corners`, { corners_px: corners, at_s })
      .then(follow)
      .catch((error) => fill(status, h("p.notice.error", error.message)));
    again.disabled = false;
  }
  const again = h("button.primary", { onclick: judge }, t("Judge again"));
  const turn = h("button", { onclick: () => (corners.push(corners.shift()), draw()) }, t("Turn A and B"));
  dialog(
    t("Mark the field"),
    h("p", t("Drag the dots to the corners of the field, with A and B at the players' sides. Your corrections are kept.")),
    h("div.marking", canvas, overlay),
    h("div.row", again, turn),
    status,
  ).classList.add("corners");
  draw();
}
