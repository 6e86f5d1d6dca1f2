"""What the end of a hand is worth to each seat."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from polarize.betting.state import BettingState


class Rake(NamedTuple):
    """The house's share of a pot, up to a cap."""

    share: float = 0.0
    cap: float | None = None

    def of(self, pot: float) -> float:
        return min(self.share * pot, pot if self.cap is None else self.cap)


class Payoff(Protocol):
    """Turns the end of a hand into a worth for each seat, such as chips or prize equity."""

    def worth(self, state: BettingState, strengths: Sequence[float]) -> tuple[float, ...]:
        """Return each seat's worth.

        `strengths` ranks each seat's hand: the higher wins, and a folded seat's is ignored.
        """


class Chips(NamedTuple):
    """The payoff of a cash game: chips won less chips put in, after rake."""

    rake: Rake = Rake()

    def worth(self, state: BettingState, strengths: Sequence[float]) -> tuple[float, ...]:
        called, whole = state.called, state.pot
        won = [
            -(ante + min(chips, called))
            for ante, chips in zip(state.stakes.antes, state.put_in, strict=True)
        ]
        after_rake = 1 - self.rake.of(whole) / whole if whole else 1
        for amount, seats in state.pots:
            best = max(strengths[seat] for seat in seats)
            winners = [seat for seat in seats if strengths[seat] == best]
            for seat in winners:
                won[seat] += after_rake * amount / len(winners)
        return tuple(won)
