// The one range editor: a grid and text that follow each other, with undo, files and names.
import { COMBOS, faces } from "../parts/cards.js";
import { button, div, el, fill } from "../parts/dom.js";
import { amount, percent } from "../parts/format.js";
import { follower, post, upload } from "./api.js";
import { fileButton, takeDrops } from "./fields.js";
import { kindsMenu } from "./kinds-menu.js";
import { rangeCanvas } from "./range-canvas.js";
import { rangeShelf } from "./range-shelf.js";
import { besideKinds, rangeText } from "./range-text.js";
import { statusBox } from "./status.js";

const LONGEST_IN_THE_ADDRESS = 30_000;
const NO_MORE_KINDS =
  "Painting has turned that text into the very combos that it takes on this board, whatever cards come. Undo brings it back.";

/**
 * `onChange` gets the text even if it is no range, so that nothing can use an older one instead.
 * @param {any} start
 * @param {(text: string, how: import("./address.js").How, isUndo: boolean) => void} onChange
 * @param {string} blank What an empty box stands for.
 */
export function rangeEditor(start, onChange, blank) {
  let [text, settled] = ["", ""]; // the second is from before the stroke or the typing in hand
  let board = "";
  /** @type {{text: string, weights: number[]} | null} The kinds of hand that the text names. */
  let byKind = null;
  /** @type {string[]} */
  const earlier = [];
  const [title, cards, several] = [el("h3"), el("span"), div("controls")];
  const size = el("span", { className: "quiet size" });
  const box = el("textarea", { rows: 3, spellcheck: false });
  box.placeholder = blank || "Not answered yet. For no hands at all, press Clear.";
  const marks = el("div", { className: "marks", ariaHidden: "true" });
  const canvas = rangeCanvas(start.classes_by_equity, (weights, isDone) => {
    describe(weights);
    write(byKind?.text ? besideKinds(byKind, weights, board) : rangeText(weights));
    if (byKind && !byKind.text) status.pass([NO_MORE_KINDS]);
    change(box.value, isDone ? "step" : "draft");
  });
  const status = statusBox(canvas.root);
  const undo = button("Undo", () => {
    settle();
    if (earlier.length) load(earlier.pop(), false);
  });
  const kinds = kindsMenu(start.kinds, () => text, load);

  function describe(weights) {
    const combos = weights.reduce((sum, one) => sum + one);
    size.textContent = `${amount(combos)} combos, ${percent(combos / COMBOS.length)}`;
  }

  function write(words) {
    box.value = words;
    fill(marks);
    fill(several);
    status.pass();
  }

  /** Make one step for Undo of all that has changed since the last. */
  function settle(remembers = true) {
    if (remembers && text !== settled) earlier.push(settled);
    settled = text;
  }

  /** @param {import("./address.js").How} how */
  function change(latest, how, remembers = true) {
    text = latest;
    if (how === "step") settle(remembers);
    undo.disabled = !earlier.length && text === settled;
    onChange(latest, latest.length > LONGEST_IN_THE_ADDRESS ? "draft" : how, !remembers);
  }

  function load(latest, remembers = true) {
    settle();
    write(latest);
    change(latest, "step", remembers);
    read(latest);
  }

  function markFault(error) {
    status.fail(error);
    size.textContent = "";
    const [before, ...after] = error.token ? around(box.value, error.token) : [];
    fill(marks, ...(after.length ? [before, el("mark", {}, after[0]), after[1]] : []));
    marks.scrollTop = box.scrollTop;
    if (document.activeElement === box) status.root.scrollIntoView({ block: "nearest" });
  }

  function offer(names, fetchOne) {
    const select = el(
      "select",
      {},
      new Option("Pick one…", ""),
      ...names.map((one) => new Option(one, one)),
    );
    select.onchange = () => take(() => fetchOne(select.value));
    fill(several, el("label", {}, `It holds ${names.length} ranges.`, select));
  }

  function take(ask) {
    return status.attempt(async () => {
      const answer = await ask();
      if (answer.choices) offer(answer.choices, ask);
      else load(answer.text);
      return answer;
    });
  }

  const follow = follower("range/text", onRead, { busy: () => {}, fail: markFault });
  const read = (typed) => follow({ text: typed.trim() || "none", board }, true);

  function onRead(answer, form) {
    if (form.text !== (box.value.trim() || "none")) return;
    status.pass(answer.warnings);
    fill(marks);
    if (answer.choices)
      return offer(answer.choices, (pick) => post("range/text", { text: form.text, pick }));
    fill(several);
    byKind = answer.by_kind;
    canvas.setBoard(board, answer.kinds);
    canvas.draw(answer.weights);
    describe(answer.weights);
    // Pasted text may be a whole file, and the study needs only its hands.
    if (/[\n{]/.test(form.text) && answer.text !== text) change(answer.text, "amend");
  }

  box.oninput = () => {
    change(box.value.trim() || blank, "amend");
    read(box.value);
  };
  box.onchange = () => change(text, "step");
  box.onscroll = () => {
    marks.scrollTop = box.scrollTop;
  };
  /** @param {File[]} files */
  const onFiles = ([file]) => take((pick) => upload("range/file", file, pick ? { pick } : {}));
  box.onpaste = (event) =>
    event.clipboardData?.files.length &&
    !event.clipboardData.getData("text") &&
    onFiles([...event.clipboardData.files]);
  const shelf = rangeShelf(start, () => text, load, status);
  const tools = div(
    "controls",
    shelf.load,
    kinds,
    fileButton("Open a file", onFiles),
    undo,
    button("Clear", () => load("none")),
  );
  const head = div("editor-head", title, cards, size);
  const root = div(
    "range-editor",
    head,
    canvas.root,
    div("typed", marks, box),
    status.root,
    several,
    tools,
    shelf.more,
  );
  root.onkeydown = (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== box) undo.click();
  };
  takeDrops(root, onFiles);

  /** Show the study's range, if that is not the one here already. */
  function show(latest, label, latestBoard) {
    const isFirst = !title.textContent;
    title.textContent = canvas.grid.ariaLabel = label;
    box.ariaLabel = `${label} as text`;
    if (!isFirst && latest === text && latestBoard === board) return;
    settle();
    [text, board] = [latest, latestBoard];
    settle(!isFirst);
    undo.disabled = !earlier.length;
    kinds.hidden = !board;
    fill(cards, faces(board));
    write(latest);
    read(latest);
  }

  return { root, show };
}

/** Cut text around a token, where it stands as a word if it does. */
function around(text, token) {
  const whole = new RegExp(`(?<![\\w+-])${token.replace(/[^\w\s]/g, "\\$&")}(?![\\w+-])`);
  const at = whole.test(text) ? text.search(whole) : text.indexOf(token);
  return at < 0 ? [] : [text.slice(0, at), token, text.slice(at + token.length)];
}
