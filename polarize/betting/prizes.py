"""What a tournament's hand is played for: the prizes by ICM, and any bounties."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.icm import BUST, Tournament
from polarize.betting.payoffs import Chips
from polarize.betting.state import BettingState
from polarize.core import defaults
from polarize.core.arrays import Floats

Outcome = tuple[BettingState, Sequence[float]]  # the end of a hand, and each seat's strength


class Prizes(NamedTuple):
    """The payoff of a tournament, which is each seat's prize equity after the hand."""

    tournament: Tournament
    bounties: tuple[float, ...] = ()  # each seat's whole head, and then each of the others'
    bounty_paid: float = defaults.BOUNTY_PAID  # the share of a head that a knockout pays at once

    def equities(self, outcomes: Sequence[Outcome]) -> Floats:
        """Return [outcomes, seats], for some ways that one hand may end."""
        began = outcomes[0][0].stakes.stacks
        stacks = np.add(began, [Chips().worth(*outcome) for outcome in outcomes])
        paid = np.array([*map(self._knockouts, outcomes, stacks)]) if self.bounties else 0 * stacks
        return self.equities_of(stacks, began, paid)

    def equities_of(self, stacks: Floats, began: Sequence[float], paid: Floats) -> Floats:
        """Return the same from the final stacks, and what knockouts have `paid` each seat.

        Bounty money that is not yet paid is shared in proportion to chips.
        """
        distinct, row = np.unique(stacks.round(9), axis=0, return_inverse=True)
        equities = self.tournament.equities(distinct, began)[row.ravel()]
        unpaid = sum(self.bounties) - paid.sum(axis=1, keepdims=True)
        chips = stacks.sum(axis=1, keepdims=True) + sum(self.tournament.others)
        return equities + paid + unpaid * stacks / chips

    def losing_and_winning(self, state: BettingState) -> tuple[Floats, Floats]:
        """Return each seat's equity if another takes all that is in the middle, and if it does."""
        seats = range(len(state.put_in))
        behind, pot = np.subtract(state.stakes.stacks, state.put_in), sum(state.put_in)
        settled = BettingState.after_the_flop(behind.tolist(), state.stakes.dead + pot)
        by_winner = self.equities([(settled, [seat == won for seat in seats]) for won in seats])
        rivals = [[one for one in state.live if one != seat] or [seat - 1] for seat in seats]
        losing = [by_winner[others, seat].mean() for seat, others in enumerate(rivals)]
        return np.array(losing), by_winner.diagonal()

    def _knockouts(self, outcome: Outcome, stacks: Floats) -> Floats:
        """A head goes to the winners of the last pot that its owner was in."""
        (state, strengths), paid = outcome, np.zeros(len(stacks))
        for loser in (seat for seat in state.live if stacks[seat] <= BUST):
            seats = next(pot.seats for pot in reversed(state.pots) if loser in pot.seats)
            best = max(strengths[seat] for seat in seats)
            winners = [seat for seat in seats if strengths[seat] == best]
            paid[winners] += self.bounty_paid * self.bounties[loser] / len(winners)
        return paid
