// A player's leaks, each with the way to its hands, to its range and to a drill of its spot.
import { button, div, el, fill, note } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { drawBlock, report } from "../parts/report.js";
import { longTable } from "../parts/table.js";
import { go } from "./address.js";
import { post } from "./api.js";
import { selectField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { heldResult, taskPanel } from "./task.js";

const HELP =
  "Every decision before the flop is marked, and as many flops as there is time for. Each further search goes on from the last.";
const MINUTES = { 0: "none", 1: "1 minute", 5: "5 minutes", 20: "20 minutes", 60: "an hour" };

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./hand-filters.js").handFilters>} filters
 * @param {(seat: any[]) => void} replay
 */
export function leaksPanel(study, filters, replay) {
  const minutes = selectField(study, "minutes", "Time for flops", MINUTES);
  const hands = () => ({ ...filters.whose(), ...filters.which(), ...filters.how() });
  const search = heldResult(study, "leaks", {
    request: () => ({ ...hands(), minutes: study.all.minutes }),
    about: hands,
    draw,
    advice: "Press “Find my leaks” again.",
  });
  const handTable = (table) =>
    longTable(table, { label: "Replay", run: (k) => replay(table.seats[k]) });
  const fold = (title, ...children) => el("details", {}, el("summary", {}, title), ...children);

  function leak(name, { sentence, is_preflop: isPreflop, hands, range }, place) {
    let screen = "";
    const status = statusBox();
    const arrive = (spot) =>
      go(screen, { ...spot[screen], auto: screen === "drill" ? "deal" : "" });
    const opening = taskPanel(arrive, status, status.root);
    const open = (wanted) => () => {
      screen = wanted;
      opening.begin(() => post("leaks/spot", { leaks: name, rank: place + 1 }), opening.watch);
    };
    const buttons = div(
      "controls",
      button("Drill this spot", open("drill"), "small"),
      isPreflop && button("See the chart", open("table"), "small"),
    );
    const beside = fold("Your range beside the solution's", div("flow", ...range.map(drawBlock)));
    const folds = [fold("Its hands", handTable(hands)), beside];
    return el("li", {}, el("p", {}, sentence), ...folds, buttons, status.root, opening.root);
  }

  function draw({ leaks, verdict, each, singles, blocks, command }, result) {
    const list = el("ol", { className: "leaks" }, ...each.map((one, k) => leak(leaks, one, k)));
    const others = part("The costliest single mistakes, outside any leak", handTable(singles));
    const found = part("", el("p", { className: "verdict" }, verdict), list);
    fill(result, found, singles.rows.length && others, report(blocks), sameCommand(command));
    explain(result);
  }

  function show(isShown) {
    minutes.show();
    if (isShown) search.show();
  }

  const form = part(
    "What should I fix first?",
    note(HELP),
    div("controls", minutes.root, button("Find my leaks", search.run, "main")),
  );
  return { root: div("", form, search.root), show };
}
