// Hand histories that are dropped in and kept, and the way to undo that.
import { button, div, el, fill, note, reveal } from "../parts/dom.js";
import { counted } from "../parts/format.js";
import { part } from "../parts/glossary.js";
import { drawBlock } from "../parts/report.js";
import { go } from "./address.js";
import { post, upload } from "./api.js";
import { fileButton } from "./fields.js";
import { playersOf } from "./hand-filters.js";
import { statusBox } from "./status.js";

export const KEPT = "kept";
const HELP =
  "Drop files, folders or zips here, from PokerStars, GGPoker, Ignition, 888, partypoker, Winamax, ACR, iPoker or PokerNow, or in PHH or OHH. They are kept, and stay on this machine.";

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {() => Promise<void>} onChange Of the store.
 */
export function handImports(study, onChange) {
  const [status, outcome, earlier] = [statusBox(), el("div", { role: "status" }), div("imports")];
  const [help, summary] = [note(HELP), el("summary")];
  const past = el("details", { hidden: true }, summary, earlier);
  const example = button("Try four example hands", () => go("hands", { batch: "example" }));
  const toKept = button("Back to my own hands", () => go("hands", {}));
  const keepThese = button("Keep these hands", () => change(() => keep(study.all.batch)));

  function change(work) {
    return status.attempt(async () => {
      try {
        return await work();
      } catch (error) {
        fill(outcome);
        throw error;
      } finally {
        await onChange();
      }
    });
  }

  async function keep(batch) {
    fill(outcome, note("Reading the hands…"));
    const answer = await post("hands/keep", { batch, player: playersOf(study) });
    const skipped = el("details", {}, el("summary", {}, "What was skipped, and why"));
    skipped.append(...answer.skipped.map(drawBlock));
    const undo = answer.import && button("Undo", () => forget(answer.import), "small");
    fill(outcome, el("p", {}, `${answer.said} `, undo), answer.skipped.length && skipped);
    return answer;
  }

  function forget(number) {
    return change(async () => {
      fill(outcome, el("p", {}, (await post("hands/forget", { number })).said));
    });
  }

  /** @param {File[]} files */
  function take(files) {
    const batch = crypto.randomUUID().slice(0, 8);
    const wanted = files.filter(({ name }) => !name.startsWith("."));
    reveal(root);
    change(async () => {
      for (const [done, file] of wanted.entries()) {
        fill(outcome, note(`Sending file ${done + 1} of ${wanted.length}…`));
        await upload("histories", file, { batch });
      }
      return keep(batch);
    });
  }

  /** An old import's files may be gone, so it takes two clicks to undo. */
  function rowOf({ import: number, time, paths, hands }) {
    const sure = button(`Yes, remove ${counted(hands, "hand")}`, () => forget(number), "small");
    const ask = button("Undo…", () => ask.replaceWith(sure), "small");
    const about = el("small", { title: paths }, `${time.slice(0, 16)} ${paths}`);
    return div("", div("controls", `${number}. ${counted(hands, "hand")}`, ask), about);
  }

  function list(imports) {
    summary.textContent = `${counted(imports.length, "import")} so far`;
    past.hidden = !imports.length;
    help.hidden = example.hidden = imports.length > 0 || study.all.batch !== KEPT;
    fill(earlier, ...imports.map(rowOf));
  }

  function show() {
    const { batch } = study.all;
    toKept.hidden = batch === KEPT;
    keepThese.hidden = [KEPT, "example"].includes(batch);
    outcome.hidden = batch === "example";
  }

  const buttons = div(
    "controls",
    fileButton("Choose files", take, { multiple: true }),
    fileButton("Choose a folder", take, { webkitdirectory: true }),
    example,
    keepThese,
    toKept,
  );
  const root = part("Your hand histories", help, buttons, outcome, status.root, past);
  root.classList.add("drop-zone");
  return { root, take, list, show };
}
