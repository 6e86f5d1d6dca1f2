// A rule beside the solution that it stands for, class by class.
import { CLASS_COMBOS, CLASSES, COMBOS } from "./cards.js";
import { actionColours } from "./colours.js";
import { div, el, fill, note } from "./dom.js";
import { byCombo, classMean, differ, kindNames } from "./figures.js";
import { percent } from "./format.js";
import { part } from "./glossary.js";
import { rangeGrid } from "./range-grid.js";
import { plainTable } from "./table.js";

const SIDES = { ruled: "The rule", shares: "The solution" };

export function ruleExplorer(data) {
  const all = (packed) => byCombo(packed, data.combos);
  const [probability, order, kindOf] = [
    all(data.probability),
    all(data.order),
    kindNames(data.kinds),
  ];
  const actions = data.actions.map((one) => ({
    ...one,
    ruled: all(one.ruled),
    shares: all(one.shares),
  }));
  const colours = actionColours(actions);
  const dealt = (cell) => CLASS_COMBOS[cell].filter((combo) => probability[combo] > 0);
  const combos = el("div", { ariaLive: "polite" }, note("Pick a class to see its combos."));

  const grids = Object.entries(SIDES).map(([side, title]) => {
    const grid = rangeGrid(title, { onPick });
    grid.draw((cell) => {
      if (!dealt(cell).length) return null;
      const means = actions.map((one) => classMean(cell, one[side], probability));
      return {
        said: actions.map(({ name }, k) => `${name} ${percent(means[k], 0)}`).join(", "),
        bars: means.map((mean, k) => [colours[k], mean]).reverse(),
        mixed: actions.some((one) => differ(dealt(cell), one[side], 0.25)),
      };
    });
    return { ...grid, root: div("", el("h3", {}, title), grid.root) };
  });

  function onPick(cell) {
    for (const grid of grids) grid.pin(cell);
    const columns = [
      { label: "Hand", form: "cards" },
      { label: "The rule", form: "text" },
      { label: "By the line", form: "text" },
      ...actions.map(({ name }) => ({ label: `Solution: ${name}`, form: "whole" })),
      { label: "Kind", form: "text" },
    ];
    const rows = dealt(cell).map((combo) => [
      COMBOS[combo],
      actions.find(({ ruled }) => ruled[combo]).name,
      data.lines[order[combo] - 1],
      ...actions.map(({ shares }) => shares[combo]),
      kindOf(combo),
    ]);
    const found = rows.length ? plainTable({ columns, rows }) : note("It is not in this range.");
    fill(combos, el("h4", {}, CLASSES[cell]), found);
    combos.scrollIntoView({ block: "nearest" });
  }

  const keys = actions.map(({ name }, k) => {
    const swatch = el("i");
    swatch.style.background = colours[k];
    return el("span", {}, swatch, name);
  });
  const both = div("side-by-side", ...grids.map(({ root }) => root));
  return part("The rule beside the solution", both, div("colour-key", ...keys), combos);
}
