// What a search in a table means: cards in any order, classes, ranks, or words.
import { classOf, RANKS, SUIT_SIGNS, split } from "./cards.js";

const RANK_NAMES = "ace king queen jack ten nine eight seven six five four three two".split(" ");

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
  const has = (cell) =>
    holds(ranksIn(cell), ranks) && classIn(cell).endsWith(suiting.toLowerCase());
  // Two ranks are a player's own cards, before they are two of a board's.
  return ranks.length === 2 ? [(cell) => cell.length <= 4 && has(cell), has] : [has];
}

/** What a player calls some cards or a class, such as "monotone", "king high" or "suited". */
function wordsFor(cell) {
  if (cell.length <= 4) {
    const name = cell.length === 4 ? classOf(cell) : cell;
    return name[0] === name[1] ? ["pocket pair"] : [{ s: "suited", o: "offsuit" }[name[2]] ?? ""];
  }
  const flop = split(cell).slice(0, 3);
  const repeats = (part) => 3 - new Set(flop.map((card) => card[part])).size;
  const top = Math.min(...flop.map(([rank]) => RANKS.indexOf(rank)));
  return [
    ["rainbow", "two tone", "monotone"][repeats(1)],
    ["unpaired", "paired", "trips"][repeats(0)],
    `${RANKS[top]} high`,
    `${RANK_NAMES[top]} high`,
  ];
}

/** In lower case, with one space before each word, and plurals as the singular. */
function inWords(text) {
  const words = text.toLowerCase().split(/[\s,_/\\-]+/);
  return words
    .map((word) => word && ` ${word.replace(/(?<=..[^s])s$|(?<=sh|ch)es$/, "")}`)
    .join("");
}

/**
 * @param {any[][]} rows
 * @param {import("./table.js").Column[]} columns
 * @param {string} query
 */
export function found(rows, columns, query) {
  if (!query.trim()) return rows;
  const cells = (row, ...forms) => row.filter((cell, c) => cell && forms.includes(columns[c].form));
  const textOf = (row) =>
    [...cells(row, "text"), ...cells(row, "cards", "class").flatMap(wordsFor)]
      .map(inWords)
      .join("|");
  const phrase = inWords(query).replace(" 10 ", " t ");
  const terms = phrase.replace(/ (board|flop|hand)\b/g, "").match(/ \S+( high)?/g) ?? [];
  const tests = [
    ...cardTests(query).map((test) => (row) => cells(row, "cards", "class").some(test)),
    (row) => textOf(row).includes(phrase),
    (row) => terms.every((term) => textOf(row).includes(term)),
  ];
  for (const test of tests) {
    const kept = rows.filter(test);
    if (kept.length) return kept;
  }
  return [];
}
