// Colours are mixed from the theme's own, so that they follow it.

function mix(colour, share, base = "var(--cell)") {
  const amount = Math.round(100 * Math.min(Math.max(share, 0), 1));
  return `color-mix(in oklab, ${colour} ${amount}%, ${base})`;
}

/** From orange at -1 to blue at 1, which any colour vision tells apart. */
export function either(value) {
  return mix(value < 0 ? "var(--low)" : "var(--high)", Math.abs(value));
}

export function more(share) {
  return mix("var(--high)", share);
}

/** @type {Record<string, string>} */
export const TONES = {
  low: more(0.25),
  mid: more(0.6),
  high: more(1),
  cool: either(0.7),
  warm: either(-0.8),
};

/** Fold is blue, check and call are green, and bets are red, deeper as they grow. */
export function actionColours(actions) {
  const wagers = actions.filter(({ action }) => ["bet", "raise", "allin"].includes(action));
  return actions.map((one) => {
    if (one.action === "allin") return "var(--big-bet)";
    if (!wagers.includes(one)) return one.action === "fold" ? "var(--fold)" : "var(--call)";
    return mix(
      "var(--big-bet)",
      wagers.indexOf(one) / Math.max(wagers.length - 1, 1),
      "var(--bet)",
    );
  });
}
