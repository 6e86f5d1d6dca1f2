"""The betting tree: every line that some rules allow, whatever the cards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from polarize.betting.line import ALL_IN, Action, Line, Move
from polarize.betting.rules import IP, OOP, Betting, Options, Rake
from polarize.betting.size import Size, Unit
from polarize.core.errors import InputError, listing, quote
from polarize.core.limits import MAX_NODES

NEAR_AMOUNT = 0.05  # a size this near a real one would only split its frequency, and gives way
SAME_AMOUNT = 1e-9  # as a share of it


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
    place: int = 0  # in its street
    earlier: float = 0.0  # what each had put in when the street began
    raises: int = 0
    share: float = math.nan  # of the pot, in the bet or raise that led here
    labels: tuple[str, ...] = ()  # of every size that comes to that amount
    children: range = range(0)  # in its street; for chance, in the next one
    as_played: bool = False  # whether a real hand came here


class Tree(NamedTuple):
    """Parents come before children. A later street starts with each chance node's child."""

    betting: Betting
    streets: tuple[list[Node], ...]

    def children(self, node: Node) -> list[Node]:
        nodes = self.streets[node.street + (node.kind is Kind.CHANCE)]
        return [nodes[place] for place in node.children]

    def find(self, line: Line) -> Node:
        """Return the node that a line's last action leads to."""
        return self.path(line)[-1]

    def path(self, line: Line) -> list[Node]:
        """Return every node on the way from the first to the one that a line leads to."""
        nodes = [self.streets[0][0]]
        for action in line[len(nodes[0].line) :]:
            while nodes[-1].kind is Kind.CHANCE:
                nodes += self.children(nodes[-1])
            options = self.children(nodes[-1])
            taken = [option for option in options if _answers_to(option, action)]
            if len(taken) != 1:
                here, ways = nodes[-1].line, listing(str(option.line) for option in options)
                where = f"After {here}" if here else "At the start"
                advice = f"{where} it has {ways}." if ways else f"The hand is over after {here}."
                raise InputError(f"The line {quote(line)} is not in this tree. {advice}")
            nodes += taken
        return nodes

    def after(self, chance: Node) -> "Tree":
        """Return the part that follows the end of the last street but one."""
        (first,) = self.children(chance)
        nodes = [replace(first, street=1, place=0)]
        for node in nodes:  # which grows as it goes
            children = [self.streets[-1][place] for place in node.children]
            node.children = range(len(nodes), len(nodes) + len(children))
            nodes += [
                replace(c, street=1, place=p) for c, p in zip(children, node.children, strict=True)
            ]
        return Tree(self.betting, ([replace(chance, street=0, place=0, children=range(1))], nodes))

    @property
    def decisions(self) -> int:
        return sum(node.kind is Kind.DECISION for nodes in self.streets for node in nodes)

    def pot_at(self, node: Node) -> float:
        return self.betting.pot + sum(node.put_in)

    def behind(self, node: Node) -> float:
        """What a player who has matched every bet has left."""
        return self.betting.stack - max(node.put_in)

    def stake(self, node: Node) -> float:
        """What a hand's end moves from loser to winner, as a share of the starting pot.

        That counts the pot as half each player's, so a payoff is 1/2 plus or minus the stake.
        """
        return 0.5 + min(node.put_in) / self.betting.pot


def build_tree(betting: Betting) -> Tree:
    streets: list[list[Node]] = [[] for _ in betting.streets]
    streets[0].append(Node(Kind.DECISION, Line(), OOP, as_played=True))
    for street, nodes in enumerate(streets):
        for node in nodes:  # which grows as it goes
            if node.kind is Kind.CHANCE:
                home, children = streets[street + 1], [_next_street(node, betting)]
            else:
                home, children = nodes, _with_the_real_action(node, betting)
            node.children = range(len(home), len(home) + len(children))
            for child in children:
                child.place = len(home)
                home.append(child)
            if sum(map(len, streets)) > MAX_NODES:
                raise InputError(
                    f"The tree has over {MAX_NODES:,} nodes. Use fewer sizes or fewer raises."
                )
    return Tree(betting, tuple(streets))


def continued(betting: Betting, line: Line, pot: float, stack: float) -> Betting:
    """Return rules that start where a line ended, with no rake. They remember who called."""
    (oop, ip), *later = betting.streets
    if _would_donk(line):
        oop = oop._replace(bets=_donk_sizes(oop, betting), raise_sizes=oop.raising)
    return betting._replace(streets=((oop, ip), *later), pot=pot, stack=stack, rake=Rake())


def _answers_to(node: Node, action: Action) -> bool:
    return node.line[-1].move is action.move and action.label in ("", *node.labels)


def _street_over(street: int, betting: Betting) -> Kind:
    return Kind.SHOWDOWN if street + 1 == len(betting.streets) else Kind.CHANCE


