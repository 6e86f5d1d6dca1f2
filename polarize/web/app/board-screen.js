// Two ranges on a board, which follow each stroke.
import { boardExplorer } from "../parts/board-explorer.js";
import { split } from "../parts/cards.js";
import { button, copyButton, div, fill } from "../parts/dom.js";
import { byCombo } from "../parts/figures.js";
import { percent } from "../parts/format.js";
import { explain, part } from "../parts/glossary.js";
import { studyOf } from "./address.js";
import { Failure, follower } from "./api.js";
import { boardPicker, spotPicker } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { narrowing, STREETS } from "./narrowing.js";
import { rangeText } from "./range-text.js";
import { sameCommand, statusBox } from "./status.js";

const TABS = [
  { key: "hero", name: "Hero" },
  { key: "villain", name: "Villain" },
];

export function boardScreen(start) {
  const study = studyOf("board", { board: "9s7s4h", hero: "btn-open", villain: "bb-call-vs-btn" });
  let [streets, players] = [
    [{}, {}],
    [{}, {}],
  ];
  const filters = div("filters controls");
  const spots = spotPicker(start.spots, ({ ranges: [villain, hero] }) =>
    study.set({ hero, villain, card: "", ...study.without("hero", "villain") }),
  );
  const cards = boardPicker((board) => study.set({ board, card: "" }));
  const editors = editorTabs("Range", start, study, showKinds);
  const kinds = narrowing(study);
  const explorer = boardExplorer((card) => study.set({ card: card ?? "" }));
  const [command, glance] = [div(""), div("glance")];
  const results = div("", explorer.root, command);
  const status = statusBox(results);
  results.hidden = true;

  function showKinds() {
    kinds.show(TABS[editors.place()].key, streets[editors.place()]);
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
      players = answer.explorer.players;
      explorer.draw(answer.explorer);
      const shares = answer.explorer.players.map(({ name, summary }, seat) =>
        div(`seat-${seat}`, `${name} ${percent(summary.equity)}`),
      );
      fill(glance, ...shares);
      fill(command, sameCommand(answer.command));
      explain(results);
    },
    status,
  );

  function filtersOf(player) {
    const own = study.under(player);
    const dealt = STREETS.slice(0, Math.max(split(study.all.board).length - 2, 0));
    return dealt.filter((street) => own[street]).map((street) => `${street}: ${own[street]}`);
  }

  /** A filter changes the figures even while another street or player is in the editor. */
  function showFilters() {
    const lines = TABS.flatMap(({ key, name }, seat) => {
      const copy = copyButton(() => leftOf(players[seat]), "Copy what is left");
      return filtersOf(key).length
        ? [div("", `${name} keeps only ${filtersOf(key).join("; ")}. `, copy)]
        : [];
    });
    const clear = button(
      "Clear the filters",
      () => study.set(study.without("hero", "villain")),
      "small",
    );
    fill(filters, ...lines, clear);
    filters.hidden = !lines.length;
  }

  function show() {
    const { board, hero, villain, card } = study.all;
    const count = split(board).length;
    spots.show([villain, hero]);
    cards.show(board);
    editors.show(TABS);
    showFilters();
    if (count < 3) {
      follow(null);
      return status.fail(new Failure("Pick three cards for a flop."));
    }
    const narrowed = (player) => [study.all[player], ...filtersOf(player)].join(" | ");
    follow({ board, hero: narrowed("hero"), villain: narrowed("villain"), card });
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
