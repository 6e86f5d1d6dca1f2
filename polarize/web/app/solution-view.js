// The solution of a study: one node of it, and what can be done from there.
import { button, div, el, fill, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { nodeExplorer } from "../parts/node-explorer.js";
import { facts, report } from "../parts/report.js";
import { go } from "./address.js";
import { follower, post } from "./api.js";
import { boardOrder, sentStudy } from "./board-screen.js";
import { lessons, whyPanel } from "./lessons.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const NONE = { solution: "", board: "", stopped: false, isFast: false };

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./locks.js").locks>} locks
 * @param {(isWhole?: boolean) => void} solve Which also goes on with one that was stopped.
 */
export function solutionView(study, locks, solve) {
  let shown = NONE;
  let splitPlace = ""; // that a refusal to split is about
  const place = () => {
    const { solution, line, cards } = study.all;
    return { solution, line, cards };
  };
  const walkTo = ({ line, cards }) => study.set({ line, cards });
  const [explorer, taught] = [
    nodeExplorer(walkTo, () => true, whyPanel(place)),
    lessons(study, place),
  ];
  const [about, parts, splitStatus] = [div(""), div(""), statusBox()];
  const [setting, rough] = [el("p", { className: "setting" }), el("p", { className: "warning" })];
  const fast = el("p", { className: "quiet fast" });
  const splitting = taskPanel(showSplit, splitStatus, parts, () =>
    study.set({ split: "" }, "amend"),
  );
  const body = div(
    "",
    setting,
    rough,
    fast,
    splitStatus.root,
    splitting.root,
    parts,
    explorer.root,
    taught.root,
    about,
  );
  const status = statusBox(body);
  body.hidden = true;

  function showSplit({ blocks, command }) {
    const close = button("Close", () => study.set({ split: "" }), "small");
    fill(parts, report(blocks, body), close, sameCommand(command));
    explain(body);
  }

  function sendToBoard(node, ranges) {
    const hero = node.live.includes(explorer.seat()) ? explorer.seat() : node.live.at(-1);
    const inOrder = (each) => boardOrder(node.live, hero).map((player) => each[player]);
    const line = node.path.map((step) => step.label ?? step.dealt).join(", ");
    go("board", sentStudy(node.board, inOrder(ranges), inOrder(node.names), line));
  }

  function drill({ names, path }) {
    const line = path.map((step) => step.label ?? step.dealt).join(", ");
    const [seats, seat] = [`oop=${names[0]},ip=${names[1]}`, ["oop", "ip"][explorer.seat()]];
    const about = `From ${line}. ${setting.textContent}`;
    go("drill", { ...place(), about, seats, seat, auto: "deal" });
  }

  function tools(node) {
    const withRanges = (use) => () =>
      status.attempt(async () => use(await post("node/ranges", place())));
    const lock = withRanges(({ actions }) => locks.begin(node, actions));
    const send = withRanges(({ ranges }) => sendToBoard(node, ranges));
    const split = () =>
      splitting.begin(
        () => post("split", place()),
        (task) => study.set({ split: task }),
      );
    const save = () => el("a", { href: `api/solutions/${shown.solution}`, download: "" }).click();
    const isPlain = node.seats.length === 2 && node.unit.name === "bb";
    return [
      node.actions.length > 1 && button("Simplify", taught.simplify, "small"),
      button("Counter a villain…", taught.toLeans, "small"),
      isPlain && node.actions.length > 0 && button("Drill from here", () => drill(node), "small"),
      node.actions.length > 1 && button("Lock this node", lock, "small"),
      node.actions.length > 1 && button("Only or always…", () => reveal(locks.root), "small"),
      node.players.length > 0 &&
        node.live.length > 1 &&
        button("Send the ranges to Board", send, "small"),
      isPlain && button("Split the EV", split, "small"),
      button("Save the solution", save, "small"),
    ];
  }

  function draw(answer, { solution }) {
    if (solution !== study.all.solution) return;
    const { node, stopped } = answer;
    shown = { solution, board: node.path[0].dealt, stopped, isFast: Boolean(answer.fast) };
    status.pass();
    [body.hidden, rough.hidden, setting.textContent] = [false, answer.converged, answer.setting];
    const why = stopped ? "was stopped early" : "did not reach its accuracy";
    fill(
      rough,
      `This solve ${why}, so its figures are rough. `,
      stopped && button("Go on solving", () => solve(), "small"),
    );
    fast.hidden = !answer.fast;
    fill(
      fast,
      `${answer.fast} `,
      button("Solve the whole game", () => solve(true), "small"),
    );
    explorer.draw(node);
    fill(explorer.tools, ...tools(node));
    fill(about, part("The spot", facts(answer.facts)), sameCommand(answer.command));
    locks.setNode(node);
    taught.setSeats(node.seats);
    explain(body);
  }

  function fail(error) {
    const { solution, line } = study.all;
    const isAnother = solution !== shown.solution;
    // A new tree may lack the node that the last one was on.
    if (isAnother && line && shown.solution) return study.set({ line: "", cards: "" }, "amend");
    if (isAnother) hide();
    status.fail(error);
  }

  function hide() {
    body.hidden = true;
    shown = NONE;
    locks.setNode(null);
  }

  const follow = follower("node", draw, { busy: status.busy, fail });

  /** @param {boolean} isOutdated Whether the form has changed since the solution. */
  function show(isOutdated) {
    const { solution, split } = study.all;
    if (!solution) {
      hide();
      status.pass();
    }
    status.outdate(solution && isOutdated, "Solve again to see what that does.");
    if (splitPlace !== JSON.stringify(place())) splitStatus.pass();
    splitPlace = JSON.stringify(place());
    splitting.watch(split);
    taught.show();
    if (split !== parts.dataset.task) fill(parts);
    parts.dataset.task = split;
    return follow(solution ? place() : null);
  }

  return { root: body, status: status.root, show, shown: () => shown };
}
