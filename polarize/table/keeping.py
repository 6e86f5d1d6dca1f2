"""Solve a table, or the part of one after a rare line, and keep the nodes that are played."""

from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.errors import InputError
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.flop_values import shipped_model
from polarize.table.nodes import PreflopNode
from polarize.table.payoffs import worth_before
from polarize.table.rules import TableLine
from polarize.table.solved import Play, SolvedTable, TableGame, TableGoal, is_an_accident
from polarize.table.solving import TableFigures, TableSolve
from polarize.table.tree import TableTree, TooManyNodes, build_table_tree

BYTES_A_ROW = 18_000
KEPT_REACH = 2e-4  # a rarer node has had too little training, and is better solved by itself
SELDOM, ROUGH = 2e-3, 0.03  # and so is a node this seldom, whose mixes lose this many big blinds
RARE_ACCURACY = 0.02  # big blinds, in a hand that has come there


def solved_table(game: TableGame, goal: TableGoal) -> SolvedTable:
    rules, model = game.rules, shipped_model()
    solve = TableSolve(_tree(game, game.start, goal.memory), model, game.locks)
    found = solve.run(goal.accuracy * rules.big_blind_worth, "Solving the table")
    return SolvedTable(
        game,
        dict(_plays(solve, found, game)),
        found.seat_evs + worth_before(rules),
        worth_before(rules),
        solve.iterations,
        float(found.gains.max() / rules.big_blind_worth),
        goal.accuracy,
        model.error if solve.has_flops else np.nan,
    )


def solved_again(game: TableGame, start: PreflopNode, ranges: Floats) -> dict[TableLine, Play]:
    ranges = ranges / ranges.max(axis=1, keepdims=True)
    solve = TableSolve(_tree(game, start, np.inf), shipped_model(), game.locks, ranges)
    found = solve.run(RARE_ACCURACY * game.rules.big_blind_worth, "Solving a rare line")
    plays = dict(_plays(solve, found, game))
    # A line passes a forced fold without solving, and must find the same play after it either way.
    return plays if len(plays[start.line].choices) > 1 else {start.line: plays[start.line]}


def _tree(game: TableGame, start: PreflopNode, memory: float) -> TableTree:
    try:
        return build_table_tree(game.rules, start, memory / BYTES_A_ROW)
    except TooManyNodes:
        raise InputError(
            f"This table's tree needs more than {memory / 2**30:.3g} GiB of memory. Use fewer "
            "seats or sizes, turn off `cold_calls`, or raise `memory`.",
            arguments=["cold_calls", "memory"],
        ) from None


def _plays(
    solve: TableSolve, found: TableFigures, game: TableGame
) -> Iterator[tuple[TableLine, Play]]:
    plain, before = solve.without_the_flop(found), worth_before(game.rules)
    shares = found.reach @ SHARE_OF_DEALS
    at_the_start = shares[: len(before)].prod()
    is_a_range = np.ones(len(shares), bool)
    for decision in solve.tree.decisions:
        node, rows, own, seat = decision.node, list(decision.rows), decision.own_rows, decision.seat
        taking = ratio(shares[own], shares[rows[seat]], missing=0.0)
        accidents = [is_an_accident(share, node.line in game.locks) for share in taking]
        is_a_range[own] = is_a_range[rows[seat]] & ~np.array(accidents)
        reach = shares[rows].prod() / at_the_start
        if not is_a_range[rows].all() or reach < KEPT_REACH:
            continue
        met = np.delete(found.met[rows], seat, axis=0).prod(axis=0)
        ev, raw = (ratio(value[own], met, missing=0.0) for value in (found.value, plain))
        deals = found.reach[own] * SHARE_OF_DEALS * met
        lost = (deals * (ev.max(axis=0) - ev)).sum() / game.rules.big_blind_worth
        if reach < SELDOM and lost > ROUGH * deals.sum() and node.line not in game.locks:
            is_a_range[own] = False  # so the nodes after it are solved with it
            continue
        choices = tuple((after.line[-1], after.state.put_in[seat]) for after in decision.options)
        # As a file keeps them, so that a fresh table and a cached one give the same figures.
        arrays = np.array([found.frequency[own], ev + before[seat], ev - raw], np.float32).astype(
            float
        )
        yield node.line, Play(choices, *arrays)
