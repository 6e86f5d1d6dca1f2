// Kinds of hand, as the terms of a range's text and as the labels of a grid.
import { CLASS_COMBOS, isBlocked } from "../parts/cards.js";
import { el } from "../parts/dom.js";
import { kindNames } from "../parts/figures.js";

// As much as fits in a cell. The last two give way to a draw.
const SHORT = {
  "straight-flush": "st.fl",
  "full-house": "full",
  straight: "str8",
  "two-pair": "2 pr",
  overpair: "over",
  "top-pair": "top",
  "middle-pair": "mid",
  "weak-pair": "weak",
  "combo-draw": "FD+",
  "flush-draw": "FD",
  "open-ended": "OE",
  gutshot: "gut",
  "ace-high": "A-hi",
  air: "air",
};

/** A menu that adds a kind to text that is all kinds, and replaces any other text. */
export function kindsMenu({ made, draws }, text, onPick) {
  const group = (label, terms) =>
    el("optgroup", { label }, ...terms.map((term) => new Option(term)));
  const orBetter = [...made.slice(1, -1), ...draws.slice(1)].map((kind) => `${kind}+`);
  const menu = el(
    "select",
    { ariaLabel: "Add a kind of hand" },
    new Option("Kinds…", ""),
    group("Or better", orBetter),
    group("Just this", [...made, ...draws]),
  );
  menu.onchange = () => {
    const isAKind = (term) => [...made, ...draws].includes(term.trim().replace(/[+-]?(:.*)?$/, ""));
    onPick(text().split(",").every(isAKind) ? `${text()}, ${menu.value}` : menu.value);
    menu.value = "";
  };
  return menu;
}

/** For each class, what most of its combos are on a board, or null if the board blocks them all. */
export function strengthsOn(board, kinds) {
  const kindOf = kindNames(kinds);
  return CLASS_COMBOS.map((combos) => {
    const names = combos.filter((combo) => !isBlocked(combo, board)).map(kindOf);
    const count = (name) => names.filter((one) => one === name).length;
    const [name] = names.toSorted((a, b) => count(b) - count(a));
    if (!name) return null;
    const [made, draw = ""] = name.replace("nut-flush", "flush").split(", ");
    const shown = ["ace-high", "air"].includes(made) && draw in SHORT ? draw : made;
    return { name, short: SHORT[shown] ?? shown };
  });
}
