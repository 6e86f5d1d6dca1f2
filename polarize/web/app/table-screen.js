// Set a preflop table, solve it, and click through the action.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { tableExplorer } from "../parts/table-explorer.js";
import { digest, go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { sentStudy } from "./board-screen.js";
import { fileButton, labelled, takeDrops } from "./fields.js";
import { sentFrom } from "./seats.js";
import { sameCommand, statusBox } from "./status.js";
import { tableForm } from "./table-form.js";
import { tableLocks } from "./table-locks.js";
import { tablePool } from "./table-pool.js";
import { taskPanel } from "./task.js";

const WELCOME =
  "Pick a game, or set your own, and press Solve. Six deep seats take some seconds; short stacks are quicker.";
const TYPED = /^(lock |game (stacks|payouts|others|bounties|lean)$)/;
const FLOP = "Kh7d2s";

export function tableScreen(start) {
  const study = studyOf("table", {}, (key) => TYPED.test(key));
  let [lastSettings, drawn] = ["", Promise.resolve()];
  const form = tableForm(study);
  const locks = tableLocks(start, study, solve);
  const pool = tablePool(study, solve);
  const anyLine = lineForm((line) => study.set({ line }));
  const explorer = tableExplorer((line) => study.set({ line }));
  const [about, command, welcome] = [div(""), div(""), part("", note(WELCOME))];
  const body = div("", explorer.root, about, command);
  const sent = el("p", { className: "origin" });
  body.hidden = true;
  const [status, nodeStatus] = [statusBox(), statusBox(body)];
  const solving = taskPanel(onSolved, status, body, () =>
    study.set({ task: "", solving: "" }, "amend"),
  );
  const game = () => ({ settings: study.under("game"), locks: study.under("lock") });
  const settings = () => digest(Object.values(game()).map((one) => Object.entries(one).sort()));

  function solve() {
    const asked = settings();
    solving.begin(
      () => post("table/solve", game()),
      (task) => study.set({ task, solving: asked }),
    );
  }

  function onSolved({ table }) {
    study.set({ table, solved: study.all.solving, solving: "", task: "" }, "amend");
    return drawn;
  }

  /** @param {File[]} files */
  function open([file]) {
    status.attempt(async () => {
      const answer = await upload("table/file", file);
      go("table", answer.study);
      await drawn;
      reveal(answer.study.table ? body : setup);
      return answer;
    });
  }

  function tools({ node, flop, table, seats, setting, call }) {
    const save = () => el("a", { href: `api/table/${table}`, download: "" }).click();
    const origin = `“${node.title}”, at a table of ${setting.replaceAll("  ·  ", ", ")}`;
    const toBoard = () => {
      const players = flop.seats.map((name, k) => ({ name, range: flop.ranges[k] }));
      go("board", sentStudy({ ...flop, board: FLOP, pot: flop.study.pot, players, origin }));
    };
    const toSolve = () => {
      const sent = sentFrom(origin, flop.caveat, flop.ranges);
      go("solve", { board: FLOP, ...flop.study, seats: flop.seats.join(), ...sent });
    };
    const about = `${node.line ? node.title : "The whole table"}. ${setting}.`;
    const drill = () => go("drill", { table, line: node.line, about, seats, auto: "deal" });
    return [
      call && button(call.name, () => study.set({ line: call.line }), "small"),
      node.actions.length > 0 && button("Drill from here", drill, "small"),
      node.actions.length > 1 && button("Lock this decision", () => locks.begin(node), "small"),
      flop && button("Send this flop to Board", toBoard, "small"),
      flop && button("Send this flop to Solve", toSolve, "small"),
      button("Save the table", save, "small"),
    ];
  }

  function draw(answer, { table }) {
    if (table !== study.all.table) return;
    nodeStatus.pass(answer.warnings);
    body.hidden = false;
    explorer.draw(answer.node);
    if (body.dataset.table !== table) {
      if (study.all.hand) explorer.pin(study.all.hand);
      explorer.drawFirstIn(answer.first_in);
      fill(about, report(answer.blocks, root));
    }
    body.dataset.table = table;
    fill(explorer.tools, ...tools({ ...answer, table }));
    fill(command, sameCommand(answer.command));
    explain(root);
  }

  function fail(error) {
    const isAnother = body.dataset.table !== study.all.table;
    // A new table may lack the node that the last one was on.
    if (isAnother && study.all.line) return study.set({ line: "" }, "amend");
    body.hidden ||= isAnother;
    nodeStatus.fail(error);
  }

  const follow = follower("table/node", draw, { busy: nodeStatus.busy, fail });

  function show() {
    const { table, task, solved, line = "" } = study.all;
    const now = settings();
    // An opened table comes with its own settings.
    if (table && !solved) return study.set({ solved: now }, "amend");
    if (now !== lastSettings) status.pass();
    lastSettings = now;
    form.show();
    locks.show();
    pool.show();
    anyLine.show(line, Boolean(table));
    solving.watch(task);
    sent.textContent = study.all.about ?? "";
    sent.hidden = !table || table !== study.all["about table"];
    welcome.hidden = Boolean(task || table);
    if (!table) {
      body.hidden = true;
      nodeStatus.pass();
    }
    nodeStatus.outdate(table && solved !== now, "Solve again to see what that does.");
    drawn = follow(table ? { table, line } : null);
  }

  const buttons = div("controls", button("Solve", solve, "main"), fileButton("Open a table", open));
  const setup = part("", form.root, buttons);
  const notices = div("notices", status.root, nodeStatus.root);
  const results = div("results", sent, anyLine.root, notices, solving.root, welcome, body);
  takeDrops(results, open);
  const root = div("screen table", div("inputs", setup, pool.root, locks.root), results);
  return { root, show };
}

/** @param {(line: string) => void} go */
function lineForm(go) {
  const input = el("input", { type: "text", name: "line", autocomplete: "off", spellcheck: false });
  input.placeholder = "utg call, co raise 7";
  const submit = el("button", { type: "submit" }, "Go");
  const root = el("form", { className: "controls any-line" }, labelled("Any line", input), submit);
  root.onsubmit = (event) => {
    event.preventDefault();
    go(input.value.trim());
  };
  let shown = "";
  function show(line, hasATable) {
    root.hidden = !hasATable;
    if (line !== shown) input.value = shown = line;
  }
  return { root, show };
}
