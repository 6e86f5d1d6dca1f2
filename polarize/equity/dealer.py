"""Plans for drawing a deal at random, in proportion to the product of its weights.

The plain plan draws each hand by itself and starts again on any clash. Where that would nearly
always fail, two things help, and neither changes what is drawn:

- Crowded cards are made less likely by a factor each. A deal is then kept with the product of
  the factors of the cards that it does *not* use, so every deal has all the factors once.
- The narrowest ranges are drawn together, through a graph of the sets of cards they can use up.
"""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBO_BITS, HIGH, LOW

MOST_PAIRINGS = 12_000_000
MOST_EDGES = 3_000_000


class DealingPlan(NamedTuple):
    """A graph that is walked from node 0, with one edge for each player in turn."""

    players: Ints
    first_edge: Ints  # [nodes + 1]
    chance_before: Floats  # [edges + 1] a running sum, in which each node's edges add 1
    combo: Ints  # [edges]
    next_node: Ints  # [edges]
    card_factor: Floats  # [52]


class _Layer(NamedTuple):
    """The edges that deal one player's hand."""

    nodes: int
    source: Ints
    combo: Ints
    target: Ints


def plain_plan(weights: Floats) -> DealingPlan:
    return _plan(weights, np.ones(52), joint=False)


def crowded_plan(weights: Floats) -> DealingPlan:
    factor = np.ones(52)
    for _ in range(400):  # until no card is expected in more than one hand
        chance = weights * factor[HIGH] * factor[LOW]
        chance = (chance / chance.sum(axis=1, keepdims=True)).sum(axis=0)
        use = np.bincount(HIGH, chance, 52) + np.bincount(LOW, chance, 52)
        factor = np.minimum(factor / np.sqrt(np.maximum(use, 1e-9)), 1)
    return _plan(weights * factor[HIGH] * factor[LOW], factor, joint=True)


def _plan(weights: Floats, card_factor: Floats, joint: bool) -> DealingPlan:
    players = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")
    layers = _layers(weights[players], joint)
    first_node = np.cumsum([0, *(layer.nodes for layer in layers)])
    edges = []
    onward = np.ones(1)  # the weight of all the ways to finish from each node of the next layer
    for depth, layer in reversed(list(enumerate(layers))):
        flow = weights[players[depth], layer.combo] * onward[layer.target]
        onward = np.bincount(layer.source, flow, layer.nodes).astype(float)
        source, combo, target, flow = (a[flow > 0] for a in (*layer[1:], flow))
        chance = flow / onward[source]
        edges.append((source + first_node[depth], chance, combo, target + first_node[depth + 1]))
        onward /= onward.max()
    source, chance, combo, target = map(np.concatenate, zip(*reversed(edges), strict=True))
    first_edge = np.searchsorted(source, np.arange(first_node[-1] + 1))
    return DealingPlan(
        players, first_edge, np.append(0, np.cumsum(chance)), combo, target, card_factor
    )


def _layers(weights: Floats, joint: bool) -> list[_Layer]:
    """While the graph is small its nodes are sets of used cards. After that there is one node."""
    layers = []
    used = np.zeros(1, dtype=np.int64)
    for row, next_row in zip(weights, [*weights[1:], None], strict=True):
        combos = np.flatnonzero(row)
        source, place = np.nonzero((used[:, None] & COMBO_BITS[combos]) == 0)
        after, target = np.unique(used[source] | COMBO_BITS[combos[place]], return_inverse=True)
        joint = joint and next_row is not None and len(source) <= MOST_EDGES
        if not joint or len(after) * np.count_nonzero(next_row) > MOST_PAIRINGS:  # type: ignore[arg-type]
            joint, after, target = False, np.zeros(1, dtype=np.int64), np.zeros_like(target)
        layers.append(_Layer(len(used), source, combos[place], target))
        used = after
    return layers
