// The solution of a study: one node of it, and what can be done from there.
import { classOf, split } from "../parts/cards.js";
import { button, div, el, fill, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { nodeExplorer } from "../parts/node-explorer.js";
import { facts, report } from "../parts/report.js";
import { go } from "./address.js";
import { follower, post } from "./api.js";
import { sentStudy } from "./board-screen.js";
import { lessons, whyPanel } from "./lessons.js";
import { sameCommand, statusBox } from "./status.js";
import { heldResult } from "./task.js";

const NONE = { solution: "", board: "", stopped: false, isFast: false };

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./locks.js").locks>} locks
 * @param {(isWhole?: boolean) => void} solve Which also goes on with one that was stopped.
 */
export function solutionView(study, locks, solve) {
  let shown = NONE;
  let pinned = ""; // the hand that a study was sent with
  const place = () => {
    const { solution, line, cards } = study.all;
    return { solution, line, cards };
  };
  const walkTo = ({ line, cards }) => study.set({ line, cards });
  const [explorer, taught] = [
    nodeExplorer(
      walkTo,
      () => true,
      whyPanel(place, () => study.all.hand),
    ),
    lessons(study, place),
  ];
  const [about, cautions] = [div(""), statusBox()];
  const [setting, rough] = [el("p", { className: "setting" }), el("p", { className: "warning" })];
  const fast = el("p", { className: "quiet fast" });
  const splitting = heldResult(study, "split", {
    request: place,
    about: streetStart,
    draw: showSplit,
    advice: "It is of another street or card. Press “Split the EV” again.",
  });
  const body = div(
    "",
    setting,
    rough,
    fast,
    cautions.root,
    splitting.root,
    explorer.root,
    taught.root,
    about,
  );
  const status = statusBox(body);
  body.hidden = true;

  function streetStart() {
    const { solution, line = "", cards = "" } = study.all;
    return { solution, cards, line: line.split("-").slice(0, split(cards).length) };
  }

  function showSplit({ blocks, command }, result) {
    const close = button("Close", splitting.forget, "small");
    fill(result, report(blocks, body), close, sameCommand(command));
    explain(body);
  }

  const storyOf = ({ path }) => path.map((step) => step.label ?? step.dealt).join(", ");

  function sendToBoard(node, ranges, caveat) {
    const hero = node.live.includes(explorer.seat()) ? explorer.seat() : node.live.at(-1);
    const players = node.live.map((seat) => ({ name: node.names[seat], range: ranges[seat] }));
    const sent = { ...node, players, origin: `the solution's line ${storyOf(node)}`, caveat };
    go("board", sentStudy(sent, node.live.indexOf(hero)));
  }

  /** A locked player has nothing to decide, so then any seat is dealt. */
  function drill(node) {
    const seats = node.live.map((player) => `${node.seats[player]}=${node.names[player]}`).join();
    const isLocked = explorer.seat() === node.actor && node.locks.length > 0;
    const seat =
      isLocked || !node.live.includes(explorer.seat()) ? "" : node.seats[explorer.seat()];
    const about = `From ${storyOf(node)}. ${setting.textContent}`;
    go("drill", { ...place(), about, seats, seat, auto: "deal" });
  }

  function tools(node, warnings) {
    const withRanges = (use) => () =>
      status.attempt(async () => use(await post("node/ranges", place())));
    const lock = withRanges(({ actions }) => locks.begin(node, actions));
    const send = withRanges(({ ranges }) => sendToBoard(node, ranges, warnings.join(" ")));
    const save = () => el("a", { href: `api/solutions/${shown.solution}`, download: "" }).click();
    const isPlain = node.seats.length === 2 && node.unit.name === "bb";
    return [
      node.actions.length > 1 && button("Simplify", taught.simplify, "small"),
      button("Counter a villain…", taught.toLeans, "small"),
      node.actions.length > 0 && button("Drill from here", () => drill(node), "small"),
      node.actions.length > 1 && button("Lock this node", lock, "small"),
      node.actions.length > 1 && button("Only or always…", () => reveal(locks.root), "small"),
      node.players.length > 0 &&
        node.live.length > 1 &&
        button("Send the ranges to Board", send, "small"),
      isPlain && button("Split the EV", splitting.run, "small"),
      button("Save the solution", save, "small"),
    ];
  }

  function draw(answer, { solution }) {
    if (solution !== study.all.solution) return;
    const { node, stopped } = answer;
    shown = { solution, board: node.path[0].dealt, stopped, isFast: Boolean(answer.fast) };
    status.pass();
    cautions.pass(answer.warnings);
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
    const { hand = "" } = study.all;
    if (hand && hand + solution !== pinned) explorer.pin(classOf(hand));
    pinned = hand + solution;
    explorer.draw(node);
    fill(explorer.tools, ...tools(node, answer.warnings));
    fill(about, part("The spot", facts(answer.facts)), sameCommand(answer.command));
    locks.setNode(node);
    taught.setSeats(node.seats, node.names);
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
    const { solution } = study.all;
    if (!solution) {
      hide();
      status.pass();
    }
    status.outdate(solution && isOutdated, "Solve again to see what that does.");
    splitting.show();
    taught.show();
    return follow(solution ? place() : null);
  }

  return { root: body, status: status.root, show, shown: () => shown };
}
