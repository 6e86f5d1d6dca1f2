// The explorers of a report, each of which holds all the figures that it can show.
import { boardExplorer } from "./board-explorer.js";
import { classOf } from "./cards.js";
import { matrixExplorer } from "./matrix-explorer.js";
import { nodeExplorer } from "./node-explorer.js";
import { replayer } from "./replay.js";
import { ruleExplorer } from "./rule-explorer.js";
import { tableExplorer } from "./table-explorer.js";
import { winningsGraph } from "./winnings-graph.js";

function board(data, changed) {
  const explorer = boardExplorer((card) => {
    explorer.draw({ ...data, card });
    changed();
  });
  explorer.draw(data);
  return explorer.root;
}

/** The node on show is in the address, so that reload and Back keep the walk, unless it is inset. */
function walk({ nodes, start, hand, inset }, changed) {
  const nodeAt = ({ line, cards }) =>
    nodes.find((node) => node.line === line && node.cards === cards);
  const explorer = nodeExplorer(
    ({ line, cards }) => {
      if (inset) return explorer.draw(nodeAt({ line, cards }));
      history.pushState(history.state, "", `#${new URLSearchParams({ line, cards })}`);
      show();
    },
    (place) => Boolean(nodeAt(place)),
  );
  function show() {
    const asked = new URLSearchParams(inset ? "" : location.hash.slice(1));
    explorer.draw(nodeAt({ line: asked.get("line"), cards: asked.get("cards") }) ?? nodeAt(start));
    changed();
  }
  if (!inset) addEventListener("popstate", show);
  if (hand) explorer.pin(classOf(hand));
  show();
  return explorer.root;
}

function charts({ nodes, first_in: firstIn, start, hand }, changed) {
  const nodeAt = (line) => nodes.find((node) => node.line === line);
  const explorer = tableExplorer(
    (line) => {
      history.pushState(history.state, "", `#${new URLSearchParams({ line })}`);
      show();
    },
    (line) => Boolean(nodeAt(line)),
  );
  function show() {
    explorer.draw(nodeAt(new URLSearchParams(location.hash.slice(1)).get("line")) ?? nodeAt(start));
    changed();
  }
  addEventListener("popstate", show);
  if (hand) explorer.pin(hand);
  explorer.drawFirstIn(firstIn.map(nodeAt));
  show();
  return explorer.root;
}

function replay(data, changed, drawBlock) {
  const table = replayer(drawBlock, changed);
  table.draw(data);
  return table.root;
}

export const EXPLORERS = {
  board,
  walk,
  charts,
  replay,
  matrix: matrixExplorer,
  rule: ruleExplorer,
  winnings: winningsGraph,
};
