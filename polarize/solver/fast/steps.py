"""Which rows go through which of a turn's matrices, in a heads-up stand-in."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from polarize.betting.tree import NodeKind
from polarize.solver.cpu.layout import Layout
from polarize.solver.fast import abstraction as matrix
from polarize.solver.fast.matrices import Products, Row, in_fours
from polarize.solver.fast.stand_in import TURN_REACH, TURN_VALUE
from polarize.solver.game import Game

RIVER_REACH, RIVER_VALUE = 2, 3  # the buffers of rows that follow the turn's
# The stages, between which come the decisions. numba would compile anew for each plain number.
DEALING, ON_THE_RIVER, ON_THE_TURN = (cast(int, stage) for stage in np.arange(3))

_STEP = [
    (name, np.int64) for name in ("stage", "matrix", "source", "target", "adds", "first", "last")
]


class ProductSteps(NamedTuple):
    """The products of a traversal, in order."""

    table: Any  # each step takes some of the rows from a source buffer to a target one
    rows: Products


def steps_of(game: Game, layouts: Sequence[Layout], player: int, scale: float) -> ProductSteps:
    """`layouts` are the turn's and the river's."""
    (turn, river), streets = layouts, game.spot.tree.streets[1:]
    exits = [(end.place, end.children[0]) for end in game.spot.tree.ends_of(1)]

    def paying(street: int, kind: NodeKind, term: str) -> Iterator[tuple[int, int, float]]:
        reach, value = layouts[street].reach_row[1 - player], layouts[street].value_row
        for end in streets[street]:
            if end.kind is kind:
                amount = getattr(game.pays(end, player), term)
                yield reach[end.place], value[end.place], scale * amount

    dealt = [
        (turn.reach_row[1 - player, end], river.reach_row[1 - player, on], 1.0) for end, on in exits
    ]
    back = [(river.value_row[on], turn.value_row[end], 1.0) for end, on in exits]
    on_the_river = [
        (matrix.RIVER_MET, False, paying(1, NodeKind.FOLD, "flat")),
        (matrix.RIVER_LEAD, False, paying(1, NodeKind.SHOWDOWN, "edge")),
        (matrix.RIVER_MET, True, paying(1, NodeKind.SHOWDOWN, "flat")),
        (matrix.RIVER_TIES, True, paying(1, NodeKind.SHOWDOWN, "split")),
    ]
    on_the_turn = [
        (matrix.TURN_MISSED, True, paying(0, NodeKind.CHANCE, "edge")),
        (matrix.TURN_MET, False, paying(0, NodeKind.FOLD, "flat")),
    ]
    steps = [
        (DEALING, TURN_REACH, RIVER_REACH, (matrix.INTO_RIVERS, False, iter(dealt))),
        *((ON_THE_RIVER, RIVER_REACH, RIVER_VALUE, step) for step in on_the_river),
        (ON_THE_TURN, RIVER_VALUE, TURN_VALUE, (matrix.OUT_OF_RIVERS, False, iter(back))),
        *((ON_THE_TURN, TURN_REACH, TURN_VALUE, step) for step in on_the_turn),
    ]
    table, rows = [], list[Row]()
    for stage, source, target, (which, adds, own) in steps:
        spare, first = len(streets[target >= RIVER_REACH]), len(rows)
        rows += in_fours([row for row in own if row[2] or not adds], spare)
        table.append((stage, which, source, target, adds, first, len(rows)))
    return ProductSteps(np.array(table, _STEP), Products.of(rows))
