// Several ranges of a study, of which one is in the editor at a time.
import { choices, div, fill } from "../parts/dom.js";
import { rangeEditor } from "./range-editor.js";

/**
 * @typedef {{key: string, name: string, usual?: string}} Tab
 * @param {string} label
 * @param {any} start
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 */
export function editorTabs(label, start, study, onSwitch = () => {}) {
  const [head, body, editors] = [div(""), div(""), new Map()];
  let [tabs, place] = [/** @type {Tab[]} */ ([]), 0];
  let picker = choices(label, [], pick);

  function pick(picked) {
    place = picked;
    show(tabs);
    onSwitch();
  }

  /** @param {Tab[]} latest */
  function show(latest) {
    const names = latest.map(({ name }) => name);
    if (names.join() !== tabs.map(({ name }) => name).join()) {
      place = Math.max(
        latest.findIndex(({ key }) => key === tabs[place]?.key),
        0,
      );
      picker = choices(label, names, pick);
      fill(head, names.length > 1 && picker.root);
    }
    tabs = latest;
    picker.mark(place);
    const { key, name, usual = "none" } = tabs[place];
    if (!editors.has(key + name)) {
      editors.set(
        key + name,
        rangeEditor(name, start, (text, how) => study.set({ [key]: text }, how)),
      );
    }
    const editor = editors.get(key + name);
    if (body.firstChild !== editor.root) fill(body, editor.root);
    editor.show(study.all[key] ?? usual);
  }

  return { root: div("editor-tabs", head, body), show, place: () => place };
}
