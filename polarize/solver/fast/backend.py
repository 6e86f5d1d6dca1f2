"""The back end of a fast solve. Its flop is the whole solve's, with every hand apart."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Flags, Floats, ratio
from polarize.solver.cpu.backend import FLOAT, CpuBackend
from polarize.solver.cpu.layout import Layout, layout_of
from polarize.solver.fast.abstraction import TURN_MET, abstraction_of
from polarize.solver.fast.heads_up import HeadsUpStandIn
from polarize.solver.fast.matrices import product
from polarize.solver.fast.river_buckets import BUCKETS
from polarize.solver.fast.three_way import ThreeWayStandIn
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
        spot = self._game.spot  # whose rivers are too many for one bundle, with three players
        return [layout_of(spot, street, street < 2 or len(spot.ranges) == 2) for street in range(3)]

    def estimate(self) -> int:
        _, turn, river = (np.array(layout.rows.counts) for layout in self._layouts)
        widths = self._buckets.widths
        rows = 3 * turn @ widths.sum(axis=1) + 2 * river.sum() * BUCKETS * widths.shape[1]
        return FLOAT * int(rows + self._buckets.floats)

    def allocate(self) -> None:
        kind = HeadsUpStandIn if len(self._arriving) == 2 else ThreeWayStandIn
        self._stand_in = kind(self._game, self._buckets, self._layouts[1:], self._scale)
        self.streets = [self._early_street(0, self._stand_in)]

    def settle(self) -> None:
        """Keep the play of the later streets as it is, so that a best response is the flop's."""
        self._stand_in.is_settled = True

    def inherit(self, other: Self, same: Mapping[Node, Node]) -> None:
        self.streets[0].inherit(other.streets[0], same)
        self._stand_in.inherit(other._stand_in, same)

    def turn_figures(self, arriving: Sequence[Floats]) -> Floats:
        """Return [lines, turns, players, EV BETS], given each range [lines, combos] that arrives.

        These are the chips that a range wins, from the start of a turn, and how often it bets there
        when it is checked to. Where nobody comes or acts they are 0.
        """
        spot, street = self._game.spot, self._game.spot.tree.streets[1]
        checks = [_checked_through(street, start) for start in street[: len(arriving[0])]]
        padded = [*map(self._in_columns, spot.players, arriving)]
        figures = np.zeros((len(checks), len(self._buckets.deals), len(padded), 2), np.float32)
        for turn in range(len(self._buckets.deals)):
            reach, values = self._on_one_turn(turn, padded)
            deals = self._deals_at(turn, reach, [node.place for way in checks for node in way])
            for found, (start, *later) in zip(figures[:, turn], checks, strict=True):
                won = [
                    own[start.place] @ value[start.place]
                    for own, value in zip(reach, values, strict=True)
                ]
                found[:, EV] = spot.even_share + ratio(
                    np.array(won), self._scale * deals[start.place], 0.0
                )
                for node, checked in zip((start, *later), later, strict=False):
                    found[node.player, BETS] = 1 - ratio(
                        deals[checked.place], deals[node.place], 1.0
                    )
        figures[..., BETS] = figures[..., BETS].clip(0, 1)
        return figures

    def _on_one_turn(
        self, turn: int, arriving: Sequence[Floats]
    ) -> tuple[list[Floats], list[Floats]]:
        """Return each player's reach and values, as [the turn's nodes, buckets]."""
        game, street = self._game, self._game.spot.tree.streets[1]
        reach = [
            np.zeros((len(street), width), np.float32) for width in self._buckets.widths[:, turn]
        ]
        values = []
        for player, plays in enumerate(self._has_a_stake):
            rivals = game.rivals(player)
            value, *theirs = self._stand_in.on_one_turn(
                turn, player, SHOWING, [arriving[one] for one in rivals]
            )
            values.append(np.where(plays, value, 0))
            for rival, found in zip(rivals, theirs, strict=True):
                np.copyto(reach[rival], found, where=plays)
        return reach, values

    def _deals_at(self, turn: int, reach: Sequence[Floats], places: list[int]) -> Floats:
        """Return the weight of the deals that come to each of the turn's nodes, or to some."""
        each, deals = reach[0][places], np.zeros(len(reach[0]))
        for rival in self._game.rivals(0):
            each *= product(reach[rival][places], self._buckets.panels((0, rival), turn, TURN_MET))
        deals[places] = each.sum(axis=1)
        return deals

    @cached_property
    def _has_a_stake(self) -> Flags:
        """[players, the turn's nodes, 1]."""
        game, street = self._game, self._game.spot.tree.streets[1]
        return np.array(
            [[[game.has_a_stake(node, p)] for node in street] for p in game.spot.players]
        )


def _checked_through(street: Sequence[Node], start: Node) -> list[Node]:
    """Return the nodes from the start of a street, as each player checks."""
    way = [start]
    while way[-1].kind is NodeKind.DECISION:
        way.append(street[way[-1].children[0]])
    return way
