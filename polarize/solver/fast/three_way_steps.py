"""The products and the endings of a three-way stand-in, for one player's traversal.

A stand-in takes the two rivals' hands to be independent. Each rival's reach goes through the pair's
own matrices, to the weight that a hand *meets* and its *lead*, which is wins less losses. An ending
pays a sum of products of one of those from each rival.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats
from polarize.solver.cpu.layout import Bundle, Layout
from polarize.solver.cpu.three_way.plan import Walk, WalkMaker
from polarize.solver.fast import abstraction as matrix
from polarize.solver.fast.matrices import Products, Row, in_fours
from polarize.solver.fast.turn_buckets import RIVERS
from polarize.solver.game import Game

# A street's buffers; the river's follow the turn's. SEEN has the rows that the products give, and
# BETWEEN those of the second rival's reach as the first sees it.
VALUE, FIRST, SECOND, SEEN, BETWEEN, ON_THE_RIVER = range(6)
FIRSTS_VIEW, SECONDS_VIEW, RIVALS_VIEW = range(3)
ALWAYS = -1  # for an ending that does not turn on which rival wins

_PRODUCT = [(name, np.int64) for name in ("pair", "matrix", "source", "target", "first", "last")]
_ENDING = [
    *((name, np.int32) for name in ("target", "adds", "x_met", "x_lead", "y_met", "y_lead")),
    *((name, np.int32) for name in ("reach", "met", "lead")),  # of the first rival's
    *((name, np.float32) for name in ("neither", "second", "first", "both")),
]
_MET_AND_LEAD = np.array([[0.5, 0.5], [0.5, -0.5]])  # from the payoffs of a win and a loss


class StreetSteps(NamedTuple):
    """One street of a stand-in. The walk's `terms` count endings."""

    walk: Walk
    stages: Any  # where each stage of products starts, of which a bundle has three
    products: Any
    rows: Products
    endings: Any


def bilinear(worth: Floats, overlap: float) -> Floats:
    """Return [2, 2, 2]: a payoff's factors for what a hand meets and leads of each rival.

    The second set is what to add for each unit of the first rival's lead over the second.
    Independent hands may share a card, and so are on one side of the player's more often than real
    ones. That takes `overlap` off the product of the two leads, for each unit that it is below 1.
    """
    # The player's hand is at 1 here, so a rival's that is below it is at 0 and one above at 2.
    by_rival = [
        [[worth[2, 1, 0], worth[1, 0, 2]], [worth[1, 2, 0], worth[0, 2, 1]]],
        [[worth[2, 0, 1], worth[1, 0, 2]], [worth[1, 2, 0], worth[0, 1, 2]]],
    ]
    if np.ptp(worth, axis=0).max() <= ROUNDING * np.abs(worth).max():  # the player has folded
        by_rival = [
            np.full((2, 2), worth[0, 1, 0]).tolist(),
            np.full((2, 2), worth[0, 0, 1]).tolist(),
        ]
    factors = np.einsum("ai,bj,ck,ijk->abc", *[_MET_AND_LEAD] * 3, by_rival)
    factors[:, 0, 0] -= overlap * factors[:, 1, 1]
    factors[:, 1, 1] *= 1 + overlap
    return factors * (np.abs(factors) > ROUNDING * np.abs(worth).max())


