"""What each end of a hand is worth to each player, however their hands rank."""

from functools import cache
from itertools import chain, product

import numpy as np

from polarize.betting.payoffs import Chips
from polarize.betting.prizes import Outcome
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints


def worths_of(spot: Spot) -> dict[Node, Floats]:
    """Return, for each node that is no decision, the chips won since the start of the tree.

    An array has an axis for each player's strength, from 0 up to the number of players, and a last
    one for whose worth it is. The end of an earlier street is worth what it would be with no more
    betting. Prize equity is in chips too, by the spot's `exchange`.
    """
    outcomes: list[Outcome] = []
    places, alike = {}, {}
    for node in chain.from_iterable(spot.tree.streets):
        if node.kind is not NodeKind.DECISION:
            if (chips := (node.put_in, node.state.live)) not in alike:
                orders, which = _orders(len(spot.ranges), node.state.live)
                alike[chips] = len(outcomes) + which
                outcomes += [(node.state, order) for order in orders]
            places[node] = alike[chips]
    if prizes := spot.tree.betting.prizes:
        worths = (prizes.equities(outcomes) - spot.exchange.losing) / spot.exchange.per_chip
    else:
        worths = np.array([Chips(spot.tree.betting.rake).worth(*one) for one in outcomes])
    return {node: worths[place] for node, place in places.items()}


@cache
def _orders(players: int, live: tuple[int, ...]) -> tuple[list[list[int]], Ints]:
    """Return the orders that the live hands can be in, and which one each set of strengths is."""
    ranks = [
        [
            sum(strengths[other] < own for other in live) if seat in live else 0
            for seat, own in enumerate(strengths)
        ]
        for strengths in product(range(players), repeat=players)
    ]
    orders, which = np.unique(ranks, axis=0, return_inverse=True)
    return orders.tolist(), which.reshape((players,) * players)
