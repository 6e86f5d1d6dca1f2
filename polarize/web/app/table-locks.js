// A table's locks: a node whose ranges are painted, or a seat that plays as a real player did.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { upload } from "./api.js";
import { fileButton } from "./fields.js";
import { lockEditors } from "./lock-editors.js";
import { statusBox } from "./status.js";

const SEATS = ["utg", "utg1", "utg2", "lj", "hj", "co", "btn", "sb", "bb"];
const HELP =
  "A lock makes a seat play as you say, and the others adapt. Walk to a decision and press “Lock this decision”, or give a seat the ranges.ini that Hands saves.";

const inWords = (line) =>
  line
    .replace(/(?<=^|, )\w+/g, (seat) => seat.toUpperCase())
    .replace(/ (fold|check|call|raise)/g, " $1s")
    .replaceAll("allin", "goes all-in");

/** The line up to a lock's seat, which its node's other locks share. */
const nodeOf = (line) => line.replace(/ [a-z]+( [\d.]+)?$/, "");

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function tableLocks(start, study, solveAgain) {
  const [status, list] = [statusBox(), div("controls")];
  const editors = lockEditors(start, study, status, siblingsOf);
  const seat = el("select", { name: "locked seat", ariaLabel: "Seat" });
  seat.append(...SEATS.map((name) => new Option(name.toUpperCase(), name, false, name === "bb")));
  const player = div("controls", seat, fileButton("Open its ranges.ini", take));
  const again = button("Solve with these locks", solveAgain, "main");
  const root = part("Locks", note(HELP), player, status.root, editors.root, list, again);

  function siblingsOf(key) {
    const keys = Object.keys(study.under("lock")).map((line) => `lock ${line}`);
    return keys.filter((one) => one !== key && one.split(" ")[2] && nodeOf(one) === nodeOf(key));
  }

  /** @param {File[]} files */
  function take([file]) {
    status.attempt(async () => {
      const { name } = await upload("table/player", file);
      study.set({ [`lock ${seat.value}`]: name });
    });
  }

  /** @param {string} [wanted] The key of the lock to edit. */
  function show(wanted) {
    const lines = Object.keys(study.under("lock"));
    const painted = lines.filter((line) => line.includes(" "));
    editors.root.hidden = !painted.length;
    again.hidden = !lines.length;
    const tabs = painted.map((line) => ({ key: `lock ${line}`, name: inWords(line) }));
    if (tabs.length) editors.show(tabs, wanted);
    const unlock = (node) => () => {
      const gone = lines
        .filter((line) => nodeOf(line) === node)
        .map((line) => [`lock ${line}`, ""]);
      study.replace(Object.fromEntries(gone));
    };
    const nodes = [...new Set(lines.map(nodeOf))];
    fill(list, ...nodes.map((node) => button(`Unlock ${inWords(node)}`, unlock(node), "small")));
  }

  /** Lock a whole node, starting from what the solution does there. */
  function begin({ actions }) {
    const keys = actions.slice(1).map(({ line, chosen }) => [`lock ${line}`, chosen]);
    study.set(Object.fromEntries(keys.map(([key, text]) => [key, study.all[key] ?? text])));
    show(keys[0][0]);
    reveal(editors.root);
  }

  return { root, show, begin };
}
