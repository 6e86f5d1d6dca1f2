// Two ranges on a board, which follow each stroke.
import { boardExplorer } from "../parts/board-explorer.js";
import { split } from "../parts/cards.js";
import { div, fill } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { studyOf } from "./address.js";
import { Failure, follower } from "./api.js";
import { boardPicker, spotPicker } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { narrowing, STREETS } from "./narrowing.js";
import { sameCommand, statusBox } from "./status.js";

const TABS = [
  { key: "hero", name: "Hero" },
  { key: "villain", name: "Villain" },
];

export function boardScreen(start) {
  const study = studyOf("board", { board: "9s7s4h", hero: "btn-open", villain: "bb-call-vs-btn" });
  let streets = [{}, {}];
  const spots = spotPicker(start.spots, ({ ranges: [villain, hero] }) =>
    study.set({ hero, villain, card: "" }),
  );
  const cards = boardPicker((board) => study.set({ board, card: "" }));
  const editors = editorTabs("Range", start, study, showKinds);
  const kinds = narrowing(study);
  const explorer = boardExplorer((card) => study.set({ card: card ?? "" }));
  const command = div("");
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
      if (answer.problem)
        return form.card
          ? study.set({ card: "" }, "amend")
          : status.fail(new Failure(answer.problem));
      status.pass(answer.warnings);
      results.hidden = false;
      explorer.draw(answer.explorer);
      fill(command, sameCommand(answer.command));
      explain(results);
    },
    status,
  );

  function show() {
    const { board, hero, villain, card } = study.all;
    const count = split(board).length;
    spots.show([villain, hero]);
    cards.show(board);
    editors.show(TABS);
    if (count < 3) {
      follow(null);
      return status.fail(new Failure("Pick three cards for a flop."));
    }
    const narrowed = (player) => {
      const filters = STREETS.slice(0, count - 2).filter(
        (street) => study.all[`${player} ${street}`],
      );
      return [
        study.all[player],
        ...filters.map((street) => `${street}: ${study.all[`${player} ${street}`]}`),
      ].join(" | ");
    };
    follow({ board, hero: narrowed("hero"), villain: narrowed("villain"), card });
  }

  const inputs = div(
    "inputs",
    part("", spots.root, cards.root),
    part("", editors.root),
    part("", kinds.root),
  );
  return { root: div("screen board", inputs, div("results", status.root, results)), show };
}
