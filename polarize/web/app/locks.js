// A solve's locks: a whole node that is painted, or hands that only or always take an action.
import { split } from "../parts/cards.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { post } from "./api.js";
import { lackOf } from "./board-picker.js";
import { editorTabs } from "./editor-tabs.js";
import { looseLockForm } from "./loose-lock-form.js";
import { seatNames, seatsOf } from "./seats.js";
import { statusBox } from "./status.js";

export const LOCK_KINDS = ["lock", "only", "always"];
const WORDS = { lock: "", only: "Only: ", always: "Always: " };
const HELP = {
  lock: "Just these hands take the action, and what no action gets checks or folds.",
  only: "No other hand may take the action. These may, and the solver says if they do.",
  always: "These hands take the action, and the solver is free with all others.",
};

const nodeOf = (line) => line.replace(/([br]([\d.]+(bb|x)?|geo)?|[ca])$/, "");

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function locks(start, study, solveAgain) {
  let nodeNames = null;
  function names() {
    const seats = seatsOf(study);
    const known = [nodeNames, seatNames(start, study)].find((one) => one?.length === seats.length);
    return seats.map((seat, place) => [seat, known?.[place] ?? seat.toUpperCase()]);
  }
  const editors = editorTabs(
    "Locked action",
    start,
    {
      get all() {
        return study.all;
      },
      set(changes, how) {
        study.set(changes, how);
        const [key] = Object.keys(changes);
        if (how === "step" && key.startsWith("lock ")) makeRoom(key.slice("lock ".length));
      },
    },
    () => show(),
  );
  const adder = looseLockForm((kind, where, name) => {
    const key = `${kind} ${where}`;
    const unbounded = kind === "only" ? "random" : "none";
    study.set({ [key]: study.all[key] ?? unbounded, [`locked ${where}`]: name });
    show(key);
    reveal(body);
  });
  const [status, help, list] = [statusBox(), note(), div("controls")];
  const again = button("Solve with these locks", solveAgain, "main");
  const body = div("pair", editors.root, div("", help, status.root, list, again));
  const about = note(
    "A lock makes a player act as you say, and the solver finds the best play around that.",
  );
  const root = part("Locks", about, adder.root, body);
  const summary = el("p", { className: "lock-count" });

  const siblingsOf = (line) =>
    Object.entries(study.under("lock")).filter(
      ([other]) => other !== line && nodeOf(other) === nodeOf(line),
    );

  /** What is painted for one action leaves the node's others. */
  function makeRoom(line) {
    const others = Object.fromEntries(siblingsOf(line));
    status.attempt(async () => {
      const painted = study.all[`lock ${line}`];
      const { locks } = await post("locks/room", { painted, others, board: boardAt(line) });
      for (const [other, text] of Object.entries(locks))
        study.set({ [`lock ${other}`]: text }, "amend");
    });
  }

  /** The node's other actions keep their hands as loose locks, or this one would get none. */
  function unlock({ kind, where }) {
    const loosened = (kind === "lock" ? siblingsOf(where) : []).flatMap(([line, text]) => [
      [`lock ${line}`, ""],
      [`only ${line}`, text],
      [`always ${line}`, text],
    ]);
    study.replace({ [`${kind} ${where}`]: "", ...Object.fromEntries(loosened) });
  }

  /** A later street is shown on the cards that were walked to. */
  function boardAt(where) {
    const { board, cards = "" } = study.all;
    const dealt = where.includes(" ") ? 2 : where.split("-").length - 1;
    const later = split(cards).filter((card) => !board.includes(card));
    return lackOf(board) ? "" : [...split(board), ...later.slice(0, dealt)].slice(0, 5).join("");
  }

  function all() {
    return LOCK_KINDS.flatMap((kind) =>
      Object.keys(study.under(kind)).map((where) => {
        const name = WORDS[kind] + (study.all[`locked ${where}`] ?? where);
        return { kind, where, name, key: `${kind} ${where}`, board: boardAt(where) };
      }),
    );
  }

  /** @param {string} [wanted] The key of the lock to edit. */
  function show(wanted) {
    const tabs = all();
    adder.show(names(), split(study.all.board).length);
    body.hidden = summary.hidden = !tabs.length;
    if (body.hidden) return;
    editors.show(tabs, wanted);
    help.textContent = `${HELP[tabs[editors.place()].kind]} Paint them, or pick kinds of hand. On a later street, a lock holds for every card.`;
    fill(list, ...tabs.map((tab) => button(`Unlock ${tab.name}`, () => unlock(tab), "small")));
    const count = tabs.length === 1 ? "1 lock applies. " : `${tabs.length} locks apply. `;
    fill(
      summary,
      count,
      button("Show", () => reveal(root), "small"),
    );
  }

  /** Lock a whole node, starting from what the solution does there. */
  function begin(node, texts) {
    const [, ...actions] = node.actions;
    const changes = actions.flatMap(({ line, name }) => [
      [`lock ${line}`, study.all[`lock ${line}`] ?? texts[line]],
      [`locked ${line}`, `${node.names[node.actor]} ${name} (${line})`],
      [`only ${line}`, ""],
      [`always ${line}`, ""],
    ]);
    study.replace(Object.fromEntries(changes));
    show(`lock ${actions[0].line}`);
    reveal(root);
  }

  /** Tell it which node is on show, or null for none. */
  function setNode(node) {
    nodeNames = node?.names;
    adder.setNode(node);
    show();
  }

  return { root, summary, show, begin, setNode };
}
