// A range grid to paint on, with a weight, suits and a top percent.
import { CLASS_COMBOS, CLASSES, COMBOS, faces, isBlocked, SUIT_SIGNS } from "../parts/cards.js";
import { button, div, el, fill } from "../parts/dom.js";
import { differ } from "../parts/figures.js";
import { fixed, percent } from "../parts/format.js";
import { rangeGrid } from "../parts/range-grid.js";
import { strengthsOn } from "./kinds-menu.js";

const SWIPE = 10; // pixels sideways, after which a finger paints

/**
 * @param {string[]} order The classes, best first.
 * @param {(weights: number[], isDone: boolean) => void} onPaint
 */
export function rangeCanvas(order, onPaint) {
  let weights = COMBOS.map(() => 0);
  let [pinned, stroke] = [-1, /** @type {number | null} */ (null)];
  let [board, live, strengths] = [
    "",
    CLASS_COMBOS,
    /** @type {ReturnType<typeof strengthsOn>} */ ([]),
  ];
  const grid = rangeGrid("", {
    onMove(cell, event) {
      if (event.shiftKey) paint(brushed(cell), brush(), true);
    },
  });
  const [weight, top] = [slider("Weight", 5, 5), slider("Top", 0, 0.5)];
  weight.input.value = "100";
  const suits = Object.entries(SUIT_SIGNS).map(([suit, sign]) =>
    toggle(sign, `Only ${sign}`, suit),
  );
  const byCombo = toggle("Combos", "Pick a class to paint its combos one by one");
  const combos = div("combo-keys");
  const brush = () => weight.input.valueAsNumber / 100;

  function toggle(text, title, name = "") {
    const key = button(text, () => {
      key.ariaPressed = String(key.ariaPressed !== "true");
      draw(weights);
    });
    return Object.assign(key, {
      title,
      name,
      className: `small suit-${name}`,
      ariaPressed: "false",
    });
  }

  function brushed(cell) {
    const only = suits.filter((key) => key.ariaPressed === "true").map((key) => key.name);
    const fits = (combo) => !only.length || only.some((suit) => COMBOS[combo].includes(suit));
    return CLASS_COMBOS[cell].filter(fits);
  }

  /** A stroke that starts on hands which already have the weight rubs out. */
  function valueFor(some) {
    const dealt = some.filter((combo) => !isBlocked(combo, board));
    return dealt.every((combo) => weights[combo] === brush()) ? 0 : brush();
  }

  function paint(some, value, isDone) {
    const isNew = some.some((combo) => weights[combo] !== value);
    if (isNew) draw(weights.map((old, combo) => (some.includes(combo) ? value : old)));
    if (isNew || isDone) onPaint(weights, isDone);
  }

  function press(cell, isDone) {
    pinned = cell;
    if (byCombo.ariaPressed === "true") return draw(weights);
    const value = valueFor(brushed(cell));
    stroke = isDone ? null : value;
    paint(brushed(cell), value, isDone);
  }

  function cellAt({ clientX, clientY }) {
    const key = document.elementFromPoint(clientX, clientY)?.closest("button");
    return key ? grid.keys.indexOf(key) : -1;
  }

  let last = { clientX: 0, clientY: 0 };
  let touched = -1; // the cell under a finger that may yet be scrolling
  grid.root.classList.add("canvas");
  grid.root.onpointerdown = (event) => {
    last = event;
    if (event.button || cellAt(event) < 0) return;
    grid.root.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") touched = cellAt(event);
    else press(cellAt(event), false);
  };
  grid.root.onpointerup = () => touched < 0 || press(touched, true);
  grid.root.onpointermove = (event) => {
    const sideways = Math.abs(event.clientX - last.clientX);
    if (touched >= 0 && sideways > Math.max(SWIPE, Math.abs(event.clientY - last.clientY))) {
      press(touched, false);
      touched = -1;
    }
    if (stroke === null) return;
    // A quick hand skips cells between two events.
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / 12);
    const crossed = Array.from({ length: steps }, (_, k) =>
      cellAt({
        clientX: event.clientX - (dx * k) / steps,
        clientY: event.clientY - (dy * k) / steps,
      }),
    );
    last = event;
    paint([...new Set(crossed)].filter((cell) => cell >= 0).flatMap(brushed), stroke, false);
  };
  grid.root.onlostpointercapture = () => {
    if (stroke !== null) onPaint(weights, true);
    [stroke, touched] = [null, -1];
  };
  for (const [cell, key] of grid.keys.entries()) {
    key.onclick = (event) => event.detail || press(cell, true); // only a key makes no pointer event
  }

  const ranked = order.map((name) => CLASS_COMBOS[CLASSES.indexOf(name)]);
  top.input.oninput = () => {
    let wanted = (top.input.valueAsNumber / 100) * COMBOS.length;
    const chosen = new Set();
    for (const some of ranked) {
      if (wanted > some.length / 2) for (const combo of some) chosen.add(combo);
      wanted -= some.length;
    }
    draw(COMBOS.map((_, combo) => Number(chosen.has(combo))));
    onPaint(weights, false);
  };
  top.input.onchange = () => onPaint(weights, true);
  weight.input.oninput = () => draw(weights);

  function comboKey(combo) {
    const label = el("span", {}, faces(COMBOS[combo]), el("small", {}, percent(weights[combo], 0)));
    const key = button(label, () => {
      paint([combo], valueFor([combo]), true);
      combos.querySelectorAll("button")[CLASS_COMBOS[pinned].indexOf(combo)].focus();
    });
    return Object.assign(key, { name: COMBOS[combo], ariaPressed: String(weights[combo] > 0) });
  }

  function draw(latest) {
    weights = latest;
    grid.draw((cell) => {
      const [own, strength] = [live[cell], strengths[cell]];
      if (!own.length) return null;
      const height = own.reduce((sum, combo) => sum + weights[combo], 0) / own.length;
      const said = `${strength ? `${strength.name}; ` : ""}weight ${percent(height, 0)}`;
      return {
        said,
        text: strength?.short,
        bars: [["var(--paint)", 1]],
        height,
        mixed: differ(own, weights, 0),
      };
    });
    const showsCombos = byCombo.ariaPressed === "true";
    grid.pin(showsCombos ? pinned : -1);
    combos.hidden = !showsCombos;
    if (showsCombos)
      fill(combos, ...(pinned < 0 ? ["Pick a class."] : CLASS_COMBOS[pinned].map(comboKey)));
    const share = (100 * weights.reduce((sum, one) => sum + one)) / COMBOS.length;
    if (document.activeElement !== top.input) top.input.value = String(share);
    top.output.value = `${fixed(share, 0)}%`;
    weight.output.value = `${weight.input.value}%`;
  }

  /** On a board, each class says what it has made there. */
  function setBoard(cards, kinds) {
    if (cards === board) return;
    board = cards;
    live = CLASS_COMBOS.map((some) => some.filter((combo) => !isBlocked(combo, board)));
    strengths = board ? strengthsOn(board, kinds) : [];
  }

  const tools = div("controls brush", weight.root, top.root, div("suits", ...suits, byCombo));
  draw(weights);
  return { root: div("", grid.root, combos, tools), grid: grid.root, draw, setBoard };
}

function slider(label, min, step) {
  const input = el("input", { type: "range", min, max: 100, step, ariaLabel: label });
  const output = el("output");
  return { root: el("label", { className: "slider" }, label, input, output), input, output };
}
