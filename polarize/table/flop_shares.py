"""One of the solves that the table's flop values are learnt from, as a cluster's worker does it."""

from typing import NamedTuple

import numpy as np

from polarize.betting.rules import TREES
from polarize.betting.spot import Spot
from polarize.betting.tree import build_tree
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.ranges.range import Range
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot

ACCURACY = 0.01  # of the pot; what is left averages out over many flops


class FlopTask(NamedTuple):
    """A flop to solve, with a pot of 1."""

    name: str
    flop: Board
    weights: Floats  # [2, 1326], out of position first
    spr: float


def shares_of_the_pot(task: FlopTask) -> Floats:
    """Return [2, 1326]: each combo's EV on the default tree."""
    tree = build_tree(TREES[defaults.TREE].betting(3)._replace(stacks=(task.spr, task.spr)))
    oop, ip = map(Range, task.weights)
    solve = Solve(Game(Spot(task.flop, (oop, ip), tree)), Goal(ACCURACY))
    start = SolvedSpot.of(solve, solve.run()).start
    return np.array([start.ev(player) for player in range(2)])
