// Sound that goes on while a phone's screen is dark.
//
// It is all played by one audio element: iOS lets an element go on playing once a tap has started it, whatever its silent
// switch says, where it would mute Web Audio and stop it at the lock screen. Timers sleep there too, so waits are played.

import { h } from "../common.js";

const RATE = 8000;
const [CHIME_HZ, CHIME_S] = [880, 0.7];

/** A WAV of silence, with `chimes` as [when, how many]. At 8 bits, 15 minutes are 7 MB. */
export function silence(seconds, chimes = []) {
  const samples = new Uint8Array(2 * Math.ceil((seconds * RATE) / 2)).fill(128);
  for (const [atS, count] of chimes.filter(([atS]) => atS >= 0)) {
    for (let n = 0; n < count * CHIME_S * RATE; n++) {
      const sinceS = (n / RATE) % CHIME_S;
      samples[Math.round(atS * RATE) + n] = 128 + Math.round(90 * Math.exp(-7 * sinceS) * Math.sin(2 * Math.PI * CHIME_HZ * sinceS));
    }
  }
  const [words, pair] = [(...values) => new Uint32Array(values), (...values) => new Uint16Array(values)];
  const format = ["fmt ", words(16), pair(1, 1), words(RATE, RATE), pair(1, 8)];
  return new Blob(["RIFF", words(36 + samples.length), "WAVE", ...format, "data", words(samples.length), samples], { type: "audio/wav" });
}

export class Interrupted extends Error {}

const audio = document.body.appendChild(h("audio"));

/** Plays to the end, calling `moved` on the way. It throws if `signal` stops it, or a call, or the browser. */
export function play(sound, signal, moved = () => {}) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const over = new AbortController();
    const on = (target, type, action) => target.addEventListener(type, action, { signal: over.signal });
    const end = (error) => {
      if (over.signal.aborted) return;
      over.abort();
      if (!error) return resolve();
      audio.pause();
      reject(error);
    };
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(sound);
    on(audio, "timeupdate", () => moved(audio.currentTime));
    on(audio, "ended", () => end());
    on(audio, "pause", () => audio.paused && !audio.ended && end(new Interrupted()));
    on(audio, "error", () => end(audio.error));
    on(signal, "abort", () => end(signal.reason));
    audio.play().catch(end);
  });
}

/** For a tap to call at once, before anything is awaited. */
export const unlock = () => play(silence(0.1), new AbortController().signal).catch(() => {});

let [wanted, lock] = [false, null];

/** Browsers allow it only on the computer itself, since a hall's Wi-Fi has no https. */
export async function stayAwake(on = wanted) {
  wanted = on;
  await lock?.release();
  lock = wanted && !document.hidden ? await navigator.wakeLock?.request("screen").catch(() => null) : null;
}

document.addEventListener("visibilitychange", () => stayAwake());
