// Pick a preset spot, and the cards of a board.
import { cardPad } from "../parts/card-pad.js";
import { CARDS, faces, split } from "../parts/cards.js";
import { button, div, el, fill } from "../parts/dom.js";
import { Failure } from "./api.js";
import { labelled } from "./fields.js";

const HOLE = "??"; // a card that was taken out, so that the later ones keep their streets
const POTS = { "": "Single-raised pots", "3bet": "3-bet pots", "4bet": "4-bet pots" };

/** @param {(spot: {ranges: string[], pot: number, stack: number}) => void} onPick */
export function spotPicker(spots, onPick) {
  const groups = Object.entries(POTS).map(([ending, label]) => {
    const options = Object.keys(spots).flatMap((name) => {
      const [opener, , other, kind = ""] = name.split("-");
      const words = `${opener.toUpperCase()} opens, ${other.toUpperCase()} ${kind ? "3-bets" : "calls"}`;
      return kind === ending ? [new Option(kind === "4bet" ? `${words}, 4-bet` : words, name)] : [];
    });
    return el("optgroup", { label }, ...options);
  });
  const own = Object.assign(new Option("Your own spot", ""), { disabled: true });
  const select = el("select", { name: "spot" }, own, ...groups);
  select.onchange = () => onPick(spots[select.value]);

  /** It names a spot only if the pot and the stack are that spot's too. */
  function show(ranges, pot, stack) {
    const usual = spots["btn-vs-bb"];
    const set = [...ranges, Number(pot ?? usual.pot), Number(stack ?? usual.stack)].join();
    const isSet = ({ ranges, pot, stack }) => [...ranges, pot, stack].join() === set;
    select.value = Object.keys(spots).find((name) => isSet(spots[name])) ?? "";
  }

  return { root: labelled("Spot (six-max, 100 big blinds, model-made ranges)", select), show };
}

/** Say what a picked board lacks, if anything. */
export function lackOf(board) {
  if (split(board).length < 3) return new Failure("Pick three cards for a flop.");
  return board.includes(HOLE) ? new Failure("Pick a card for the board's empty place.") : null;
}

/** @param {(board: string) => void} onPick It gets "-" for no cards. */
export function boardPicker(onPick) {
  /** @type {string[]} */
  let cards = [];
  const set = (some) => onPick(some.join("").replace(/\?+$/, "") || "-");
  const pad = cardPad("Board cards", (card) => {
    if (cards.includes(card)) set(cards.with(cards.indexOf(card), HOLE));
    else set(cards.includes(HOLE) ? cards.with(cards.indexOf(HOLE), card) : [...cards, card]);
  });
  const slots = div("slots");

  function deal() {
    const deck = [...CARDS];
    const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0];
    set([draw(), draw(), draw()]);
  }

  function show(board) {
    if (slots.firstChild && cards.join() === split(board).join()) return;
    cards = split(board);
    const isDealt = (place) => cards[place] && cards[place] !== HOLE;
    const slot = (street, place) => div("slot", isDealt(place) ? faces(cards[place]) : street);
    fill(slots, ...["flop", "flop", "flop", "turn", "river"].map(slot));
    const hasRoom = cards.length < 5 || cards.includes(HOLE);
    pad.draw((card) => (cards.includes(card) ? { chosen: true } : hasRoom ? {} : null));
  }

  const tools = [button("Random flop", deal, "small"), button("Clear", () => set([]), "small")];
  return { root: div("board-picker", div("controls", slots, ...tools), pad.root), show };
}
