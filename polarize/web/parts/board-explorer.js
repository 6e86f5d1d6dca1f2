// Two or three ranges on a board, now and after any next card.
import { CLASS_COMBOS, isBlocked, split } from "./cards.js";
import { either } from "./colours.js";
import { button, choices, div, el, fill, nameChoices, note } from "./dom.js";
import { equityGraph } from "./equity-graph.js";
import { byCombo, classMean, differ, kindNames } from "./figures.js";
import { fixed, percent } from "./format.js";
import { part } from "./glossary.js";
import { gridWithCombos } from "./grid-with-combos.js";
import { nextCards } from "./next-cards.js";
import { plainTable } from "./table.js";

const SUITS_DIFFER = 0.05; // in equity

const NAMES = ["Hero", "Villain", "Third"];
const AFTER_THE_FRAME = 30; // milliseconds

/** @param {(card: string | null) => void} onCard It must draw again, with that card's figures. */
export function boardExplorer(onCard) {
  let pending = 0;
  let [data, seat] = [/** @type {any} */ (null), -1];
  const [verdict, bar, headline] = [el("p", { className: "verdict" }), div("equity-bar"), div("")];
  const [story, bins, kinds] = [el("p", { className: "story", role: "status" }), div(""), div("")];
  const seats = choices("Player", NAMES, (picked) => {
    seat = picked;
    draw(data);
  });
  const pad = nextCards(["gain", "index", "nuts"], (card) =>
    onCard(card === data.card ? null : card),
  );
  const graph = equityGraph();
  const grids = NAMES.map((name) => gridWithCombos(`${name}'s equity`));
  const titles = grids.map(() => el("h2"));
  const cards = div("", seats.root, pad.root, story);
  const binsPart = part("The index, bin by bin", bins);
  const cardsPart = part("The next card", div("pair", cards, graph.root));
  const gridParts = grids.map((grid, k) => part("", titles[k], grid.root));
  const details = div("", ...gridParts, part("Kinds of hand", kinds), binsPart);
  const root = div("explorer", part("", verdict, bar, headline), cardsPart, details);

  function draw(latest) {
    // The details take longest, so they wait for the next frame if they are all but out of view.
    const canWait = data && details.getBoundingClientRect().top > 0.9 * innerHeight;
    data = latest;
    if (!data.players[seat]) seat = data.player;
    const shown = data.players.map((one) => figuresOf(one, data.card));
    drawHeadlines(shown);
    clearTimeout(pending);
    if (canWait) pending = setTimeout(drawDetails, AFTER_THE_FRAME, shown);
    else drawDetails(shown);
  }

  function drawHeadlines(shown) {
    const [player, isRiver] = [data.players[seat], split(data.board).length === 5];
    verdict.textContent = data.verdict;
    fill(bar, ...data.players.map(share));
    fill(headline, plainTable(data.headline));
    cards.hidden = binsPart.hidden = isRiver;
    cardsPart.children[0].textContent = isRiver ? "The equity graph" : "The next card";
    graph.draw(shown);
    if (isRiver) return;
    nameChoices(
      seats,
      shown.map(({ name }) => name),
    );
    seats.mark(seat);
    pad.draw(player, data.card);
    const clear = data.card && button("Clear", () => onCard(null), "small");
    fill(story, storyOf(player, data.card), clear);
  }

  function drawDetails(shown) {
    const [player, { card }] = [data.players[seat], data];
    for (const [k, one] of gridParts.entries()) one.hidden = k >= shown.length;
    for (const [k, figures] of shown.entries()) {
      titles[k].textContent = `${figures.name}'s equity${card ? ` after the ${card}` : ""}, in %`;
      grids[k].draw(heat(figures, data));
    }
    fill(kinds, plainTable(data.by_kind));
    if (binsPart.hidden) return;
    const about = `${player.name}'s hands${card ? `, and what the ${card} does to them` : ""}.`;
    fill(bins, note(about), plainTable(card ? player.after[card].bins : player.bins));
  }

  return { root, draw };
}

function share({ name, summary }, seat) {
  const piece = div(`seat-${seat}`, `${name} ${percent(summary.equity)}`);
  piece.style.flexGrow = summary.equity;
  return piece;
}

function storyOf({ name, cards, summary }, card) {
  if (card) {
    const { equity, polarizability } = cards[card];
    const change = `from ${percent(summary.equity)} to ${percent(equity)}`;
    return `On the ${card}, ${name}'s equity goes ${change}, with index ${fixed(polarizability, 3)}. `;
  }
  const [most] = Object.keys(cards).sort(
    (a, b) => cards[b].polarizability - cards[a].polarizability,
  );
  const index = fixed(cards[most].polarizability, 3);
  return `The ${most} polarizes ${name}'s range most, with index ${index}. Pick a card to see how.`;
}

function figuresOf(player, card) {
  const all = (packed) => byCombo(packed, player.combos);
  const { equity, probability } = card ? player.after[card] : player;
  const now = {
    now: all(player.equity),
    weight: all(player.weight),
    volatility: all(player.volatility),
  };
  return { name: player.name, equity: all(equity), probability: all(probability), ...now };
}

/** @returns {import("./grid-with-combos.js").Shown} */
function heat({ equity, probability, weight, now, volatility }, { board, card, kinds }) {
  const kindOf = kindNames(kinds);
  const hasNextCard = split(board).length < 5;
  return {
    cellOf(cell) {
      const dealt = CLASS_COMBOS[cell].filter((combo) => probability[combo] > 0);
      if (!dealt.length) return null;
      const mean = classMean(cell, equity, probability);
      const possible = CLASS_COMBOS[cell].filter(
        (combo) => !isBlocked(combo, board + (card ?? "")),
      );
      return {
        text: fixed(100 * mean, 0),
        said: `equity ${percent(mean)}`,
        bars: [[either(2 * mean - 1), 1]],
        mixed: dealt.length < possible.length || differ(dealt, equity, SUITS_DIFFER),
      };
    },
    columns: [
      { label: "Weight", form: "whole" },
      { label: "Equity", form: "percent" },
      ...(card ? [{ label: `After the ${card}`, form: "percent" }] : []),
      ...(hasNextCard && !card ? [{ label: "Volatility", form: "index" }] : []),
      { label: "Kind", form: "text" },
    ],
    rowOf(combo) {
      const more = card ? [equity[combo]] : hasNextCard ? [volatility[combo]] : [];
      return probability[combo] > 0 ? [weight[combo], now[combo], ...more, kindOf(combo)] : null;
    },
  };
}
