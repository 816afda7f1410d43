// Adds a club's own recordings of a reader to the library.

import { Refusal, api, dialog, h, t } from "../common.js";
import { copying, field, oneByOne, submitting } from "../uploading.js";

const MOST_FILES = 450; // each verse in two formats, and to spare
const MOST_BYTES = 2 ** 25; // a minute of the finest sound

/** `added` is given the voice's name. */
export function askForVoice(added) {
  const name = h("input", { name: "name", required: true, maxlength: 60 });
  const chooser = h("input", { name: "recordings", type: "file", multiple: true, required: true });
  const status = h("div.stack", { role: "status" });
  const onsubmit = submitting(status, async () => {
    const files = [...chooser.files];
    if (files.length > MOST_FILES) throw new Refusal(t("That is over {count} files. Add fewer at a time.", { count: MOST_FILES }));
    const long = files.find(({ size }) => size > MOST_BYTES);
    if (long) throw new Refusal(t("{name} is too large for one verse. Give each verse a file of its own.", { name: long.name }));
    added(await copying(files, status, t("Copying the files. Keep this page open."), async (copy) => api("/api/voices", { name: name.value, recordings: await oneByOne(files, copy) })));
    box.close();
  });
  const naming = t("Name each file by its poem and verse: 001A.mp3 and 001B.mp3, or 1_上.wav and 1_下.wav. The opening poem is 000.");
  const form = h("form.stack", { onsubmit }, h("p", naming), field(t("The recordings"), chooser), field(t("The reader's name"), name), status, h("button.primary", t("Add the voice")));
  const box = dialog(t("Add your own recordings"), form);
}
