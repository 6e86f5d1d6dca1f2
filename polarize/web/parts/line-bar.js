// The actions and cards so far, and the choices now.
import { faces } from "./cards.js";
import { actionColours } from "./colours.js";
import { button, div, el, fill } from "./dom.js";
import { percent } from "./format.js";

/**
 * @typedef {{line: string, cards: string}} Place
 * @param {(place: Place) => void} go
 * @param {(place: Place) => boolean} canGo
 */
export function lineBar(go, canGo) {
  const past = el("nav", { className: "line-so-far", ariaLabel: "The line so far" });
  const now = el("div", { className: "actions", role: "group", ariaLabel: "Choices" });

  function step(label, place) {
    return Object.assign(
      button(label, () => go(place)),
      { disabled: !canGo(place) },
    );
  }

  function draw(node) {
    const hadFocus = root.contains(document.activeElement);
    const steps = node.path.map((one) => step(one.dealt ? faces(one.dealt) : one.label, one));
    for (const [place, { locked }] of node.path.entries())
      if (locked) steps[place].append(el("small", { className: "lock-mark" }, "locked"));
    steps.at(-1).ariaCurrent = "step";
    fill(past, ...steps);
    const colours = actionColours(node.actions);
    const options = node.actions.map((action, place) => {
      const figures = `${percent(action.frequency)} of the time`;
      const label = el("span", {}, el("b", {}, action.name), el("small", {}, figures));
      const option = step(label, { line: action.line, cards: node.cards });
      option.style.background = colours[place];
      return option;
    });
    fill(now, ...options);
    if (hadFocus) (options[0] ?? steps.at(-1)).focus({ preventScroll: true });
  }

  const root = div("line-bar", past, now);
  return { root, draw };
}
