const WIDTH = 13;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -WIDTH, ArrowDown: WIDTH };

/**
 * Make rows of 13 buttons one stop for Tab, within which the arrow keys move.
 * @param {HTMLElement} root
 * @param {HTMLButtonElement[]} keys
 * @param {(place: number, event: KeyboardEvent) => void} [onMove]
 */
export function withArrows(root, keys, onMove) {
  function stopAt(chosen) {
    for (const key of keys) key.tabIndex = key === chosen ? 0 : -1;
  }
  root.addEventListener("focusin", (event) => stopAt(event.target));
  root.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    let place = keys.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step;
    while (keys[place]?.disabled) place += step;
    if (!keys[place]) return;
    keys[place].focus();
    onMove?.(place, event);
  });
  /** Call it when some keys have been disabled. */
  return function keepAStop() {
    const open = keys.filter((key) => !key.disabled);
    stopAt(open.find((key) => key.tabIndex === 0) ?? open[0]);
  };
}
