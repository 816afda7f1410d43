// The reader at work: the clock for memorising, the opening poem, and one poem after another.

import { $, NoAnswer, Refusal, clock, fill, h, poems, redraw, request, t } from "../common.js";
import { chip, keep, name, remember, torifuda } from "./common.js";
import { Interrupted, play, silence, stayAwake } from "./speaker.js";

const OPENING = 0;
const CALL_S = 120; // before the end of memorising
const CHIMES_S = 4;
const AHEAD = 4; // poems fetched before they are needed, for a Wi-Fi that comes and goes
const DECIDED_S = 0.3; // into an upper verse, from where it has been heard
const RETRY_S = 2;
const PATIENCE_MS = 30_000;

/**
 * `state` is { drill, order, voice, brief, gap_s, left_s, read, seconds, places }, and is remembered as it goes, so that a
 * reload loses nothing. A `gap_s` of null waits for a tap. `leave` is called at the end.
 */
export function recite(state, leave) {
  const { order, voice, brief, gap_s, places } = state;
  const [stage, controls, trouble] = [h("section.panel.stack.stage"), h("div.stack"), h("p.notice.error", { role: "alert", hidden: true })];
  const fetched = new Map();
  let running = null;
  let phase = "waiting"; // or memorising, reading, tidying, closing
  let over = false;

  function passage(after, poem) {
    const path = `/api/reader/sound?${new URLSearchParams(Object.entries({ after, poem, voice, brief }).filter(([, value]) => value != null))}`;
    const get = async () => {
      const response = await request(path, undefined, { signal: AbortSignal.timeout(PATIENCE_MS) });
      return { sound: await response.blob(), onsetS: Number(response.headers.get("Onset-Time")) };
    };
    const forget = (error) => {
      fetched.delete(path);
      throw error;
    };
    if (!fetched.has(path)) fetched.set(path, get().catch(forget));
    if (fetched.size > 3 * AHEAD) fetched.delete(fetched.keys().next().value);
    return fetched.get(path);
  }

  const round = (at) => passage(order[at - 1] ?? OPENING, order[at]);

  async function fetchAhead() {
    for (let at = state.read; at <= Math.min(state.read + AHEAD, order.length); at++) await round(at).catch(() => {});
  }

  /** It waits for karuta for as long as that does not answer. Nothing is begun until all of it is here. */
  async function speak(wanted, signal, moved) {
    for (;;) {
      const got = await wanted().catch((error) => error);
      signal.throwIfAborted();
      if (got instanceof Refusal && !(got instanceof NoAnswer)) throw got;
      trouble.hidden = !!got.sound;
      if (got.sound) {
        fetchAhead();
        return play(got.sound, signal, (playedS) => moved?.(playedS - got.onsetS));
      }
      trouble.textContent = t("karuta does not answer. The reading goes on as soon as it does.");
      await play(silence(RETRY_S), signal);
    }
  }

  function enter(next) {
    phase = next;
    show();
  }

  async function memorise(signal) {
    const fromS = state.left_s;
    enter("memorising");
    fetchAhead();
    await play(silence(fromS + CHIMES_S, [[fromS - CALL_S, 2], [fromS, 3]]), signal, (playedS) => {
      state.left_s = Math.max(fromS - playedS, 0);
      show();
    });
    state.left_s = 0;
    running.since = Date.now();
  }

  /** Gives whether to go on unasked. */
  async function tidy(signal) {
    if (gap_s === null) return false;
    enter("tidying");
    await play(silence(gap_s), signal);
    return true;
  }

  async function read(signal, repeat) {
    if (state.left_s > 0) await memorise(signal);
    if (repeat) {
      enter("reading");
      await speak(() => passage(null, order[state.read - 1]), signal);
      if (!(await tidy(signal))) return;
    }
    while (state.read < order.length) {
      const at = state.read;
      const heard = () => remember("reading", Object.assign(state, { read: at + 1 }));
      enter("reading");
      await speak(() => round(at), signal, (sinceS) => sinceS > DECIDED_S && state.read === at && heard());
      heard();
      if (!(await tidy(signal))) return;
    }
    enter("closing");
    await speak(() => round(order.length), signal);
    end();
  }

  /** A lower verse that was cut short is read again from its start, so that the players have the whole count. */
  async function go(repeat = false) {
    if (over) return;
    halt();
    const mine = (running = Object.assign(new AbortController(), { since: Date.now() }));
    trouble.hidden = true;
    stayAwake(true);
    try {
      await read(mine.signal, repeat);
    } catch (error) {
      if (!mine.signal.aborted && !(error instanceof Interrupted)) {
        trouble.textContent = error instanceof Refusal ? error.message : t("The browser would not play the sound. Go on reading, to try again.");
        trouble.hidden = false;
      }
    }
    if (running === mine) pause();
  }

  function halt() {
    if (!running) return;
    if (phase !== "memorising") state.seconds += (Date.now() - running.since) / 1000;
    running.abort();
    running = null;
  }

  function pause() {
    halt();
    if (!over) enter("waiting");
  }

  function skip() {
    halt();
    state.left_s = 0;
    go();
  }

  function end() {
    halt();
    over = true;
    stayAwake(false);
    remember("reading", null);
    const heard = order.slice(0, state.read);
    if (!heard.length) return leave();
    const title = state.drill === "sweep" ? t("Sweep practice") : t("Read aloud");
    const list = URL.createObjectURL(new Blob([["poem", ...heard, ""].join("\n")], { type: "text/csv" }));
    keep({ drill: state.drill, seconds: state.seconds, poems: heard }, title);
    fill(
      $("#drill"),
      h("section.panel.stack.result", h("h2", title), h("strong.time", clock(state.seconds, 0)), h("p", t("Poems read: {count}", { count: heard.length }))),
      h("button.primary.big", { onclick: leave }, t("Done")),
      h(
        "section.panel.stack",
        h("p.chips", heard.map((poem) => chip(poem))),
        !places && h("a", { href: list, download: "reads.csv" }, t("Save the order, to add with a video of this match")),
      ),
    );
  }

  // A poem is shown only once it has been read, or a glance at the screen would give the card away.
  function shown() {
    if (state.left_s > 0 || phase === "memorising") {
      return [h("h2", t("Memorising")), h("strong.time", { role: "timer" }, clock(Math.ceil(state.left_s), 0)), state.left_s <= CALL_S && h("p.call", t("Two minutes to go. Practice swings are allowed."))];
    }
    const poem = order[state.read - 1];
    if (phase === "reading" || !poem) return h("strong.listen", phase === "waiting" ? t("Paused") : poem || brief ? t("Reading…") : t("The opening poem"));
    const { kimariji, upper_kana, poet } = poems[poem];
    return h("div.answer", torifuda(poem), h("div", { lang: "ja" }, h("strong", kimariji), places && h("b", places[poem] ?? t("Dead card")), h("small", upper_kana), h("small", poet)));
  }

  function buttons() {
    const main = phase === "waiting" ? [() => go(), gap_s === null && state.read ? t("Next card") : t("Go on reading")] : [pause, t("Pause")];
    const second = state.left_s > 0 ? [skip, t("Skip")] : [() => go(true), t("Read it again"), !state.read || phase === "reading"];
    const button = (kind, [onclick, label, disabled]) => h(`button.big.${kind}`, { onclick, disabled: !!disabled }, label);
    const finish = () => (state.read === order.length || !state.read || confirm(t("End the reading here?"))) && end();
    return [button("primary.main", main), h("div.choices", button("second", second), button("end", [finish, t("End the reading")]))];
  }

  function show() {
    remember("reading", state);
    redraw(stage, [phase, Math.ceil(state.left_s), state.read], () => [h("span.place", `${state.read} / ${order.length}`), shown()]);
    redraw(controls, [phase === "waiting", phase === "reading", state.left_s > 0, state.read > 0], buttons);
    if (navigator.mediaSession) navigator.mediaSession.playbackState = running ? "playing" : "paused";
  }

  // The lock screen's buttons, and a headset's.
  if (navigator.mediaSession) navigator.mediaSession.metadata = new MediaMetadata({ title: t("Read aloud"), artist: name || "Karuta" });
  navigator.mediaSession?.setActionHandler("play", () => running || go());
  navigator.mediaSession?.setActionHandler("pause", pause);
  [$("#menu").hidden, $("#drill").hidden] = [true, false];
  fill($("#drill"), stage, trouble, controls);
  scrollTo(0, 0);
  go();
}
