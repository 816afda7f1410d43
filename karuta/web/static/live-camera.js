// Chooses the camera or stream for a live match. Once it is being judged, the same address is the live page.

import { $, Refusal, api, fill, h, local, poll, redraw, t } from "./common.js";
import { base, mat, withMat } from "./place.js";

const LOOK_EVERY_MS = 700;
const form = $("#choice");
let state = await api(`${base}/api/camera`);
let refusal = null;
let cameras = [];

function chosen() {
  const { source, address, poems } = form.elements;
  const camera = source.value === "address" ? null : cameras[source.value];
  return { camera, address: camera ? "" : address.value.normalize(address.value.includes("：") ? "NFKC" : "NFC"), poems: poems.value || null };
}

async function send(start) {
  refusal = null;
  try {
    state = await api(`${base}/api/camera`, { choice: chosen(), start });
    if (!start) location.assign(`/mats/${mat}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
  }
  show();
}

async function offer() {
  const earlier = form.elements.source ? chosen() : state.chosen;
  // A phone is offered only the camera that the computer has given this mat.
  cameras = local ? await api("/api/cameras") : [state.chosen?.camera].filter(Boolean);
  const same = [({ name, device }) => name === earlier?.camera?.name && device === earlier.camera.device, ({ name }) => name === earlier?.camera?.name];
  const place = same.map((fits) => cameras.findIndex(fits)).find((at) => at >= 0) ?? (earlier?.address || !cameras.length ? "address" : 0);
  const radio = (value, label) => h("label.row", h("input", { type: "radio", name: "source", value, checked: value === place }), h("span.grow", label));
  const address = h("input", { name: "address", value: earlier?.address, placeholder: "rtsp://192.168.0.12:8554/", autocapitalize: "off", spellcheck: "false", "aria-label": t("A stream's address"), oninput: () => (form.querySelector("[value=address]").checked = true) });
  const ways = [
    ["", t("A person or an app reads")],
    ["microphone", t("The same, heard on this computer's microphone")],
    !mat && ["reader", t("The built-in reader reads")],
    ["tap", t("Someone taps in each poem")],
  ].filter(Boolean);
  fill(
    form,
    h("h2", t("Camera")),
    cameras.map((camera, at) => radio(at, camera.name)),
    !cameras.length && h("p.faint", local ? t("No camera is plugged in.") : t("This mat has no camera of the computer's. One is chosen on the computer.")),
    local && h("button", { type: "button", onclick: offer }, t("Look for cameras again")),
    radio("address", local ? t("A phone's stream, or a video file to try it with") : t("A stream from this phone")),
    address,
    h("small", t("An app that makes a phone a network camera shows its address.")),
    h("label.stack", h("h2", t("Who reads")), h("select", { name: "poems" }, ways.map(([value, label]) => h("option", { value, selected: value === (earlier?.poems ?? "") }, label)))),
    h("button.primary.large", t("Begin judging")),
    local && mat && h("button", { type: "button", onclick: () => send(false) }, t("Only keep this camera for this mat")),
    h("small", t("This computer can judge {most} live at once.", state)),
  );
}

function show() {
  if (state.state === "judging" || state.state === "ended") return location.reload();
  const [starting, problem] = [state.state === "starting", refusal ?? state.problem];
  const cancel = async () => (state = await api(`${base}/api/camera/stop`, {}));
  form.hidden = starting;
  redraw($("#status"), [starting, problem], () =>
    starting ? h("div.panel.stack", h("p", t("Opening the camera. This can take half a minute.")), h("progress"), h("button", { onclick: cancel }, t("Cancel"))) : problem && h("p.notice.error", problem),
  );
  if (refusal) $("#status").scrollIntoView({ block: "nearest" });
}

document.title = $("#title").textContent = withMat(t("Judge live"));
fill($("#pair"), state.names.join(" – "));
form.onsubmit = (event) => {
  event.preventDefault();
  send(true);
};
await offer();
show();
poll(
  async () => {
    const [before, now] = [state, await api(`${base}/api/camera`)];
    if (before !== state || JSON.stringify(before) === JSON.stringify(now)) return;
    [state, refusal] = [now, null];
    show();
  },
  () => LOOK_EVERY_MS,
);
