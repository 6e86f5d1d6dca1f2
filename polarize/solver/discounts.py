"""How much of the past each iteration keeps. `age` counts inherited iterations too."""

from polarize.solver.backend import Discounts

FORGOTTEN = 5  # iterations, which are too far from any equilibrium to count in the average


def before_rivers(t: int, age: int) -> Discounts:
    """These figures come from a search for the fewest iterations, over flops and turns."""
    return Discounts(
        t,
        regret_kept=1 - 0.4 / (1 + (age / 5.5) ** 2.3),
        average_kept=average_kept(t, power=5),
        negative_kept=0.83,
        lookahead=0.45 / (1 + t / 1000),  # it fades, since CFR's proof does not cover it
    )


def on_rivers(t: int, age: int) -> Discounts:
    """A solution file keeps no rivers, so other figures here would change what it shows."""
    return Discounts(t, age**1.5 / (age**1.5 + 1), average_kept(t))


def average_kept(t: int, power: int = 4) -> float:
    """Iteration t then weighs about t to that power."""
    return (t / (t + 1)) ** (power + 1) if t > FORGOTTEN else 0.0
