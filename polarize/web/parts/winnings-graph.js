// A player's running winnings, over the hands.
import { div, el, note, svg } from "./dom.js";
import { part } from "./glossary.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [520, 260, 52, 24, 24];

/** Round figures that span a range, about four steps apart. */
function ticks(low, high) {
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(1, power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10));
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, k) => (first + k) * step);
}

/** @param {{title: string, hands: number[], curves: Record<string, number[]>}} data */
export function winningsGraph({ title, hands, curves }) {
  const all = Object.values(curves).flat();
  const [levels, count] = [ticks(Math.min(...all), Math.max(...all)), hands[hands.length - 1]];
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (hand) => LEFT + (hand / count) * (WIDTH - LEFT - MARGIN);
  const y = (won) => HEIGHT - BOTTOM - ((won - low) / (high - low)) * (HEIGHT - BOTTOM - 8);
  const written = (figure) => figure.toLocaleString("en-US");
  const frame = levels.flatMap((won) => [
    svg("line", { class: won ? "" : "nuts", x1: x(0), x2: x(count), y1: y(won), y2: y(won) }),
    svg("text", { x: LEFT - 6, y: y(won) + 4, "text-anchor": "end" }, written(won)),
  ]);
  const marks = ticks(0, count)
    .filter((hand) => hand <= count)
    .map((hand) =>
      svg("text", { x: x(hand), y: HEIGHT - 6, "text-anchor": "middle" }, written(hand)),
    );
  const paths = Object.values(curves).map((curve, k) => {
    const points = curve.map((won, at) => `${x(hands[at]).toFixed(1)} ${y(won).toFixed(1)}`);
    return svg("path", { class: `curve-${k}`, d: `M${points.join("L")}` });
  });
  const key = Object.keys(curves).map((name, k) => el("span", { className: `curve-${k}` }, name));
  const about = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
  const graph = svg("svg", about, ...frame, ...marks, ...paths.toReversed());
  const caption = note("Big blinds won so far, over the hands in the order of play.");
  return part(title, div("graph winnings", div("legend", ...key), graph, caption));
}
