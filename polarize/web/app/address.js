// The study lives in the address, as #screen?key=value, so that reload and Back lose nothing.
import { undoBar } from "./undo-bar.js";

/** @typedef {Record<string, string>} Values */

/** @type {Map<string, Values>} What each screen had when it was last shown. */
const studies = new Map();
/** @type {Map<string, (key: string, value: string) => boolean>} What a user paints or types. */
const workTests = new Map();
let [screen, onChange] = ["", () => {}];

export const undo = undoBar(bringBack);

/** What was set since stays, unless it stands where the work was. Then that can be undone too. */
function bringBack(name, old, left) {
  const now = studies.get(name) ?? {};
  const isNewer = (key) => (now[key] ?? "") !== (left[key] ?? "");
  const wasWork = (key) => old[key] && workTests.get(name)?.(key, old[key]);
  const keys = Object.keys(old).filter((key) => wasWork(key) || !isNewer(key));
  const values = { ...now, ...Object.fromEntries(keys.map((key) => [key, old[key]])) };
  undo.close();
  if (keys.some(isNewer)) go(name, values);
  else write(name, values);
}

/** Offer to undo a change that takes away some of a user's work. */
function watchForLoss(name, values, isByHistory) {
  const before = studies.get(name) ?? {};
  const changed = Object.keys({ ...before, ...values }).filter(
    (key) => (before[key] ?? "") !== (values[key] ?? ""),
  );
  const lost = changed.filter((key) => before[key] && workTests.get(name)?.(key, before[key]));
  const old = Object.fromEntries(changed.map((key) => [key, before[key] ?? ""]));
  if (lost.length) undo.offer(name, old, values, isByHistory);
}

function read() {
  const [name, query] = location.hash.slice(1).split("?");
  const values = Object.fromEntries(new URLSearchParams(query));
  screen = name || "board";
  watchForLoss(screen, values, true);
  studies.set(screen, values);
  undo.show(screen, values);
  onChange();
}

/** @param {(screen: string) => void} show */
export function watchAddress(show) {
  for (const entry of Object.entries(history.state?.studies ?? {})) studies.set(...entry);
  onChange = () => show(screen);
  addEventListener("popstate", read);
  read();
}

/**
 * A change is a step that Back undoes, or amends the last one, or is shown but not yet written.
 * @typedef {"step" | "amend" | "draft"} How
 * @param {string} name
 * @param {Values} values
 * @param {How} how
 */
function write(name, values, how = "step") {
  screen = name;
  studies.set(name, Object.fromEntries(Object.entries(values).filter(([, value]) => value)));
  const address = `#${name}?${new URLSearchParams(studies.get(name))}`.replace(/\?$/, "");
  const state = { ...history.state, studies: Object.fromEntries(studies) };
  if (how === "step" && address !== location.hash) history.pushState(state, "", address);
  else if (how !== "draft") history.replaceState(state, "", address);
  undo.show(name, values);
  onChange();
}

/**
 * Show a screen, with the study that it had or with another.
 * @param {string} name
 * @param {Values} values
 * @param {How} how
 */
export function go(name, values = studies.get(name) ?? {}, how = "step") {
  watchForLoss(name, values, false);
  write(name, values, how);
}

/** The same study, for controls whose changes go through another function. */
export function withSetter(study, set) {
  return {
    get all() {
      return study.all;
    },
    set,
    replace: set,
  };
}

/** A short stand-in for some settings, by which a result knows whether they have changed. */
export function digest(settings) {
  let sum = 0n;
  for (const sign of JSON.stringify(settings))
    sum = BigInt.asUintN(60, sum * 1000003n + BigInt(sign.charCodeAt(0)));
  return sum.toString(36);
}

/**
 * @param {string} name
 * @param {Values} defaults
 * @param {(key: string, value: string) => boolean} isWork
 */
export function studyOf(name, defaults, isWork = () => false) {
  workTests.set(name, isWork);
  return {
    /** @returns {Values} */
    get all() {
      return { ...defaults, ...studies.get(name) };
    },
    /** Those whose key starts with a word, without it. */
    under(word) {
      const found = Object.entries(this.all).filter(([key]) => key.startsWith(`${word} `));
      return Object.fromEntries(found.map(([key, value]) => [key.slice(word.length + 1), value]));
    },
    /** The changes that take away all of those. */
    without(...words) {
      const keys = Object.keys(this.all).filter((key) =>
        words.some((word) => key.startsWith(`${word} `)),
      );
      return Object.fromEntries(keys.map((key) => [key, ""]));
    },
    /**
     * For a control that changes only what it shows itself.
     * @param {Values} changes An empty value goes back to its default.
     * @param {How} how
     */
    set(changes, how = "step") {
      const values = { ...studies.get(name), ...changes };
      if (screen === name) write(name, values, how);
      else studies.set(name, values);
    },
    /**
     * For a click that may put something else in the place of a user's work.
     * @param {Values} changes
     */
    replace(changes) {
      go(name, { ...studies.get(name), ...changes });
    },
  };
}
