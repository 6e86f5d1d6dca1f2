// Two or three ranges on a board, which follow each stroke.
import { boardExplorer } from "../parts/board-explorer.js";
import { split } from "../parts/cards.js";
import { button, copyButton, div, el, fill } from "../parts/dom.js";
import { byCombo } from "../parts/figures.js";
import { percent } from "../parts/format.js";
import { explain, part } from "../parts/glossary.js";
import { studyOf } from "./address.js";
import { Failure, follower } from "./api.js";
import { boardPicker, lackOf, spotPicker } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { selectField, textField } from "./fields.js";
import { narrowing, STREETS } from "./narrowing.js";
import { rangeText } from "./range-text.js";
import {
  actsBefore,
  keepingSeats,
  originNote,
  originOf,
  seatNames,
  sentFrom,
  thirdCaller,
} from "./seats.js";
import { sameCommand, statusBox } from "./status.js";

const PLAYERS = ["hero", "villain", "third"];
const NAMES = ["Hero", "Villain", "Third"];
const DEFAULTS = { board: "9s7s4h", hero: "btn-open", villain: "bb-call-vs-btn" };
const A_THIRD = "btn-call-vs-co";
const LONGEST_NAME = 40;

/**
 * Return a study of this screen for what a solution or a table sends.
 * @param {{board: string, players: {name: string, range: string}[], pot: number, behind: number,
 *   origin: string, caveat: string}} sent Its players are in the order of play.
 * @param {number} hero
 */
export function sentStudy(
  { board, players, pot, behind, origin, caveat },
  hero = players.length - 1,
) {
  const others = players.toSpliced(hero, 1);
  const inOrder = [players[hero], ...(hero ? others : others.toReversed())];
  const ranges = inOrder.map(({ range }) => range);
  return {
    board,
    ...Object.fromEntries(ranges.map((text, place) => [PLAYERS[place], text])),
    seats: inOrder.map(({ name }) => name).join(),
    position: hero ? "ip" : "oop",
    pot: String(Number(Number(pot).toFixed(2))),
    stack: String(Number(behind.toFixed(2))),
    ...sentFrom(origin, caveat, ranges),
  };
}

