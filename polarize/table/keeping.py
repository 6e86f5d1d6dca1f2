"""Solve a table, or the part of one after a rare line, and keep the nodes that are played."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASSES
from polarize.core.errors import InputError
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.flop_values import shipped_model
from polarize.table.following import is_an_accident
from polarize.table.nodes import PreflopNode
from polarize.table.play import Play
from polarize.table.pool import likely_shares
from polarize.table.pool_play import PoolPlay
from polarize.table.rules import TableLine
from polarize.table.solved import SolvedTable, TableGame, TableGoal, TableNode
from polarize.table.solving import Adapting, TableFigures, TableSolve
from polarize.table.tree import TableTree, Thinning, TooManyNodes, build_table_tree

BYTES_A_ROW = 18_000
KEPT_REACH = 2e-4  # a rarer node has had too little training, and is better solved by itself
SELDOM, ROUGH = 2e-3, 0.03  # and so is a node this seldom, whose mixes lose this many big blinds
RARE_ACCURACY = 0.02  # big blinds, in a hand that has come there
TOO_THIN = 3  # times what a node needs: one that turns out so likely gets it all, in a new solve
MOST_TREES, FIRST_LOOK = 3, 0.3  # that is seen after this part of the iterations


class _Effort(NamedTuple):
    """How much goes into a solve."""

    likely: float  # what a node needs to get all its actions, as Thinning has it
    iterations: int  # at the least
    task: str


_A_TABLE, _A_LINE = _Effort(6e-3, 240, "Solving the table"), _Effort(0.05, 120, "Solving a line")


def solved_table(
    game: TableGame, goal: TableGoal, unlocked: SolvedTable | None = None
) -> SolvedTable:
    """`unlocked` is the solution of the game's `plain` one."""
    rules, before = game.rules, game.rules.chip_worth.before
    ranges, pool = np.ones((len(before), CLASSES)), None
    if game.pool and unlocked:
        pool = PoolPlay(rules, game.start, unlocked.plays, game.pool)
    solve, found = _solved(game, game.start, ranges, goal, _A_TABLE, pool)
    solution = unlocked if pool else None
    return SolvedTable(
        game,
        dict(_plays(solve, found, game, pool)),
        found.seat_evs + before,
        before,
        solution.iterations if solution else solve.iterations,
        solution.exploitability if solution else float(found.gains.max() / rules.big_blind_worth),
        goal.accuracy,
        shipped_model().error if solve.has_flops else np.nan,
        unlocked,
        found.gains if pool else None,
    )


def _solved_from(here: TableNode) -> tuple[TableSolve, TableFigures, TableGame, PoolPlay | None]:
    game, ranges = here.solved.game, here.ranges / here.ranges.max(axis=1, keepdims=True)
    pool, goal = here.solved.pool_play, TableGoal(RARE_ACCURACY, np.inf)
    own = pool if game.pool and pool.bears_on(here.node.line) else None
    return *_solved(game, here.node, ranges, goal, _A_LINE, own), game, own


def worth_to(seat: int, here: TableNode) -> Floats:
    """Return [ev, from the flop, error] by class at a node, for a seat that need not act there."""
    solve, found, game, _ = _solved_from(here)
    met = np.delete(found.met[: len(here.ranges)], seat, axis=0).prod(axis=0)
    values = (found.value, *solve.of_the_flops(found))
    ev, raw, error = (ratio(one[seat], met, missing=0.0) for one in values)
    return np.array([ev + game.rules.chip_worth.before[seat], ev - raw, error])


def solved_again(here: TableNode) -> dict[TableLine, Play]:
    plays = dict(_plays(*_solved_from(here)))
    # A line passes a forced fold without solving, and must find the same play after it either way.
    return plays if len(here.options) > 1 else {here.node.line: plays[here.node.line]}


