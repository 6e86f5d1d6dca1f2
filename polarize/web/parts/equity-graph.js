// Each range's hands from the lowest equity to the highest, each as wide as its chance.
import { div, el, fill, note, svg } from "./dom.js";

const NUTS = 0.8;
const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [400, 240, 42, 24, 22];
const x = (share) => LEFT + share * (WIDTH - LEFT - MARGIN);
const y = (equity) => HEIGHT - BOTTOM - equity * (HEIGHT - BOTTOM - 8);

export function equityGraph() {
  const frame = [0, 0.25, 0.5, 0.75, 1].flatMap((step) => [
    svg("line", { x1: x(0), x2: x(1), y1: y(step), y2: y(step) }),
    svg("text", { x: LEFT - 6, y: y(step) + 4, "text-anchor": "end" }, `${100 * step}%`),
    svg("text", { x: x(step), y: HEIGHT - 6, "text-anchor": "middle" }, `${100 * step}%`),
  ]);
  const nuts = [
    svg("line", { class: "nuts", x1: x(0), x2: x(1), y1: y(NUTS), y2: y(NUTS) }),
    svg("text", { x: x(0) + 4, y: y(NUTS) - 5 }, "nut share: the hands above this line"),
  ];
  const [curves, legend] = [svg("g", {}), div("legend")];
  const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Equity graph" };
  const caption = note(
    "Each hand's equity, along the range from its weakest hand to its strongest.",
  );

  /** @param {{name: string, equity: Float32Array, probability: Float32Array}[]} players */
  function draw(players) {
    fill(
      curves,
      ...players.map((one, seat) => svg("path", { class: `seat-${seat}`, d: curve(one) })),
    );
    fill(
      legend,
      ...players.map(({ name }, seat) => el("span", { className: `seat-${seat}` }, name)),
    );
  }

  return {
    root: div("graph", legend, svg("svg", about, ...frame, ...nuts, curves), caption),
    draw,
  };
}

function curve({ equity, probability }) {
  const dealt = [...equity.keys()].filter((combo) => probability[combo] > 0);
  const total = dealt.reduce((sum, combo) => sum + probability[combo], 0);
  let reached = 0;
  const steps = dealt
    .sort((one, other) => equity[one] - equity[other])
    .map((combo, place) => {
      reached += probability[combo] / total;
      return `${place ? "V" : `M${x(0)} `}${y(equity[combo]).toFixed(1)}H${x(reached).toFixed(1)}`;
    });
  return steps.join("");
}
