"""How far a three-way stand-in's equities are out, because its rivals may share a card."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.solver.fast import abstraction as matrix
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.matrices import product
from polarize.solver.fast.turn_buckets import RIVERS

MOST = 0.5
_LEAD = matrix.RIVER_LEAD, matrix.TURN_LEAD, matrix.TURN_MISSED
_MET = matrix.RIVER_MET, matrix.TURN_MET, matrix.TURN_MET_MISSED


def overlap_of(buckets: Abstraction, ranges: Sequence[Sequence[Floats]]) -> float:
    """Return the correction for `bilinear` at which three ranges' equities add up to 1.

    Of three hands, the best and the worst have both rivals on one side, and the other has not. So
    the three products of leads must add up to 1. `ranges` has all three as each player sees them.
    """
    products = 0.0
    for player, seen in enumerate(ranges):
        sums = [
            deal.stands_for * _on_a_turn(buckets, turn, player, seen)
            for turn, deal in enumerate(buckets.deals)
        ]
        leads, met = np.sum(sums, axis=0)
        products += float(ratio(leads, met, missing=0.0))
    return float(np.clip((products - 1) / max(3 - products, 1), -MOST, MOST))


def _on_a_turn(buckets: Abstraction, turn: int, player: int, ranges: Sequence[Floats]) -> Floats:
    """Return the sums of a player's two leads multiplied, and of the two weights met."""
    views = [(player, rival) for rival in range(3) if rival != player]
    by_bucket: list[Any] = [
        np.bincount(buckets.of_hand[seat][turn, : len(row)], row, buckets.widths[seat, turn])[None]
        for seat, row in enumerate(ranges)
    ]
    own = by_bucket.pop(player)

    def through(which: int, rows: Any) -> Any:
        panels = (buckets.panels(view, turn, which) for view in views)
        return np.array([*map(product, rows, panels)])

    dealt, sums = through(matrix.INTO_RIVERS, by_bucket), []
    for on_the_river, on_the_turn, missed in (_LEAD, _MET):
        paid = (RIVERS - 2) * through(on_the_river, dealt).prod(axis=0)
        paid = product(paid, buckets.panels(views[0], turn, matrix.OUT_OF_RIVERS))
        finer = through(on_the_turn, by_bucket)
        paid += finer.prod(axis=0) - (finer - through(missed, by_bucket)).prod(axis=0)
        sums.append(np.sum(own * paid))
    return np.array(sums)
