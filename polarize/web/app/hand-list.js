// Every hand, a page at a time. The server sorts them, and marks them while the list is read.
import { button, copyButton, div, el, fill, note } from "../parts/dom.js";
import { counted, grouped } from "../parts/format.js";
import { explain, part } from "../parts/glossary.js";
import { drawnTable } from "../parts/table.js";
import { Failure, follower, post } from "./api.js";
import { textField } from "./fields.js";
import { sameCommand, statusBox } from "./status.js";

const BETWEEN_LOOKS = 1000; // milliseconds
const RISING_FIRST = ["seat", "site", "player", "hand_id"];
const FIND = "KK, AQs+, Ks7h2d, monotone, or a number";
const LOST = "Lost is what a hand's mistakes cost on average, whatever its result.";

/**
 * @param {ReturnType<typeof import("./address.js").studyOf>} study
 * @param {ReturnType<typeof import("./hand-filters.js").handFilters>} filters
 * @param {(seat: any[]) => void} open
 */
export function handList(study, filters, open) {
  let [shown, table] = /** @type {any[]} */ ([null, null]);
  let [isInFront, isLooking, timer] = [false, false, 0];
  const find = textField(study, "find", "Find");
  find.input.addEventListener("input", () => study.set({ page: "" }, "amend"));
  const [rows, count, command] = [div("hand-list"), el("span", { role: "status" }), div("")];
  const [bar, progress] = [el("progress", { ariaLabel: "Marking" }), el("span")];
  const pause = button("", togglePause, "small");
  const marking = div("controls marking quiet", bar, progress, pause);
  const turn = (by) => () => {
    study.set({ page: String(shown.first / shown.page_size + by) });
    find.root.scrollIntoView({ block: "nearest" });
  };
  const [back, on] = [button("← Previous", turn(-1)), button("Next →", turn(1))];
  const copy = copyButton(() => table.asText(), "Copy rows");
  const body = div("", rows, div("controls", back, on, count, copy), note(LOST));
  const [status, markStatus] = [statusBox(), statusBox()];
  const head = div("list-head", find.root, marking);
  const root = div("", part("", head, status.root, markStatus.root, body), command);
  body.hidden = marking.hidden = true;

  function request() {
    const { find = "", order = "time", rising, page = "0" } = study.all;
    const place = { find, order, is_rising: Boolean(rising), page: Number(page) };
    return { ...filters.whose(), ...filters.which(), ...filters.how(), ...place };
  }

  function sortBy(column) {
    const [order, now] = [shown.orders[column], request()];
    const isRising = order === now.order ? !now.is_rising : RISING_FIRST.includes(order);
    study.set({ order, rising: isRising ? "yes" : "", page: "" });
  }

  async function togglePause() {
    await markStatus.attempt(() => post("hands/pause", { is_paused: !shown.marking.paused }));
    look();
  }

  function drawMarking({ running, paused, failed, notes }, { marked, to_mark: all }) {
    const isLeft = marked < all && (running || paused);
    [marking.hidden, bar.hidden, pause.hidden] = [!all, !isLeft, !isLeft];
    [bar.max, bar.value, pause.textContent] = [all, marked, paused ? "Go on marking" : "Pause"];
    const state = !isLeft ? "" : paused ? " Paused." : " The largest pots come first.";
    progress.textContent = `${grouped(marked)} of ${grouped(all)} marked.${state}`;
    if (failed) markStatus.fail(new Failure(`The marking stopped. ${failed}`));
    else markStatus.pass(notes ?? []);
  }

  function draw(answer, form) {
    const { columns, rows: cells } = answer.table;
    if (String(answer.orders) !== String(shown?.orders)) {
      table = drawnTable(columns, sortBy, { label: "Replay", run: (k) => open(shown.seats[k]) });
      fill(rows, table.root);
    }
    shown = answer;
    status.pass(answer.warnings);
    table.draw(cells, answer.orders.indexOf(form.order), form.is_rising ? 1 : -1);
    const [all, last] = [answer.totals.rows, answer.first + cells.length];
    count.textContent = all
      ? `${grouped(answer.first + 1)} to ${grouped(last)} of ${counted(all, "hand")}`
      : `No hand matches “${form.find}”.`;
    [back.disabled, on.disabled] = [!answer.first, last === all];
    back.hidden = on.hidden = all <= answer.page_size;
    body.hidden = false;
    drawMarking(answer.marking, answer.totals);
    if (command.dataset.text !== answer.command) fill(command, sameCommand(answer.command));
    command.dataset.text = answer.command;
    explain(root);
    clearTimeout(timer);
    if (answer.marking.running) timer = setTimeout(look, BETWEEN_LOOKS);
  }

  const follow = follower("hands/list", draw, {
    busy: (isBusy) => status.busy(isBusy && !isLooking),
    fail(error) {
      body.hidden = marking.hidden = true;
      fill(command);
      command.dataset.text = "";
      status.fail(error);
    },
  });

  /** Ask for the same page again, with the marks that have come since. */
  async function look() {
    if (!root.offsetParent) {
      isInFront = false; // so that it is asked for on the way back
      return;
    }
    isLooking = true;
    await follow(request(), true);
    isLooking = false;
  }

  function show(isShown) {
    find.show(FIND);
    follow(isShown ? request() : null, isShown && !isInFront);
    isInFront = isShown;
  }

  return { root, show, seats: () => (study.all.view ? [] : (shown?.seats ?? [])) };
}
