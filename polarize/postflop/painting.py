"""Locks that a player paints: where they start from, and how they make room for each other."""

from collections.abc import Mapping

import numpy as np

from polarize.betting.line import Line
from polarize.postflop.node_tables import rounded
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.solved import SolvedNode

STEPS = 20  # a painted weight is a multiple of one in this many


def as_locks(here: SolvedNode) -> dict[Line, Range]:
    """Return the solution's play at a node, as a range for each action."""
    if not here.options:
        return {}
    arrived = here.arrived[here.node.player] > 0
    # Mostly rounded down, so that several still add up to 1 at most.
    weights = np.floor(STEPS * here.frequencies * arrived + 0.2) / STEPS
    return {after.node.line: Range(row) for after, row in zip(here.options, weights, strict=True)}


def giving_way(locks: Mapping[str, Recipe], painted: Range) -> dict[str, Range]:
    """Take the hands painted for one action out of a node's other locks. Return those changed."""
    left, changed = 1 - painted.weights, {}
    for line, (held, filters) in locks.items():
        if filters:
            continue
        if (held.weights > left + 1e-9).any():
            changed[line] = rounded(Range(np.minimum(held.weights, left)))
        left = np.maximum(left - held.weights, 0)
    return changed
