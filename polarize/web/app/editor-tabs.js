// Several ranges of a study, of which one is in the editor at a time.
import { choices, div, fill } from "../parts/dom.js";
import { rangeEditor } from "./range-editor.js";

/**
 * @typedef {object} Tab
 * @property {string} key
 * @property {string} name
 * @property {string} [usual] Its text until it is changed. If that is empty, it may stay blank.
 * @property {string} [board] On which its text may name kinds of hand.
 */

/**
 * @param {string} label
 * @param {any} start
 * @param {{all: Record<string, string>, set: Function}} study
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

  /**
   * @param {Tab[]} latest
   * @param {string} [wanted] The key of the tab to be in front.
   */
  function show(latest, wanted = tabs[place]?.key) {
    const names = latest.map(({ name }) => name);
    if (names.join() !== tabs.map(({ name }) => name).join()) {
      picker = choices(label, names, pick);
      fill(head, names.length > 1 && picker.root);
    }
    tabs = latest;
    place = Math.max(
      tabs.findIndex(({ key }) => key === wanted),
      0,
    );
    picker.mark(place);
    const { key, name, usual = "none", board = "" } = tabs[place];
    if (!editors.has(key)) {
      const onChange = (text, how, isUndo) => study.set({ [key]: text }, how, isUndo);
      editors.set(key, rangeEditor(start, onChange, usual && "none"));
    }
    const editor = editors.get(key);
    if (body.firstChild !== editor.root) fill(body, editor.root);
    editor.show(study.all[key] ?? usual, name, board);
  }

  return { root: div("editor-tabs", head, body), show, place: () => place };
}
