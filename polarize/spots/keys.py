"""The cache key of a spot, which holds all that decides its solve and none of its names."""

from polarize.betting.spot import Spot
from polarize.core.cards import cards_text
from polarize.files.cache import Key, key_of
from polarize.ranges.filters import Recipe
from polarize.solver.driver import Goal
from polarize.spots.record import betting_record


def spot_key(kind: str, spot: Spot, goal: Goal, *more: object) -> Key:
    board = cards_text([*sorted(spot.board[:3], reverse=True), *spot.board[3:]])
    deciding = {
        "weights": spot.weights,
        "betting": betting_record(spot.tree.betting),
        "locks": {str(line): recipe_record(recipe) for line, recipe in spot.locks.items()},
        "loose_locks": sorted(
            ([kind, str(where), recipe_record(hands)] for kind, where, hands in spot.loose_locks),
            key=lambda lock: lock[:2],
        ),
        "accuracy": goal.accuracy,
        "iterations": goal.iterations,
        "device": goal.device,
    }
    return key_of(kind, board, deciding, *more)


def recipe_record(recipe: Recipe) -> list[object]:
    return [recipe.whole.weights, *(one.text for one in recipe.filters)]
