// Pasting or choosing a table. What it would do is shown before it is done.

import { Refusal, api, fill, h, t, toast } from "../common.js";
import { ask, labelled } from "./shell.js";

const MOST_MB = 16;

/** `cells` gives those of one row of the preview. */
export function askToImport({ title, route, help, example, cells }, done) {
  const preview = h("div.stack.preview");
  let [source, looks, timer] = [null, 0];
  const send = (apply) => api(`${route}?${new URLSearchParams({ name: source.name ?? "", apply })}`, source);

  async function look(read) {
    const own = ++looks;
    clearTimeout(timer);
    take.disabled = true;
    fill(preview, h("progress"));
    try {
      const blob = await read();
      if (own !== looks) return;
      source = blob;
      const found = source?.size ? await send(false) : null;
      if (own !== looks) return;
      fill(preview, found && shown(found));
      take.disabled = !found?.rows.length;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (own === looks) fill(preview, h("p.notice.error", error.message));
    }
  }

  const shown = ({ rows, remarks, ...counts }) => [
    h("strong", t("New: {added}. Updated: {changed}. There already: {same}.", counts)),
    remarks.map((remark) => h("p.notice", remark)),
    h("div.scrolls", h("table", rows.map((row) => h("tr", cells(row).map((cell) => h("td", h("bdi", cell))))))),
  ];

  function typed() {
    looks++;
    file.value = "";
    take.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(() => look(() => text.value.trim() && new Blob([text.value])), 300);
  }

  // It is read at once, so that what is taken is what was shown, and so that it can be mended and chosen again.
  const read = (chosen) => async () => {
    text.value = "";
    if (!chosen) return null;
    if (chosen.size > MOST_MB * 2 ** 20) throw new Refusal(t("{path} is over the limit of {most} MB. Is it the right file?", { path: chosen.name, most: MOST_MB }));
    if (!chosen.size) throw new Refusal(t("{path} is empty. Choose another file.", { path: chosen.name }));
    return new File([await chosen.arrayBuffer()], chosen.name);
  };

  const text = h("textarea", { rows: 5, placeholder: example, spellcheck: "false", oninput: typed });
  const file = h("input", { type: "file", onclick: () => (file.value = ""), onchange: () => look(read(file.files[0])) });
  const take = h("button.primary", { disabled: true }, t("Import"));
  const apply = async () => toast(t("Imported. New: {added}. Updated: {changed}.", await send(true)));
  const box = ask(title, done, (attempt) => {
    take.onclick = attempt(apply);
    return [h("p", help), labelled(t("Paste the cells here"), text), labelled(t("Or choose a file (.xlsx or CSV)"), file), take, preview];
  });
  box.ondragover = (event) => event.preventDefault();
  box.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    file.files = event.dataTransfer.files;
    look(read(file.files[0]));
  };
}