def _next_street(chance: Node, betting: Betting) -> Node:
    """After an all-in, a street is over as soon as it begins."""
    street, put_in = chance.street + 1, chance.put_in
    kind = _street_over(street, betting) if put_in[0] >= betting.stack else Kind.DECISION
    return Node(kind, chance.line, OOP, put_in, street, earlier=put_in[0])


def _with_the_real_action(node: Node, betting: Betting) -> list[Node]:
    children, step = list(_choices(node, betting)), len(node.line)
    if not (node.as_played and children and step < len(betting.played)):
        return children
    total = betting.played[step]
    total = betting.stack if total >= betting.stack * (1 - SAME_AMOUNT) else total

    def is_real(child: Node) -> bool:
        same = math.isclose(child.put_in[node.player], total, rel_tol=SAME_AMOUNT)
        return same and child.kind is not Kind.FOLD

    def is_near(child: Node) -> bool:
        other = child.put_in[node.player]
        return child.share > 0 and other < betting.stack and abs(other / total - 1) < NEAR_AMOUNT

    if not any(map(is_real, children)):
        move = Move.RAISE if node.put_in[0] != node.put_in[1] else Move.BET
        label = ALL_IN if total == betting.stack else Size(total, Unit.AMOUNT).label
        children = [child for child in children if not is_near(child)]
        children.append(_after_a_wager(node, betting, Action(move, label), total, (label,)))
        children.sort(key=lambda child: child.put_in[node.player])
    real = next(filter(is_real, children))
    real.as_played = True
    return [real] if step < betting.settled else children


def _after(node: Node, action: Action, kind: Kind, total: float) -> Node:
    player = node.player
    put_in = (total, node.put_in[IP]) if player == OOP else (node.put_in[OOP], total)
    mover = 1 - player if kind is Kind.DECISION else player
    raises = node.raises + (action.move is Move.RAISE)
    return Node(kind, node.line.then(action), mover, put_in, node.street, 0, node.earlier, raises)


def _after_a_wager(
    node: Node, betting: Betting, action: Action, total: float, labels: tuple[str, ...]
) -> Node:
    child, owed = _after(node, action, Kind.DECISION, total), max(node.put_in)
    child.share = (total - owed) / (betting.pot + 2 * owed)
    child.labels = (*labels, *[ALL_IN] * (total == betting.stack))
    return child


def _choices(node: Node, betting: Betting) -> Iterator[Node]:
    if node.kind is not Kind.DECISION:
        return
    player, owed = node.player, max(node.put_in)
    options, street_over = betting.streets[node.street][player], _street_over(node.street, betting)

    if node.put_in[player] < owed:
        yield _after(node, Action(Move.FOLD), Kind.FOLD, node.put_in[player])
        yield _after(node, Action(Move.CALL), street_over, owed)
        move, sizes = Move.RAISE, options.raising * (node.raises < options.raises)
    else:
        yield _after(
            node, Action(Move.CHECK), Kind.DECISION if player == OOP else street_over, owed
        )
        move, sizes = Move.BET, options.bets
        if _would_donk(node.line):
            sizes = _donk_sizes(options, betting)
    for total, same in _totals(node, sizes, betting):
        named = len(sizes) > 1 or same[0].unit is Unit.ALL_IN
        labels = tuple(size.label for size in same)
        yield _after_a_wager(node, betting, Action(move, labels[0] * named), total, labels)


def _donk_sizes(options: Options, betting: Betting) -> tuple[Size, ...]:
    return (options.bets if options.donk_sizes is None else options.donk_sizes) * betting.donk


def _would_donk(line: Line) -> bool:
    """Whether OOP is to act, right after calling. OOP makes a street's odd-numbered actions."""
    return bool(line) and line[-1].move is Move.CALL and len(line.streets[-2]) % 2 == 1


def _totals(
    node: Node, sizes: tuple[Size, ...], betting: Betting
) -> list[tuple[float, list[Size]]]:
    """Return each total that the player may go to, lowest first, with the sizes that come to it."""
    owed, stack = max(node.put_in), betting.stack
    least = owed - node.put_in[node.player]  # a raise adds no less than the bet or raise before it
    state = (
        betting.pot + 2 * owed,
        owed - node.earlier,
        stack - owed,
        len(betting.streets) - node.street,
    )
    totals: dict[float, list[Size]] = {}
    for size in sizes if owed < stack else ():
        total = owed + max(size.into(*state), least)
        total = stack if total >= betting.allin_threshold * stack * (1 - SAME_AMOUNT) else total
        same = (other for other in totals if math.isclose(other, total, rel_tol=SAME_AMOUNT))
        totals.setdefault(next(same, total), []).append(size)
    return sorted(item for item in totals.items() if item[0] > owed)
