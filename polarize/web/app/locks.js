// A solve's locks: a whole node that is painted, or hands that only or always take an action.
import { split } from "../parts/cards.js";
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { lackOf } from "./board-picker.js";
import { lockEditors } from "./lock-editors.js";
import { looseLockForm } from "./loose-lock-form.js";
import { namesInTurn, seatsOf } from "./seats.js";
import { statusBox } from "./status.js";

export const LOCK_KINDS = ["lock", "only", "always"];
const WORDS = { lock: "", only: "Only these: ", always: "Always these: " };
const HELP = {
  lock: "Just these hands take the action, and what no action gets checks or folds.",
  only: "No other hand may take the action. These may, and the solver says if they do.",
  always: "These hands take the action, and the solver is free with all others.",
};

const nodeOf = (line) => line.replace(/([br]([\d.]+(bb|x)?|geo)?|[ca])$/, "");

/** For a lock that is not in the tree, of which the server can say no more. */
function spelled(where) {
  const words = { x: "check", b: "bet", c: "call", r: "raise", f: "fold", a: "all-in" };
  if (where.includes(" ")) return where;
  const actions = where.match(/[br]([\d.]+(bb|x)?|geo)?|[xcfa]/g) ?? [];
  return actions.map((one) => `${words[one[0]]} ${one.slice(1)}`.trim()).join(", ");
}

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function locks(start, study, solveAgain) {
  let named = {}; // each lock in the server's words, by its place
  const [status, help, list] = [statusBox(), note(), div("controls")];
  const editors = lockEditors(start, study, status, siblingsOf, () => show());
  const adder = looseLockForm((kind, where) => {
    const key = `${kind} ${where}`;
    study.set({ [key]: study.all[key] ?? (kind === "only" ? "random" : "none") });
    show(key);
    reveal(body);
  });
  const again = button("Solve with these locks", solveAgain, "main");
  const body = div("pair", editors.root, div("", help, status.root, list, again));
  const about = note(
    "A lock makes a player act as you say, and the solver finds the best play around that.",
  );
  const root = part("Locks", about, adder.root, body);
  const summary = el("p", { className: "lock-count" });

  function names() {
    const known = namesInTurn(start, study);
    return seatsOf(study).map((seat, place) => [seat, known?.[place] ?? seat.toUpperCase()]);
  }

  /** Only the locks of a whole node share its hands. */
  function siblingsOf(key) {
    const keys = Object.keys(study.under("lock")).map((line) => `lock ${line}`);
    return keys.includes(key)
      ? keys.filter((one) => one !== key && nodeOf(one) === nodeOf(key))
      : [];
  }

  /** The node's other actions keep their hands as loose locks, or this one would get none. */
  function unlock({ key }) {
    const loosened = siblingsOf(key).flatMap((other) => [
      [other, ""],
      [other.replace("lock", "only"), study.all[other]],
      [other.replace("lock", "always"), study.all[other]],
    ]);
    study.replace({ [key]: "", ...Object.fromEntries(loosened) });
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
        const name = WORDS[kind] + (named[where] ?? spelled(where));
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
    fill(list, ...tabs.map((tab) => button(`Unlock: ${tab.name}`, () => unlock(tab), "small")));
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
    const changes = actions.flatMap(({ line }) => [
      [`lock ${line}`, study.all[`lock ${line}`] ?? texts[line]],
      [`only ${line}`, ""],
      [`always ${line}`, ""],
    ]);
    study.replace(Object.fromEntries(changes));
    show(`lock ${actions[0].line}`);
    reveal(root);
  }

  /** Tell it which node is on show, or null for none. */
  function setNode(node) {
    adder.setNode(node);
    show();
  }

  function setNames(latest) {
    named = latest;
    show();
  }

  return { root, summary, show, begin, setNode, setNames };
}
