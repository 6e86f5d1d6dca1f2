// Two ranges on a board, which follow each stroke.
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

const PLAYERS = ["hero", "villain"];
const DEFAULTS = { board: "9s7s4h", hero: "btn-open", villain: "bb-call-vs-btn" };
const LONGEST_NAME = 40;

/** Two ranges from a node of a solution, as a study of this screen. */
export function sentStudy(board, [hero, villain], seats, line) {
  return { board, hero, villain, seats: seats.join(), line, sent: digest([hero, villain]) };
}

export function boardScreen(start) {
  const isWork = (key, text) => /^(hero|villain)/.test(key) && !start.presets.includes(text);
  const study = studyOf("board", DEFAULTS, isWork);
  let [streets, players] = [
    [{}, {}],
    [{}, {}],
  ];
  const filters = div("filters controls");
  const spots = spotPicker(start.spots, ({ ranges: [villain, hero] }) =>
    study.replace({ hero, villain, card: "", seats: "", ...study.without(...PLAYERS) }),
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
    kinds.show(PLAYERS[seat], names()[seat], streets[seat]);
  }

  /** The players go by their seats, where a spot or a solution has told those. */
  function names() {
    const { hero, villain, seats } = study.all;
    const spot = start.spots[spotWith(start.spots, [villain, hero]) ?? ""];
    const known = spot?.seats.toReversed().map((seat) => seat.toUpperCase());
    return seats?.split(",") ?? known ?? ["Hero", "Villain"];
  }

  function settingOf(form) {
    const { hero, villain, line, sent } = study.all;
    if (sent === digest([hero, villain]))
      return `${form.names.join(" and ")} have the ranges that came from Solve: ${line}.`;
    const short = (text) =>
      text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : `${text}.`;
    return PLAYERS.map((key, seat) => `${form.names[seat]}: ${short(form[key])}`).join(" ");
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
    const lines = PLAYERS.flatMap((key, seat) => {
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
    spots.show([villain, hero]);
    cards.show(board);
    const nameOf = (key, name) => (name.toLowerCase() === key ? name : `${name} (${key})`);
    editors.show(PLAYERS.map((key, seat) => ({ key, name: nameOf(key, names()[seat]) })));
    showFilters();
    if (lackOf(board)) {
      follow(null);
      fill(glance);
      return status.fail(lackOf(board));
    }
    const narrowed = (player) => [study.all[player], ...filtersOf(player)].join(" | ");
    follow({ board, hero: narrowed("hero"), villain: narrowed("villain"), card, names: names() });
  }

  const inputs = div(
    "inputs",
    part("", spots.root, cards.root),
    part("", editors.root, glance),
    part("", kinds.root),
  );
  return { root: div("screen board", inputs, div("results", status.root, filters, results)), show };
}

function leftOf(player) {
  const weights = [...byCombo(player.weight, player.combos)];
  return rangeText(weights.map((weight) => Number((weight || 0).toFixed(4))));
}
