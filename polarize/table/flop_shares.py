"""One of the solves that the table's flop values are learnt from, as a cluster's worker does it."""

from typing import NamedTuple

import numpy as np

from polarize.betting.rules import Betting
from polarize.betting.spot import Spot
from polarize.betting.tree import build_tree
from polarize.core.arrays import Floats, ratio
from polarize.core.board import Board
from polarize.core.cards import CLASS_COMBOS, CLASS_OF, COMBOS, RENAMED_COMBO, symmetries, unblocked
from polarize.equity.methods import showdowns
from polarize.ranges.range import Range
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game

# By the number of players. What is left of a hand's error averages out over many flops.
ITERATIONS = {2: 40, 3: 30}
IN_THE_RANGE, RIDING = 0.01, 0.002  # a class's weight


class FlopTask(NamedTuple):
    """A flop to solve."""

    seed: int
    flop: Board
    ranges: Floats  # [players, 169] in the order of play
    betting: Betting


def terms_on_a_flop(task: FlopTask) -> Floats:
    """Return [players, 1326]: each combo's share of the pot less its equity, or NaN if left out."""
    rng, betting = np.random.default_rng(task.seed), task.betting
    weights = np.array([_with_riders(one, task.flop, rng) for one in task.ranges])
    spot = Spot(task.flop, tuple(map(Range, weights)), build_tree(betting))
    solve = Solve(Game(spot), Goal(0.0, fast=True))
    for _ in range(ITERATIONS[len(weights)]):
        solve.step()
    found = showdowns(weights, task.flop, by_next_card=False)
    terms, pot = np.full(weights.shape, np.nan), betting.pot - betting.rake.of(betting.pot)
    for player, held in enumerate(spot.combos):
        won = ratio(solve.backend.measure(player, best_response=False), solve.game.met[player])
        terms[player, held] = (spot.even_share + won) / pot
        terms[player, found.combos] -= found.equity(player)
    return terms.astype(np.float16)


def _with_riders(by_class: Floats, flop: Board, rng: np.random.Generator) -> Floats:
    """Let one combo of each class that a range lacks ride along, at a tiny weight."""
    alike = RENAMED_COMBO[symmetries(np.ones(COMBOS), flop)]  # which a solve need not tell apart
    weights, is_live = np.where(by_class > IN_THE_RANGE, by_class, 0)[CLASS_OF], unblocked(flop)
    for cell in np.flatnonzero(by_class <= IN_THE_RANGE):
        if len(left := CLASS_COMBOS[cell][is_live[CLASS_COMBOS[cell]]]):
            weights[alike[:, rng.choice(left)]] = RIDING
    return weights * is_live
