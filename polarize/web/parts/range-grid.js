// The 13 x 13 grid of classes.
import { withArrows } from "./arrows.js";
import { CLASSES } from "./cards.js";
import { el, setText } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {string} [text] A figure under the class's name.
 * @property {string} [said] What a screen reader and a tooltip say in place of it.
 * @property {[string, number][]} [bars] Colours side by side, each with its share of the width.
 * @property {number} [height] The share of the cell that is filled.
 * @property {boolean} [mixed] Whether its suits differ.
 */

/**
 * @param {string} label
 * @param {{onPick?: (cell: number) => void, onMove?: (cell: number, event: KeyboardEvent) => void}} on
 */
export function rangeGrid(label, { onPick, onMove } = {}) {
  const keys = CLASSES.map((name, cell) =>
    el(
      "button",
      { type: "button", name, onclick: () => onPick?.(cell) },
      el("b", {}, name),
      el("span"),
    ),
  );
  const root = el("div", { className: "range-grid", role: "group", ariaLabel: label }, ...keys);
  withArrows(root, keys, onMove)();
  const drawn = keys.map(() => "");

  /** @param {(cell: number) => Cell | null} cellOf Null is a class that is not in the range. */
  function draw(cellOf) {
    for (const [place, key] of keys.entries()) {
      const cell = cellOf(place);
      if (drawn[place] === JSON.stringify(cell)) continue;
      drawn[place] = JSON.stringify(cell);
      key.className = cell ? (cell.mixed ? "mixed" : "") : "absent";
      setText(key.children[1], cell?.text ?? "");
      const said = cell ? (cell.said ?? cell.text ?? "") : "not in the range";
      key.title = key.ariaLabel = `${key.name}: ${said}${cell?.mixed ? "; its suits differ" : ""}`;
      key.style.backgroundImage = gradient(cell?.bars ?? []);
      key.style.backgroundSize = `100% ${100 * (cell?.height ?? 1)}%`;
    }
  }

  function pin(chosen) {
    for (const [place, key] of keys.entries()) key.ariaCurrent = place === chosen ? "true" : null;
  }

  return { root, keys, draw, pin };
}

function gradient(bars) {
  let reached = 0;
  const stops = bars.map(([colour, share]) => {
    reached += 100 * share;
    return `${colour} 0 ${reached.toFixed(1)}%`;
  });
  return stops.length ? `linear-gradient(to right, ${stops.join(", ")})` : "";
}
