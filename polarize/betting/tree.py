"""The betting tree: every line that some rules allow, whatever the cards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from polarize.betting.line import Action, Line, Move
from polarize.betting.size import Size
from polarize.core.errors import InputError, listing, quote
from polarize.core.limits import MAX_NODES

OOP, IP = 0, 1
SEATS = ("oop", "ip")


class Betting(NamedTuple):
    bets: tuple[Size, ...] = (Size(1.0),)
    streets: int = 1
    raises: int = 0  # on each street
    pot: float = 1.0
    stack: float = math.inf
    half_street: bool = False  # OOP must check


class Kind(IntEnum):
    DECISION = 0
    FOLD = 1
    SHOWDOWN = 2
    CHANCE = 3


@dataclass(eq=False)
class Node:
    """A point in the betting. `put_in` is in the pot's own units, and leaves the pot out."""

    kind: Kind
    line: Line
    player: int  # who acts at a decision, and elsewhere who acted last
    put_in: tuple[float, float] = (0.0, 0.0)
    street: int = 0
    raises: int = 0
    share: float = math.nan  # of the pot, in the bet or raise that led here
    children: range = range(0)  # in its street; for chance, in the next one


class Tree(NamedTuple):
    """Parents come before children. A later street starts with each chance node's child."""

    betting: Betting
    streets: tuple[list[Node], ...]

    def children(self, node: Node) -> list[Node]:
        nodes = self.streets[node.street + (node.kind is Kind.CHANCE)]
        return [nodes[place] for place in node.children]

    def find(self, line: Line) -> Node:
        """Return the node that a line's last action leads to."""
        node = self.streets[0][0]
        for action in line:
            while node.kind is Kind.CHANCE:
                (node,) = self.children(node)
            options = self.children(node)
            taken = [option for option in options if option.line[-1] == action]
            if not taken:
                ways = listing(str(option.line) for option in options)
                after = f"After {node.line} it has {ways}." if ways else f"It ends at {node.line}."
                raise InputError(f"The line {quote(line)} is not in this tree. {after}")
            node = taken[0]
        return node

    def stake(self, node: Node) -> float:
        """What a hand's end moves from loser to winner, as a share of the starting pot.

        That counts the pot as half each player's, so a payoff is 1/2 plus or minus the stake.
        """
        return 0.5 + min(node.put_in) / self.betting.pot

    @property
    def chance_nodes(self) -> list[int]:
        return [place for place, node in enumerate(self.streets[0]) if node.kind is Kind.CHANCE]


def build_tree(betting: Betting) -> Tree:
    streets: list[list[Node]] = [[] for _ in range(betting.streets)]
    streets[0].append(Node(Kind.DECISION, Line(), OOP))
    for street, nodes in enumerate(streets):
        for node in nodes:  # which grows as it goes
            if node.kind is Kind.CHANCE:
                kind = Kind.SHOWDOWN if node.put_in[0] >= betting.stack else Kind.DECISION
                home = streets[street + 1]
                children = [Node(kind, node.line, OOP, node.put_in, street + 1)]
            else:
                home, children = (
                    nodes,
                    list(_choices(node, betting)) if node.kind is Kind.DECISION else [],
                )
            node.children = range(len(home), len(home) + len(children))
            home += children
            if sum(map(len, streets)) > MAX_NODES:
                raise InputError(
                    f"The tree has over {MAX_NODES:,} nodes. Use fewer sizes or fewer raises."
                )
    return Tree(betting, tuple(streets))


def _choices(node: Node, betting: Betting) -> Iterator[Node]:
    player, owed = node.player, max(node.put_in)
    street_over = Kind.SHOWDOWN if node.street + 1 == betting.streets else Kind.CHANCE

    def after(action: Action, kind: Kind, total: float, share: float = math.nan) -> Node:
        return replace(
            node,
            kind=kind,
            line=node.line.then(action),
            player=1 - player if kind is Kind.DECISION else player,
            put_in=(total, node.put_in[IP]) if player == OOP else (node.put_in[OOP], total),
            raises=node.raises + (action.move is Move.RAISE),
            share=share,
        )

    facing_bet = node.put_in[player] < owed
    if facing_bet:
        yield after(Action(Move.FOLD), Kind.FOLD, node.put_in[player])
        yield after(Action(Move.CALL), street_over, owed)
        if node.raises == betting.raises:
            return
    else:
        yield after(Action(Move.CHECK), Kind.DECISION if player == OOP else street_over, owed)
        if betting.half_street and player == OOP:
            return
    move, pot = Move.RAISE if facing_bet else Move.BET, betting.pot + 2 * owed
    totals: dict[float, Size] = {}
    for size in betting.bets:  # sizes that the stack caps are one and the same all-in
        total = owed + max(size.into(pot), owed - node.put_in[player])  # a short raise is lifted
        totals.setdefault(betting.stack if total > betting.stack * (1 - 1e-12) else total, size)
    for total, size in totals.items():
        if total > owed:
            action = Action(move, size.label if len(betting.bets) > 1 else "")
            yield after(action, Kind.DECISION, total, (total - owed) / pot)
