// The explorers of a report, each of which holds all the figures that it can show.
import { boardExplorer } from "./board-explorer.js";
import { matrixExplorer } from "./matrix-explorer.js";
import { nodeExplorer } from "./node-explorer.js";

function board(data, changed) {
  const explorer = boardExplorer((card) => {
    explorer.draw({ ...data, card });
    changed();
  });
  explorer.draw(data);
  return explorer.root;
}

function walk({ nodes, start }, changed) {
  const nodeAt = ({ line, cards }) =>
    nodes.find((node) => node.line === line && node.cards === cards);
  const explorer = nodeExplorer(
    (place) => {
      explorer.draw(nodeAt(place));
      changed();
    },
    (place) => Boolean(nodeAt(place)),
  );
  explorer.draw(nodeAt(start));
  return explorer.root;
}

export const EXPLORERS = { board, walk, matrix: matrixExplorer };
