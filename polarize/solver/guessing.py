"""Which hands take an action that a solution hardly ever takes."""

import numpy as np

from polarize.core.arrays import Flags, Floats

SLOPPINESS = 0.05  # of the pot: a loss that makes a hand e times less likely to take an odd line
TRACE = 1e-4  # of a range's largest weight: what a hand that is not in it is given


def guessed_frequency(loss: Floats, is_there: Flags, pot: float) -> Floats:
    """Let each hand, on the last axis, take the action the more often the less it loses by it."""
    least = np.min(loss, axis=-1, keepdims=True, where=is_there, initial=np.inf)
    return np.exp(np.where(is_there, least - loss, -np.inf) / (SLOPPINESS * pot))
