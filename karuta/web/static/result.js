// A result in three taps: who won, by how many cards, and save.

import { Refusal, api, dialog, fill, h, t } from "./common.js";
import "./names.js"; // for its style sheet

const USUAL_MOST = 25; // a margin is more only after many faults
const MOST = 50;
const SIDES = ["A", "B"];

export const winnerOf = ({ names, winner }) => names[SIDES.indexOf(winner)] || winner;

/** A result in words. */
export function outcome(result) {
  if (!result.winner) return t("Broken off");
  const values = { name: winnerOf(result), cards: result.margin };
  return result.margin ? t("{name} won by {cards}", values) : t("{name} won", values);
}

/**
 * The form for a bout, as the server shows one. `saved` is given it as it then stands. Until then the form keeps what
 * was chosen, so that it can be sent again. `send` may take the place of the bout's own route.
 */
export function resultForm(bout, saved, send = (body) => api(`/api/bouts/${bout.id}/result`, body)) {
  const chosen = { winner: bout.winner ?? null, margin: bout.margin ?? null };
  const status = h("div", { role: "status" });
  let busy = false;

  async function save(result) {
    if (busy) return;
    busy = true;
    fill(status);
    try {
      await saved(await send({ names: bout.names, ...result }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(status, h("p.notice.error", error.message));
      status.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
    }
  }

  const choice = (what, value, ...label) => {
    const choose = () => {
      chosen[what] = value;
      if (what === "margin") more.value = "";
      show();
    };
    return Object.assign(h("button", { type: "button", onclick: choose }, label), { is: () => chosen[what] === value });
  };
  const winners = SIDES.map((side, at) => choice("winner", side, h("bdi", bout.names[at])));
  const margins = Array.from({ length: USUAL_MOST }, (_, at) => choice("margin", at + 1, at + 1));
  const unknown = choice("margin", null, t("The margin is not known"));
  const number = (attributes) => h("input", { type: "number", inputmode: "numeric", ...attributes });
  const typed = () => {
    chosen.margin = more.valueAsNumber || null;
    show();
  };
  const more = number({ name: "margin", min: 1, max: MOST, value: chosen.margin > USUAL_MOST && chosen.margin, oninput: typed });
  const faults = SIDES.map((side, at) => number({ name: `faults${side}`, min: 0, max: 99, value: bout.typed_faults?.[at] }));
  const faulted = () => faults.map(({ value }) => (value === "" ? null : Number(value)));
  const submit = h("button.primary.save");

  function show() {
    for (const button of [...winners, ...margins, unknown]) button.setAttribute("aria-pressed", button.is());
    submit.disabled = !chosen.winner;
    fill(submit, chosen.winner ? t("Save: {result}", { result: outcome({ names: bout.names, ...chosen }) }) : t("Choose who won"));
  }

  const onsubmit = (event) => {
    event.preventDefault();
    if (chosen.winner) save({ ...chosen, faults: faulted() });
  };
  const form = h(
    "form.stack.result-form",
    { onsubmit },
    h("div.winners", { role: "group", "aria-label": t("Who won") }, h("h3", t("Who won")), winners),
    h("div.margins", { role: "group", "aria-label": t("By how many cards") }, h("h3", t("By how many cards")), margins),
    h("div.faults", h("h3", t("Faults, if known")), faults.map((input, at) => h("label", h("bdi", bout.names[at]), input))),
    submit,
    status,
    h(
      "details",
      { open: chosen.margin > USUAL_MOST },
      h("summary", t("Other endings")),
      h(
        "div.stack",
        h("label.row", t("By more than {most} cards", { most: USUAL_MOST }), more),
        unknown,
        h("button", { type: "button", onclick: () => form.reportValidity() && save({ unfinished: true, faults: faulted() }) }, t("Broken off: neither a win nor a loss")),
        bout.typed && h("button", { type: "button", onclick: () => save({}) }, t("Take the result back")),
      ),
    ),
  );
  show();
  return form;
}

/** The same in a dialog, which closes once the result is saved. */
export function askForResult(bout, saved, send) {
  const done = (now) => {
    box.close();
    return saved(now);
  };
  const box = dialog(bout.mat ? t("Mat {number}", { number: bout.mat }) : t("Result"), resultForm(bout, done, send));
  return box;
}
