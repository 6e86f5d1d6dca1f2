// A drawn table: the seats with their cards and stacks, the bets, the board and the pot.
import { SUIT_SIGNS, split } from "./cards.js";
import { div, el, fill } from "./dom.js";
import { amount } from "./format.js";

function playingCards(cards) {
  const each = split(cards).map(([rank, suit]) =>
    el("span", { className: `playing-card suit-${suit}` }, rank, el("small", {}, SUIT_SIGNS[suit])),
  );
  return div("playing-cards", ...each);
}

/** Put a node on an oval, where 1 is the rail. The turn is a share of the way round from the front. */
function placed(node, turn, reach) {
  node.style.setProperty("--across", String(-Math.sin(2 * Math.PI * turn) * reach));
  node.style.setProperty("--down", String(Math.cos(2 * Math.PI * turn) * reach));
  return node;
}

export function felt() {
  const root = el("div", { className: "felt", role: "group", ariaLabel: "The table" });

  function seatOf({ name, seat, cards, bounty }, player, scene) {
    const [hasFolded, stack] = [scene.folded.includes(player), scene.stacks[player]];
    const backs = div("playing-cards", div("playing-card back"), div("playing-card back"));
    const isFaceUp = cards && scene.face_up.includes(player);
    const plate = div(
      "plate",
      el("b", {}, seat),
      el("span", { className: "stack" }, stack === null ? "" : stack ? amount(stack) : "all-in"),
      el("small", { title: name }, name),
      bounty && el("small", {}, `bounty ${amount(bounty)}`),
    );
    const done = scene.last[player].match(/^(wins .*|\w+)/)?.[0] ?? "";
    const node = div(
      `felt-seat${hasFolded ? " folded" : ""}${player === scene.player ? " acting" : ""}`,
      isFaceUp ? playingCards(cards) : !hasFolded && backs,
      plate,
      el("small", { className: done.startsWith("wins") ? "done wins" : "done" }, done),
    );
    node.dataset.seat = seat;
    return node;
  }

  /** The players sit in their order on the flop, so the last has the button. */
  function draw({ seats, hero }, scene) {
    const turnOf = (player) => (player - (hero ?? 0)) / seats.length;
    const players = seats.map((one, k) => placed(seatOf(one, k, scene), turnOf(k), 1));
    players
      .at(-1)
      .querySelector(".plate")
      .append(el("i", { title: "The button" }, "D"));
    const bets = scene.bets.map(
      (bet, k) => bet && placed(div("bet", amount(bet)), turnOf(k), 0.55),
    );
    const pot = scene.pot && el("b", { className: "pot" }, `Pot ${amount(scene.pot)} bb`);
    root.classList.toggle("crowded", seats.length > 6);
    fill(root, div("cloth"), div("middle", playingCards(scene.board), pot), ...players, ...bets);
  }

  return { root, draw };
}
