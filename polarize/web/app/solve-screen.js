// Set a spot and a tree, and solve it.
import { split } from "../parts/cards.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { digest, go, studyOf } from "./address.js";
import { follower, post, upload } from "./api.js";
import { boardPicker, lackOf, spotPicker } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { fileButton, takeDrops } from "./fields.js";
import { LOCK_KINDS, locks } from "./locks.js";
import {
  inTurn,
  keepingSeats,
  namesInTurn,
  originNote,
  originOf,
  seatsOf,
  thirdCaller,
} from "./seats.js";
import { solutionView } from "./solution-view.js";
import { statusBox } from "./status.js";
import { taskPanel } from "./task.js";
import { treeForm } from "./tree-form.js";

const DEFAULTS = { board: "9s7s4h", oop: "bb-call-vs-btn", ip: "btn-open", tree: "sound" };
const SEATS = { oop: "Out of position", mid: "In the middle", ip: "In position" };
const A_THIRD = "co-open";
const WELCOME =
  "Pick a spot and a board, and press Solve. A flop gets a fast answer in a second, and the whole one if you ask.";

export function solveScreen(start) {
  const isWork = (key, text) =>
    [...Object.keys(SEATS), ...LOCK_KINDS, "leans"].includes(key.split(" ")[0]) &&
    !start.presets.includes(text);
  const study = studyOf("solve", DEFAULTS, isWork);
  let [lastSettings, drawn] = ["", Promise.resolve()];
  const spots = spotPicker(start.spots, pick);
  const third = button("", toggleTheThird, "small");
  const cards = boardPicker((board) => study.set({ board }));
  const names = () => namesInTurn(start, study);
  const editors = editorTabs("Range", start, keepingSeats(study, names));
  const [form, origin] = [treeForm(start, study), originNote()];
  const [size, welcome] = [el("p", { className: "estimate" }), part("", note(WELCOME))];
  const [formStatus, status] = [statusBox(size), statusBox()];
  const locked = locks(start, study, () => solve());
  const view = solutionView(study, locked, solve);
  const solving = taskPanel(onSolved, status, view.root, () =>
    study.set({ task: "", solving: "" }, "amend"),
  );

  /** Locks, names and lists by seat hold only for the players that they were made for. */
  function withOtherPlayers() {
    const bySeat = {
      mid: "",
      seats: "",
      stacks: "",
      bounties: "",
      bounty_paid: "",
      "heads-up": "",
    };
    return { ...bySeat, ...study.without(...LOCK_KINDS) };
  }

  function pick({ ranges, pot, stack }) {
    const [oop, ip] = ranges;
    const stakes = { pot: String(pot), stack: String(stack), payouts: "", others: "" };
    study.replace({ ...withOtherPlayers(), oop, ip, ...stakes });
  }

  /** A preset spot gets another caller of the open, in their own seat, and comes back after. */
  function toggleTheThird() {
    const { oop, mid, ip, "heads-up": spot } = study.all;
    const caller = !mid && thirdCaller(start, [oop, ip]);
    if (caller) {
      const [first, second, last] = inTurn([oop, ip, caller.range]);
      const three = { oop: first, mid: second, ip: last, pot: String(caller.pot) };
      study.replace({ ...withOtherPlayers(), ...three, "heads-up": caller.spot });
    } else if (mid && start.spots[spot]) pick(start.spots[spot]);
    else study.replace({ ...withOtherPlayers(), mid: mid ? "" : A_THIRD });
    editors.show(tabs(), study.all.mid ? "mid" : "oop");
  }

  // The study has the digest of the settings that are being solved, and of those that were.
  const settings = () => digest(form.gameInFull());

  /** A flop is solved fast, but on a graphics card or on request. */
  function gameSolved(isWhole = false) {
    const { board, device, mid } = study.all;
    if (device || split(board).length > 3 || (isWhole && !mid)) return form.game();
    return { ...form.game(), fast: !isWhole };
  }

  function solve(isWhole = false) {
    const { board, solved } = study.all;
    const [asked, { solution, stopped, isFast }] = [settings(), view.shown()];
    const goesOn = stopped && solved === asked;
    const query = goesOn ? { start_from: solution } : {};
    // A whole answer is never swapped for a fast one of the same game.
    const game = gameSolved(isWhole || (Boolean(solution) && solved === asked && !isFast));
    solving.begin(
      () => (lackOf(board) ? Promise.reject(lackOf(board)) : post("solve", game, query)),
      (task) => {
        study.set({ task, solving: asked });
      },
    );
  }

  function onSolved({ solution }) {
    const { board, line, cards, solving } = study.all;
    const place = view.shown().board === board ? { line, cards } : { line: "", cards: "" };
    const ended = { solving: "", task: "", split: "", simplify: "", counter: "" };
    study.set({ solution, solved: solving, ...ended, ...place }, "amend");
    return drawn;
  }

  /** @param {File[]} files */
  function open([file]) {
    status.attempt(async () => {
      const answer = await upload("solutions", file);
      go("solve", answer.study);
      await drawn;
      reveal(view.root);
      return answer;
    });
  }

  const estimate = follower(
    "solve/estimate",
    (answer) => {
      formStatus.pass(answer.warnings);
      locked.setNames(answer.locks);
      fill(size, el("b", {}, answer.size), el("span", { className: "quiet" }, answer.tree));
    },
    { ...formStatus, busy: () => {} },
  );

  function tabs() {
    return seatsOf(study).map((key, seat) => ({
      key,
      name: names() ? `${names()?.[seat]}, ${SEATS[key].toLowerCase()}` : SEATS[key],
    }));
  }

  function show() {
    const { board, oop, ip, task, solution, solved } = study.all;
    const now = settings();
    // An opened solution comes with its own settings.
    if (solution && !solved) return study.set({ solved: now }, "amend");
    if (now !== lastSettings) status.pass();
    lastSettings = now;
    const { mid, pot, stack, stacks, payouts } = study.all;
    spots.show(mid || stacks || payouts ? [] : [oop, ip], pot, stack);
    origin.show(originOf(study, seatsOf(study)));
    third.textContent = !mid
      ? "Add a third player"
      : `Take the ${study.all["heads-up"] ? "third" : "middle"} player out`;
    cards.show(board);
    editors.show(tabs());
    form.show();
    locked.show();
    estimate(lackOf(board) ? null : gameSolved());
    if (lackOf(board)) formStatus.fail(lackOf(board));
    solving.watch(task);
    welcome.hidden = Boolean(task || solution);
    drawn = view.show(solved !== now);
  }

  const buttons = div(
    "controls",
    button("Solve", () => solve(), "main"),
    fileButton("Open a solution", open),
  );
  const setup = part(
    "",
    spots.root,
    cards.root,
    form.root,
    size,
    locked.summary,
    formStatus.root,
    buttons,
  );
  const notices = div("notices", status.root, view.status);
  const results = div(
    "results",
    notices,
    origin.root,
    solving.root,
    welcome,
    view.root,
    locked.root,
  );
  takeDrops(results, open);
  return {
    root: div(
      "screen solve",
      div("inputs", setup, part("", editors.root, div("controls", third))),
      results,
    ),
    show,
  };
}
