"""Read which node of a solution to show. All that can be is checked before the solve."""

from typing import NamedTuple

from polarize.betting.line import Line
from polarize.betting.spot import RARE, Spot
from polarize.betting.tree import Node
from polarize.core.board import parse_hand, parse_runout
from polarize.core.cards import Cards, unblocked, weight_met
from polarize.core.errors import InputError, quote, warn
from polarize.equity.seating import cannot_come
from polarize.solver.solved import Point, Solved, way_to


class Wanted(NamedTuple):
    node: Node
    cards: Cards
    hand: int | None

    def point_in(self, solved: Solved) -> Point:
        return self.noted(solved.at(self.node.line, self.cards))

    def noted(self, point: Point) -> Point:
        if point.reach < RARE:
            warn(
                f"Only {point.reach:.2%} of deals take the line {quote(self.node.line)}, so the "
                "ranges there are little more than noise."
            )
        return point


def wanted_in(spot: Spot, line: str | None, cards: str | None, hand: str | None) -> Wanted:
    runout = parse_runout(cards, spot.board)
    node = way_to(spot.tree, Line.parse(line), runout)[-1]
    oop, ip = spot.weights / spot.weights.max(axis=1, keepdims=True) * unblocked(runout)
    if not oop @ weight_met(ip):
        raise cannot_come(cards)
    combo = None if hand is None else parse_hand(hand, spot.board + runout)
    if combo is not None and not spot.weights[:, combo].any():
        raise InputError(f"{quote(hand)} is in neither range. Add it to one, or pick another.")
    return Wanted(node, runout, combo)
