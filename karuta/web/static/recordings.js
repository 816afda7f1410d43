// The videos that were chosen, as the matches that they will become, each with its own players.

import { api, clock, fill, h, t } from "./common.js";
import { nameField } from "./names.js";
import { described, oneByOne, timingOf } from "./uploading.js";
import { seatClass } from "./widgets.js";

/** The fields for one match's players, and `read()`, which gives what they hold. */
function seating(game) {
  if (!game) return { fields: null, read: () => ({}) };
  if (game.seating.most > 2) {
    const input = h("input", { name: "players", placeholder: game.seating.teams ? t("Aoi, Ren / Mio, Sora") : t("Aoi, Ren, Mio") });
    return { fields: h("label.field", h("span", t("The players' names, or how many play")), input), read: () => ({ players: input.value.trim() || null }) };
  }
  const choices = [["", t("Playing hand")], ["right", t("right hand")], ["left", t("left hand")]];
  const seats = ["A", "B"].map((side) => {
    const hand = h("select", { name: `hand${side}`, "aria-label": `${t("Playing hand")} ${side}` }, choices.map(([value, label]) => h("option", { value }, label)));
    const name = nameField({ name: `name${side}`, placeholder: t("Name"), "aria-label": `${t("Name")} ${side}` }, (member) => (hand.value = member.hand ?? ""));
    return { side, name, hand };
  });
  return {
    fields: seats.map(({ side, name, hand }) => h("div.row.seating", h("span.seat", { class: seatClass(side) }, side), name, game.playing_hands && hand)),
    read: () => ({
      players: seats.map(({ name }) => name.input.value.trim()),
      hands: Object.fromEntries(seats.filter(({ hand }) => game.playing_hands && hand.value).map(({ side, hand }) => [side, hand.value])),
    }),
  };
}

export class Recordings {
  element = h("div.stack.recordings");
  #parts = [{}]; // each { file, timing, why, joined, seats, problem }. Names may be typed before any file is chosen
  #leftOut = [];
  #game = null;
  #asked = 0;

  /** `changed` is called whenever the number of matches may have. */
  constructor(changed) {
    this.changed = changed;
  }

  /** Each is a list of parts, the first of which has the `seats`. */
  get matches() {
    const matches = [];
    for (const part of this.#parts) {
      if (part.joined && matches.length) matches.at(-1).push(part);
      else matches.push([part]);
    }
    return matches;
  }

  set game(game) {
    this.#game = game;
    for (const part of this.#parts) part.seats = null;
    this.show();
  }

  /** karuta proposes which files are parts of one recording. Gives false if others have been chosen meanwhile. */
  async choose(files) {
    const asked = ++this.#asked;
    let [timings, plan] = [[], [{ index: 0 }]];
    if (files.length > 1) {
      await api("/api/jobs/plan", { files: files.map(described) }); // too many are refused before any is read
      timings = await oneByOne(files, timingOf);
      plan = await api("/api/jobs/plan", { files: files.map((file, n) => ({ ...described(file), timing: timings[n] })) });
    }
    if (asked !== this.#asked) return false;
    const { seats } = this.#parts[0];
    this.#parts = plan.map(({ index, runs_on }) => ({ file: files[index], timing: timings[index], why: runs_on, joined: !!runs_on }));
    this.#parts[0].seats = seats;
    this.#leftOut = files.filter((file, n) => !plan.some(({ index }) => index === n));
    this.show();
    return true;
  }

  remove(parts) {
    const left = this.#parts.filter((part) => !parts.includes(part));
    if (!left.length) return;
    this.#parts = left;
    this.show();
  }

  show() {
    const { matches } = this;
    const several = this.#parts.length > 1;
    const count = { videos: this.#parts.length, matches: matches.length };
    const verdict = matches.length > 1 ? t("These {videos} videos will become {matches} matches.", count) : t("These {videos} videos will be joined into one recording.", count);
    fill(
      this.element,
      several && h("p.verdict", { role: "status" }, verdict),
      this.#leftOut.length > 0 && h("small", t("Left out, since they are not videos: {names}", { names: this.#leftOut.map(({ name }) => name).join(", ") })),
      matches.map((parts, n) =>
        h(
          "section.stack.recording",
          { class: several && "panel" },
          matches.length > 1 && h("h3", t("Match {number}", { number: n + 1 })),
          parts.map((part) => part.file && (several || part.problem) && this.#row(part)),
          (parts[0].seats ??= seating(this.#game)).fields,
          parts[0].problem && h("p.notice.error", parts[0].problem),
        ),
      ),
      this.#game?.seating.most === 2 && h("small", t("A sits at the bottom of the picture, or at its left.")),
    );
    this.changed();
  }

  #row(part) {
    const { file, timing, why, joined } = part;
    const at = this.#parts.indexOf(part);
    const reason = { names: t("Its name follows on."), times: t("Its time follows on.") }[why];
    const toggle = () => {
      part.joined = !joined;
      this.show();
    };
    const drop = () => {
      if (!joined && this.#parts[at + 1]?.joined) Object.assign(this.#parts[at + 1], { joined: false, seats: part.seats });
      this.remove([part]);
    };
    return h(
      "div.part",
      h("p", h("bdi", file.name), " ", h("small", timing && clock(timing.duration_s, 0), " ", joined && reason)),
      this.#parts.length > 1 && h("button.quiet", { type: "button", "aria-label": `${t("Remove")}: ${file.name}`, onclick: drop }, "✕"),
      at > 0 && h("label.row.tick", h("input", { type: "checkbox", checked: joined, "data-key": `${at} joined`, onchange: toggle }), t("It carries on from the video above")),
    );
  }
}
