"""The best response to a frozen villain: what it gains, what it risks, and what it changes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, RENAMED_CARD, RENAMED_COMBO, Cards
from polarize.lessons.batches import batches
from polarize.lessons.leans import Lean, within
from polarize.lessons.villain import Freezer, LeanTally, Opponent
from polarize.solver.backend import first_rows_of
from polarize.solver.driver import Measure, Solve
from polarize.solver.fast.backend import FastBackend
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.strength.kinds import PLAIN_KINDS

# Times the exploitability: a hand that would gain less keeps the solution's play. Such gains are
# the solve's own error, and chasing them would only add to the risk.
NOT_WORTH_A_CHANGE = 2


class Response(NamedTuple):
    """The hero's best response. EVs are the chips won since the start of the tree."""

    played: SolvedSpot  # against the frozen villain
    value: float  # of the solution against itself
    solution_ev: float
    ev: float
    punished: float  # against villains who adapt, one after the other
    gains: dict[Node, Floats]  # [kinds, was, now]
    tallies: dict[Lean, LeanTally]
    guessed: list[Node]  # the actions that were answered against a guess, commonest first


def best_response(
    solve: Solve,
    found: Measure,
    villain: Opponent,
    cards: Cards,
    check: Callable[[Lean, LeanTally], None],
) -> Response:
    """Return the hero's best play against a villain.

    This uses the solve up. Only the rivers after `cards` are kept. `check` may refuse a lean.
    """
    hero, freezer = villain.hero, Freezer(solve, villain)
    if isinstance(solve.backend, FastBackend):
        solve.backend.settle()
    value = solve.ev(hero)
    freezer.answer_odd_actions()
    freezer.freeze()
    for lean in villain.leans:
        check(lean, freezer.tallies[lean])
    solution_ev = solve.ev(hero)
    gains = _respond(solve, hero, NOT_WORTH_A_CHANGE * found.exploitability)
    ev, played = solve.ev(hero), SolvedSpot.of(solve, found)
    _keep_the_rivers(played, solve, cards)
    if solve.game.is_zero_sum:
        punished = solve.game.spot.tree.betting.pot - solve.measure().best[1 - hero]
    else:
        for player in villain.players:
            _respond(solve, player, 0.0)
        punished = solve.ev(hero)
    guessed = sorted(
        filter(freezer.guessed.get, freezer.guessed), key=lambda n: -freezer.guessed[n]
    )
    return Response(played, value, solution_ev, ev, punished, gains, freezer.tallies, guessed)


def _respond(solve: Solve, player: int, least_gain: float) -> dict[Node, Floats]:
    """Return each change's gain, where the old play comes to it and the best play follows it."""
    spot, gains = solve.game.spot, defaultdict[Node, Floats](lambda: np.zeros(1))
    # The best response is written only after a batch, so that reach is still that of the old play.
    for batch in batches(solve, "Finding the best response"):
        better = {}
        for node in batch.decisions():
            if node.player != player or spot.is_locked(node):
                continue
            old, met = batch.frequency(node), batch.met(node)
            loss, actions = batch.losses(node, met, best_response=True), len(node.children)
            new = (loss.argmin(axis=1)[:, None] == np.arange(actions)[:, None]).astype(np.float32)
            if spot.loose_locks_at(node):
                new = within(new, loss, batch.bounds(spot, node))
            saved = old * (loss - (new * loss).sum(axis=1, keepdims=True))
            changes = (saved.sum(axis=1) > least_gain)[:, None]
            better[node] = np.where(changes, new, old)
            earned = saved * changes * batch.probability(node, met)[:, None]
            cell = batch.kinds(player)[:, None] * actions + np.arange(actions)[:, None]
            cell = cell * actions + new.argmax(axis=1)[:, None]
            sums = np.bincount(cell.ravel(), earned.ravel(), len(PLAIN_KINDS) * actions**2)
            gains[node] = gains[node] + spot.tree.pot_at(node) * sums.reshape(-1, actions, actions)
        for node, frequency in better.items():
            batch.frequency(node)[:] = frequency
        batch.write(player)
    return gains


def _keep_the_rivers(played: SolvedSpot, solve: Solve, cards: Cards) -> None:
    """A solution would solve a river again, and so lose the habits and their counter."""
    spot = played.spot
    turn = (*spot.board, *cards)[:4]
    if len(spot.board) == 5 or len(turn) < 4:
        return
    for node in spot.tree.streets[-2]:
        if node.kind is NodeKind.CHANCE:
            here = played.at(node.line, turn[len(spot.board) :])
            if here.probability.any():
                played.keep_river(here, _rivers_after(here, solve))


def _rivers_after(here: SolvedNode, solve: Solve) -> SolvedSpot:
    """Copy their play into a game of their own, which has a deal for every card."""
    whole, copy = solve.game, Solve(replace(here.rivers_game(), symmetry=False), solve.goal)
    street, known = len(whole.deals) - 1, len(whole.spot.board)
    places = {deal.board[known:]: place for place, deal in enumerate(whole.deals[street])}
    nodes, rows = whole.spot.tree.streets[street], first_rows_of(whole.spot.tree.streets[street])
    by_line = {node.line: rows[node] for node in nodes if node.has_choice}
    for player in whole.spot.players:
        own = [n for n in copy.game.spot.tree.streets[1] if n.has_choice and n.player == player]
        wanted = [by_line[node.line] + k for node in own for k in range(len(node.children))]
        for place, deal in enumerate(copy.game.deals[1] if wanted else ()):
            renamed = RENAMED_CARD[whole.renamings][:, deal.board[known:]].tolist()
            choice = next(k for k, cards in enumerate(renamed) if tuple(cards) in places)
            there = places[tuple(renamed[choice])]
            (found,) = solve.backend.strategy(street, range(there, there + 1), player)
            by_combo = np.zeros((len(wanted), COMBOS), np.float32)
            by_combo[:, whole.spot.combos[player]] = found[wanted]
            combos = RENAMED_COMBO[whole.renamings[choice], copy.game.spot.combos[player]]
            copy.backend.impose(1, range(place, place + 1), player, by_combo[None, :, combos])
    return replace(SolvedSpot.of(copy, copy.measure()), exploitability=here.whole.exploitability)