export function boardScreen(start) {
  const isWork = (key, text) => /^(hero|villain|third)/.test(key) && !start.presets.includes(text);
  const study = studyOf("board", DEFAULTS, isWork);
  let [streets, players] = [[{}], [{}]];
  const playing = () => PLAYERS.filter((key) => study.all[key]);
  const third = button("", toggleTheThird, "small");
  const filters = div("filters controls");
  const spots = spotPicker(start.spots, ({ ranges: [villain, hero], pot, stack }) => {
    const others = { third: "", card: "", seats: "", position: "", ...study.without(...PLAYERS) };
    study.replace({ hero, villain, pot: String(pot), stack: String(stack), ...others });
  });
  const position = selectField(study, "position", "", {
    ip: "in position",
    oop: "out of position",
  });
  const [pot, stack] = [
    textField(study, "pot", "Pot, bb"),
    textField(study, "stack", "Stack behind, bb"),
  ];
  const [stakes, origin] = [
    div("fields stakes", position.root, pot.root, stack.root),
    originNote(),
  ];
  const cards = boardPicker((board) => study.set({ board, card: "" }));
  const editors = editorTabs("Range", start, keepingSeats(study, known), showKinds);
  const kinds = narrowing(study, [start.kinds.made, start.kinds.draws]);
  const explorer = boardExplorer((card) => study.set({ card: card ?? "" }));
  const [command, glance] = [div(""), div("glance")];
  const setting = el("p", { className: "setting" });
  const results = div("", setting, explorer.root, command);
  const status = statusBox(results);
  results.hidden = true;

  function showKinds() {
    const seat = editors.place();
    kinds.show(PLAYERS[seat], names()[seat], streets[seat] ?? {});
  }

  function toggleTheThird() {
    const another = thirdCaller(start, [study.all.hero, study.all.villain])?.range ?? A_THIRD;
    study.replace({ third: study.all.third ? "" : another, seats: "", ...study.without("third") });
    editors.show(tabs(), study.all.third ? "third" : "hero");
    showKinds();
  }

  function tabs() {
    const nameOf = (key, name) => (name.toLowerCase() === key ? name : `${name} (${key})`);
    return playing().map((key, seat) => ({ key, name: nameOf(key, names()[seat]) }));
  }

  function known() {
    return seatNames(start, study, playing());
  }

  /** The players go by their seats, where a spot or a solution has told those. */
  function names() {
    const told = study.all.seats?.split(",");
    const isSent = told?.length === playing().length && originOf(study, playing()).origin;
    return known() ?? (isSent ? told : NAMES.slice(0, playing().length));
  }

  /** What the expected polarizability EV needs. It is only for two players, with a card to come. */
  function seating() {
    const { board, third, position, pot = "", stack = "" } = study.all;
    if (third || split(board).length > 4) return null;
    const [hero, villain] = known() ?? [];
    return {
      hero_seat: position ?? (hero && actsBefore(hero, villain) ? "oop" : "ip"),
      pot,
      stack,
    };
  }

  function showTheStakes() {
    const { hero, villain, third } = study.all;
    const [usual, seat] = [start.spots["btn-vs-bb"], seating()?.hero_seat];
    const isFirst = seat ? seat === "oop" : study.all.position === "oop";
    spots.show(
      third ? [] : isFirst ? [hero, villain] : [villain, hero],
      study.all.pot,
      study.all.stack,
    );
    stakes.hidden = !seat;
    position.root.children[0].textContent = `${names()[0]} is`;
    position.show(seat);
    pot.show(String(usual.pot));
    stack.show(String(usual.stack));
  }

  function settingOf(form) {
    if (originOf(study, playing()).origin) return "";
    const short = (text) =>
      text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : `${text}.`;
    return form.names.map((name, seat) => `${name}: ${short(form[PLAYERS[seat]])}`).join(" ");
  }

  const follow = follower(
    "board",
    (answer, form) => {
      streets = answer.streets;
      showKinds();
      fill(glance);
      if (answer.problem)
        return form.card
          ? study.set({ card: "" }, "amend")
          : status.fail(new Failure(answer.problem));
      status.pass(answer.warnings);
      results.hidden = false;
      setting.textContent = settingOf(form);
      players = answer.explorer.players;
      explorer.draw(answer.explorer);
      const shares = answer.explorer.players.map(({ name, summary }, seat) =>
        div(`seat-${seat}`, `${name} ${percent(summary.equity)}`),
      );
      fill(glance, ...shares);
      fill(command, sameCommand(answer.command));
      explain(results);
    },
    {
      busy: status.busy,
      fail(error) {
        fill(glance);
        status.fail(error);
      },
    },
  );

  function filtersOf(player) {
    const own = study.under(player);
    const dealt = STREETS.slice(0, Math.max(split(study.all.board).length - 2, 0));
    return dealt.filter((street) => own[street]).map((street) => `${street}: ${own[street]}`);
  }

  /** A filter changes the figures even while another street or player is in the editor. */
  function showFilters() {
    const lines = playing().flatMap((key, seat) => {
      const copy = copyButton(() => leftOf(players[seat]), "Copy what is left");
      return filtersOf(key).length
        ? [div("", `${names()[seat]} keeps only ${filtersOf(key).join("; ")}. `, copy)]
        : [];
    });
    const clear = button(
      "Clear the filters",
      () => study.replace(study.without(...PLAYERS)),
      "small",
    );
    fill(filters, ...lines, clear);
    filters.hidden = !lines.length;
  }

  function show() {
    const { board, card } = study.all;
    showTheStakes();
    origin.show(originOf(study, playing()));
    third.textContent = study.all.third ? "Take the third player out" : "Add a third player";
    cards.show(board);
    editors.show(tabs());
    showFilters();
    if (lackOf(board)) {
      follow(null);
      fill(glance);
      return status.fail(lackOf(board));
    }
    const narrowed = (player) => [study.all[player], ...filtersOf(player)].join(" | ");
    const ranges = Object.fromEntries(playing().map((key) => [key, narrowed(key)]));
    follow({ board, ...ranges, card, names: names(), ...seating() });
  }

  const inputs = div(
    "inputs",
    part("", spots.root, cards.root, stakes),
    part("", editors.root, glance, div("controls", third)),
    part("", kinds.root),
  );
  return {
    root: div("screen board", inputs, div("results", status.root, origin.root, filters, results)),
    show,
  };
}

function leftOf(player) {
  const weights = [...byCombo(player.weight, player.combos)];
  return rangeText(weights.map((weight) => Number((weight || 0).toFixed(4))));
}
