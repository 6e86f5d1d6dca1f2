"""The two games of "Game Theory and Poker" by spoonitnow, which have closed forms."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.cards import RANKS
from polarize.core.result import Columns, Result


@dataclass(frozen=True, repr=False, eq=False)
class CardGame(Result):
    """The closed form for a deck of single cards, against known calls."""

    deck: int
    calls: int
    pot: float

    table_names = ("cards",)

    def _summarize(self) -> Columns:
        return {
            "unit": "bb",
            "value_up_to": (1 + self.calls) / 2,
            "bluff_from": self.calls + 1 + self.calls / self.pot,
        }

    @cached_property
    def cards(self) -> pd.DataFrame:
        return pd.DataFrame(map(self._card, range(1, self.deck + 1)))

    def _card(self, k: int) -> Columns:
        # Fractions, so that a tie is a tie even where the pot is 5/3.
        n, others, pot = self.calls, self.deck - 1, Fraction(self.pot).limit_denominator(10**9)
        better, worse = min(k - 1, n), max(n - k, 0)  # among the cards that call
        bet = (pot * (others - better - worse) + (pot + 1) * worse - better) / others
        check = pot * (self.deck - k) / others
        return {
            "card": RANKS[-k] if self.deck <= len(RANKS) else str(k),
            "k": k,
            "ev_bet": float(bet),
            "ev_check": float(check),
            "action": "check" if bet < check else "value" if k <= n else "bluff",
            "min_pot": n / (k - n - 1) if k > n + 1 else np.nan,
        }


@dataclass(frozen=True, repr=False, eq=False)
class LimitGame(Result):
    """The closed form for the [0, 1] game with one bet of 1."""

    pot: float
    calls: float | None

    def _summarize(self) -> Columns:
        pot = self.pot
        scale = (2 * pot + 1) * (pot + 2)
        figures = {
            "unit": "bb",
            "call": 2 * pot * (pot + 1) / scale,
            "value": pot * (pot + 1) / scale,
            "bluff": 1 - pot / scale,
            "ev": pot**2 / (2 * scale),
            "no_bluff_call": pot / (pot + 1),
        }
        if self.calls is None:
            return figures
        value, bluff = self.calls / 2, min(self.calls * (1 + 1 / pot), 1)
        bets = value + 1 - bluff
        must_beat = bets / (pot + 2)  # of the betting range, for a call to break even
        counter = 1 - must_beat if 1 - bluff > must_beat else bets - must_beat
        return figures | {"exploit_value": value, "exploit_bluff": bluff, "counter_call": counter}
