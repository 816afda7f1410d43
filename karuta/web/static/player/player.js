// A player's own page. The server draws it, as it does the file that she keeps, and this adds what can be pressed.

import { $, api, dialog, fill, h, link, request, t, toast } from "../common.js";
import { parsed, save, showFitted } from "../figures.js";
import { linkButton } from "../links.js";
import { usualLayout } from "./usual.js";

const LONGEST_COMMENT = 2000;

const asked = () => new URLSearchParams(location.search);
const name = asked().get("name") || link?.subject;
const address = (path, more = {}) => `${path}?${new URLSearchParams({ name, ...more })}`;
const drafts = new Map(); // comments that have yet to be saved
let shows = 0;

async function show() {
  const turn = ++shows;
  const match = asked().get("match");
  const page = await api(address("/api/player", match ? { match } : {}));
  if (turn !== shows) return;
  const part = parsed(page.html);
  const exported = (form) => address(`/api/player/export/${form}`, page.match ? { match: page.match } : {});
  document.title = `${page.name} · Karuta`;
  fill($("#name"), h("bdi", page.name));
  fill(
    $("#actions"),
    h("a.button.primary", { href: address("/drills") }, t("Practise")),
    h("a.button", { href: address("/compare") }, t("Compare two takes")),
    h("button", { onclick: () => save(exported("page")) }, t("Save this page")),
    linkButton("player", page.name),
  );
  $(".outing h2", part)?.replaceWith(chooser(page));
  $(".outing .standing", part)?.append(matchButtons(page, exported("picture")));
  part.querySelectorAll(".highlight").forEach(highlight);
  $(".usual", part).replaceWith(usualLayout(page.layout, address("/api/player/layout"), exported("layout")));
  showFitted($("#figures"), part);
}

function chooser(page) {
  const onchange = ({ target }) => {
    history.pushState(null, "", address(location.pathname, { match: target.value }));
    show();
  };
  const options = page.matches.map(({ key, title }) => h("option", { value: key, selected: key === page.match }, title));
  return h("h2", h("select", { "aria-label": t("Match"), "data-key": "match", onchange }, options));
}

function matchButtons(page, picture) {
  const { id } = page.matches.find(({ key }) => key === page.match);
  const opens = id && !link && h("a.button", { href: `/matches/${id}` }, t("Open the match"));
  return h("span.row", h("button", { onclick: () => showPicture(picture) }, t("Picture to share")), opens);
}

/** On show, since a phone saves or sends a picture by a long press, and a download would go among its files. */
function showPicture(src) {
  const hint = h("small", t("On a phone, press and hold the picture to save or send it."));
  dialog(t("Picture to share"), h("img.summary", { src, alt: t("Picture to share") }), hint, h("button.primary", { onclick: () => save(src) }, t("Save the picture")));
}

function highlight(article) {
  const { match, round, take } = article.dataset;
  if (take) $("h4", article).append(h("a.button", { href: address("/compare", { a: take }) }, t("Watch")));
  if (!link) $(".comment", article).replaceWith(commentField(match, Number(round), $(".comment", article).textContent));
}

/** It is saved when it is left, so that going on to the video loses nothing. */
function commentField(match, round, saved) {
  const key = `${match} ${round}`;
  const field = h("textarea", { rows: 2, maxlength: LONGEST_COMMENT, placeholder: t("The coach's comment"), "aria-label": t("The coach's comment") }, drafts.get(key) ?? saved);
  let sending = Promise.resolve();
  const send = async () => {
    const text = field.value;
    if (text !== saved) await request(address("/api/player/comment"), { match, round, text }, { keepalive: true });
    saved = text;
    if (field.value === text) drafts.delete(key);
  };
  const keep = () => (sending = sending.then(send, send));
  field.oninput = () => drafts.set(key, field.value);
  field.onchange = keep;
  return h("div.commenting", field, h("button", { onclick: () => keep().then(() => toast(t("The comment is saved."))) }, t("Save")));
}

async function showEveryone() {
  const names = await api("/api/players");
  const one = (each) => h("a.button", { href: `/players?${new URLSearchParams({ name: each })}` }, h("bdi", each));
  document.title = `${($("#name").textContent = t("Players' pages"))} · Karuta`;
  fill($("#figures"), names.length ? h("div.everyone", names.map(one)) : h("p", h("a", { href: "/roster" }, t("There are no players yet. Add them to the roster."))));
}

const refused = (error) => fill($("#figures"), h("p.notice.error", error.message), name && h("a", { href: address("/players") }, name));
addEventListener("popstate", () => show().catch(refused));
addEventListener("beforeunload", (event) => drafts.size && document.activeElement.matches("textarea") && event.preventDefault());
$("#home").hidden = !!link;
$("#others").hidden = !!link || !name;
await (name ? show() : showEveryone()).catch(refused);
