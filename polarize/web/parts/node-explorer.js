// One node of a solution, and the ways on from it.
import { CLASS_COMBOS, COMBOS, isBlocked } from "./cards.js";
import { actionColours, either } from "./colours.js";
import { choices, div, el, fill, nameChoices, note } from "./dom.js";
import { equityGraph } from "./equity-graph.js";
import { byCombo, classMean, differ, kindNames } from "./figures.js";
import { fixed, percent } from "./format.js";
import { part } from "./glossary.js";
import { gridWithCombos } from "./grid-with-combos.js";
import { lineBar } from "./line-bar.js";
import { nextCards } from "./next-cards.js";
import { longTable, plainTable } from "./table.js";

const VIEWS = ["Strategy", "EV", "Equity"];
const cardColumns = (unit) => ({
  equity: ["Equity", "percent"],
  ev: [`EV, ${unit.name}`, unit.form],
  bet_frequency: ["Bets first", "whole"],
  nut_share: ["Nut share", "percent"],
  polarizability: ["Index", "index"],
});
const inWords = (unit) => (unit.name === "bb" ? "in big blinds" : unit.name);

/**
 * @param {(place: import("./line-bar.js").Place) => void} go
 * @param {(place: import("./line-bar.js").Place) => boolean} canGo
 * @param {{root: HTMLElement, show: Function}} [why] It is shown the actor's pinned hands.
 */
export function nodeExplorer(go, canGo = () => true, why = undefined) {
  let [node, seat, view] = [/** @type {any} */ (null), 0, 0];
  let studied = -1; // whose figures show where nobody acts, if not the last player's
  const [bar, verdict] = [lineBar(go, canGo), el("p", { className: "verdict" })];
  const [tools, players, kinds, beyond] = [div("controls"), div(""), div(""), note()];
  const seats = choices("Player", ["OOP", "IP", ""], (picked) => {
    studied = picked;
    redraw(picked, view);
  });
  const locks = el("p", { className: "locked" });
  const views = choices("Show", VIEWS, (picked) => redraw(seat, picked));
  const pad = nextCards(["ev", "gain", "bets", "nuts", "index"], (card) => {
    const place = { line: node.line, cards: node.cards + card };
    if (canGo(place)) go(place);
    else beyond.textContent = `The play after the ${card} is not on this page.`;
  });
  const onDraw = (pinned, isPicked) => why?.show(seat === node.actor ? pinned : [], isPicked);
  const grid = gridWithCombos("Strategy", onDraw, why?.root);
  const [graph, caption, cardKinds] = [equityGraph(), note(), div("")];
  const cards = div("", el("h3", {}, "The next card"), pad.root, beyond, cardKinds);
  const controls = div("controls", seats.root, views.root);
  const hands = div("", controls, cards, grid.root, caption);
  const ranges = part("The ranges", div("pair", players, graph.root));
  const kindsPart = part("Strategy by kind of hand", kinds);
  const rows = div("");
  const tables = el("details", { ontoggle: drawTables }, el("summary"), rows);
  hands.append(tables);
  const root = div("explorer", part("", bar.root, verdict, locks, tools, hands), kindsPart, ranges);

  /** These are long, and so are made only while they are open. */
  function drawTables() {
    const player = node.players[seat];
    const what = cards.hidden ? "hands" : "next cards and hands";
    tables.children[0].textContent = `A table of all ${player.name}'s ${what} here`;
    if (!tables.open) return fill(rows);
    const { columns, rowOf } = shownOf(node, seat, view);
    const byHand = longTable({
      name: "hands",
      columns: [{ label: "Hand", form: "cards" }, ...columns],
      rows: player.combos.map((combo) => [COMBOS[combo], ...(rowOf(combo) ?? [])]),
    });
    fill(rows, !cards.hidden && longTable(byCard(player, node.unit)), byHand);
  }

  function redraw(newSeat, newView) {
    [seat, view] = [newSeat, newView];
    seats.mark(seat);
    views.mark(view);
    if (!cards.hidden) pad.draw(node.players[seat], null, inWords(node.unit));
    const acts = seat === node.actor;
    views.buttons[0].textContent = acts ? VIEWS[0] : "Range";
    grid.draw(shownOf(node, seat, view));
    const about = [
      acts
        ? "Each class's actions, side by side. A cell is as full as its weight."
        : "Each class's weight.",
      `Each class's EV, ${inWords(node.unit)}.`,
      "Each class's equity, in %.",
    ];
    caption.textContent = about[view];
    drawTables();
  }

  function draw(latest) {
    node = latest;
    bar.draw(node);
    verdict.textContent = node.verdict;
    beyond.textContent = "";
    locks.textContent = `This node is locked: ${node.locks.join("; ")}.`;
    locks.hidden = !node.locks.length;
    nameChoices(seats, node.names);
    hands.hidden = ranges.hidden = !node.players.length;
    kindsPart.hidden = !node.by_kind;
    if (hands.hidden) return;
    cards.hidden = !Object.keys(node.players[0].cards).length;
    fill(players, plainTable(node.headline));
    fill(cardKinds, node.card_kinds && plainTable(node.card_kinds));
    fill(kinds, node.by_kind && plainTable(node.by_kind));
    graph.draw(node.players.map(figuresOf));
    redraw(node.actor ?? (node.players[studied] ? studied : node.live.at(-1)), view);
  }

  return { root, tools, draw, pin: grid.pin, seat: () => seat };
}

