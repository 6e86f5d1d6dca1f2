"""Prize equity in a solver's own unit, which is the big blind."""

from typing import NamedTuple, Self

import numpy as np

from polarize.betting.prizes import Prizes
from polarize.betting.rules import Betting
from polarize.betting.state import BettingState
from polarize.core.arrays import Floats


class Exchange(NamedTuple):
    """For each player, losing a tree's first pot counts as 0 chips, and winning it as that pot.

    So a share of the pot means the same for prizes as for chips, whatever each has at stake.
    """

    losing: Floats  # [players] in prize equity
    per_chip: Floats

    @classmethod
    def of(cls, betting: Betting) -> Self:
        if not betting.prizes:
            return cls(np.zeros(len(betting.stacks)), np.ones(len(betting.stacks)))
        start = BettingState.after_the_flop(betting.stacks, betting.pot, betting.folded)
        losing, winning = betting.prizes.losing_and_winning(start)
        return cls(losing, np.maximum(winning - losing, least_worth(betting.prizes)) / betting.pot)


def least_worth(prizes: Prizes) -> float:
    """Return what a pot counts as to a player whose prize is all but certain."""
    return 1e-7 * prizes.tournament.payouts[0]
