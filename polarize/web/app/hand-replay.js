// One hand of the list, replayed with its marks, and the way from a decision to its solution.
import { button, div, el, fill, note } from "../parts/dom.js";
import { explain } from "../parts/glossary.js";
import { replayer } from "../parts/replay.js";
import { drawBlock, report } from "../parts/report.js";
import { go } from "./address.js";
import { follower, post } from "./api.js";
import { sentFrom } from "./seats.js";
import { sameCommand, statusBox } from "./status.js";
import { taskPanel } from "./task.js";

const WAITING = "Marking this hand… A table that is new to this machine takes some seconds.";
const KEYS = "Keys: ← and → step, Home and End jump, and N goes to your next decision.";

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./hand-filters.js").handFilters>} filters
 * @param {() => any[][]} neighbours The hands on the same page of the list.
 */
export function handReplay(study, filters, neighbours) {
  let drawn = ""; // the request that the table answers
  const table = replayer(
    drawBlock,
    (scene) => study.set({ step: String(scene) }, "amend"),
    toolsFor,
  );
  const [title, occasion, verdict] = [el("h2"), note(), el("p", { className: "verdict" })];
  const [grounds, status, markStatus] = [div(""), statusBox(), statusBox()];
  const opening = taskPanel(arrive, markStatus, grounds);
  const near = [-1, 1].map((by) =>
    button(by < 0 ? "← Hand above" : "Hand below →", () => open(neighbour(by)), "small"),
  );
  const back = button("", () => study.set({ hand: "", place: "", step: "", street: "" }));
  const head = div("replay-head", div("", title, occasion), div("controls", ...near));
  const keys = el("p", { className: "quiet keys" }, KEYS);
  const body = div("", head, verdict, markStatus.root, opening.root, table.root, keys, grounds);
  const root = div("", div("controls", back), status.root, body);

  function request() {
    const { hand, place } = study.all;
    const seat = { hand: Number(hand), place: place ? Number(place) : null };
    return { ...filters.whose(), ...filters.how(), ...seat };
  }

  function neighbour(by) {
    const { hand, place } = request();
    const at = neighbours().findIndex((seat) => seat[0] === hand && seat[1] === place);
    return at < 0 ? undefined : neighbours()[at + by];
  }

  function open(seat) {
    const [hand, place] = seat;
    study.set({ hand: String(hand), place: String(place ?? ""), step: "" });
  }

  function toolsFor(number) {
    const ask = () => post("hand/decision", { ...request(), number });
    const label = table.streetOf(number) === "preflop" ? "Open in Table" : "Open in Solve";
    return div(
      "controls",
      button(label, () => opening.begin(ask, opening.watch), "small"),
    );
  }

  function arrive({ screen, study: values, origin, caveat }) {
    const ranges = [values.oop, values.mid, values.ip].filter(Boolean);
    go(screen, origin ? { ...values, ...sentFrom(origin, caveat, ranges) } : values);
  }

  function drawHand(answer, form) {
    drawn = JSON.stringify(form);
    status.pass(answer.warnings);
    markStatus.pass();
    [title.textContent, occasion.textContent] = [answer.title, answer.occasion];
    verdict.textContent = WAITING;
    fill(grounds);
    table.draw(answer.replay, Number(study.all.step ?? 0));
    followMarks(form, true);
    show(true);
  }

  function drawMarks(answer, form) {
    if (JSON.stringify(form) !== drawn) return;
    markStatus.pass(answer.warnings);
    verdict.textContent = answer.verdict;
    table.setMarks(answer.marks);
    fill(grounds, report(answer.blocks, root), sameCommand(answer.command));
    const { street, step } = study.all;
    if (street && !step)
      study.set({ step: String(table.costliestOn(street)), street: "" }, "amend");
    explain(root);
  }

  const follow = follower("hand", drawHand, status);
  const followMarks = follower("hand/marks", drawMarks, {
    busy: () => {},
    fail(error) {
      verdict.textContent = "";
      table.setMarks([]);
      markStatus.fail(error);
    },
  });

  function show(isShown) {
    if (!isShown) {
      drawn = "";
      return follow(null);
    }
    follow(request());
    back.textContent = study.all.view === "leaks" ? "← Back to the leaks" : "← Back to the list";
    for (const [k, one] of near.entries()) one.hidden = !neighbour(2 * k - 1);
    body.hidden = drawn !== JSON.stringify(request());
    if (!body.hidden) table.show(Number(study.all.step ?? 0));
  }

  return { root, show };
}
