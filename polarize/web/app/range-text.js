// Painted weights as range text. Only the server reads text, so there is one grammar.
import { CLASS_COMBOS, CLASSES, COMBOS, isBlocked, RANKS } from "../parts/cards.js";

const weighted = (hands, weight) => (weight === 1 ? hands : `${hands}:${weight}`);

/** The pairs, and then each high card's suited and offsuit hands, from the best down. */
const ROWS = [
  RANKS.map((rank) => rank + rank),
  ...["s", "o"].flatMap((suiting) =>
    RANKS.map((high, place) => RANKS.slice(place + 1).map((low) => high + low + suiting)),
  ),
].map((names) => names.map((name) => CLASSES.indexOf(name)));

/** @param {number[]} weights */
export function rangeText(weights) {
  const whole = CLASS_COMBOS.map((combos) =>
    combos.every((combo) => weights[combo] === weights[combos[0]]) ? weights[combos[0]] : 0,
  );
  const tokens = [];
  for (const row of ROWS) {
    for (let first = 0, last = 0; first < row.length; first = ++last) {
      while (whole[row[last + 1]] === whole[row[first]]) last++;
      const [top, end] = [CLASSES[row[first]], CLASSES[row[last]]];
      const span = first === last ? top : first ? `${top}-${end}` : `${end}+`;
      if (whole[row[first]]) tokens.push(weighted(span, whole[row[first]]));
    }
  }
  const single = CLASS_COMBOS.flatMap((combos, cell) => (whole[cell] ? [] : combos));
  for (const combo of single.filter((one) => weights[one])) {
    tokens.push(weighted(COMBOS[combo], weights[combo]));
  }
  return tokens.join(", ") || "none";
}

/**
 * Keep some kinds of hand as they are written, with what is painted in or out beside them.
 * @param {{text: string, weights: number[]}} kinds Their text, and what they take on the board.
 * @param {number[]} weights
 * @param {string} board
 */
export function besideKinds(kinds, weights, board) {
  const [added, removed] = [COMBOS.map(() => 0), COMBOS.map(() => 0)];
  for (const combos of CLASS_COMBOS) {
    const live = combos.filter((combo) => !isBlocked(combo, board));
    const isWhole = live.every((combo) => weights[combo] === weights[live[0]]);
    // A class that is painted whole is named whole, unless it goes both ways.
    const [more, fewer] = [1, -1].map((sign) =>
      live.filter((combo) => sign * (weights[combo] - kinds.weights[combo]) > 0),
    );
    const isOut = isWhole && fewer.length && !weights[live[0]];
    for (const combo of isWhole && more.length && !fewer.length ? combos : more)
      added[combo] = weights[isWhole ? live[0] : combo];
    for (const combo of isOut ? combos : fewer)
      removed[combo] = isOut ? 1 : Number((1 - weights[combo] / kinds.weights[combo]).toFixed(4));
  }
  const after = (start, some) => (some.some(Boolean) ? start + rangeText(some) : "");
  return kinds.text + after(", ", added) + after(" | not ", removed);
}
