"""Bet or check against known calls, after spoonitnow's rules."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.spot import Arrival, arrival_figures
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.board import Board
from polarize.core.cards import fitting, hand_columns
from polarize.core.result import Columns, Result
from polarize.ranges.range import Range, setting_of
from polarize.strength.kinds import kinds
from polarize.strength.tables import strengths

TIE = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class Exploit(Result):
    """Each hand's best bet or check on a river, against a villain whose calls are known."""

    board: Board
    ranges: tuple[Range, ...]
    weights: Floats  # [2, 1326] without the combos that the board blocks
    calls_by_size: tuple[Range, ...]
    pot: float
    bets: tuple[float, ...]  # amounts
    arrival: Arrival | None = None

    table_names = ("hands",)

    @property
    def setting(self) -> str:
        return setting_of(("hero", "villain"), self.ranges)

    @property
    def calls(self) -> Range:
        """The hands that call the best single size."""
        return self.calls_by_size[self._best_size]

    @cached_property
    def _best_size(self) -> int:
        best_action = np.maximum(self._played["ev_bet"], self.hands.ev_check.to_numpy())
        return int(np.argmax(best_action @ self.hands.probability))

    def _summarize(self) -> Columns:
        hands = self.hands
        return {
            "board": str(self.board),
            "unit": "bb",
            "pot": self.pot,
            "bet": self.bets[self._best_size],
            "call_share": self.calls.combos / self.weights[1].sum(),
            "ev": hands.probability @ np.maximum(hands.ev_bet, hands.ev_check),
            "ev_check": hands.probability @ hands.ev_check,
            **arrival_figures(self.arrival),
        }

    @cached_property
    def hands(self) -> pd.DataFrame:
        own, held = self._combos
        kind = kinds(self.board).columns(own)
        relative = self.weights / self.weights.max(axis=1, keepdims=True)
        deals = relative[0, own] * (fitting(own, held) @ relative[1, held])
        return pd.DataFrame(
            {
                **hand_columns(own),
                **{name: kind[name] for name in ("category", "traits")},
                "weight": self.weights[0, own],
                "probability": deals / deals.sum(),
                **self._best(self._played),
                "simple_action": self._best(self._play(np.ones((len(own), len(held)))))["action"],
            }
        )

    @cached_property
    def _combos(self) -> tuple[Ints, Ints]:
        """The hero's, strongest first, and the villain's."""
        own, held = np.flatnonzero(self.weights[0])[::-1], np.flatnonzero(self.weights[1])
        own = own[fitting(own, held).any(axis=1)]
        return own[np.argsort(-strengths(self.board)[own], kind="stable")], held

    @cached_property
    def _played(self) -> dict[str, Floats]:
        return self._play(fitting(*self._combos) * 1.0)

    def _play(self, fits: Floats) -> dict[str, Floats]:
        """`ev_bet` and `equity_called` have a row for each size."""
        (own, held), strength = self._combos, strengths(self.board)
        shares = (0.5 + 0.5 * np.sign(strength[own, None] - strength[held])) * fits
        whole = self.weights[1, held] / self.weights[1].max()
        calls = np.array([one.weights[held] for one in self.calls_by_size]) / self.weights[1].max()
        met, called, bets = fits @ whole, calls @ fits.T, np.array(self.bets)[:, None]
        when_called = np.minimum(ratio(calls @ shares.T, called), 1)
        showdown = np.nan_to_num(when_called) * (self.pot + 2 * bets) - bets
        return {
            "equity": np.minimum(shares @ whole / met, 1),
            "equity_called": when_called,
            "ev_bet": self.pot + called / met * (showdown - self.pot),
        }

    def _best(self, played: dict[str, Floats]) -> Columns:
        ev_bet, ev_check = played["ev_bet"].max(axis=0), self.pot * played["equity"]
        smallest_best = np.argmax(played["ev_bet"] >= ev_bet - TIE, axis=0)
        when_called = played["equity_called"][smallest_best, np.arange(len(ev_bet))]
        betting = np.where(when_called >= 0.5 - 1e-12, "value", "bluff")
        return {
            "equity": played["equity"],
            "equity_called": when_called,
            "ev_bet": ev_bet,
            "ev_check": ev_check,
            "action": np.where(ev_bet > ev_check + TIE, betting, "check"),
            "size": np.array(self.bets)[smallest_best] / self.pot,
        }