class StepMaker:
    """Lays out one street's `StreetSteps`. `layouts` are the turn's and the river's."""

    def __init__(
        self,
        game: Game,
        layouts: Sequence[Layout],
        street: int,
        player: int,
        scale: float,
        overlap: float,
    ) -> None:
        self._game, self._turn, self._layout = game, layouts[0], layouts[street]
        self._is_a_river, self._player, self._rivals = bool(street), player, game.rivals(player)
        self._buffers = ON_THE_RIVER if street else 0
        # A river's matrices each hold the chance of the card, which counts only once.
        self._scale = scale * (RIVERS - 2) if street else scale
        self._overlap = overlap
        self._walker = WalkMaker(game, self._layout, player)
        self._stages, self._products, self._rows = [0], list[Any](), list[Row]()
        self._endings: list[tuple[float, ...]] = []
        self._seen: dict[tuple[int, int, int], int] = {}  # by view, matrix and row of reach
        self._factors: dict[object, Floats] = {}

    def steps(self) -> StreetSteps:
        for bundle in self._layout.bundles:
            self._add(bundle)
        return StreetSteps(
            self._walker.walk(len(self._endings)),
            np.array(self._stages),
            np.array(self._products, _PRODUCT),
            Products.of(self._rows),
            np.array(self._endings, _ENDING),
        )

    def _add(self, bundle: Bundle) -> None:
        """A bundle has three stages of products: into it, to its endings, and back to the turn."""
        decisions, ends = self._walker.begin(bundle, len(self._endings))
        self._walker.finish(decisions)
        turns = self._game.spot.tree.ends_of(1)
        lines = [line[0] for line in bundle if self._game.has_a_stake(line[0], self._player)]
        exits = [(turns[root.place].place, root.place) for root in lines if self._is_a_river]
        for view, rival in enumerate(self._rivals):
            before, after = self._turn.reach_row[rival], self._layout.reach_row[rival]
            rows = [(before[end], after[root], 1.0) for end, root in exits]
            self._multiply(
                view, matrix.INTO_RIVERS, FIRST + view, ON_THE_RIVER + FIRST + view, rows
            )
        self._stages.append(len(self._products))
        self._seen = {}
        for end in ends:
            self._pay(end)
        for view, which in sorted({key[:2] for key in self._seen}):
            rows = [(key[2], to, 1.0) for key, to in self._seen.items() if key[:2] == (view, which)]
            source = self._buffers + (FIRST if view == FIRSTS_VIEW else SECOND)
            target = self._buffers + (BETWEEN if view == RIVALS_VIEW else SEEN)
            self._multiply(view, which, source, target, rows)
        self._stages.append(len(self._products))
        rows = [
            (self._layout.value_row[root], self._turn.value_row[end], 1.0) for end, root in exits
        ]
        self._multiply(FIRSTS_VIEW, matrix.OUT_OF_RIVERS, ON_THE_RIVER + VALUE, VALUE, rows)
        self._stages.append(len(self._products))

    def _pay(self, end: Node) -> None:
        """The end of a turn gets what its rivers' buckets miss, of each rival in turn."""
        turn, missed = (
            (matrix.TURN_MET, matrix.TURN_LEAD),
            (matrix.TURN_MET_MISSED, matrix.TURN_MISSED),
        )
        if self._is_a_river:
            self._end(end, *[(matrix.RIVER_MET, matrix.RIVER_LEAD)] * 3, adds=False)
        elif end.kind is NodeKind.CHANCE and self._game.has_a_stake(end, self._player):
            self._end(end, missed, turn, turn, adds=True)
            self._end(end, turn, missed, turn, adds=True)
            self._end(end, missed, missed, turn, adds=True, times=-1)
        else:
            self._end(end, turn, turn, turn, adds=False)

    def _end(self, end: Node, *by_view: tuple[int, int], adds: bool, times: int = 1) -> None:
        if (chips := (end.put_in, end.state.live)) not in self._factors:
            self._factors[chips] = self._scale * bilinear(
                self._game.worth(end, self._player), self._overlap
            )
        x, y = self._layout.reach_row[self._rivals, end.place].tolist()

        def rows(view: int, reach: int, needs_the_lead: bool) -> list[int]:
            met, lead = by_view[view]
            keys = (view, met, reach), (view, lead if needs_the_lead else met, reach)
            return [self._seen.setdefault(key, len(self._seen)) for key in keys]

        for by_rival, factors in enumerate(self._factors[chips]):
            if factors.any() or not by_rival:
                seen = (
                    *rows(FIRSTS_VIEW, x, factors[1].any()),
                    *rows(SECONDS_VIEW, y, factors[:, 1].any()),
                )
                between = (x, *rows(RIVALS_VIEW, y, True)) if by_rival else (ALWAYS, 0, 0)
                target = self._layout.value_row[end.place], adds or by_rival
                self._endings.append((*target, *seen, *between, *times * factors.ravel()))

    def _multiply(self, view: int, which: int, source: int, target: int, rows: list[Row]) -> None:
        if rows:
            first = len(self._rows)
            self._rows += in_fours(
                rows, spare_row(self._turn if target < ON_THE_RIVER else self._layout)
            )
            self._products.append((view, which, source, target, first, len(self._rows)))


def spare_row(layout: Layout) -> int:
    """Return a row beyond all that a street's buffers use."""
    return 10 * (int(layout.reach_row.max()) + 1) + int(layout.value_row.max()) + 1
