// A card pad with a choice of figures for each next card.
import { cardPad } from "./card-pad.js";
import { either, more } from "./colours.js";
import { choices, div, note } from "./dom.js";
import { fixed, isKnown, signed } from "./format.js";

const inPercent = (share) => fixed(100 * share, 0);

// Each reads a player's figures after a card, and before it.
const FIGURES = {
  gain: {
    name: "Equity change",
    caption: "gain in equity, in points",
    of: (after, now) => after.equity - now.equity,
    write: (gain) => signed(100 * gain, Math.abs(gain) < 0.0995 ? 1 : 0),
  },
  index: {
    name: "Index",
    caption: "index",
    of: (after) => after.polarizability,
    write: (x) => fixed(x, 2),
  },
  nuts: {
    name: "Nut share",
    caption: "nut share, in %",
    of: (after) => after.nut_share,
    write: inPercent,
  },
  ev: {
    name: "EV",
    caption: "EV",
    of: (after) => after.ev,
    write: (ev) => fixed(ev, Math.abs(ev) < 999 ? 1 : 0),
  },
  bets: {
    name: "Bet frequency",
    caption: "bet frequency, in %, when first to bet",
    of: (after) => after.bet_frequency,
    write: inPercent,
  },
};

/**
 * @param {(keyof typeof FIGURES)[]} names
 * @param {(card: string) => void} onPick
 */
export function nextCards(names, onPick) {
  let [place, redraw] = [0, () => {}];
  const figures = names.map((name) => FIGURES[name]);
  const picker = choices(
    "Figure",
    figures.map(({ name }) => name),
    (picked) => {
      place = picked;
      redraw();
    },
  );
  const [pad, caption] = [cardPad("Next cards", onPick), note()];

  function draw(player, chosen, unit = "") {
    redraw = () => draw(player, chosen, unit);
    const figure = figures[place];
    const figureOf = (card) => figure.of(player.cards[card], player.summary);
    const all = Object.keys(player.cards).map(figureOf).filter(isKnown);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    const colourOf = (value) =>
      figure === FIGURES.gain
        ? either(value / Math.max(-low, high, 1e-3))
        : more((value - low) / Math.max(high - low, 1e-3));
    pad.draw((card) => {
      if (!player.cards[card]) return null;
      const value = figureOf(card);
      const shown = isKnown(value) ? { text: figure.write(value), colour: colourOf(value) } : {};
      return { ...shown, chosen: card === chosen };
    });
    picker.mark(place);
    const said = figure === FIGURES.ev ? `EV, ${unit}` : figure.caption;
    caption.textContent = `On each card: ${player.name}'s ${said}.`;
  }

  return { root: div("next-cards", picker.root, pad.root, caption), draw };
}
