// Offers to bring back what a click or Back has taken away.
import { button, el } from "../parts/dom.js";

/** @typedef {import("./address.js").Values} Values */

/** @param {(screen: string, old: Values, left: Values) => void} restore */
export function undoBar(restore) {
  const nothing = { screen: "", values: {}, left: {}, isByHistory: false };
  let held = nothing;
  function close() {
    held = nothing;
    root.hidden = true;
  }
  const root = el(
    "div",
    { className: "undo-bar", role: "status", hidden: true },
    "That replaced some of your work.",
    button("Bring it back", () => restore(held.screen, held.values, held.left), "small"),
    button("Close", close, "small"),
  );

  /** Several steps back in a row are undone together. */
  function offer(screen, values, left, isByHistory) {
    const goesOn = isByHistory && held.isByHistory && screen === held.screen;
    held = { screen, values: { ...values, ...(goesOn ? held.values : {}) }, left, isByHistory };
  }

  /** The offer stands on its own screen, until it is closed or its values are back. */
  function show(screen, values) {
    const isBack = ([key, value]) => (values[key] ?? "") === value;
    if (screen === held.screen && Object.entries(held.values).every(isBack)) close();
    root.hidden = screen !== held.screen;
  }

  return { root, offer, show, close };
}
