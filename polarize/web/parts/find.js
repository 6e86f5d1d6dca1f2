// What a search in a table means: cards in any order, classes, ranks, or the starts of words.
import { classOf, RANKS, SUIT_SIGNS, split } from "./cards.js";

const sorted = (items) => [...items].sort().join("");

/** A flop's cards come in any order, and each later card in its own place. */
function marked(cards) {
  return cards.map(([rank, suit], place) => ({ name: rank + Math.max(place, 2), suit }));
}

const exactly = (cards) => sorted(marked(cards).map(({ name, suit }) => name + suit));

function inAnySuits(cards) {
  const ofSuit = (suit) => marked(cards).flatMap((card) => (card.suit === suit ? [card.name] : []));
  return sorted([..."cdhs"].map((suit) => `${sorted(ofSuit(suit))}|`));
}

function holds(whole, part) {
  const left = [...whole];
  return [...part].every((one) => left.includes(one) && left.splice(left.indexOf(one), 1));
}

/** Return tests of a cell of cards or of a class, from the strictest to the loosest. */
function cardTests(query) {
  let text = query
    .toUpperCase()
    .replace(/[\s,-]/g, "")
    .replaceAll("10", "T");
  for (const [suit, sign] of Object.entries(SUIT_SIGNS)) text = text.replaceAll(sign, suit);
  const isClass = (cell) => /^[2-9TJQKA]{2}[so]?$/.test(cell);
  const classIn = (cell) => (cell.length === 4 ? classOf(cell) : cell);
  if (/^([2-9TJQKA][CDHS])+$/i.test(text)) {
    const cards = split(text).map(([rank, suit]) => rank + suit.toLowerCase());
    const start = (cell) => split(cell).slice(0, cards.length);
    if (cards.length > 2) {
      return [exactly, inAnySuits].map((form) => (cell) => form(start(cell)) === form(cards));
    }
    const inOrder = cards.toSorted((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])).join("");
    return [(cell) => holds(split(cell), cards), (cell) => cell === classIn(inOrder)];
  }
  const [, ranks, suiting] = text.match(/^([2-9TJQKA]{1,5})([SO]?)$/) ?? [];
  if (!ranks) return [];
  const ranksIn = (cell) => (isClass(cell) ? cell.slice(0, 2) : split(cell).map(([rank]) => rank));
  return [(cell) => holds(ranksIn(cell), ranks) && classIn(cell).endsWith(suiting.toLowerCase())];
}

/**
 * @param {any[][]} rows
 * @param {import("./table.js").Column[]} columns
 * @param {string} query
 */
export function found(rows, columns, query) {
  const cells = (row, ...forms) => row.filter((cell, c) => cell && forms.includes(columns[c].form));
  const wordsOf = (text) =>
    text
      .toLowerCase()
      .split(/[\s,_/\\-]+/)
      .filter(Boolean);
  const wanted = wordsOf(query);
  for (const test of cardTests(query)) {
    const kept = rows.filter((row) => cells(row, "cards", "class").some(test));
    if (kept.length) return kept;
  }
  return rows.filter((row) => {
    const words = wordsOf(cells(row, "text").join(" "));
    return wanted.every((one) => words.some((word) => word.startsWith(one)));
  });
}
