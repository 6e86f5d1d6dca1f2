"""What the betting after the flop costs, where chips are not all that counts.

It moves no chips on average. But a capped rake is taken from it, and under prizes it is a risk.
"""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats

# How much more two players each put in after the flop, in pots, and how often.
LATER_BETS = {0.5: 0.3, 2.0: 0.17, 6.0: 0.08}


class PrizeRisk(NamedTuple):
    """How players meet the risk of later bets: pots stay small, and the covered one gives way."""

    slope: float
    most: float  # that a risk can cost, in pots
    passed_on: float  # the share of one player's cost that the other wins

    def cost(self, risks: Floats) -> Floats:
        """Return the share of the pot that each of two players [..., 2] loses.

        Their `risks` are what LATER_BETS would cost them, in the same unit.
        """
        own = self.slope * risks / (1 + np.abs(self.slope * risks) / self.most)
        return own - self.passed_on * own[..., ::-1]


PRIZE_RISK = PrizeRisk(1.15, 0.8, 0.47)  # scripts/fit_prize_risk.py fits it to solves with prizes
