"""How much of the past each iteration keeps. `age` counts inherited iterations too."""

from collections.abc import Callable
from functools import partial

from polarize.solver.backend import Discounts
from polarize.solver.game import Game

FORGOTTEN = 5  # iterations, which are too far from any equilibrium to count in the average
# Iteration t weighs about t to this power. A higher one is a little more exploitable, but leaves
# less of the early play in the EVs of actions that are seldom taken.
POWER, FAST_POWER = 5, 8
# A bold lookahead gains most at first, but in a long solve it lets the exploitability flare up.
LOOKAHEAD, FINE_LOOKAHEAD, FINE = 0.7, 0.5, 0.001
THREE_WAY_LOOKAHEAD = 0.35


def schedule_for(game: Game, accuracy: float, is_fast: bool) -> Callable[[int, int], Discounts]:
    """Return the discounts for a game.

    A solution file has no rivers, so it shows what they are solved to again. So rivers by
    themselves keep the schedule that they had when the first files were written.
    """
    if game.has_only_rivers and len(game.spot.ranges) == 2:
        return plain
    lookahead = FINE_LOOKAHEAD if accuracy <= FINE else LOOKAHEAD
    if len(game.spot.ranges) > 2:
        lookahead = THREE_WAY_LOOKAHEAD
    return partial(tuned, power=FAST_POWER if is_fast else POWER, lookahead=lookahead)


def tuned(t: int, age: int, power: int, lookahead: float) -> Discounts:
    """Return an iteration's discounts.

    These figures come from a search for the fewest iterations, over flops and turns.
    """
    return Discounts(
        t,
        regret_kept=1 - 0.4 / (1 + (age / 5.5) ** 2.3),
        average_kept=average_kept(t, power),
        negative_kept=0.83,
        lookahead=lookahead / (1 + t / 1000),  # it fades, since CFR's proof does not cover it
    )


def plain(t: int, age: int) -> Discounts:
    return Discounts(t, age**1.5 / (age**1.5 + 1), average_kept(t))


def average_kept(t: int, power: int = 4) -> float:
    return (t / (t + 1)) ** (power + 1) if t > FORGOTTEN else 0.0
