// The editors of some locks. What is painted for one action leaves the same decision's others.
import { withSetter } from "./address.js";
import { post } from "./api.js";
import { editorTabs } from "./editor-tabs.js";

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./status.js").statusBox>} status
 * @param {(key: string) => string[]} siblingsOf The keys of a lock's decision, but for its own.
 */
export function lockEditors(start, study, status, siblingsOf, onSwitch = () => {}) {
  /** @type {Map<string, Record<string, string>>} The others' hands, when a lock last had a text. */
  const before = new Map();
  /** @type {import("./editor-tabs.js").Tab[]} */
  let tabs = [];
  const othersOf = (key) => Object.fromEntries(siblingsOf(key).map((one) => [one, study.all[one]]));

  function makeRoom(key) {
    const [painted, board] = [study.all[key], tabs.find((tab) => tab.key === key)?.board ?? ""];
    status.attempt(async () => {
      const { locks } = await post("locks/room", { painted, others: othersOf(key), board });
      if (study.all[key] === painted) study.set(locks, "amend");
    });
  }

  /** Undo also gives the other actions back what this one took, or those hands would fold. */
  function set(changes, how, isUndo) {
    const [[key, text]] = Object.entries(changes);
    const back = isUndo ? before.get(`${key}=${text}`) : {};
    if (text !== study.all[key]) before.set(`${key}=${study.all[key]}`, othersOf(key));
    study.set({ ...changes, ...back }, how);
    if (how === "step" && siblingsOf(key).length) makeRoom(key);
  }

  const editors = editorTabs("Locked action", start, withSetter(study, set), onSwitch);

  function show(latest, wanted) {
    tabs = latest;
    editors.show(tabs, wanted);
  }

  return { ...editors, show };
}
