"""Group mistakes as a player would mend them, and say which groups are leaks."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from polarize.hands.marks.mark import Circumstances, Counted
from polarize.hands.statistics.rates import Z

FEWEST_FOR_A_LEAK = 4  # mistakes
LEAST_COST = 0.05  # BB/100, which is not worth changing a habit for
BY_CHANCE = 0.001  # that one who mixes as the solution does would make so many


class PlayerLeak(NamedTuple):
    """Mistakes of one kind."""

    setting: Circumstances
    did: str
    best: str
    mistakes: list[Counted]  # the costliest first
    chances: int  # the decisions in that setting
    frequency: float  # with which the player did that there, rightly or not
    solution_frequency: float  # with the very same hands
    cost: float  # in BB/100, and then its 95% interval
    low: float
    high: float


def leaks_among(marks: Iterable[Counted], hands: int) -> list[PlayerLeak]:
    """Return the costliest first. `hands` is how many the player was dealt."""
    by_setting = defaultdict[Circumstances, list[Counted]](list)
    for one in marks:
        by_setting[one.mark.setting].append(one)
    found = [leak for alike in by_setting.values() for leak in _leaks_in(alike, hands)]
    return sorted(found, key=lambda leak: (-leak.cost, leak.setting))


def cost_interval(mistakes: Sequence[Counted], hands: int) -> tuple[float, float, float]:
    """Return the cost in BB/100, and its 95% interval.

    Mistakes come at random, so their sum is skewed. The interval is even in its logarithm.
    """
    costs = [100 * one.weight * one.mark.loss / hands for one in mistakes]
    if not (cost := sum(costs)):
        return 0.0, 0.0, math.nan
    reach = math.exp(Z * math.hypot(*costs) / cost)
    return cost, cost / reach, cost * reach


def _leaks_in(alike: list[Counted], hands: int) -> Iterable[PlayerLeak]:
    groups = defaultdict[tuple[str, str], list[Counted]](list)
    for one in alike:
        if one.mark.loss:
            groups[one.mark.did, one.mark.best].append(one)
    for (did, best), mistakes in groups.items():
        if len(mistakes) < FEWEST_FOR_A_LEAK or cost_interval(mistakes, hands)[0] < LEAST_COST:
            continue
        options = [(o, one.weight) for one in alike for o in one.mark.options if o.action == did]
        expected = sum(option.frequency for option, _ in options if option.loss)
        if _poisson_tail(len(mistakes), expected) > BY_CHANCE:
            continue
        whole = sum(one.weight for one in alike)
        yield PlayerLeak(
            alike[0].mark.setting,
            did,
            best,
            sorted(mistakes, key=lambda one: -one.mark.loss),
            len(alike),
            sum(one.weight for one in alike if one.mark.did == did) / whole,
            sum(weight * option.frequency for option, weight in options) / whole,
            *cost_interval(mistakes, hands),
        )


def _poisson_tail(count: int, mean: float) -> float:
    """The chance of at least so many."""
    if mean <= 0:
        return 0.0
    fewer = (k * math.log(mean) - mean - math.lgamma(k + 1) for k in range(count))
    return 1 - sum(map(math.exp, fewer))
