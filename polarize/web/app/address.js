// The study lives in the address, as #screen?key=value, so that reload and Back lose nothing.

/** @typedef {Record<string, string>} Values */

/** @type {Map<string, Values>} What each screen had when it was last shown. */
const studies = new Map();
let [screen, onChange] = ["", () => {}];

function read() {
  const [name, query] = location.hash.slice(1).split("?");
  screen = name || "board";
  studies.set(screen, Object.fromEntries(new URLSearchParams(query)));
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
export function go(name, values = studies.get(name) ?? {}, how = "step") {
  screen = name;
  studies.set(name, Object.fromEntries(Object.entries(values).filter(([, value]) => value)));
  const address = `#${name}?${new URLSearchParams(studies.get(name))}`.replace(/\?$/, "");
  const state = { ...history.state, studies: Object.fromEntries(studies) };
  if (how === "step" && address !== location.hash) history.pushState(state, "", address);
  else if (how !== "draft") history.replaceState(state, "", address);
  onChange();
}

/**
 * @param {string} name
 * @param {Values} defaults
 */
export function studyOf(name, defaults) {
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
     * @param {Values} changes An empty value goes back to its default.
     * @param {How} how
     */
    set(changes, how = "step") {
      const values = { ...studies.get(name), ...changes };
      if (screen === name) go(name, values, how);
      else studies.set(name, values);
    },
  };
}
