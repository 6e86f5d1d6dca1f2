"""Array types, and the two operations on them that every analysis needs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def ratio(top: ArrayLike, bottom: ArrayLike, missing: float = np.nan) -> Floats:
    """Return top / bottom, with `missing` wherever bottom is not positive."""
    out = np.full(np.broadcast_shapes(np.shape(top), np.shape(bottom)), missing, dtype=float)
    return np.divide(top, bottom, out=out, where=np.greater(bottom, 0))


def group_means(group: Ints, values: Floats, weight: Floats, groups: int) -> Floats:
    """Return each group's weighted mean. A group without weight gets NaN."""
    weighted = np.where(weight > 0, values, 0.0) * weight
    return ratio(np.bincount(group, weighted, groups), np.bincount(group, weight, groups))
