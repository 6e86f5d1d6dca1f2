// Says which action a new loose lock is for: one at the node on show, or all of a kind.
import { button, div, el, fill } from "../parts/dom.js";
import { labelled } from "./fields.js";

const MOVES = ["bet or raise", "bet", "raise", "call", "fold", "check"];
const STREETS = { flop: "every flop", turn: "every turn", river: "every river" };

/** Replace a menu's options, and keep its choice if that is still there. */
function offer(menu, options) {
  const before = menu.value;
  if (menu.dataset.offered === JSON.stringify(options)) return;
  menu.dataset.offered = JSON.stringify(options);
  fill(menu, ...options.map(([value, words]) => new Option(words, value, false, value === before)));
}

/** @param {(kind: string, where: string) => void} onAdd */
export function looseLockForm(onAdd) {
  let [node, names, cards] = [/** @type {any} */ (null), [["", ""]], 3];
  const [kind, scope, player, action] = ["kind", "scope", "player", "action"].map((name) =>
    el("select", { name: `lock ${name}`, autocomplete: "off", onchange: draw }),
  );
  offer(kind, [
    ["only", "Only these"],
    ["always", "Always these"],
  ]);

  function add() {
    const scoped = `${player.value} ${scope.value} ${action.value}`;
    onAdd(kind.value, scope.value === "node" ? action.value : scoped);
  }

  function draw() {
    const streets = Object.entries(STREETS).slice(Math.max(cards - 3, 0));
    const here = node?.actions.length > 1 ? [["node", "this node"]] : [];
    offer(scope, [...here, ...streets, ["any", "every street"]]);
    offer(player, names);
    player.disabled = scope.value === "node";
    if (player.disabled) player.value = node.seats[node.actor];
    const actions = player.disabled
      ? node.actions.map(({ line, name }) => [line, name]).reverse()
      : MOVES.map((move) => [move, move]);
    offer(action, actions);
  }

  function setNode(latest) {
    node = latest;
    draw();
    if (node?.actions.length > 1) scope.value = "node";
  }

  /** @param {string[][]} seatNames Each seat, and what it is called. */
  function show(seatNames, boardCards) {
    [names, cards] = [seatNames, boardCards];
    draw();
  }

  const fields = [
    labelled("Lock", kind),
    labelled("Where", scope),
    labelled("Player", player),
    labelled("Action", action),
  ];
  return { root: div("fields", ...fields, button("Add the lock", add, "field")), show, setNode };
}
