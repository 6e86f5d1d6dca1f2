// Two or three ranges on a board, which follow each stroke.
import { boardExplorer } from "../parts/board-explorer.js";
import { split } from "../parts/cards.js";
import { button, copyButton, div, el, fill } from "../parts/dom.js";
import { byCombo } from "../parts/figures.js";
import { percent } from "../parts/format.js";
import { explain, part } from "../parts/glossary.js";
import { digest, studyOf } from "./address.js";
import { Failure, follower } from "./api.js";
import { boardPicker, lackOf, spotPicker, spotWith } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { narrowing, STREETS } from "./narrowing.js";
import { rangeText } from "./range-text.js";
import { sameCommand, statusBox } from "./status.js";

const PLAYERS = ["hero", "villain", "third"];
const NAMES = ["Hero", "Villain", "Third"];
const DEFAULTS = { board: "9s7s4h", hero: "btn-open", villain: "bb-call-vs-btn" };
const A_THIRD = "btn-call-vs-co";
const LONGEST_NAME = 40;

/** The hero's range and the others', from a solution or a table, as a study of this screen. */
export function sentStudy(board, ranges, seats, line) {
  const players = Object.fromEntries(ranges.map((text, place) => [PLAYERS[place], text]));
  return { board, ...players, seats: seats.join(), line, sent: digest(ranges) };
}

/** Put players in this screen's order: the hero, then the first to act, then any other. */
export function boardOrder(players, hero = players.at(-1)) {
  const others = players.filter((player) => player !== hero);
  return [hero, ...(hero === players[0] ? others.toReversed() : others)];
}

export function boardScreen(start) {
  const isWork = (key, text) => /^(hero|villain|third)/.test(key) && !start.presets.includes(text);
  const study = studyOf("board", DEFAULTS, isWork);
  let [streets, players] = [[{}], [{}]];
  const playing = () => PLAYERS.filter((key) => study.all[key]);
  const third = button("", toggleTheThird, "small");
  const filters = div("filters controls");
  const spots = spotPicker(start.spots, ({ ranges: [villain, hero] }) =>
    study.replace({ hero, villain, third: "", card: "", seats: "", ...study.without(...PLAYERS) }),
  );
  const cards = boardPicker((board) => study.set({ board, card: "" }));
  const editors = editorTabs("Range", start, study, showKinds);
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
    study.replace({ third: study.all.third ? "" : A_THIRD, seats: "", ...study.without("third") });
    editors.show(tabs(), study.all.third ? "third" : "hero");
    showKinds();
  }

  function tabs() {
    const nameOf = (key, name) => (name.toLowerCase() === key ? name : `${name} (${key})`);
    return playing().map((key, seat) => ({ key, name: nameOf(key, names()[seat]) }));
  }

  /** The players go by their seats, where a spot or a solution has told those. */
  function names() {
    const { hero, villain, seats } = study.all;
    const spot = start.spots[spotWith(start.spots, [villain, hero]) ?? ""];
    const known = spot?.seats.toReversed().map((seat) => seat.toUpperCase());
    const told = [seats?.split(","), known].find((some) => some?.length === playing().length);
    return told ?? NAMES.slice(0, playing().length);
  }

  function settingOf(form) {
    const { line, sent } = study.all;
    if (sent === digest(playing().map((key) => study.all[key])))
      return `${new Intl.ListFormat("en-GB").format(form.names)} have the ranges of this line: ${line}.`;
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
    const { board, hero, villain, card } = study.all;
    spots.show(study.all.third ? [] : [villain, hero]);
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
    follow({ board, ...ranges, card, names: names() });
  }

  const inputs = div(
    "inputs",
    part("", spots.root, cards.root),
    part("", editors.root, glance, div("controls", third)),
    part("", kinds.root),
  );
  return { root: div("screen board", inputs, div("results", status.root, filters, results)), show };
}

function leftOf(player) {
  const weights = [...byCombo(player.weight, player.combos)];
  return rangeText(weights.map((weight) => Number((weight || 0).toFixed(4))));
}
