"""Solve a game, and then counter a villain in it."""

from polarize.betting.spot import Arrival, Spot
from polarize.core.errors import InputError, quote, warn
from polarize.lessons.counter import Countered
from polarize.lessons.countering import best_response
from polarize.lessons.leans import Lean
from polarize.lessons.villain import LeanTally, Opponent
from polarize.solver.deals import renamings_of
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.solved import RIVER_ACCURACY
from polarize.spots import solves
from polarize.spots.nodes import NodeRequest

NEAR_ENOUGH = 0.01  # to the frequency that a lean asks for


def countered(
    spot: Spot, goal: Goal, villain: Opponent, wanted: NodeRequest, arrival: Arrival | None
) -> Countered:
    if len(spot.board) == 5:
        goal = goal._replace(accuracy=min(goal.accuracy, RIVER_ACCURACY))
    # A villain's lock may tell apart suits that the solution does not.
    symmetry = set(renamings_of(spot)) <= set(renamings_of(villain.locked))
    solve = Solve(Game(spot, symmetry=symmetry), goal)
    if solve.memory > solves.WORTH_ANNOUNCING:
        solves.announce(solve)
    found = solve.run()
    solves.warn_unless_reached(goal, found.exploitability)
    response = best_response(solve, found, villain, wanted.cards, _check)
    here = wanted.solved_in(response.played)
    return Countered(here, wanted.hand, arrival, villain=villain, response=response)


def _check(lean: Lean, tally: LeanTally) -> None:
    if lean.is_rough:
        return
    if tally.deals < 1e-4:
        warn(f"Hardly any deal comes to the decisions of the lean {quote(lean)}.")
        return
    was, wanted, now = (total / tally.deals for total in (tally.was, tally.wanted, tally.now))
    if not -NEAR_ENOUGH / 2 <= wanted <= 1 + NEAR_ENOUGH / 2:
        limit, room = ("past 100%", 1 - was) if wanted > 1 else ("below 0%", -was)
        raise InputError(
            f"The lean {quote(lean)} goes {limit}, since the solution does that {was:.0%} of the "
            f"time. Write {int(100 * room):+d} at most, or just {int(wanted > 1):.0%}."
        )
    if abs(now - wanted) > NEAR_ENOUGH:
        warn(
            f"The lean {quote(lean)} comes to {now:.0%}, not {wanted:.0%}: at some decisions there "
            "is no room for it, or another lean or a lock is in the way."
        )
