// Labelled controls that follow one key of a study, and files in and out.
import { button, el } from "../parts/dom.js";

export function labelled(label, control) {
  return el("label", { className: "field" }, el("span", {}, label), control);
}

export function textField(study, key, label, event = "input") {
  const input = el("input", { type: "text", name: key, autocomplete: "off", spellcheck: false });
  input.addEventListener(event, () => study.set({ [key]: input.value.trim() }, "amend"));
  function show(usual = "") {
    if (document.activeElement !== input) input.value = study.all[key] ?? "";
    input.placeholder = usual;
  }
  return { root: labelled(label, input), input, show };
}

/** @param {Record<string, string>} options The words for each value. That for none comes first. */
export function selectField(study, key, label, options, alsoChange = () => ({})) {
  const each = Object.entries(options).map(([value, words]) => new Option(words, value));
  each.sort((one, other) => Number(!other.value) - Number(!one.value));
  const select = el("select", { name: key, autocomplete: "off" }, ...each);
  select.onchange = () => study.replace({ ...alsoChange(), [key]: select.value });
  function show(value = study.all[key] ?? "") {
    select.value = value;
  }
  return { root: labelled(label, select), select, show };
}

/** @param {(files: File[]) => void} onFiles */
export function fileButton(label, onFiles, properties = {}) {
  const input = el("input", { type: "file", hidden: true, ariaLabel: label, ...properties });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) onFiles(files);
  };
  return el(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/** @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return files;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
}

/** @param {(files: File[]) => void} onFiles A folder gives all that it holds. */
export function takeDrops(zone, onFiles) {
  zone.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("dropping");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const each = [...event.dataTransfer.items]
      .filter(({ kind }) => kind === "file")
      .map((item) =>
        item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile(),
      );
    onFiles((await Promise.all(each)).flat());
  });
}

export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
