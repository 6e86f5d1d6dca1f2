// Any class of one range against any class of another.
import { CLASSES } from "./cards.js";
import { either } from "./colours.js";
import { div, el } from "./dom.js";
import { floats } from "./figures.js";
import { fixed, isKnown, percent } from "./format.js";
import { part } from "./glossary.js";
import { rangeGrid } from "./range-grid.js";

export function matrixExplorer({ rows, columns, equity }) {
  const [all, names] = [floats(equity), [rows, columns]];
  const picked = [rows[0], columns[0]];
  const answer = el("p", { className: "verdict", role: "status" });
  const equityOf = (own, other) => all[rows.indexOf(own) * columns.length + columns.indexOf(other)];
  const grids = names.map((held, side) =>
    rangeGrid(`Player ${side + 1}`, {
      onPick(cell) {
        if (held.includes(CLASSES[cell])) picked[side] = CLASSES[cell];
        draw();
      },
    }),
  );
  const titles = grids.map(() => el("h3"));

  function draw() {
    const found = equityOf(picked[0], picked[1]);
    answer.textContent = isKnown(found)
      ? `${picked[0]} has ${percent(found)} against ${picked[1]}, which has ${percent(1 - found)}.`
      : `${picked[0]} and ${picked[1]} cannot both be dealt.`;
    for (const [side, grid] of grids.entries()) {
      titles[side].textContent = `Player ${side + 1}'s classes against ${picked[1 - side]}, in %`;
      grid.pin(CLASSES.indexOf(picked[side]));
      grid.draw((cell) => {
        const name = CLASSES[cell];
        if (!names[side].includes(name)) return null;
        const share = side ? 1 - equityOf(picked[0], name) : equityOf(name, picked[1]);
        if (!isKnown(share)) return { text: "-", said: "cannot be dealt" };
        return {
          text: fixed(100 * share, 0),
          said: percent(share),
          bars: [[either(2 * share - 1), 1]],
        };
      });
    }
  }

  draw();
  const sides = grids.map((grid, side) => div("", titles[side], grid.root));
  return part("Class against class: pick one of each", answer, div("pair", ...sides));
}
