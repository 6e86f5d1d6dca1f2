// A player's hands: the list and its replays, the leaks, and the results.
import { choices, div, el, note, reveal } from "../parts/dom.js";
import { part } from "../parts/glossary.js";
import { studyOf } from "./address.js";
import { follower } from "./api.js";
import { takeDrops } from "./fields.js";
import { handFilters } from "./hand-filters.js";
import { handImports, KEPT } from "./hand-imports.js";
import { handList } from "./hand-list.js";
import { handReplay } from "./hand-replay.js";
import { handResults } from "./hand-results.js";
import { leaksPanel } from "./leaks.js";
import { statusBox } from "./status.js";

const VIEWS = { "": "Every hand", leaks: "Leaks", results: "Results" };
const WELCOME =
  "Drop in your hand histories, or try the example. Every hand is then listed and marked, and you can replay each one, and find your leaks.";

export function handsScreen(start) {
  const study = studyOf("hands", { tree: "sound", batch: KEPT, minutes: "1" });
  let there = { asked: "", hands: 0 }; // what the server last said that there is
  const [imports, filters] = [handImports(study, onChange), handFilters(start, study)];
  const [status, said] = [statusBox(), el("p", { className: "setting" })];
  const views = choices("Show", Object.values(VIEWS), (place) =>
    study.set({ view: Object.keys(VIEWS)[place], hand: "" }),
  );
  const list = handList(study, filters, open);
  const panels = {
    "": list,
    leaks: leaksPanel(study, filters, open),
    results: handResults(filters),
    replay: handReplay(study, filters, list.seats),
  };
  const welcome = part("", note(WELCOME));
  const bar = div("controls views", views.root, said);
  const results = div("results", status.root, welcome, bar);
  results.append(...Object.values(panels).map(({ root }) => root));

  /** @param {any[]} seat A hand's key, the player's place, and any street to open it on. */
  function open([hand, place, street = ""]) {
    study.set({ hand: String(hand), place: String(place ?? ""), street, step: "" });
    reveal(results);
  }

  const follow = follower(
    "hands/about",
    (answer, form) => {
      status.pass(answer.warnings);
      there = { ...answer, asked: JSON.stringify(form) };
      said.textContent = answer.said ?? "";
      imports.list(answer.imports);
      filters.offer(answer);
      show();
    },
    status,
  );

  /** The store has changed, so all that was said of it is asked again. */
  async function onChange() {
    there.asked = "";
    study.set({ batch: "", leaks: "", hand: "", page: "" }, "amend");
    await follow(filters.whose(), true);
  }

  function show() {
    const { view = "", hand } = study.all;
    const isKnown = there.asked === JSON.stringify(filters.whose());
    const inFront = isKnown && there.hands ? (hand ? "replay" : view) : null;
    follow(filters.whose());
    imports.show();
    filters.show(there.hands > 0);
    views.mark(Object.keys(VIEWS).indexOf(view));
    welcome.hidden = !isKnown || there.hands > 0;
    root.classList.toggle("replaying", inFront === "replay");
    bar.hidden = inFront === null || Boolean(hand);
    for (const [name, panel] of Object.entries(panels)) {
      panel.root.hidden = name !== inFront;
      panel.show(name === inFront);
    }
  }

  const root = div("screen hands", div("inputs", imports.root, filters.root), results);
  takeDrops(root, imports.take);
  return { root, show };
}
