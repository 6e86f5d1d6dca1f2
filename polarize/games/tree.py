"""The betting tree of one or two streets."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from polarize.errors import InputError
from polarize.games.bets import Bet

OOP, IP = 0, 1
SEATS = ("oop", "ip")
MOST_NODES = 100_000

Kind = Literal["decision", "fold", "showdown", "chance"]
KINDS = get_args(Kind)


class Betting(NamedTuple):
    bets: tuple[Bet, ...] = (Bet(1.0),)
    streets: int = 1
    raises: int = 0  # on each street
    pot: float = 1.0
    stack: float = math.inf
    half_street: bool = False  # OOP must check


@dataclass
class Node:
    """A point in the betting. `put_in` is in the pot's own units, and leaves the pot out."""

    kind: Kind
    line: tuple[str, ...]  # the actions so far, for each street
    player: int  # who acts; at a fold, who folded
    put_in: tuple[float, float] = (0.0, 0.0)
    depth: int = 0  # the number of actions so far
    raises: int = 0
    action: str = ""  # that led here
    size: float = math.nan  # of that bet or raise, as a share of the pot
    children: range = field(default=range(0))  # in its street; for chance, in the next one

    @property
    def name(self) -> str:
        return "-".join(self.line).rstrip("-") or "root"


class Tree(NamedTuple):
    """Parents come before children. The second street starts with each chance node's child."""

    betting: Betting
    streets: tuple[list[Node], ...]

    def stake(self, node: Node) -> float:
        """What a hand's end moves from loser to winner, as a share of the starting pot.

        That counts the pot as half each player's, so a payoff is 1/2 plus or minus the stake.
        """
        return 0.5 + min(node.put_in) / self.betting.pot

    @property
    def chance_nodes(self) -> list[int]:
        return [place for place, node in enumerate(self.streets[0]) if node.kind == "chance"]


def build_tree(
    betting: Betting, most_bytes: float = math.inf, node_bytes: tuple[int, int] = (0, 0)
) -> Tree:
    """Lay out the tree, and stop as soon as solving it would need too much memory."""
    streets = [[Node("decision", ("",), OOP)], []]
    for street, nodes in enumerate(streets):
        for node in nodes:  # which grows as it goes
            if node.kind == "chance":
                kind: Kind = "showdown" if node.put_in[0] >= betting.stack else "decision"
                home, children = (
                    streets[1],
                    [Node(kind, (*node.line, ""), OOP, node.put_in, node.depth)],
                )
            elif node.kind == "decision":
                home, children = nodes, list(_choices(node, betting, street + 1 == betting.streets))
            else:
                continue
            node.children = range(len(home), len(home) + len(children))
            home += children
            needed = sum(len(each) * size for each, size in zip(streets, node_bytes, strict=True))
            if needed > most_bytes or sum(map(len, streets)) > MOST_NODES:
                raise InputError(
                    f"With {len(betting.bets)} bet sizes and {betting.raises} raises, the tree is "
                    f"over the memory limit of 4 GiB or {MOST_NODES:,} nodes. Use fewer of either."
                )
    return Tree(betting, tuple(streets[: betting.streets]))


def _choices(node: Node, betting: Betting, last_street: bool) -> Iterator[Node]:
    player, owed = node.player, max(node.put_in)
    street_over: Kind = "showdown" if last_street else "chance"

    def after(action: str, letter: str, kind: Kind, total: float, size: float = math.nan) -> Node:
        put_in = (total, node.put_in[IP]) if player == OOP else (node.put_in[OOP], total)
        line = (*node.line[:-1], node.line[-1] + letter)
        mover = player if kind == "fold" else 1 - player
        raises = node.raises + (action == "raise")
        return Node(kind, line, mover, put_in, node.depth + 1, raises, action, size)

    facing_bet = node.put_in[player] < owed
    if facing_bet:
        yield after("fold", "f", "fold", node.put_in[player])
        yield after("call", "c", street_over, owed)
        if node.raises == betting.raises:
            return
    else:
        yield after("check", "x", "decision" if player == OOP else street_over, owed)
        if betting.half_street and player == OOP:
            return
    action, pot = "raise" if facing_bet else "bet", betting.pot + 2 * owed
    totals: dict[float, Bet] = {}
    for bet in betting.bets:  # sizes that the stack caps are one and the same all-in
        total = owed + bet.into(pot)
        totals.setdefault(betting.stack if total > betting.stack * (1 - 1e-12) else total, bet)
    for total, bet in totals.items():
        if total > owed:
            letter = action[0] + (bet.label if len(betting.bets) > 1 else "")
            yield after(action, letter, "decision", total, (total - owed) / pot)