function byCard({ cards }, unit) {
  const columns = Object.values(cardColumns(unit)).map(([label, form]) => ({ label, form }));
  const rows = Object.entries(cards).map(([card, figures]) => [
    card,
    ...Object.keys(cardColumns(unit)).map((key) => figures[key]),
  ]);
  return { name: "cards", columns: [{ label: "Card", form: "cards" }, ...columns], rows };
}

function figuresOf({ name, combos, weight, probability, equity, ev }) {
  const all = (packed) => byCombo(packed, combos);
  return {
    name,
    weight: all(weight),
    probability: all(probability),
    equity: all(equity),
    ev: all(ev),
  };
}

/** @returns {import("./grid-with-combos.js").Shown} */
function shownOf(node, seat, view) {
  const { weight, probability, equity, ev } = figuresOf(node.players[seat]);
  const { losing, pot_worth: pot } = node.players[seat];
  const actions = (seat === node.actor ? node.actions : []).map((action) => ({
    ...action,
    shares: byCombo(action.shares, node.players[seat].combos),
    evs: byCombo(action.evs, node.players[seat].combos),
    ranks: byCombo(action.ranks, node.players[seat].combos),
  }));
  const [colours, kindOf] = [actionColours(actions), kindNames(node.kinds)];
  const possible = CLASS_COMBOS.map((combos) =>
    combos.filter((one) => !isBlocked(one, node.board)),
  );
  const weights = possible.map(
    (combos) => combos.reduce((sum, one) => sum + (weight[one] || 0), 0) / (combos.length || 1),
  );
  const heaviest = Math.max(...weights);

  /** @returns {import("./range-grid.js").Cell | null} */
  function cellOf(cell) {
    const dealt = possible[cell].filter((combo) => probability[combo] > 0);
    if (!dealt.length) return null;
    const mean = (values) => classMean(cell, values, probability);
    if (view > 0) {
      const share = view === 1 ? (mean(ev) - losing) / pot : mean(equity);
      const text =
        view === 1 ? fixed(mean(ev), Math.abs(mean(ev)) < 99 ? 1 : 0) : fixed(100 * share, 0);
      const mixed = view === 1 ? differ(dealt, ev, 0.05 * pot) : differ(dealt, equity, 0.05);
      return { text, bars: [[either(2 * share - 1), 1]], mixed };
    }
    const height = weights[cell] / heaviest;
    const said = [`weight ${percent(weights[cell], 0)}`];
    if (!actions.length) return { said: said[0], bars: [["var(--high)", 1]], height };
    said.push(...actions.map(({ name, shares }) => `${name} ${percent(mean(shares), 0)}`));
    /** @type {[string, number][]} */
    const bars = actions.map(({ shares }, k) => [colours[k], mean(shares)]);
    const mixed = actions.some(({ shares }) => differ(dealt, shares, 0.25));
    return { said: said.join(", "), bars: bars.reverse(), height, mixed };
  }

  const byAction = actions.flatMap(({ name, shares, evs }) => [
    { label: name, form: "whole", values: shares },
    { label: `${name} EV,\u00a0${node.unit.name}`, form: node.unit.form, values: evs },
  ]);
  function bestFor(combo) {
    const best = actions.filter(({ ranks }) => ranks[combo]);
    best.sort((one, other) => one.ranks[combo] - other.ranks[combo]);
    return best.map(({ name }) => name).join(" or ");
  }
  const hasChoice = actions.length > 1;
  const columns = [
    ...(actions.length
      ? byAction
      : [{ label: `EV, ${node.unit.name}`, form: node.unit.form, values: ev }]),
    { label: "Weight", form: "whole", values: weight },
    { label: "Equity", form: "percent", values: equity },
  ];
  return {
    cellOf,
    columns: [
      ...(hasChoice ? [{ label: node.locks.length ? "Best if free" : "Best", form: "text" }] : []),
      ...columns,
      { label: "Kind", form: "text" },
    ],
    rowOf(combo) {
      if (!(probability[combo] > 0)) return null;
      const figures = columns.map(({ values }) => values[combo]);
      return [...(hasChoice ? [bestFor(combo)] : []), ...figures, kindOf(combo)];
    },
  };
}
