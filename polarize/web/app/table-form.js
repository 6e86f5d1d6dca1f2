// The seats, stacks, antes, prizes and sizes of a preflop table.
import { div, el, note } from "../parts/dom.js";
import { labelled, selectField, textField } from "./fields.js";

/** @type {Record<string, Record<string, string>>} */
const GAMES = {
  "Six-max cash, 100 bb": {},
  "Six-max cash, raked": { rake: "5%", rake_cap: "0.6" },
  "Live cash, straddled": { players: "9", stack: "200", straddle: "2", rake: "10%", rake_cap: "2" },
  "Heads-up, 100 bb": { players: "2" },
  "Tournament, 30 bb": { stack: "30", bb_ante: "1" },
  "Push or fold, 10 bb": { players: "9", stack: "10", bb_ante: "1", push_fold: "yes" },
  "A bubble of four": { stacks: "8,25,5,14", bb_ante: "1", payouts: "50,30,20", push_fold: "yes" },
  "Three for bounties": { stacks: "22,11,5", payouts: "50,30,20", bounties: "10,8,30" },
};
const MAIN = {
  players: ["Seats", "6"],
  stack: ["Stack, bb", "100"],
  stacks: ["Or each stack", "such as 20,6,12"],
  each_ante: ["Ante from each, bb", "0"],
  bb_ante: ["Big blind's ante, bb", "0"],
  straddle: ["Straddle, bb", "none"],
  payouts: ["Prizes, for ICM", "none"],
  others: ["Other tables' stacks", "none"],
  bounties: ["Each seat's bounty", "none"],
  bounty_paid: ["Paid at a knockout", "50%"],
  rake: ["Rake", "0"],
  rake_cap: ["Rake cap, bb", "none"],
};
const SIZES = {
  open_to: "Open to",
  sb_open_to: "Small blind opens to",
  isolate_to: "Raise a limp to",
  threebet_to: "3-bet in position",
  bb_threebet_to: "BB 3-bets SB to",
  oop_threebet_to: "3-bet out of position",
  fourbet_times: "4-bet, times that",
  allin_threshold: "All-in from",
  most_players: "Most in a pot",
};
const SWITCHES = {
  limps: ["Small blind limps", "Without rake"],
  open_limps: ["Other seats limp", "Only in a line"],
  cold_calls: ["Cold calls", "As usual"],
  allin: ["All-in at every decision", "Up to 50 bb"],
};

export function tableForm(study) {
  const games = el("select", { name: "game", autocomplete: "off" });
  games.append(...Object.keys(GAMES).map((name) => new Option(name)));
  games.append(Object.assign(new Option("Your own game", ""), { disabled: true }));
  games.onchange = () => {
    const chosen = Object.entries(GAMES[games.value]).map(([key, text]) => [`game ${key}`, text]);
    study.replace({ ...study.without("game", "lock"), ...Object.fromEntries(chosen), line: "" });
  };
  const text = (key, label, usual) => {
    const field = textField(study, `game ${key}`, label);
    const isReplaced = () => study.all["game stacks"] && ["players", "stack"].includes(key);
    return { root: field.root, show: () => field.show(isReplaced() ? "as below" : usual) };
  };
  const main = [
    ...Object.entries(MAIN).map(([key, [label, usual]]) => text(key, label, usual)),
    selectField(study, "game push_fold", "Play", { "": "All sizes", yes: "Push or fold" }),
  ];
  const more = [
    ...Object.entries(SIZES).map(([key, label]) => text(key, label, "as usual")),
    ...Object.entries(SWITCHES).map(([key, [label, usual]]) =>
      selectField(study, `game ${key}`, label, { "": usual, yes: "Yes", no: "No" }),
    ),
  ];
  const rootsOf = (fields) => div("fields", ...fields.map(({ root }) => root));
  const sizes = el(
    "details",
    {},
    el("summary", {}, "Sizes and limps"),
    rootsOf(more),
    note("Sizes are in big blinds, and shrink with the stacks. Write 2,3 for two sizes."),
  );

  function show() {
    const set = JSON.stringify(Object.entries(study.under("game")).sort());
    const isSet = (name) => JSON.stringify(Object.entries(GAMES[name]).sort()) === set;
    games.value = Object.keys(GAMES).find(isSet) ?? "";
    for (const field of [...main, ...more]) field.show();
  }

  const order = note("Stacks go in the order of play, with the big blind last.");
  return { root: div("", labelled("Game", games), rootsOf(main), order, sizes), show };
}
