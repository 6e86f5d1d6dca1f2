// A range grid whose pinned class has its combos right beside it.
import { CLASS_COMBOS, CLASSES, COMBOS } from "./cards.js";
import { div, el, fill, note } from "./dom.js";
import { rangeGrid } from "./range-grid.js";
import { plainTable } from "./table.js";

/**
 * @typedef {object} Shown
 * @property {(cell: number) => import("./range-grid.js").Cell | null} cellOf
 * @property {import("./table.js").Column[]} columns
 * @property {(combo: number) => any[] | null} rowOf Null is a combo that is not in the range.
 */

/**
 * @param {string} label
 * @param {(hands: string[], isPicked: boolean) => void} onDraw It gets the pinned class's combos.
 * @param {HTMLElement} [lead] What stands above them.
 */
export function gridWithCombos(label, onDraw = () => {}, lead = undefined) {
  /** @type {Shown} */
  let shown;
  let pinned = -1;
  const side = el("div", { className: "combos", ariaLive: "polite" });
  const grid = rangeGrid(label, {
    onPick(cell) {
      pinned = cell;
      draw(shown, true);
      (lead?.hidden === false ? lead : side).scrollIntoView({ block: "nearest" });
    },
  });

  /** @param {Shown} latest */
  function draw(latest, isPicked = false) {
    shown = latest;
    grid.draw(shown.cellOf);
    grid.pin(pinned);
    if (pinned < 0) {
      const key =
        "A faint class is not in the range, and a folded corner means that its suits differ.";
      fill(side, note(`Pick a class to see its combos. ${key}`));
      return onDraw([], false);
    }
    const rows = CLASS_COMBOS[pinned].flatMap((combo) => {
      const row = shown.rowOf(combo);
      return row ? [[COMBOS[combo], ...row]] : [];
    });
    const columns = [{ label: "Hand", form: "cards" }, ...shown.columns];
    const found = rows.length ? plainTable({ columns, rows }) : note("It is not in this range.");
    fill(side, el("h4", {}, CLASSES[pinned]), found);
    onDraw(
      rows.map(([hand]) => hand),
      isPicked,
    );
  }

  /** Choose a class for the next drawing. */
  function pin(name) {
    pinned = CLASSES.indexOf(name);
  }

  return { root: div("grid-with-combos", grid.root, div("beside", lead, side)), draw, pin };
}
