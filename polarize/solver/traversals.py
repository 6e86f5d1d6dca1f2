"""What both back ends mean by a traversal of the tree, and how they hold its numbers."""

from typing import NamedTuple, Self

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, HIGH, LOW
from polarize.jit.vectors import DROPPED_BITS
from polarize.solver.backend import Discounts
from polarize.solver.game import Game

TRAIN, RESPOND, FOLLOW = range(3)
# Added to a hand's reach in the average, so that it also learns to play where it never comes.
TREMBLE = 1e-7
LITTLE = 0.01  # of the other player's reach; a hand that meets more is right to five digits
TINY = 1e-3  # of a range's largest weight
# Under bounds, a hand's regrets add up to this at least, so that SMALLEST is as good as 0.
LEAST_TOTAL = 2.0**-32
FINEST_PACKED = 0.0002  # to go below this exploitability, 16 bits are too few
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread more evenly than random numbers
HEADROOM = 64  # times the largest value, which packed regrets can hold


class Traversal(NamedTuple):
    """One walk through the tree. All but TRAIN play the average strategy, or best against it."""

    mode: int
    regret_kept: float = 0.0
    average_kept: float = 0.0
    negative_kept: float = 0.0
    lookahead: float = 0.0
    dither: int = 0
    careful: bool = False  # whether to pay again the hands that block nearly all the other range


SHOWING = Traversal(FOLLOW, careful=True)  # the values that are shown always get care


class Precision(NamedTuple):
    """How one game's numbers are held."""

    scale: float  # of every payoff
    packing: bool  # whether the rivers take 16 bits a number, as a flop's are many
    careful: bool  # whether every pass needs care

    @classmethod
    def of(cls, game: Game, accuracy: float) -> Self:
        tree, cards = game.spot.tree, len(game.spot.board)
        unseen = 2 * (len(game.weights) - 1) + 5 - cards
        largest = max(tree.pot_at(node) for nodes in tree.streets for node in nodes)
        if tree.betting.prizes:
            largest = max(largest, game.largest_worth)
        # A value is a sum over one rival's hands, or over the pairs of two rivals'.
        deals = COMBOS * (np.sort(game.weights.sum(axis=1))[1] if len(game.weights) > 2 else 1)
        return cls(
            float(1 / (HEADROOM * deals * largest)),
            cards == 3 and accuracy >= FINEST_PACKED,
            any(_may_be_nearly_blocked(row, unseen) for row in game.weights),
        )

    def training(self, discounts: Discounts) -> Traversal:
        iteration, *shares = discounts
        dither = int(iteration * GOLDEN % 1 * 2**DROPPED_BITS)  # so that rounding has no bias
        return Traversal._make((TRAIN, *shares, dither, self.careful))

    def measuring(self, best_response: bool) -> Traversal:
        return Traversal(RESPOND if best_response else FOLLOW, careful=self.careful)


def _may_be_nearly_blocked(weights: Floats, unseen: int) -> bool:
    """Whether so many cards could leave nothing of a range but tiny weights."""
    by_card = np.sort(np.bincount(HIGH, weights, 52) + np.bincount(LOW, weights, 52))
    most_blocked = by_card[-unseen:].sum()
    return bool(weights[weights > 0].min() < TINY and most_blocked > (1 - LITTLE) * weights.sum())
