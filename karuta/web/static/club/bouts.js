// What can be done with one pair: its result, its names, and the stored matches that are it. Each calls `done` after a change.

import { api, dialog, h, t, toast } from "../common.js";
import { linkButton } from "../links.js";
import { folded, nameField } from "../names.js";
import { askForResult, outcome } from "../result.js";
import { ask, dated, labelled } from "./shell.js";

const versus = ({ names }) => t("{a} v {b}", { a: names[0] || "?", b: names[1] || "?" });
const kind = ({ filmed }) => (filmed ? t("The video") : t("The taps"));
const post = (bout, action, body = {}) => api(`/api/bouts/${bout.id}/${action}`, body);
const named = ({ address, deal }) => ({ address, deal });

export const storedLink = (stored) => h("a", { href: `/matches/${stored.address}${stored.round ? `#${stored.round}` : ""}` }, kind(stored));

const saying = (done) => (saved) => {
  toast(t("Saved: {result}", { result: saved.over ? outcome(saved) : versus(saved) }));
  return done();
};

export const enterResult = (bout, done) => askForResult(bout, saying(done));

/** For a match that was not paired here. */
export function addResult(day, done) {
  const fields = [nameField({ name: "a", required: true }), nameField({ name: "b", required: true })];
  const key = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const onsubmit = (event) => {
    event.preventDefault();
    const names = fields.map(({ input }) => input.value.trim());
    if (!names.every(Boolean)) return toast(t("A name is missing. Add it."), "error");
    if (folded(names[0]) === folded(names[1])) return toast(t("{name} is on both sides. Choose two players.", { name: names[0] }), "error");
    box.close();
    askForResult({ names }, saying(done), (body) => api("/api/bouts", { ...body, day, key }));
  };
  const box = dialog(t("Add a result"), h("form.stack", { onsubmit }, h("p", dated(day)), fields, h("button.primary", t("On to the result"))));
}

export function editBout(bout, isToday, done) {
  const fields = bout.names.map((value, at) => nameField({ name: "ab"[at], value, required: true }));
  const day = h("input", { type: "date", value: bout.day, required: true });
  const [round, mat] = [[bout.round, 99], [bout.mat, 999]].map(([value, max]) => h("input", { type: "number", inputmode: "numeric", min: 1, max, value }));
  const change = () => post(bout, "change", { names: fields.map(({ input }) => input.value), day: day.value, round: round.valueAsNumber || null, mat: mat.valueAsNumber || null });
  const remove = () => (!bout.typed || confirm(t("Delete {pair}, with its result?", { pair: versus(bout) }))) && post(bout, "delete");
  const box = ask(versus(bout), done, (attempt) => {
    const stored = (each) => h("div.row", h("span.grow", storedLink(each), " ", h("small", each.name)), h("button", { onclick: attempt(() => post(bout, "part", named(each))) }, t("It is another match")));
    const join = () => {
      box.close();
      chooseStored(bout, done);
    };
    return [
      isToday && bout.mat && h("div.row", h("a.button", { href: `/mats/${bout.mat}` }, t("Score on this mat")), linkButton("mat", bout.mat)),
      bout.stored.map(stored),
      h("button", { onclick: join }, t("Join a video or taps to it")),
      h(
        "form.stack.line",
        { onsubmit: attempt(change) },
        fields,
        labelled(t("Date"), day),
        h("div.row", labelled(t("Round of the day"), round), labelled(t("Number of the mat"), mat)),
        h("button.primary", t("Save")),
      ),
      h("button.danger", { onclick: attempt(remove) }, t("Delete this pair")),
    ];
  });
}

async function chooseStored(bout, done) {
  const found = await api(`/api/bouts/${bout.id}/joinable`);
  ask(t("Join a video or taps to it"), done, (attempt) => {
    const join = (stored, swapped, label) => h("button", { onclick: attempt(() => post(bout, "join", { ...named(stored), swapped })) }, label);
    const choice = (stored) =>
      h(
        "div.stack.line",
        h("p", storedLink(stored), " ", h("bdi", stored.name), stored.deals > 1 && ` · ${t("Match {number}", { number: stored.deal })}`),
        h("small", [dated(stored.day), versus(stored), stored.winner ? outcome(stored) : t("Unfinished")].join(" · ")),
        h("div.row", stored.same_pair ? join(stored, false, t("It is this one")) : bout.names.map((name, at) => join(stored, at === 1, t("This one, with {name} at A", { name })))),
      );
    return found.length ? found.map(choice) : h("p", t("The library has no match to join. Add the video there, with these two names, and it joins by itself."));
  });
}

/** What a person must settle about a result, if anything. */
export function question(result, done) {
  const press = (label, action) => h("button", { onclick: () => action().then(done) }, label);
  if (result.may_be.length) {
    const [stored] = result.stored;
    const about = (bout) => [bout.day !== result.day && dated(bout.day), bout.round && t("Round {number} of the day", { number: bout.round }), bout.over ? outcome(bout) : versus(bout)];
    const swapped = (bout) => [0, 1].some((at) => folded(result.names[at]) === folded(bout.names[1 - at]));
    const same = (bout) => press(t("It is {match}", { match: about(bout).filter(Boolean).join(" · ") }), () => post(bout, "join", { ...named(stored), swapped: swapped(bout) }));
    return h(
      "div.notice.stack.settle",
      h("p", t("{pair}: is this a match that was entered already?", { pair: `${kind(stored)} (${versus(result)})` }), " ", result.winner && !result.counts && t("It is not counted until you say.")),
      h("div.row", result.may_be.map(same), press(t("It is another match"), () => Promise.all(result.may_be.map((bout) => post(bout, "part", named(stored)))))),
    );
  }
  const other = result.stored.find(({ disagrees }) => disagrees);
  if (!other) return null;
  const said = { kind: kind(other), counted: outcome(result), judged: outcome({ ...other, names: result.names }) };
  return h(
    "div.notice.stack.settle",
    h("p", t("The result disagrees with this: {judged} ({kind}). What counts is: {counted}.", said)),
    result.id &&
      h(
        "div.row",
        result.typed && press(t("Count the judged result"), () => post(result, "result", { names: result.names })),
        result.typed && press(t("The typed result is right"), () => post(result, "uphold")),
        press(t("It is another match"), () => post(result, "part", named(other))),
      ),
  );
}
