// Whose hands count, which of them, and how they are marked.
import { button, div, el, fill } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { withSetter } from "./address.js";
import { labelled, selectField, textField } from "./fields.js";

const each = (values, write) => Object.fromEntries(values.map((value) => [value, write(value)]));
const SEATS = ["utg", "utg1", "utg2", "lj", "hj", "co", "btn", "sb", "bb"];

// Each has its label, and then its choices or else what it is while empty.
const FILTERS = {
  seat: ["Your seat", each(SEATS, (seat) => seat.toUpperCase().replace(/\d/, "+$&"))],
  holding: ["Your cards", "TT+, AQs+"],
  pot_type: ["Pot", { limped: "limped", raised: "raised", "3bet": "3-bet", "4bet": "4-bet" }],
  flop_players: ["Players on the flop", each([2, 3, 4, 5, 6], String)],
  texture: ["Flop", "paired"],
  result: ["Result", { won: "won", lost: "lost" }],
  since: ["Since", "2024-01-31"],
  until: ["Until", "today"],
  site: ["Site", "any"],
  game: ["Game", { cash: "cash", tournament: "tournament", play: "play money" }],
  stakes: ["Big blind", "any"],
  players: ["Players dealt in", "any"],
};
const MARKING = {
  tree: ["Tree", { quick: "Quick", standard: "Standard", sound: "Sound", large: "Large" }],
  against: ["Against", { "": "the solution", pool: "this pool" }],
  rake: ["Rake", "as paid"],
  rake_cap: ["Rake cap, bb", "as paid"],
  payouts: ["Prizes, as 50,30,20", "none: chips"],
};

/** A screen name may hold any sign but a line's end. */
export function playersOf(study) {
  return study.all.player?.split("\n") ?? [];
}

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function handFilters(start, study) {
  // Other hands have other pages, and may not include the one that is being replayed.
  const afresh = (changes) => study.set({ ...changes, page: "", hand: "" });
  const narrowing = withSetter(study, afresh);

  function fieldsOf(group, within, first = {}) {
    return Object.entries(group).map(([key, [label, usual]]) => {
      if (typeof usual !== "string") return selectField(within, key, label, { ...first, ...usual });
      const field = textField(within, key, label, "change");
      return { ...field, show: () => field.show(usual) };
    });
  }

  const [filters, marking] = [
    fieldsOf(FILTERS, narrowing, { "": "any" }),
    fieldsOf(MARKING, study),
  ];
  const valuesOf = (group) => each(Object.keys(group), (key) => study.all[key] ?? "");
  const clear = button(
    "Clear the filters",
    () => afresh(each(Object.keys(FILTERS), () => "")),
    "small",
  );
  const summary = el("summary");
  const isWide = matchMedia("(min-width: 60rem)").matches;
  const rootsOf = (fields) => div("fields", ...fields.map(({ root }) => root));
  const more = [
    el("details", { open: isWide }, summary, rootsOf(filters), div("controls", clear)),
    el("details", {}, el("summary", {}, "How hands are marked"), rootsOf(marking)),
  ];

  const [chips, lists] = [div("controls"), div("")];
  const name = el("input", {
    type: "text",
    name: "player",
    autocomplete: "off",
    spellcheck: false,
  });
  const setPlayers = (names) => afresh({ player: [...new Set(names)].join("\n") });
  name.onchange = () => {
    const typed = name.value.trim();
    name.value = "";
    if (typed) setPlayers([...playersOf(study), typed]);
  };

  function chipOf(player) {
    const remove = () => setPlayers(playersOf(study).filter((other) => other !== player));
    return Object.assign(button(`${player} ✕`, remove, "small"), { title: "Take this name out" });
  }

  /** Suggest what the hands have. */
  function offer({ names, sites = [] }) {
    const offered = Object.entries({ player: names, site: sites, texture: start.textures });
    const listOf = ([key, values]) => {
      root.querySelector(`[name=${key}]`)?.setAttribute("list", `${key}-list`);
      return el("datalist", { id: `${key}-list` }, ...values.map((one) => new Option(one)));
    };
    fill(lists, ...offered.map(listOf));
  }

  function show(hasHands) {
    const count = Object.values(valuesOf(FILTERS)).filter(Boolean).length;
    summary.textContent = count ? `Filters: ${count} set` : "Filters";
    clear.hidden = !count;
    name.placeholder = playersOf(study).length ? "add another name" : "whose cards are dealt";
    fill(chips, ...playersOf(study).map(chipOf));
    for (const field of [...filters, ...marking]) field.show();
    for (const one of more) one.hidden = !hasHands;
  }

  const root = part("", labelled("Your screen names", name), chips, lists, ...more);
  return {
    root,
    show,
    offer,
    whose: () => ({ batch: study.all.batch, player: playersOf(study) }),
    which: () => ({ filters: valuesOf(FILTERS) }),
    how: () => ({ marking: valuesOf(MARKING) }),
  };
}
