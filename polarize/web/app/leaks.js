// A player's leaks, each with the way to its hands and to a drill of its spot.
import { button, div, el, fill, note } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { longTable } from "../parts/table.js";
import { digest, go } from "./address.js";
import { post } from "./api.js";
import { selectField, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const HELP =
  "Every decision before the flop is marked, and as many flops as there is time for. Each further search goes on from the last.";
const MINUTES = { 0: "none", 1: "1 minute", 5: "5 minutes", 20: "20 minutes", 60: "an hour" };

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {() => object} hands The request for those that count.
 * @param {(id: string) => void} review
 */
export function leaksPanel(study, hands, review) {
  let arrive = (_) => {};
  const result = div("");
  const [status, spotStatus] = [statusBox(result), statusBox()];
  const minutes = selectField(study, "minutes", "Time for flops", MINUTES);
  const rake = textField(study, "rake", "Rake");
  const cap = textField(study, "cap", "Rake cap, bb");
  const payouts = textField(study, "payouts", "Prizes, as 50,30,20");
  const searching = taskPanel(draw, status, result, () => study.set({ leaks: "" }, "amend"));
  const opening = taskPanel((spot) => arrive(spot), spotStatus, result);
  const request = () => {
    const { minutes, tree, rake = "", cap = "", payouts = "" } = study.all;
    return { ...hands(), minutes, tree, rake, rake_cap: cap, payouts };
  };

  function search() {
    searching.begin(
      () => post("leaks", request()),
      (task) => study.set({ leaks: task, "leaks for": digest(request()) }),
    );
  }

  function leak(name, { sentence, is_preflop: isPreflop, hands }, place) {
    const open = (use) => {
      arrive = use;
      opening.begin(() => post("leaks/spot", { leaks: name, rank: place + 1 }), opening.watch);
    };
    const drill = () => open((spot) => go("drill", { ...spot, auto: "deal" }));
    const chart = () => open(({ table, line }) => go("table", { table, line }));
    const action = isPreflop ? undefined : { label: "Review", run: (row) => review(row[0]) };
    const list = el("details", {}, el("summary", {}, "Its hands"), longTable(hands, action));
    const buttons = div(
      "controls",
      button("Drill this spot", drill, "small"),
      isPreflop && button("See the chart", chart, "small"),
    );
    return el("li", {}, el("p", {}, sentence), buttons, list);
  }

  function draw({ leaks, verdict, each, blocks, command }) {
    const list = el("ol", { className: "leaks" }, ...each.map((one, k) => leak(leaks, one, k)));
    const found = part("", el("p", { className: "verdict" }, verdict), list);
    fill(result, found, report(blocks), sameCommand(command));
  }

  function show() {
    const { leaks: task, "leaks for": asked } = study.all;
    minutes.show();
    rake.show("as the hands paid");
    cap.show("as the hands paid");
    payouts.show("none: chips");
    if (String(task) !== result.dataset.task) fill(result);
    result.dataset.task = task;
    status.outdate(task && asked !== digest(request()), "Press “Find my leaks” again.");
    searching.watch(task);
  }

  const form = part(
    "What should I fix first?",
    note(HELP),
    div("fields", minutes.root, rake.root, cap.root, payouts.root),
    div("controls", button("Find my leaks", search, "main")),
  );
  const notices = [status.root, spotStatus.root, searching.root, opening.root];
  return { root: div("", form, ...notices, result), show };
}
