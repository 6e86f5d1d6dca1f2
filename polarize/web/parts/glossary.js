// Each term is explained in a sentence, under the part in which it first appears.
import { el } from "./dom.js";

/** @type {[RegExp, string, string][]} */
const TERMS = [
  [/^(?=.*\bhero\b).*\bvillain\b/is, "Hero and villain", "are you and the other player."],
  [/\b(OOP|IP)\b/, "OOP and IP", "are out of position, who acts first, and in position."],
  [
    /\b(UTG|HJ|CO|BTN|SB|BB)\b(?!\/)/,
    "The seats",
    "are UTG, HJ, CO, BTN (the button), and SB and BB (the blinds).",
  ],
  [/\bequity\b/i, "Equity", "is the share of the pot won on average if all the cards are dealt."],
  [
    /\bcombos?\b/i,
    "A combo",
    "is two exact cards, such as A♠K♠; a class, such as AKs, has several.",
  ],
  [/\bweight\b/i, "Weight", "is how often a range holds a combo."],
  [/nut share/i, "Nut share", "is the part of a range that has 80% equity or more."],
  [
    /polarization(?!\s+EV)/i,
    "Polarization",
    "is 0 if all hands have one equity, and 1 if each is the nuts or nothing.",
  ],
  [
    /\bindex\b/i,
    "The index",
    "of polarizability, from 0 to 1, is how far the next card pulls apart hands of like equity.",
  ],
  [/\bbins?\b/i, "A bin", "holds the hands of like equity."],
  [/\bfloor\b/i, "The floor", "is the index that a bin would have if no card changed anything."],
  [/volatil/i, "Volatility", "is how much the next card changes a hand's equity, from 0 to 1."],
  [/\bEV\b/, "EV", "is what is won on average from here on."],
  [/\bbb\b(?!-)/, "bb", "is big blinds."],
  [/VPIP/, "VPIP and PFR", "are how often a player calls or raises, and raises, before the flop."],
  [/interval\s+of\b/, "Of", "is how many chances there were."],
  [/BB\/100/, "BB/100", "is big blinds for each 100 hands dealt."],
  [/polarization\s+EV/i, "Polarization EV", "is what a range wins beyond its equity by its shape."],
  [/position\s+EV/i, "Position EV", "is what the seat is worth."],
  [
    /polarizability\s+EV/i,
    "Polarizability EV",
    "is what a range gains because more cards will be shown.",
  ],
  [/realization/i, "Realization", "is how much of its equity a hand really wins."],
  [
    /exploitability/i,
    "Exploitability",
    "is what a perfect opponent could gain against the solution.",
  ],
  [/\bICM\b/, "ICM", "turns stacks into prize equity: what each player takes home on average."],
  [/raw equity/i, "Raw equity", "is what a hand would win if nobody bet after the flop."],
  [/\bdonk\b/i, "A donk bet", "leads into the player who bet on the street before."],
  [/\b[34]-bet/i, "A 3-bet", "raises an open, and a 4-bet raises that."],
  [/\bequilibrium\b/i, "An equilibrium", "is play that neither player can improve on alone."],
];

const WORDLESS = ["terms", "range-grid", "card-pad"];

function wordsIn(node) {
  if (node.hidden || WORDLESS.includes(node.className)) return "";
  return node.nodeValue ?? [...node.childNodes].map(wordsIn).join(" ");
}

/** Explain the terms in each visible `.part` of a root. Call it again when the root has changed. */
export function explain(root) {
  let left = TERMS;
  for (const part of root.querySelectorAll(".part:not([hidden], [hidden] *)")) {
    const words = wordsIn(part);
    const here = left.filter(([pattern]) => pattern.test(words));
    left = left.filter((term) => !here.includes(term));
    const sentences = here.flatMap(([, name, meaning]) => [el("dfn", {}, name), ` ${meaning} `]);
    const [earlier, latest] = [
      part.querySelector(".terms"),
      el("p", { className: "terms" }, ...sentences),
    ];
    if (earlier?.textContent === latest.textContent) continue;
    earlier?.remove();
    if (here.length) part.append(latest);
  }
}

export function part(title, ...children) {
  return el("section", { className: "part" }, title && el("h2", {}, title), ...children);
}
