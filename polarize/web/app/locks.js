// Lock a node by painting the hands that take each of its actions.
import { button, div, fill, note } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { post } from "./api.js";
import { editorTabs } from "./editor-tabs.js";
import { statusBox } from "./status.js";

const nodeOf = (line) => line.replace(/([br]([\d.]+(bb|x)?|geo)?|[ca])$/, "");

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function locks(start, study, solveAgain) {
  const editors = editorTabs("Locked action", start, {
    ...study,
    get all() {
      return study.all;
    },
    set(changes, how) {
      study.set(changes, how);
      if (how !== "draft")
        for (const key of Object.keys(changes)) makeRoom(key.slice("lock ".length));
    },
  });
  const status = statusBox();

  /** What is painted for one action leaves the node's others. */
  function makeRoom(line) {
    const { [line]: painted, ...rest } = study.under("lock");
    const others = Object.entries(rest).filter(([other]) => nodeOf(other) === nodeOf(line));
    status.attempt(async () => {
      const { locks } = await post("locks/room", { painted, others: Object.fromEntries(others) });
      for (const [other, text] of Object.entries(locks))
        study.set({ [`lock ${other}`]: text }, "amend");
    });
  }
  const help = note(
    "Paint the hands that take each action. The rest check or fold, and a lock on a later street holds on every card.",
  );
  const [list, again] = [div("controls"), button("Solve with these locks", solveAgain, "main")];
  const root = part("Locks", help, div("narrow", editors.root), status.root, list, again);

  function show() {
    const lines = Object.keys(study.under("lock"));
    root.hidden = !lines.length;
    if (root.hidden) return;
    const nameOf = (line) => study.all[`locked ${line}`] ?? line;
    editors.show(lines.map((line) => ({ key: `lock ${line}`, name: nameOf(line) })));
    const remover = (line) =>
      button(
        `Unlock ${nameOf(line)}`,
        () => study.set({ [`lock ${line}`]: "", [`locked ${line}`]: "" }),
        "small",
      );
    fill(list, ...lines.map(remover));
  }

  /** Start from what the solution does there. */
  function begin(node, texts) {
    const changes = node.actions.slice(1).flatMap(({ line, name }) => [
      [`lock ${line}`, study.all[`lock ${line}`] ?? texts[line]],
      [`locked ${line}`, `${node.players[node.actor].name} ${name} (${line})`],
    ]);
    study.set(Object.fromEntries(changes));
    root.scrollIntoView({ block: "start" });
  }

  return { root, show, begin };
}
