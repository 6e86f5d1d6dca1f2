// A report's blocks, on a page or in the app.
import { cardPad, PAD } from "./card-pad.js";
import { CLASSES } from "./cards.js";
import { TONES } from "./colours.js";
import { button, choices, copyButton, div, el, fill, note } from "./dom.js";
import { EXPLORERS } from "./explorers.js";
import { explain, part } from "./glossary.js";
import { rangeGrid } from "./range-grid.js";
import { longTable, plainTable } from "./table.js";

const MOST_BUTTONS = 10;

export function facts({ rows }) {
  const items = rows.flatMap(({ label, text, copy }) => [
    el("dt", {}, label),
    el("dd", {}, text, " ", copy && copyButton(() => copy)),
  ]);
  return el("dl", {}, ...items);
}

function grid({ cells, caption }) {
  const said = el("p", { className: "quiet", role: "status" });
  const ofClasses = cells.length === CLASSES.length;
  const onPick = (cell) => fill(said, classes.keys[cell].title);
  const classes = rangeGrid(caption, { onPick });
  const pad = cardPad(caption);
  if (ofClasses) {
    classes.draw((cell) => {
      if (!cells[cell]) return null;
      const [text, tone, figure] = cells[cell];
      const colour = TONES[tone] ?? "transparent";
      return {
        text: figure,
        said: figure || "always",
        bars: [[colour, 1]],
        mixed: text.endsWith("*"),
      };
    });
  } else {
    pad.draw((card) => {
      const [text, tone] = cells[PAD.indexOf(card)] ?? [];
      return text ? { text, colour: TONES[tone] } : null;
    });
  }
  return el(
    "figure",
    {},
    (ofClasses ? classes : pad).root,
    el("figcaption", {}, note(caption), said),
  );
}

function steps({ steps: all, start }, changed) {
  let at = 0;
  const body = div("");
  const names = all.map(({ name }) => name);
  const picker = choices("Steps", names, show);
  const list = el("select", { ariaLabel: "Steps" }, ...names.map((name) => new Option(name)));
  list.onchange = () => show(list.selectedIndex);
  for (const [k, step] of all.entries())
    picker.buttons[k].classList.toggle("stands-out", step.stands_out);
  const [back, next] = [button("← Back", () => show(at - 1)), button("Next →", () => show(at + 1))];

  function show(place) {
    at = place;
    picker.mark(at);
    list.selectedIndex = at;
    [back.disabled, next.disabled] = [at === 0, at === all.length - 1];
    fill(
      body,
      el("h3", {}, all[at].title),
      div("flow", ...all[at].blocks.map((one) => draw(one, changed))),
    );
    changed();
  }

  if (all.length) show(start);
  return div(
    "steps",
    div("controls", all.length > MOST_BUTTONS ? list : picker.root, back, next),
    body,
  );
}

/** It fits the screen, and a tap shows it at its own size. */
function picture({ title, source }) {
  const image = el("img", { alt: title, src: source, title: "Tap to enlarge, or to fit" });
  image.onclick = () => image.classList.toggle("enlarged");
  return el("div", { className: "scroll picture", tabIndex: 0 }, image);
}

const BLOCKS = {
  heading: ({ text }) => el("h4", {}, text),
  text: ({ text, quiet }) => el("p", { className: quiet ? "quiet" : "" }, text),
  verbatim: ({ text }) =>
    div(
      "",
      el("pre", {}, text),
      copyButton(() => text),
    ),
  table: plainTable,
  "long-table": (table) => longTable(table),
  facts,
  grid,
  steps,
  picture,
  ...EXPLORERS,
};

function draw(block, changed) {
  return BLOCKS[block.kind](block, changed, drawBlock);
}

/** One block by itself, in which nothing changes. */
export function drawBlock(block) {
  return draw(block, () => {});
}

/**
 * Each heading starts a part, and an explorer brings parts of its own.
 * @param {any[]} blocks
 * @param {Element} [explained] All that the glossary reads, if that is more than this report.
 */
export function report(blocks, explained) {
  const root = div("report");
  const changed = () => explain(explained ?? root);
  /** @type {HTMLElement | null} */
  let flow = null;
  for (const block of blocks) {
    if (block.kind in EXPLORERS) {
      root.append(draw(block, changed));
      flow = null;
      continue;
    }
    if (!flow || block.kind === "heading") {
      flow = div("flow");
      root.append(part(block.kind === "heading" && block.text, flow));
    }
    if (block.kind !== "heading") flow.append(draw(block, changed));
  }
  explain(root);
  return root;
}
