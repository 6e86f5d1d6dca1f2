// Drop in hand histories, see the preflop ranges in them, and review a hand.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { longTable } from "../parts/table.js";
import { go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { fileButton, saveText, selectField, takeDrops, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const HELP =
  "Drop files, folders or zips here, from PokerStars or GGPoker, or in PHH. They stay on this machine.";
const TREES = { quick: "Quick", standard: "Standard", sound: "Sound", large: "Large" };

export function handsScreen() {
  const study = studyOf("hands", { tree: "sound" }, (key) => key === "task");
  let listed = ""; // the request that the list answers
  const [found, reviewed, list] = [div(""), div(""), div("")];
  const [status, reviewStatus] = [statusBox(), statusBox(reviewed)];
  const tree = selectField(study, "tree", "Tree", TREES);
  const player = textField(study, "player", "Player", "change");
  player.input.addEventListener("change", () => study.set({ task: "" }, "amend"));
  const names = el("datalist", { id: "players" });
  player.input.setAttribute("list", names.id);
  const outcome = div("", reviewStatus.root, reviewed);
  const reviewing = taskPanel(showReview, reviewStatus, outcome, () =>
    study.set({ task: "" }, "amend"),
  );
  const request = () => ({ batch: study.all.batch, player: study.all.player });

  function take(files) {
    const batch = crypto.randomUUID().slice(0, 8);
    go("hands", { tree: study.all.tree });
    status.attempt(async () => {
      for (const file of files.filter(({ name }) => !name.startsWith(".")))
        await upload("histories", file, { batch });
      study.set({ batch }, "amend");
    });
  }

  function review(id = "") {
    const { tree } = study.all;
    reviewing.begin(
      () => post("review", { ...request(), tree, hand_id: id }),
      (task) => study.set({ task, reviewed: tree }),
    );
  }

  function showReview({ blocks, command }) {
    const back = button("Back to the list of hands", () => reveal(list), "small");
    fill(reviewed, div("controls", back), report(blocks, root), sameCommand(command));
    explain(root);
  }

  function toReview(hands) {
    const some =
      hands.count > hands.rows.length && note(`These are the last ${hands.rows.length}.`);
    const all = button(`Review all ${hands.count}, costliest first`, () => review());
    const table = longTable(hands, { label: "Review", run: ([id]) => review(id) });
    return part(
      "Hands with a decision after the flop",
      div("controls", tree.root, all),
      some,
      table,
    );
  }

  function showHands(answer, asked) {
    const { blocks, players, reviewable, ranges } = answer;
    listed = JSON.stringify(asked);
    status.pass(answer.warnings);
    fill(names, ...players.map((name) => new Option(name)));
    fill(list, reviewable.count > 0 && toReview(reviewable));
    const pooled =
      players.length > 1 && note("Name a player above to see their own ranges and cards.");
    const why = answer.why_none && el("p", { className: "warning" }, answer.why_none);
    const [read, ...rest] = blocks;
    const save = ranges && button("Save your ranges", () => saveText("ranges.ini", ranges));
    fill(
      found,
      part("", el("p", { className: "verdict" }, read.text), why, pooled, save),
      list,
      report(rest, root),
      sameCommand(answer.command),
    );
    found.hidden = listed !== JSON.stringify(request());
    explain(root);
  }

  const follow = follower("hands", showHands, status);

  function show() {
    const { batch, task } = study.all;
    tree.show();
    player.show("whose cards are dealt");
    player.root.hidden = !batch;
    found.hidden = listed !== JSON.stringify(request());
    follow(batch ? request() : null);
    if (String(task) !== reviewed.dataset.task) {
      fill(reviewed);
      reviewStatus.pass();
    }
    reviewed.dataset.task = task;
    const hasAnotherTree = (study.all.reviewed ?? study.all.tree) !== study.all.tree;
    reviewStatus.outdate(task && hasAnotherTree, "Review the hand again for the new tree.");
    reviewing.watch(task);
  }

  const buttons = div(
    "controls",
    fileButton("Choose files", take, { multiple: true }),
    fileButton("Choose a folder", take, { webkitdirectory: true }),
    button("Try four example hands", () => go("hands", { batch: "example" })),
    player.root,
  );
  const zone = div("drop-zone", el("h2", {}, "Your hand histories"), note(HELP), buttons, names);
  const root = div("", zone, status.root, reviewing.root, outcome, found);
  takeDrops(root, take);
  return { root, show };
}
