"""Cache keys, which hold all that decides an answer and none of the names that it was asked by."""

import polarize
from polarize.betting.spot import Spot
from polarize.core.cards import cards_text
from polarize.jit.cache import sources_key
from polarize.solver.converging import Goal
from polarize.storage.cache import Key


def key_of(kind: str, about: str, *deciding: object) -> Key:
    """Each of `deciding` must have a repr that says all of it, as tuples and bytes do."""
    return Key(kind, about, repr((polarize.__version__, sources_key(), deciding)).encode())


def spot_key(kind: str, spot: Spot, goal: Goal, *more: object) -> Key:
    board = cards_text([*sorted(spot.board[:3], reverse=True), *spot.board[3:]])
    locks = sorted(
        (str(line), whole.weights.tobytes(), [one.text for one in filters])
        for line, (whole, filters) in spot.locks.items()
    )
    effort = goal.accuracy, goal.iterations
    return key_of(kind, board, spot.weights.tobytes(), spot.tree.betting, locks, effort, *more)
