"""The kernels for decisions, which work on a vector of hands at a time.

A player's regrets and average strategy on one board start at `base` and have a row for each
action. The rows of one decision are interleaved, a vector at a time, and so are one stream.
"""

from typing import Any, NamedTuple, cast

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, cell, every, larger, prefetch, read, write, write_positive
from polarize.solver.cpu.bounded import ascend_within_bounds
from polarize.solver.cpu.layout import BOUNDED, LOCKED, OTHERS
from polarize.solver.traversals import FOLLOW, RESPOND, TRAIN, TREMBLE, Traversal

AHEAD = 2048
# Of the type in a plan, since numba compiles a function anew for each plain number.
TWO, THREE = cast(int, np.int32(2)), cast(int, np.int32(3))


class Store(NamedTuple):
    """One street's regrets and average strategy, for every player on every deal."""

    regret: Any  # float32, or packed in uint16
    average: Any


@inner_kernel
def descend(
    steps: Any, traversal: Traversal, store: Store, base: int, width: int, reach: Floats
) -> None:
    """Carry a rival's range to each action's row of `reach`, and add to their average."""
    for step in steps:
        at, source, target = base + step.stored * width, step.source * width, step.target * width
        if traversal.mode != TRAIN or not step.averages:
            guide = store.regret if step.locked or traversal.mode == TRAIN else store.average
            _spread(step.actions, guide, at, width, reach, source, target)
        elif step.actions == 2:
            _spread_and_average(TWO, traversal, store, at, width, reach, source, target)
        elif step.actions == 3:
            _spread_and_average(THREE, traversal, store, at, width, reach, source, target)
        else:
            _spread_and_average(step.actions, traversal, store, at, width, reach, source, target)


@inner_kernel
def ascend(
    steps: Any,
    children: Ints,
    traversal: Traversal,
    store: Store,
    base: int,
    width: int,
    value: Floats,
    work: Floats | None,
    deficit: Floats | None,
) -> None:
    """Carry values up from the ends of the street, and in training add to the player's regrets.

    `work` is for loose locks, and `deficit` holds negative regrets. Where either is None, numba
    compiles nothing that needs it.
    """
    for step in steps:
        at, target, rows = (
            base + step.stored * width,
            step.target * width,
            children[step.children :],
        )
        if step.whose == BOUNDED and traversal.mode != FOLLOW:
            if work is not None:
                training = traversal.mode == TRAIN
                ascend_within_bounds(
                    step, rows, traversal, store, base, width, value, work, training
                )
        elif step.whose == OTHERS or (traversal.mode == RESPOND and step.whose != LOCKED):
            _combine(step.actions, step.whose != OTHERS, rows, width, value, target)
        elif traversal.mode != TRAIN or step.whose == LOCKED:
            guide = store.regret if step.whose == LOCKED else store.average
            for hand in range(width - WIDTH, -1, -WIDTH):
                prefetch(guide, at + hand * step.actions - AHEAD)
                mean = _mean(
                    step.actions, guide, at + hand * step.actions, rows, width, value, hand
                )
                write(value, target + hand, mean)
        elif deficit is not None:
            _look_ahead(
                step.actions, traversal, store.regret, deficit, at, rows, width, value, target
            )
        elif step.actions == 2:
            _learn(TWO, traversal, store.regret, at, rows, width, value, target)
        elif step.actions == 3:
            _learn(THREE, traversal, store.regret, at, rows, width, value, target)
        else:
            _learn(step.actions, traversal, store.regret, at, rows, width, value, target)


@inlined
def _total(actions: int, guide: Any, at: int) -> Any:
    total = read(guide, at)
    for action in range(1, actions):
        total = total + read(guide, at + action * WIDTH)
    return total


@inlined
def _spread(
    actions: int, guide: Any, at: int, width: int, reach: Floats, source: int, target: int
) -> None:
    for hand in range(0, width, WIDTH):
        prefetch(guide, at + AHEAD)
        share = read(reach, source + hand) / _total(actions, guide, at)
        for action in range(actions):
            write(reach, target + action * width + hand, share * read(guide, at))
            at += WIDTH


@inlined
def _spread_and_average(
    actions: int,
    traversal: Traversal,
    store: Store,
    at: int,
    width: int,
    reach: Floats,
    source: int,
    target: int,
) -> None:
    regret, average = store
    kept, fresh = every(traversal.average_kept), every(1 - traversal.average_kept)
    for hand in range(0, width, WIDTH):
        prefetch(regret, at + AHEAD)
        prefetch(average, at + AHEAD)
        here, each = read(reach, source + hand), every(1) / _total(actions, regret, at)
        share, counted = here * each, (here + every(TREMBLE)) * fresh * each
        for action in range(actions):
            positive = read(regret, at)
            write(reach, target + action * width + hand, share * positive)
            write_positive(
                average, at, kept * read(average, at) + counted * positive, traversal.dither
            )
            at += WIDTH


@inlined
def _combine(actions: int, best: bool, rows: Ints, width: int, value: Floats, target: int) -> None:
    so_far = cell(rows, 0) * width
    for action in range(1, actions):
        child = cell(rows, action) * width
        for hand in range(0, width, WIDTH):
            one, other = read(value, so_far + hand), read(value, child + hand)
            write(value, target + hand, larger(one, other) if best else one + other)
        so_far = target


@inlined
def _mean(
    actions: int, guide: Any, at: int, rows: Ints, width: int, value: Floats, hand: int
) -> Any:
    total = read(guide, at) * read(value, cell(rows, 0) * width + hand)
    for action in range(1, actions):
        total = total + read(guide, at + action * WIDTH) * read(
            value, cell(rows, action) * width + hand
        )
    return total / _total(actions, guide, at)


@inlined
def _learn(
    actions: int,
    traversal: Traversal,
    regret: Any,
    at: int,
    rows: Ints,
    width: int,
    value: Floats,
    target: int,
) -> None:
    kept = every(traversal.regret_kept)
    for hand in range(width - WIDTH, -1, -WIDTH):
        here = at + hand * actions
        prefetch(regret, here - AHEAD)
        mean = _mean(actions, regret, here, rows, width, value, hand)
        for action in range(actions):
            gain, own = read(value, cell(rows, action) * width + hand) - mean, here + action * WIDTH
            write_positive(regret, own, kept * read(regret, own) + gain, traversal.dither)
        write(value, target + hand, mean)


@inlined
def _look_ahead(
    actions: int,
    traversal: Traversal,
    regret: Floats,
    deficit: Floats,
    at: int,
    rows: Ints,
    width: int,
    value: Floats,
    target: int,
) -> None:
    """As `_learn`, with negative regrets. Earlier decisions get a taste of the new strategy."""
    kept, negative_kept = every(traversal.regret_kept), every(traversal.negative_kept)
    for hand in range(0, width, WIDTH):
        here = at + hand * actions
        mean = _mean(actions, regret, here, rows, width, value, hand)
        for action in range(actions):
            gain, own = read(value, cell(rows, action) * width + hand) - mean, here + action * WIDTH
            signed = kept * read(regret, own) + (gain - negative_kept * read(deficit, own))
            write_positive(regret, own, signed, 0)
            write_positive(deficit, own, every(0) - signed, 0)
        updated = _mean(actions, regret, here, rows, width, value, hand)
        write(value, target + hand, mean + every(traversal.lookahead) * (updated - mean))
