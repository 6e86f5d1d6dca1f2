// The stakes and the betting tree of a solve.
import { split } from "../parts/cards.js";
import { div, el, note } from "../parts/dom.js";
import { selectField, textField } from "./fields.js";
import { namesInTurn, originOf, seatsOf } from "./seats.js";

const TREES = {
  pot: "Pot-sized bets only",
  quick: "Quick: raises on one street",
  standard: "Standard: a raise cannot be raised",
  sound: "Sound: a raise can be answered all-in",
  large: "Large: several sizes",
};
const STAKES = { pot: "Pot, bb", stack: "Stack behind, bb" };
const PRIZES = {
  stacks: "Each stack, in the order of play",
  payouts: "Prizes, first place first",
  others: "The others' stacks",
  bounties: "Bounties, the pot's and then the others'",
  bounty_paid: "Paid for a knockout",
};
const SIZES = {
  flop_bet: "Flop bets",
  turn_bet: "Turn bets",
  river_bet: "River bets",
  raise_: "Raise sizes",
  raises: "Raises a street",
  allin_threshold: "All-in from",
  rake: "Rake",
  rake_cap: "Rake cap, bb",
  accuracy: "Accuracy, of the pot",
};
const DEVICES = { "": "the processor", gpu: "a graphics card" };
const SWITCHES = { allin_raise: "All-in over the last raise", donk: "Donk bets" };

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function treeForm(start, study) {
  const fields = Object.entries({ ...STAKES, ...PRIZES, ...SIZES }).map(([key, label]) => ({
    key,
    ...textField(study, key, label),
  }));
  const tree = selectField(study, "tree", "Tree", TREES);
  const switches = Object.entries(SWITCHES).map(([key, label]) => ({
    key,
    ...selectField(study, key, label, { "": "as the tree has", yes: "yes", no: "no" }),
  }));
  const device = selectField(study, "device", "Solve on", DEVICES);
  const [[pot, stack], prizes, sizes] = [STAKES, PRIZES, SIZES].map((group) =>
    fields.filter(({ key }) => key in group).map(({ root }) => root),
  );
  const tournament = el(
    "details",
    {},
    el("summary", {}, "Unequal stacks, prizes and bounties"),
    div("fields", ...prizes),
    note("Write each list with commas, as in 40,5,25. With prizes, every EV is a prize equity."),
  );
  const help = note(
    "Write sizes as 33%, 4bb, geo, allin or none, with commas between; a raise also as 3x.",
  );
  const more = el(
    "details",
    {},
    el("summary", {}, "Sizes, rake and accuracy"),
    div("fields", ...sizes, ...switches.map(({ root }) => root), device.root),
    help,
  );
  const isOver = (key) =>
    (key === "stack" && Boolean(study.all.stacks)) ||
    ["flop_bet", "turn_bet"].slice(0, Math.max(split(study.all.board).length - 3, 0)).includes(key);

  function usual(key) {
    const { pot, stack } = start.spots["btn-vs-bb"];
    const all = { pot, stack, ...start.trees[study.all.tree], accuracy: start.accuracy, rake: 0 };
    return String(all[key] ?? "");
  }

  function show() {
    if (study.all.stacks || study.all.payouts) tournament.open = true;
    for (const field of fields) {
      field.show(usual(field.key));
      field.root.hidden = isOver(field.key);
    }
    for (const field of [tree, device, ...switches]) field.show();
  }

  /** The arguments of a solve. */
  function game() {
    const { board, oop, mid, ip, tree, device } = study.all;
    const chosen = switches.map(({ key }) => [key, { yes: true, no: false }[study.all[key]]]);
    const typed = fields.filter(({ key }) => !isOver(key)).map(({ key }) => [key, study.all[key]]);
    return {
      board,
      oop,
      mid,
      ip,
      seats: namesInTurn(start, study)?.join() ?? "",
      origin: originOf(study, seatsOf(study)).origin,
      tree,
      device,
      lock: study.under("lock"),
      only: study.under("only"),
      always: study.under("always"),
      ...Object.fromEntries([...typed, ...chosen]),
    };
  }

  /** With each empty field as the value that it stands for. */
  function gameInFull() {
    return Object.entries(game()).map(([key, value]) => value ?? usual(key));
  }

  return {
    root: div("", div("fields", pot, stack), tree.root, tournament, more),
    show,
    game,
    gameInFull,
  };
}