def _solved(
    game: TableGame,
    start: PreflopNode,
    ranges: Floats,
    goal: TableGoal,
    effort: _Effort,
    pool: PoolPlay | None,
) -> tuple[TableSolve, TableFigures]:
    rules, (least, iterations, task) = game.rules, effort
    named = [*game.locks, *rules.added, *game.leaned]
    likely = {line[:end]: 0.1 for line in named for end in range(len(line) + 1)}
    for trees_left in reversed(range(MOST_TREES)):
        thinning = Thinning(least, partial(likely_shares, rules=rules, pool=game.pool), likely)
        tree = _tree(game, start, thinning, goal.memory)
        if pool:
            locks, adapting = _as_the_pool_plays(tree, pool, game, ranges, effort)
            solve = TableSolve(tree, shipped_model(), locks, ranges)
            found = solve.against_the_locks(adapting)
        else:
            solve = TableSolve(tree, shipped_model(), game.locks, ranges)
            found = solve.run(np.inf, round(FIRST_LOOK * iterations), task, FIRST_LOOK)
        shares = found.reach @ SHARE_OF_DEALS
        at_the_start = shares[: len(ranges)].prod()
        chances = {node.line: shares[[*rows]].prod() / at_the_start for node, rows in tree.thinned}
        if max(chances.values(), default=0) < TOO_THIN * least or not trees_left:
            break
        likely |= {line: chance for line, chance in chances.items() if chance > least}
    if not pool:
        del found  # which is large
        found = solve.run(goal.accuracy * rules.big_blind_worth, iterations, task)
    return solve, found


def _tree(game: TableGame, start: PreflopNode, thinning: Thinning, memory: float) -> TableTree:
    try:
        return build_table_tree(game.rules, start, thinning, memory / BYTES_A_ROW)
    except TooManyNodes:
        raise InputError(
            f"This table's tree needs more than {memory / 2**30:.3g} GiB of memory. Use fewer "
            "seats or sizes, turn off `cold_calls`, or raise `memory`.",
            arguments=["cold_calls", "memory"],
        ) from None


def _as_the_pool_plays(
    tree: TableTree, pool: PoolPlay, game: TableGame, ranges: Floats, effort: _Effort
) -> tuple[dict[TableLine, Floats], dict[TableLine, Adapting]]:
    """Return the pool's frequencies at every decision, and how a seat may adapt there."""

    @cache
    def on_rare_lines() -> Floats:
        solve = TableSolve(tree, shipped_model(), game.locks, ranges)
        return solve.run(np.inf, effort.iterations, effort.task).frequency

    reach, locks, adapting = dict(enumerate(ranges)), {}, {}
    for decision in tree.decisions:
        node, options, held = decision.node, decision.options, reach[decision.rows[decision.seat]]
        solved, is_fixed = pool.solution(node, options), game.is_fixed(node.line)
        if pool.bears_on(node.line) and (solved is None or node.line not in game.locks):
            played = pool.frequency(node, options, held)
        elif solved is None:
            played = on_rare_lines()[decision.own_rows]
        else:
            played, is_fixed = solved, True
        locks[node.line], barred = played, pool.its_own(node, options)
        adapting[node.line] = Adapting(played if is_fixed else solved, is_fixed, barred)
        reach.update(enumerate(held * played, decision.first_row))
    return locks, adapting


def _plays(
    solve: TableSolve, found: TableFigures, game: TableGame, pool: PoolPlay | None
) -> Iterator[tuple[TableLine, Play]]:
    (plain, errors), before = solve.of_the_flops(found), game.rules.chip_worth.before
    shares = found.reach @ SHARE_OF_DEALS
    at_the_start = shares[: len(before)].prod()
    is_a_range = np.ones(len(shares), bool)
    for decision in solve.tree.decisions:
        node, rows, own, seat = decision.node, list(decision.rows), decision.own_rows, decision.seat
        reach, is_fixed = shares[rows].prod() / at_the_start, game.is_fixed(node.line)
        is_known = (
            not pool
            or pool.bears_on(node.line)
            or pool.solution(node, decision.options) is not None
        )
        if not (is_known and decision.is_whole and reach >= KEPT_REACH and is_a_range[rows].all()):
            is_a_range[own] = False  # so the nodes after it are solved with it
            continue
        is_a_range[own] = [
            not is_an_accident(s / shares[rows[seat]], is_fixed) for s in shares[own]
        ]
        met = np.delete(found.met[rows], seat, axis=0).prod(axis=0)
        ev, raw, error = (ratio(one[own], met, missing=0.0) for one in (found.value, plain, errors))
        deals = found.reach[own] * SHARE_OF_DEALS * met
        lost = (deals * (ev.max(axis=0) - ev)).sum() / game.rules.big_blind_worth
        if reach < SELDOM and lost > ROUGH * deals.sum() and not (is_fixed or pool):
            is_a_range[own] = False
            continue
        choices = tuple((after.line[-1], after.state.put_in[seat]) for after in decision.options)
        # As a file keeps them, so that a fresh table and a cached one give the same figures.
        arrays = np.array([found.frequency[own], ev + before[seat], ev - raw, error], np.float32)
        yield node.line, Play(choices, *arrays.astype(float))
