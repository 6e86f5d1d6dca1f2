"""The kernels for a decision under loose locks.

Regret matching keeps regrets in the cone of all strategies, by dropping what is negative. Here they
are kept in the cone of the strategies within the bounds. So every iteration's strategy obeys the
bounds, and the average does too, with no change to the other kernels.

Where a hand's bounds are all 0 or 1, that only drops the actions that it may not take, for a
vector of hands at a time. A hand with any other bound is then done again by itself.
"""

from typing import Any

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, cell, every, larger, read, write, write_positive
from polarize.solver.traversals import LEAST_TOTAL

OUT_OF_REACH = 4.0  # above any value, as they are scaled
STEEP = 1e7  # values this far apart project onto the best corner of the bounds
FRACTIONAL = 1e-12  # a bound's b × (1 − b) is above this, unless it is 0 or 1
ROUNDS = 2  # of finding the point of the cone that is nearest


@inner_kernel
def ascend_within_bounds(
    step: Any,
    rows: Ints,
    traversal: Any,
    store: Any,
    base: int,
    width: int,
    value: Floats,
    work: Floats,
    training: bool,
) -> None:
    """Train one bounded decision, or find the best response at it.

    Its lows lie among the regrets and its highs among the averages, from the row `step.bounds`.
    `work` gets one vector's rows: the regrets, then the lows, then the highs, and then the result.
    """
    actions, (regret, average) = step.actions, store
    lows, highs, found = actions * WIDTH, (2 * actions + 1) * WIDTH, (3 * actions + 2) * WIDTH
    for hand in range(0, width, WIDTH):
        at = base + step.stored * width + hand * actions
        limits, fractions = base + step.bounds * width + hand * (actions + 1), every(0)
        for row in range(0, (actions + 1) * WIDTH, WIDTH):
            low, high = read(regret, limits + row), read(average, limits + row)
            write(work, lows + row, low)
            write(work, highs + row, high)
            fractions = fractions + low * (every(1) - low) + high * (every(1) - high)
        for action in range(actions):
            write(work, action * WIDTH, read(value, cell(rows, action) * width + hand))
        target = step.target * width + hand
        if training:
            write(value, target, _add_regrets(actions, traversal.regret_kept, regret, at, work))
            _drop_forbidden(actions, work, highs, found)
        else:
            write(value, target, _best_allowed(actions, work, highs))
        write(work, found + actions * WIDTH, fractions)
        for lane in range(WIDTH):
            if work[found + actions * WIDTH + lane] > FRACTIONAL:
                one = work[lane:]
                regrets, share = one[:lows:WIDTH], one[found : found + lows : WIDTH]
                least, most = one[lows:highs:WIDTH], one[highs:found:WIDTH]
                if training:
                    _nearest_in_the_cone(regrets, least, most, step.passive, share)
                else:
                    value[target + lane] = _best_within(regrets, least, most, step.passive, share)
        for row in range(0, lows if training else 0, WIDTH):
            write_positive(regret, at + row, read(work, found + row), traversal.dither)


@inlined
def _add_regrets(actions: int, kept: float, regret: Any, at: int, work: Floats) -> Any:
    """Turn the actions' values in `work` into new regrets, negative or not. Return their mean."""
    total, weighted = every(0), every(0)
    for row in range(0, actions * WIDTH, WIDTH):
        total = total + read(regret, at + row)
        weighted = weighted + read(regret, at + row) * read(work, row)
    mean = weighted / total
    for row in range(0, actions * WIDTH, WIDTH):
        write(work, row, every(kept) * read(regret, at + row) + (read(work, row) - mean))
    return mean


@inlined
def _drop_forbidden(actions: int, work: Floats, highs: int, found: int) -> None:
    total = every(0)
    for row in range(0, actions * WIDTH, WIDTH):
        total = total + larger(read(work, row), every(0)) * read(work, highs + row)
    lacking = larger(every(LEAST_TOTAL) - total, every(0))
    for row in range(0, actions * WIDTH, WIDTH):
        regrets = larger(read(work, row), every(0)) + lacking
        write(work, found + row, regrets * read(work, highs + row))


@inlined
def _best_allowed(actions: int, work: Floats, highs: int) -> Any:
    best = every(-OUT_OF_REACH)
    for row in range(0, actions * WIDTH, WIDTH):
        penalty = every(OUT_OF_REACH) * (every(1) - read(work, highs + row))
        best = larger(best, read(work, row) - penalty)
    return best


@inner_kernel
def _nearest_in_the_cone(
    regrets: Floats, low: Floats, high: Floats, passive: int, share: Floats
) -> None:
    """Set `share` to S × σ, for the total S and bounded strategy σ that are nearest to `regrets`.

    Each is the best for the other in turn. With no bounds, that gives the regrets' positive parts.
    """
    total = largest = 0.0
    for action in range(len(regrets)):
        largest = max(largest, abs(regrets[action]))
        if high[action] > FRACTIONAL:
            total += max(regrets[action], 0.0)
    least = max(largest / STEEP, LEAST_TOTAL)
    for _ in range(ROUNDS):
        _project(regrets, 1 / max(total, least), low, high, passive, share)
        along = length = 0.0
        for action in range(len(regrets)):
            along += regrets[action] * np.float64(share[action])
            length += share[action] * share[action]
        total = along / length
    for action in range(len(regrets)):
        share[action] *= max(total, least)


@inner_kernel
def _best_within(worth: Floats, low: Floats, high: Floats, passive: int, share: Floats) -> float:
    largest = 1e-30
    for action in range(len(worth)):
        largest = max(largest, abs(worth[action]))
    _project(worth, STEEP / largest, low, high, passive, share)
    best = 0.0
    for action in range(len(worth)):
        best += worth[action] * np.float64(share[action])
    return best


@inner_kernel
def _project(
    regrets: Floats, scale: float, low: Floats, high: Floats, passive: int, share: Floats
) -> None:
    """Set `share` to the strategy within the bounds that is nearest to scale × regrets."""
    actions = len(regrets)
    _share_out(regrets, scale, low, high, 0, actions, 1.0, share)
    wagering = 0.0
    for action in range(passive, actions):
        wagering += share[action]
    allowed = min(max(wagering, low[actions]), high[actions])
    if allowed != wagering:
        _share_out(regrets, scale, low, high, 0, passive, 1 - allowed, share)
        _share_out(regrets, scale, low, high, passive, actions, allowed, share)


@inner_kernel
def _share_out(
    regrets: Floats,
    scale: float,
    low: Floats,
    high: Floats,
    first: int,
    end: int,
    total: float,
    share: Floats,
) -> None:
    """Give each action scale × regrets − level, within its bounds, at the level that gives `total`.

    The level starts above every action and sinks, to each place where one starts or stops rising.
    """
    level, lacking = 1e300, total
    for action in range(first, end):
        lacking -= low[action]
    while lacking > 0:
        rising, next_level = 0, -1e300
        for action in range(first, end):
            starts, stops = (
                scale * regrets[action] - low[action],
                scale * regrets[action] - high[action],
            )
            if starts < level:
                next_level = max(next_level, starts)
            elif stops < level:
                rising, next_level = rising + 1, max(next_level, stops)
        if rising and lacking <= rising * (level - next_level):
            level -= lacking / rising
            break
        if next_level == -1e300:  # rounded bounds may leave a little less room than is needed
            break
        level, lacking = next_level, lacking - rising * (level - next_level)
    for action in range(first, end):
        share[action] = min(max(scale * regrets[action] - level, low[action]), high[action])
