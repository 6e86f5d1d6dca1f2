// Work that goes on in the server: its progress, a way to stop it, and its answer.
import { button, div, el, fill, reveal, svg } from "../parts/dom.js";
import { percent } from "../parts/format.js";
import { digest } from "./address.js";
import { Failure, get, post } from "./api.js";
import { statusBox } from "./status.js";

const PAUSE = 150; // milliseconds between looks
const pause = () => new Promise((done) => setTimeout(done, PAUSE));

/** The exploitability so far, on a scale where each line is ten times less. */
function chart(measures) {
  const [width, height, left] = [400, 110, 44];
  const most = Math.max(100, measures.at(-1)[0]);
  const y = (share) =>
    6 + ((height - 12) / 3.5) * Math.min(-Math.log10(Math.min(share, 1) || 1e-9), 3.5);
  const points = measures.map(
    ([step, share]) => `${left + ((width - left - 4) * step) / most} ${y(share)}`,
  );
  const lines = [1, 0.1, 0.01, 0.001].flatMap((share) => [
    svg("line", { x1: left, x2: width, y1: y(share), y2: y(share) }),
    svg("text", { x: left - 5, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
  ]);
  const curve = svg("path", {
    class: "seat-0",
    d: `M${points[0]}L${points.join("L")}`,
    "stroke-linecap": "round",
  });
  const about = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Exploitability" };
  const [step, share] = measures.at(-1);
  const said = `Exploitability, what a perfect opponent could gain: ${percent(share, 2)} of the pot after ${step} iterations.`;
  return div("graph", svg("svg", about, ...lines, curve), el("p", { className: "quiet" }, said));
}

/**
 * @param {(answer: any) => void} onAnswer
 * @param {ReturnType<typeof import("./status.js").statusBox>} status
 * @param {HTMLElement} result Where the answer is shown.
 */
export function taskPanel(onAnswer, status, result, onFailure = () => {}) {
  let [watched, asked] = ["", ""];
  const [title, said, bar, falling] = [el("h2"), el("span"), el("progress"), div("")];
  const stop = button("Stop", () => post("stop").catch(status.fail));
  const root = el(
    "section",
    { className: "part task", hidden: true },
    title,
    div("controls", bar, stop, said),
    falling,
  );

  /** Start a task. Its progress is brought into view, and then its result. */
  function begin(start, onBegun) {
    return status.attempt(async () => {
      asked = (await start()).task;
      onBegun(asked);
    });
  }

  async function watch(name = "") {
    if (name === watched) return;
    watched = name;
    root.hidden = true;
    let told;
    try {
      while (name && name === watched) {
        const task = await get("task", { name });
        if (name !== watched) return;
        const appears = root.hidden && task.running;
        root.hidden = !task.running;
        if (task.failed) throw new Failure(task.failed);
        // Only news is passed on, or each look would wipe another request's error.
        if (task.answer || String(task.notes) !== told) status.pass(task.notes);
        told = String(task.notes);
        if (task.answer) {
          await onAnswer(task.answer);
          if (name === asked) reveal(result);
          asked = "";
          return;
        }
        [title.textContent, said.textContent] = [
          task.title,
          task.said.replace(/, (the stand-in's )?exploitability [\d.]+%/, ""),
        ];
        said.hidden = task.said === task.title;
        if (task.done === null) bar.removeAttribute("value");
        else bar.value = task.done;
        fill(falling, task.measures.length > 0 && chart(task.measures));
        if (appears && name === asked) reveal(root);
        await pause();
      }
    } catch (error) {
      root.hidden = true;
      onFailure();
      status.fail(error);
      if (name === asked) reveal(status.root);
    }
  }

  return { root, begin, watch };
}

/**
 * The result of a task that a study holds under a `name`, which is also its route. It fades once it
 * is no longer `about` what is set, and its warnings go when it does.
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {string} name
 * @param {object} how
 * @param {() => object} how.request
 * @param {() => object} [how.about] If that is less than the request.
 * @param {(answer: any, result: HTMLElement) => void} how.draw
 * @param {string} how.advice For when it has faded.
 */
export function heldResult(study, name, { request, about = request, draw, advice }) {
  let [shown, lastAsked] = [/** @type {string | undefined} */ (undefined), ""];
  const result = div("");
  const status = statusBox(result);
  const forget = () => study.set({ [name]: "", [`${name} for`]: "" }, "amend");
  const task = taskPanel((answer) => draw(answer, result), status, result, forget);

  function run() {
    const madeFor = digest(about());
    const hold = (begun) => study.set({ [name]: begun, [`${name} for`]: madeFor });
    return task.begin(() => post(name, request()), hold);
  }

  function show() {
    const { [name]: begun, [`${name} for`]: madeFor } = study.all;
    if (begun !== shown) {
      fill(result);
      status.pass();
    }
    if (digest(request()) !== lastAsked) status.mend();
    [shown, lastAsked] = [begun, digest(request())];
    status.outdate(begun && madeFor !== digest(about()), advice);
    task.watch(begun);
  }

  return { root: div("", status.root, task.root, result), run, show, forget };
}

/** Says on every screen what is running. Call `look` when something may have begun. */
export function taskChip() {
  const said = el("span");
  const root = div(
    "task-chip quiet",
    said,
    button("Stop", () => post("stop"), "small"),
  );
  root.hidden = true;
  let isLooking = false;

  async function look() {
    if (isLooking) return;
    isLooking = true;
    do {
      const task = await get("task").catch(() => ({}));
      root.hidden = !task.running;
      said.textContent = task.running ? task.title : "";
      if (task.running) await pause().then(pause);
    } while (!root.hidden);
    isLooking = false;
  }

  return { root, look };
}
