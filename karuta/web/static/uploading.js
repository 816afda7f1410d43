// Copies files to karuta a piece at a time, for the forms that add videos, photos and recordings.

import { api, fill, h, request } from "./common.js";

const PIECE_BYTES = 2 ** 23;

export const field = (label, ...children) => h("label.field", h("span", label), children);

export const described = (file) => ({ name: file.name, size_bytes: file.size, modified_s: Math.max(file.lastModified / 1000, 0) });

/** A video's length and its camera's times, from its two ends alone. Null if they do not say. */
export function timingOf(file) {
  const ends = file.size > 2 * PIECE_BYTES ? [file.slice(0, PIECE_BYTES), file.slice(-PIECE_BYTES)] : [file];
  return api(`/api/uploads/ends?size_bytes=${file.size}`, new Blob(ends));
}

/**
 * Shows the progress of `files` in `status`, while `work(copy, signal)` runs. `copy(file)` gives the name by which karuta
 * knows it. Closing the dialog around `status` stops it.
 */
export async function copying(files, status, words, work) {
  const bar = h("progress", { value: 0, max: files.reduce((sum, { size }) => sum + size, 1) });
  const stopper = new AbortController();
  const warn = (event) => event.preventDefault();
  const box = status.closest("dialog");
  if (box?.open === false) stopper.abort();
  box?.addEventListener("close", () => stopper.abort());
  addEventListener("beforeunload", warn);
  fill(status, h("p", words), bar);

  async function copy(file) {
    const token = await (await request("/api/uploads", described(file), { signal: stopper.signal })).json();
    for (let at = 0; at < file.size; at += PIECE_BYTES) {
      const piece = file.slice(at, at + PIECE_BYTES);
      await request(`/api/uploads/${token}?at=${at}`, piece, { signal: stopper.signal });
      bar.value += piece.size;
    }
    return token;
  }
  try {
    return await work(copy, stopper.signal);
  } finally {
    removeEventListener("beforeunload", warn);
    fill(status);
  }
}

export async function oneByOne(items, action) {
  const results = [];
  for (const item of items) results.push(await action(item));
  return results;
}

/** A form's submit handler. Its button rests while `action` runs, and a refusal is shown in `status`. */
export const submitting = (status, action) => async (event) => {
  event.preventDefault();
  const button = event.currentTarget.querySelector("button.primary");
  if (button.disabled) return;
  button.disabled = true;
  try {
    await action();
  } catch (error) {
    fill(status, h("p.notice.error", error.message));
  }
  button.disabled = false;
};
