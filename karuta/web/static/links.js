// QR codes for phones. Only the computer itself shows them, so on a phone these buttons are hidden.

import { api, dialog, fill, h, local, redraw, t } from "./common.js";

const LOOK_EVERY_MS = 2000;

const titleOf = ({ kind, subject }) => ({ mat: t("Mat {number}", { number: subject }), player: subject, spectator: t("The board") })[kind];

/** The first is the likeliest. A computer that is on several networks has one for each. */
function figures([first, ...others]) {
  const figure = ({ url, qr }) => h("figure.qr", h("img", { src: qr, alt: "" }), h("code", url));
  const help = t("The phone must be on this computer's Wi-Fi or hotspot. If the firewall asks, allow Python.");
  return [figure(first), h("details", h("summary", t("If it does not open")), h("div.stack", h("p", help), others.map(figure)))];
}

/** A link's codes, each as { url, qr }. Asking for them lets phones in. */
export const codesOf = (kind, subject = "") => api("/api/phones/link", { kind, subject: String(subject) });

async function showLink(kind, subject) {
  const allows = {
    mat: t("This link scores this mat, and can do nothing else."),
    player: t("This link opens this player's page and drills. It cannot correct or delete anything."),
    spectator: t("This link shows the board, and can do nothing else."),
  };
  const shown = h("div.stack", figures(await codesOf(kind, subject)));
  async function renew() {
    if (!confirm(t("Phones that have this link will be shut out. Go on?"))) return;
    await api("/api/phones/revoke", { kind, subject });
    fill(shown, figures(await codesOf(kind, subject)));
  }
  dialog(titleOf({ kind, subject }), h("p", allows[kind]), shown, h("button.renew", { onclick: renew }, t("Revoke it, and make a new one")));
}

/** A button that shows the code of a "mat" (with its number), a "player" (with her name) or a "spectator". */
export const linkButton = (kind, subject = "", label = t("QR code")) =>
  h("button.link", { type: "button", hidden: !local, "data-kind": kind, onclick: () => showLink(kind, String(subject ?? "")) }, label);

export function connectButton() {
  const onclick = () => api("/api/phones", { on: true }).then(showPhones);
  return h("button.connect", { type: "button", hidden: !local, onclick }, t("Connect a phone"));
}

/** The shared link is new at every start, so it is asked for afresh for as long as it is on show. */
export async function showPhones() {
  const [shared, given] = [h("div.stack"), h("div.given")];
  const box = dialog(t("Connect a phone"), shared, given);
  const post = (path, body) => () => api(path, body).then(look);
  const revokeAll = () => confirm(t("Phones that have these links will be shut out. Go on?")) && post("/api/phones/revoke", {})();
  const row = (link) => h("div.row", h("bdi.grow", titleOf(link)), linkButton(link.kind, link.subject), h("button", { onclick: post("/api/phones/revoke", link) }, t("Revoke")));
  const open = (codes) => [
    h("p", t("On a phone on the same network, scan this code. Anyone who has it can watch and make corrections.")),
    figures(codes),
    h("small", t("Give students a mat's link or their own, which allow only that.")),
    h("button.shut", { onclick: post("/api/phones", { on: false }) }, t("Shut all phones out")),
  ];
  const shut = () => [h("p.notice", t("No phone can get in just now.")), h("button.primary", { onclick: post("/api/phones", { on: true }) }, t("Let phones in"))];

  async function look() {
    const [codes, { links }] = await Promise.all([api("/api/links"), api("/api/phones")]);
    redraw(shared, codes, () => (codes.length ? open(codes) : shut()));
    redraw(given, links, () => links.length > 0 && [h("h3", t("Links that have been given out")), links.map(row), h("button", { onclick: revokeAll }, t("Revoke them all"))]);
  }
  while (box.open) {
    await look().catch(({ message }) => redraw(shared, message, () => h("p.notice", message)));
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}
