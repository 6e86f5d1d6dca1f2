// Drop in hand histories, which are kept; see results, ranges and leaks; and review a hand.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { explain, part } from "../parts/glossary.js";
import { report } from "../parts/report.js";
import { longTable } from "../parts/table.js";
import { go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { fileButton, saveText, selectField, takeDrops, textField } from "./fields.js";
import { leaksPanel } from "./leaks.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const HELP =
  "Drop files, folders or zips here, from PokerStars, GGPoker, Ignition, 888, partypoker, Winamax, ACR, iPoker or PokerNow, or in PHH or OHH. They are kept, and stay on this machine.";
const KEPT = "kept";
const FILTERS = {
  since: ["Since", "2024-01-31"],
  until: ["Until", "today"],
  site: ["Site", "any"],
  stakes: ["Big blind", "any"],
  players: ["Players", "any"],
};
const GAMES = { "": "each apart", cash: "cash", tournament: "tournament", play: "play money" };
const TREES = { quick: "Quick", standard: "Standard", sound: "Sound", large: "Large" };

export function handsScreen() {
  const study = studyOf(
    "hands",
    { tree: "sound", batch: KEPT, minutes: "1" },
    (key) => key === "task",
  );
  let listed = ""; // the request that the list answers
  let hasGrown = false; // the store, so that the same request must be asked again
  const [found, reviewed, list, added] = [div(""), div(""), div(""), div("")];
  const [top, bottom] = [div(""), div("")];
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
  const filters = Object.entries(FILTERS).map(([key, [label, usual]]) => ({
    field: textField(study, key, label, "change"),
    usual,
  }));
  const game = selectField(study, "game", "Game", GAMES);
  const choosing = div("fields", player.root, ...filters.map(({ field }) => field.root), game.root);
  const request = () => {
    const keys = ["batch", "player", "game", ...Object.keys(FILTERS)];
    return Object.fromEntries(keys.map((key) => [key, study.all[key]]));
  };
  const leaks = leaksPanel(study, request, review);
  const toKept = button("Back to my own hands", () => go("hands", {}));
  const keepThese = button("Keep these hands", () =>
    importing.attempt(() => keep(study.all.batch)),
  );
  const importing = statusBox();
  found.append(top, leaks.root, bottom);

  async function keep(batch) {
    const answer = await post("hands/keep", { batch });
    fill(added, report(answer.blocks));
    hasGrown = true;
    go("hands", { tree: study.all.tree }, batch === study.all.batch ? "step" : "amend");
    return answer;
  }

  function take(files) {
    const batch = crypto.randomUUID().slice(0, 8);
    fill(added);
    go("hands", { tree: study.all.tree });
    importing.attempt(async () => {
      for (const file of files.filter(({ name }) => !name.startsWith(".")))
        await upload("histories", file, { batch });
      return keep(batch);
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
    status.pass(answer.warnings);
    if (!blocks.length) return; // nothing is kept yet
    listed = JSON.stringify(asked);
    choosing.hidden = false;
    fill(names, ...answer.names.map((name) => new Option(name)));
    fill(list, reviewable.count > 0 && toReview(reviewable));
    const pooled =
      players.length > 1 && note("Name a player above to see their own ranges and cards.");
    const why = answer.why_none && el("p", { className: "warning" }, answer.why_none);
    const [read, ...rest] = blocks;
    const save = ranges && button("Save your ranges", () => saveText("ranges.ini", ranges));
    const graphs = rest.findLastIndex(({ kind }) => kind === "winnings") + 1;
    const verdict = part("", el("p", { className: "verdict" }, read.text), why, pooled, save);
    fill(top, verdict, report(rest.slice(0, graphs), root));
    fill(bottom, list, report(rest.slice(graphs), root), sameCommand(answer.command));
    found.hidden = listed !== JSON.stringify(request());
    explain(root);
  }

  const follow = follower("hands", showHands, status);

  function show() {
    const { batch, task } = study.all;
    tree.show();
    player.show("whose cards are dealt");
    for (const { field, usual } of filters) field.show(usual);
    game.show();
    choosing.hidden &&= Object.values(request()).filter(Boolean).length < 2;
    leaks.show();
    toKept.hidden = batch === KEPT;
    keepThese.hidden = [KEPT, "example"].includes(batch);
    added.hidden = batch !== KEPT;
    found.hidden = listed !== JSON.stringify(request());
    follow(request(), hasGrown);
    hasGrown = false;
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
    keepThese,
    toKept,
  );
  choosing.hidden = true;
  const zone = div("drop-zone", el("h2", {}, "Your hand histories"), note(HELP), buttons, names);
  const root = div(
    "",
    zone,
    importing.root,
    added,
    choosing,
    status.root,
    reviewing.root,
    outcome,
    found,
  );
  takeDrops(root, take);
  return { root, show };
}
