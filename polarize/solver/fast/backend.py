"""The back end of a fast solve. Its flop is the whole solve's, with every hand apart."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from polarize.betting.rules import IP, OOP
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, ratio
from polarize.solver.cpu.backend import FLOAT, CpuBackend
from polarize.solver.cpu.early_streets import EarlyStreetSolver
from polarize.solver.cpu.plan import Layout, layout_of
from polarize.solver.fast.abstraction import TURN_MET, abstraction_of
from polarize.solver.fast.matrices import product
from polarize.solver.fast.river_buckets import BUCKETS
from polarize.solver.fast.stand_in import StandIn
from polarize.solver.game import Game
from polarize.solver.traversals import SHOWING

EV, BETS = range(2)


class FastBackend(CpuBackend):
    """A `Backend` for a flop, whose only street is that one. It measures the stand-in game."""

    def __init__(self, game: Game, accuracy: float) -> None:
        super().__init__(game, accuracy)
        self._buckets = abstraction_of(game)

    @cached_property
    def _layouts(self) -> list[Layout]:
        return [layout_of(self._game, street, self._scale, whole=True) for street in range(3)]

    def estimate(self) -> int:
        _, turn, river = (np.array(layout.rows.counts) for layout in self._layouts)
        widths = self._buckets.widths
        rows = 3 * turn @ widths.sum(axis=1) + 2 * river.sum() * BUCKETS * widths.shape[1]
        return FLOAT * int(rows + self._buckets.floats)

    def allocate(self) -> None:
        flop, *later = self._layouts
        self._stand_in = StandIn(self._game, self._buckets, later, self._scale)
        self.streets = [EarlyStreetSolver(self._game, 0, flop, self._stand_in)]

    def inherit(self, other: Self, same: Mapping[Node, Node]) -> None:
        self.streets[0].inherit(other.streets[0], same)
        self._stand_in.inherit(other._stand_in, same)

    def turn_figures(self, arriving: Sequence[Floats]) -> Floats:
        """Return [lines, turns, players, EV BETS], given each range [lines, combos] that arrives.

        These are a range's EV at the start of a turn, and how often OOP bets there, or IP after a
        check. Where nobody comes or acts they are 0.
        """
        tree = self._game.spot.tree
        starts = tree.streets[1][: len(arriving[OOP])]
        checks = [_after_a_check(tree.streets[1], node) for node in starts]
        both_check = [_after_a_check(tree.streets[1], node) for node in checks]
        start, checked, twice = ([n.place for n in some] for some in (starts, checks, both_check))
        padded = [
            np.pad(rows, ((0, 0), (0, own.shape[1] - rows.shape[1]))).astype(np.float32, "C")
            for rows, own in zip(arriving, self._arriving, strict=True)
        ]
        figures = np.zeros((len(starts), len(self._buckets.deals), 2, 2), np.float32)
        halves = np.array([tree.pot_at(node) / 2 for node in starts])
        for turn, found in enumerate(figures.transpose(1, 2, 3, 0)):
            ip, oop_value = self._stand_in.on_one_turn(turn, OOP, SHOWING, padded[IP])
            oop, ip_value = self._stand_in.on_one_turn(turn, IP, SHOWING, padded[OOP])
            met = product(ip, self._buckets.panels(OOP, turn, TURN_MET))
            deals = np.sum(oop * met, axis=1)  # that come to each node
            for player, worth in enumerate((oop * oop_value, ip * ip_value)):
                found[player, EV] = halves + ratio(
                    worth[start].sum(axis=1), self._scale * deals[start], 0.0
                )
            found[OOP, BETS] = 1 - ratio(deals[checked], deals[start], missing=1.0)
            found[IP, BETS] = 1 - ratio(deals[twice], deals[checked], missing=1.0)
        figures[..., BETS] = figures[..., BETS].clip(0, 1)
        return figures


def _after_a_check(street: Sequence[Node], node: Node) -> Node:
    return street[node.children[0]] if node.kind is NodeKind.DECISION else node
