"""What a hand was played for: chips less rake, or prizes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.core.errors import InputError

USUAL_PRIZES, USUAL_FOR_THREE = (50.0, 30.0, 20.0), (65.0, 35.0)


class PlayedFor(NamedTuple):
    """The payoff that a hand is marked by."""

    rake: Rake = Rake()
    prizes: tuple[float, ...] = ()  # for those at the table, first place first; none for chips
    # Where the prizes are not known, a decision that is right under these is no mistake.
    likely_prizes: tuple[float, ...] = ()

    def risk_premium(self, stacks: Sequence[float], player: int, rival: int) -> float:
        """Return the equity beyond 50% that an all-in with a rival needs, by the likely prizes."""
        prizes = self.likely_prizes
        if not prizes or np.isinf(stacks).any():
            return 0.0
        moved = np.zeros(len(stacks))
        moved[[player, rival]] = min(stacks[player], stacks[rival]) * np.array([1, -1])
        outcomes = np.array([stacks + moved, stacks, stacks - moved])
        won, now, lost = Tournament(prizes).equities(outcomes, stacks)[:, player]
        return max(float((now - lost) / (won - lost)) - 0.5, 0.0)


def prizes_left(payouts: Sequence[float], players: int) -> tuple[float, ...]:
    """Return those that so many play for. With only a first prize at stake, that is as chips."""
    prizes = (*payouts, *[0.0] * players)[:players]
    if prizes[0] == prizes[-1]:
        problem = (
            f"With these `payouts`, {players} players all win {prizes[0]:g}, whatever they do."
        )
        raise InputError(f"{problem} Give the prizes that they played for.", arguments=["payouts"])
    return tuple(payouts[:players]) if prizes[1] > prizes[-1] else ()


def usual_prizes(players: int) -> tuple[float, ...]:
    return prizes_left(USUAL_FOR_THREE if players == 3 else USUAL_PRIZES, players)
