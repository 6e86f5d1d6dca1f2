// One node at a preflop table, with every seat's first-in chart to start from.
import { CLASSES } from "./cards.js";
import { actionColours, either } from "./colours.js";
import { button, choices, copyButton, div, el, fill, note, reveal } from "./dom.js";
import { floats } from "./figures.js";
import { fixed, percent, signed } from "./format.js";
import { part } from "./glossary.js";
import { lineBar } from "./line-bar.js";
import { rangeGrid } from "./range-grid.js";
import { plainTable } from "./table.js";

const VIEWS = ["Strategy", "EV", "From the flop"];
const HELD = 0.015; // the least weight at which a class counts as in a range

/**
 * @param {(line: string) => void} go
 * @param {(line: string) => boolean} canGo
 */
export function tableExplorer(go, canGo = () => true) {
  let [node, view, pinned] = [/** @type {any} */ (null), 0, CLASSES.indexOf("T9s")];
  const bar = lineBar(
    ({ line }) => go(line),
    ({ line }) => canGo(line),
  );
  const [title, verdict] = [el("h2"), el("p", { className: "verdict" })];
  const [tools, detail, caption] = [div("controls"), div("combos"), note()];
  const [ranges, charts] = [div("charts"), div("charts")];
  const views = choices("Show", VIEWS, (picked) => {
    view = picked;
    redraw();
  });
  const grid = rangeGrid("Strategy", { onPick: pin });
  const hands = div("", div("controls", views.root), div("grid-with-combos", grid.root, detail));
  hands.append(caption);
  const here = part("", title, bar.root, verdict, tools, hands);
  const rangesPart = part("The ranges so far", ranges);
  const root = div("explorer", here, rangesPart, part("Every seat, first in", charts));

  function pin(cell) {
    pinned = cell;
    if (node) redraw();
  }

  function redraw() {
    const { actions, weights, unit } = figuresOf(node);
    const hasFlops = actions.some(({ fromFlop }) => fromFlop.some(Boolean));
    views.buttons[2].hidden = !hasFlops;
    if (view === 2 && !hasFlops) view = 0;
    views.mark(view);
    const strategy = strategyCell(node);
    grid.draw((cell) => {
      if (!view || weights[cell] < HELD) return strategy(cell);
      const best = bestBesideTheFirst(actions, cell);
      const value = (view === 1 ? best.gains : best.fromFlop)[cell];
      const text = fixed(value, Math.abs(value) < 9.95 ? 2 - Number(Math.abs(value) >= 1) : 0);
      return { text, bars: [[either(Math.tanh((2 * value) / node.big_blind)), 1]] };
    });
    grid.pin(pinned);
    const first = actions[0].name;
    caption.textContent = [
      "Each class's actions, side by side. A cell is as full as its weight. Pick one for its EVs.",
      `What each class's best other action gains over a ${first}, in ${unit}.`,
      `How much of that gain comes from playing the flop, beyond raw equity, in ${unit}.`,
    ][view];
    fill(detail, el("h4", {}, CLASSES[pinned]), ...classDetail(node, pinned, hasFlops));
  }

  function draw(latest) {
    node = latest;
    bar.draw(node);
    [title.textContent, verdict.textContent] = [node.title, node.verdict];
    hands.hidden = node.actions.length < 2;
    if (!hands.hidden) redraw();
    rangesPart.hidden = !node.ranges.length;
    fill(ranges, ...node.ranges.map(rangeChart));
  }

  function drawFirstIn(nodes) {
    const open = (line) => {
      go(line);
      reveal(here);
    };
    fill(charts, ...nodes.map((one) => firstInChart(one, open)));
  }

  return { root, tools, draw, drawFirstIn, pin: (name) => pin(CLASSES.indexOf(name)) };
}

function figuresOf({ actions, weights, unit }) {
  const unpacked = actions.map((action) => ({
    ...action,
    shares: floats(action.shares),
    gains: floats(action.gains),
    fromFlop: floats(action.from_flop),
  }));
  const own = floats(weights);
  const heaviest = Math.max(...own);
  return { actions: unpacked, weights: own.map((weight) => weight / heaviest), unit };
}

function bestBesideTheFirst(actions, cell) {
  return actions.slice(1).reduce((best, one) => (one.gains[cell] > best.gains[cell] ? one : best));
}

/** @returns {(cell: number) => import("./range-grid.js").Cell | null} */
function strategyCell(node) {
  const { actions, weights } = figuresOf(node);
  const colours = actionColours(actions);
  return (cell) => {
    if (weights[cell] < HELD) return null;
    const said = actions.map(({ name, shares }) => `${name} ${percent(shares[cell], 0)}`);
    const bars = actions.map(({ shares }, k) => [colours[k], shares[cell]]).reverse();
    return { said: said.join(", "), bars, height: weights[cell] };
  };
}

function classDetail(node, cell, hasFlops) {
  const { actions, weights, unit } = figuresOf(node);
  const labels = ["How often", `EV over a ${actions[0].name}, ${unit}`];
  if (hasFlops) labels.push("By raw equity", "By the flop");
  const rows = actions.map(({ name, shares, gains, fromFlop }) => {
    const evs = [gains[cell], gains[cell] - fromFlop[cell], fromFlop[cell]];
    const cells = [percent(shares[cell], 0), ...evs.map((ev) => signed(ev, 2))];
    return [name, ...cells.slice(0, labels.length)];
  });
  const figures = labels.map((label) => ({ label, form: "written" }));
  return [
    plainTable({ columns: [{ label: "Action", form: "text" }, ...figures], rows }),
    weights[cell] < HELD && note("The solution hardly comes here with this class."),
    div(
      "controls",
      ...actions.slice(1).map(({ name, range }) => copyButton(() => range, `Copy: ${name}`)),
    ),
  ];
}

function rangeChart({ name, text, share, weights }) {
  const [grid, own] = [rangeGrid(`${name}'s range`), floats(weights)];
  grid.draw((cell) =>
    own[cell] < HELD
      ? null
      : { said: percent(own[cell], 0), bars: [["var(--high)", 1]], height: own[cell] },
  );
  const head = div(
    "controls",
    el("b", {}, name),
    percent(share),
    copyButton(() => text),
  );
  return div("", head, grid.root);
}

function firstInChart(node, open) {
  const grid = rangeGrid(node.title, { onPick: () => open(node.line) });
  if (node.actions.length > 1) grid.draw(strategyCell(node));
  const played = node.actions.slice(1).filter(({ frequency }) => frequency >= 0.0005);
  const shares = played.map(({ name, frequency }) => `${name}: ${percent(frequency)}`);
  const name = button(node.title.split(",")[0], () => open(node.line), "small");
  return div("", div("controls", name, shares.reverse().join(", ")), grid.root);
}
