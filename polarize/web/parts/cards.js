// Cards, combos and classes, in the library's own orders.
import { el } from "./dom.js";

export const RANKS = [..."AKQJT98765432"];
export const SUIT_SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
export const CARDS = RANKS.toReversed().flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
export const COMBOS = CARDS.flatMap((high, place) =>
  CARDS.slice(0, place).map((low) => high + low),
);
export const CLASSES = RANKS.flatMap((row, r) =>
  RANKS.map((column, c) => (r < c ? `${row}${column}s` : r > c ? `${column}${row}o` : row + row)),
);

export function classOf(hand) {
  const [high, suit, low, otherSuit] = hand;
  return high + low + (high === low ? "" : suit === otherSuit ? "s" : "o");
}

/** @type {number[][]} Each class's combos, spades first. */
export const CLASS_COMBOS = CLASSES.map(() => []);
for (const [combo, hand] of COMBOS.entries()) {
  CLASS_COMBOS[CLASSES.indexOf(classOf(hand))].unshift(combo);
}

/** @returns {string[]} */
export function split(cards) {
  return cards.match(/../g) ?? [];
}

export function isBlocked(combo, cards) {
  return split(COMBOS[combo]).some((card) => cards.includes(card));
}

/** Cards in their four colours. */
export function faces(cards, className = "cards") {
  const each = split(cards).map(([rank, suit]) =>
    el("span", { className: `suit-${suit}` }, rank + SUIT_SIGNS[suit]),
  );
  return el("span", { className }, ...each);
}
