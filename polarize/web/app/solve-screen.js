// Set a tree, solve it, and walk it.
import { split } from "../parts/cards.js";
import { button, div, el, fill, note } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { nodeExplorer } from "../parts/node-explorer.js";
import { facts, report } from "../parts/report.js";
import { go, studyOf } from "./address.js";
import { Failure, follower, post, upload } from "./api.js";
import { boardPicker, spotPicker } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { fileButton, takeDrops } from "./fields.js";
import { locks } from "./locks.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";
import { treeForm } from "./tree-form.js";

const TABS = [
  { key: "oop", name: "Out of position" },
  { key: "ip", name: "In position" },
];
const WELCOME =
  "Pick a spot and a board, and press Solve. A flop takes some seconds; a turn or a river is at once.";

export function solveScreen(start) {
  const study = studyOf("solve", {
    board: "9s7s4h",
    oop: "bb-call-vs-btn",
    ip: "btn-open",
    tree: "sound",
  });
  const place = () => ({
    solution: study.all.solution,
    line: study.all.line,
    cards: study.all.cards,
  });
  let [solvedBy, wantedBy] = ["", ""]; // the commands of the solution that shows, and of the form

  let lastGame = "";
  const unlocked = () => study.without("lock", "locked");
  const spots = spotPicker(start.spots, ({ ranges: [oop, ip], pot, stack }) =>
    study.set({ oop, ip, pot: String(pot), stack: String(stack), ...unlocked() }),
  );
  const cards = boardPicker((board) => study.set({ board, ...unlocked() }));
  const [editors, form] = [editorTabs("Range", start, study), treeForm(start, study)];
  const size = el("p", { className: "estimate" });
  const [formStatus, status, splitStatus] = [statusBox(size), statusBox(), statusBox()];
  const explorer = nodeExplorer((there) => study.set({ line: there.line, cards: there.cards }));
  const [about, parts, welcome] = [div(""), div(""), part("", note(WELCOME))];
  const [outdated, unfinished] = [
    "The settings have changed since this solution. Solve again to see what that does.",
    "This solve was stopped early, so its figures are rough.",
  ].map((text) => el("p", { className: "warning", hidden: true }, text));
  const locked = locks(start, study, solve);
  const solving = taskPanel(
    ({ solution }) => study.set({ solution, task: "", split: "" }, "amend"),
    status,
  );
  const splitting = taskPanel(({ blocks, command }) => {
    fill(
      parts,
      report(blocks, shown),
      button("Close", () => study.set({ split: "" }), "small"),
      sameCommand(command),
    );
    explain(shown);
  }, splitStatus);
  const shown = div(
    "",
    outdated,
    unfinished,
    splitStatus.root,
    splitting.root,
    parts,
    explorer.root,
    about,
  );
  const nodeStatus = statusBox(shown);

  function solve() {
    status.attempt(async () => {
      const { task } = await post("solve", form.game());
      const keepsItsPlace =
        Object.keys(study.under("lock")).length && solvedBy.includes(` ${study.all.board} `);
      study.set({ task, ...(keepsItsPlace ? {} : { line: "", cards: "" }) });
      results.scrollTop = 0;
      results.scrollIntoView({ block: "start" });
    });
  }

  /** @param {File[]} files */
  function open([file]) {
    status.attempt(async () => {
      const answer = await upload("solutions", file);
      go("solve", answer.study);
      return answer;
    });
  }

  function tools(node) {
    const withRanges = (use) => () =>
      nodeStatus.attempt(async () => use(await post("node/ranges", place())));
    const toBoard = ({ ranges: [villain, hero] }) =>
      go("board", { board: node.board, hero, villain });
    const splitEv = () =>
      splitStatus.attempt(async () => study.set({ split: (await post("split", place())).task }));
    return [
      node.actions.length > 1 &&
        button(
          "Lock this node",
          withRanges(({ actions }) => locked.begin(node, actions)),
          "small",
        ),
      node.players.length > 0 && button("Send the ranges to Board", withRanges(toBoard), "small"),
      button("Split the EV", splitEv, "small"),
      button(
        "Save the solution",
        () => el("a", { href: `api/solutions/${study.all.solution}`, download: "" }).click(),
        "small",
      ),
    ];
  }

  function compare() {
    outdated.hidden = !solvedBy.startsWith("polarize solve") || solvedBy === wantedBy;
  }

  const estimate = follower(
    "solve/estimate",
    (answer) => {
      formStatus.pass(answer.warnings);
      fill(size, el("b", {}, answer.size), el("span", { className: "quiet" }, answer.tree));
      wantedBy = answer.command;
      compare();
    },
    { ...formStatus, busy: () => {} },
  );
  const followNode = follower(
    "node",
    (answer) => {
      nodeStatus.pass();
      [shown.hidden, unfinished.hidden, solvedBy] = [false, answer.converged, answer.root];
      explorer.draw(answer.node);
      fill(explorer.tools, ...tools(answer.node));
      fill(about, part("The spot", facts(answer.facts)), sameCommand(answer.command));
      compare();
      explain(shown);
    },
    nodeStatus,
  );

  function show() {
    const { board, oop, ip, task, solution, split: splitTask } = study.all;
    if (JSON.stringify(form.game()) !== lastGame) status.pass();
    lastGame = JSON.stringify(form.game());
    spots.show([oop, ip]);
    cards.show(board);
    editors.show(TABS);
    form.show();
    locked.show();
    estimate(split(board).length < 3 ? null : form.game());
    if (split(board).length < 3) formStatus.fail(new Failure("Pick three cards for a flop."));
    solving.watch(task);
    splitting.watch(splitTask);
    if (!splitTask) fill(parts);
    welcome.hidden = Boolean(task || solution);
    if (task || !solution) shown.hidden = true;
    followNode(task || !solution ? null : place());
  }

  const buttons = div(
    "controls",
    button("Solve", solve, "main"),
    fileButton("Open a solution", open),
  );
  const setup = part("", spots.root, cards.root, form.root, size, formStatus.root, buttons);
  const results = div(
    "results",
    status.root,
    nodeStatus.root,
    solving.root,
    welcome,
    shown,
    locked.root,
  );
  takeDrops(results, open);
  return { root: div("screen solve", div("inputs", setup, part("", editors.root)), results), show };
}
