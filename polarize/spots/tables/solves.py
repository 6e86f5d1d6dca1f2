"""Where a solved table comes from: the cache, a fresh solve, or a file that a user names."""

import io

import numpy as np

from polarize.core.errors import printable, warn
from polarize.files import cache, paths
from polarize.table.flop_values import shipped_model
from polarize.table.saved import pool_record, read_table, rules_record, table_bytes
from polarize.table.solved import SolvedTable, TableGame, TableGoal


def table_of(game: TableGame, goal: TableGoal | None = None) -> SolvedTable:
    """Return a solved table, from the cache if it is there.

    A game with a pool also brings the same table without it, and one with locks likewise.
    """
    goal = goal or TableGoal()
    key = table_key(game, goal)
    if stored := cache.recall(key):
        solved = read_table(io.BytesIO(stored), key.path.name)
    else:
        from polarize.table.keeping import solved_table  # which brings numba

        solved = solved_table(game, goal, table_of(game.plain, goal) if game.plain else None)
        cache.keep(key, table_bytes(solved))
    if not solved.converged:
        warn(
            f"The accuracy of {goal.accuracy:g} bb a hand was not reached in {solved.iterations:,} "
            f"iterations: one seat can still gain {solved.exploitability:.2g}."
        )
    return solved


def table_key(game: TableGame, goal: TableGoal | None = None) -> cache.Key:
    locks = sorted([", ".join(map(str, line)), np.float32(f)] for line, f in game.locks.items())
    accuracy, weights = (goal or TableGoal()).accuracy, [*shipped_model().weights.values()]
    deciding = rules_record(game.rules), locks, pool_record(game.pool), game.folded, accuracy
    return cache.key_of("table", f"{len(game.rules.stacks)}-seats", *deciding, weights)


def load_table(file: paths.FilePath) -> SolvedTable:
    with paths.opened(paths.locate(file)) as stream:
        return read_table(stream, printable(str(file)))
