"""Who takes an action that a solution hardly takes. Its own frequencies there are only noise."""

from typing import TYPE_CHECKING

import numpy as np

from polarize.betting.spot import RARE
from polarize.core.arrays import Floats
from polarize.solver.margins import guessed_frequency

if TYPE_CHECKING:
    from polarize.solver.solved import SolvedNode

A_TRACE = 1e-3  # of the largest weight; such hands are too few to stand for a range


def guessed_share(here: "SolvedNode", taken: int, weights: Floats) -> Floats:
    """Let each hand of the actor's `weights` take an action the more often, the less it loses."""
    loss = np.nan_to_num(here.action_evs.max(axis=0) - here.action_evs[taken])
    return guessed_frequency(
        loss, weights > A_TRACE * weights.max(), here.pot_worth(here.node.player)
    )


def topped_up(end: "SolvedNode") -> Floats:
    """Return the ranges at a node of the first street, with no action that is rarer than RARE.

    Guessed hands make up what such an action lacks, as far as the locks allow.
    """
    spot, here = end.whole.spot, end.whole.start
    weights = here.weights.copy()
    for action in end.node.line:
        taken = [after.node.line[-1] for after in here.options].index(action)
        own, share = weights[here.node.player], here.frequencies[taken]
        lacking = RARE * own.sum() - own @ share
        if lacking > 0 and not spot.is_locked(here.node):
            most = spot.bounds(here.node, here.board).tightened().high[taken]
            if (own * most).any():
                guess = guessed_share(here, taken, own * most)
                share = np.minimum(share + lacking * guess / (own @ guess), np.maximum(most, share))
        own *= share
        here = here.options[taken]
    return weights
