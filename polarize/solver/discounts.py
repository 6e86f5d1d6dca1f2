"""How much of the past each iteration keeps. `age` counts inherited iterations too."""

from collections.abc import Callable

from polarize.solver.backend import Discounts
from polarize.solver.game import Game

FORGOTTEN = 5  # iterations, which are too far from any equilibrium to count in the average
FINE = 0.001  # an accuracy, as the EV split asks for


def schedule_for(game: Game, accuracy: float) -> Callable[[int, int], Discounts]:
    """Return the discounts for a game.

    Where tuning gains least, the plain schedule keeps the figures of earlier releases. A solution
    file has no rivers, so it shows what they are solved to again. And the sign of a tiny part of EV
    follows the solver's path.
    """
    return plain if game.has_only_rivers or game.frozen or accuracy <= FINE else tuned


def tuned(t: int, age: int) -> Discounts:
    """Return an iteration's discounts.

    These figures come from a search for the fewest iterations, over flops and turns.
    """
    return Discounts(
        t,
        regret_kept=1 - 0.4 / (1 + (age / 5.5) ** 2.3),
        average_kept=average_kept(t, power=5),
        negative_kept=0.83,
        lookahead=0.7 / (1 + t / 1000),  # it fades, since CFR's proof does not cover it
    )


def plain(t: int, age: int) -> Discounts:
    return Discounts(t, age**1.5 / (age**1.5 + 1), average_kept(t))


def average_kept(t: int, power: int = 4) -> float:
    """Iteration t then weighs about t to that power."""
    return (t / (t + 1)) ** (power + 1) if t > FORGOTTEN else 0.0
