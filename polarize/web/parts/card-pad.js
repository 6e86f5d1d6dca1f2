// The 4 x 13 grid of cards.
import { withArrows } from "./arrows.js";
import { faces, RANKS } from "./cards.js";
import { el, setText } from "./dom.js";

export const PAD = [..."shdc"].flatMap((suit) => RANKS.map((rank) => rank + suit));

/**
 * @param {string} label
 * @param {(card: string) => void} [onPick]
 */
export function cardPad(label, onPick) {
  const keys = PAD.map((name) =>
    el("button", { type: "button", name, onclick: () => onPick?.(name) }, faces(name), el("small")),
  );
  const root = el("div", { className: "card-pad", role: "group", ariaLabel: label }, ...keys);
  const keepAStop = withArrows(root, keys);

  /** @param {(card: string) => {text?: string, colour?: string, chosen?: boolean} | null} keyOf */
  function draw(keyOf) {
    for (const key of keys) {
      const found = keyOf(key.name);
      key.disabled = !found;
      key.ariaPressed = String(Boolean(found?.chosen));
      const figure = /** @type {HTMLElement} */ (key.children[1]);
      setText(figure, found?.text ?? "");
      figure.style.background = found?.colour ?? "";
    }
    keepAStop();
  }

  return { root, draw };
}
