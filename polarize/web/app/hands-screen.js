// Drop in hand histories, see the preflop ranges in them, and review a hand.
import { button, div, el, fill, note } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { longTable } from "../parts/table.js";
import { go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { fileButton, saveButton, selectField, takeDrops, textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const HELP =
  "Drop files, folders or zips here, from PokerStars or GGPoker, or in PHH. They stay on this machine.";
const TREES = { quick: "Quick", standard: "Standard", sound: "Sound", large: "Large" };

export function handsScreen() {
  const study = studyOf("hands", { tree: "sound" });
  const [found, reviewed, list] = [div(""), div(""), div("")];
  const [status, reviewStatus] = [statusBox(found), statusBox()];
  const tree = selectField(study, "tree", "Tree", TREES);
  const player = textField(study, "player", "Player", "change");
  player.input.addEventListener("change", () => study.set({ task: "" }, "amend"));
  const names = el("datalist", { id: "players" });
  player.input.setAttribute("list", names.id);
  const reviewing = taskPanel(({ blocks, command }) => {
    fill(reviewed, report(blocks, root), sameCommand(command));
    explain(root);
  }, reviewStatus);

  function take(files) {
    status.attempt(async () => {
      const batch = crypto.randomUUID().slice(0, 8);
      for (const file of files.filter(({ name }) => !name.startsWith(".")))
        await upload("histories", file, { batch });
      go("hands", { batch });
    });
  }

  function review(id = "") {
    reviewStatus.attempt(async () => {
      const { batch, player, tree } = study.all;
      study.set({ task: (await post("review", { batch, player, tree, hand_id: id })).task });
      reviewStatus.root.scrollIntoView({ block: "start" });
    });
  }

  const follow = follower(
    "hands",
    ({ blocks, players, reviewable, ranges, command, warnings }) => {
      status.pass(warnings);
      fill(names, ...players.map((name) => new Option(name)));
      const some =
        reviewable.count > reviewable.rows.length &&
        note(`These are the last ${reviewable.rows.length}.`);
      const all = button(`Review all ${reviewable.count}, costliest first`, () => review());
      const table = longTable(reviewable, { label: "Review", run: ([id]) => review(id) });
      fill(
        list,
        reviewable.count > 0 &&
          part(
            "Hands with a decision after the flop",
            div("controls", tree.root, all),
            some,
            table,
          ),
      );
      const pooled =
        players.length > 1 && note("Name a player above to see their own ranges and cards.");
      const [read, ...rest] = blocks;
      const save = ranges && saveButton("Save your ranges", "ranges.ini", ranges);
      fill(
        found,
        part("", el("p", { className: "verdict" }, read.text), pooled, save),
        list,
        report(rest, root),
        sameCommand(command),
      );
      explain(root);
    },
    status,
  );

  function show() {
    const { batch, task } = study.all;
    tree.show();
    player.show("whose cards are dealt");
    player.root.hidden = found.hidden = !batch;
    follow(batch ? { batch, player: study.all.player } : null);
    if (task !== reviewed.dataset.task) fill(reviewed);
    reviewed.dataset.task = task;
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
  const root = div("", zone, status.root, reviewStatus.root, reviewing.root, reviewed, found);
  takeDrops(root, take);
  return { root, show };
}
