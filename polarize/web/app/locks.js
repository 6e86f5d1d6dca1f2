// Lock a node by painting the hands that take each of its actions.
import { button, div, fill, note } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { editorTabs } from "./editor-tabs.js";

/** @param {ReturnType<typeof import("./address.js").studyOf>} study */
export function locks(start, study, solveAgain) {
  const editors = editorTabs("Locked action", start, study);
  const help = note(
    "Paint the hands that take each action. The rest check or fold, and a lock on a later street holds on every card.",
  );
  const [list, again] = [div("controls"), button("Solve with these locks", solveAgain, "main")];
  const root = part("Locks", help, div("narrow", editors.root), list, again);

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
