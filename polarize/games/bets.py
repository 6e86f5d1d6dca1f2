"""A bet size as users write it: 0.75 or 75% of the pot, or an amount such as 4bb."""

from collections.abc import Iterable
from typing import NamedTuple

from polarize import checks
from polarize.errors import InputError, quote, warn

BetLike = float | str

SUSPICIOUS_SHARE = 5
LARGEST_BET = 1e6  # beyond it the pot is lost in the solvers' rounding


class Bet(NamedTuple):
    size: float
    is_amount: bool = False

    def into(self, pot: float) -> float:
        return self.size if self.is_amount else self.size * pot

    @property
    def label(self) -> str:
        """What follows b or r in a node's name."""
        return f"{self.size:g}bb" if self.is_amount else f"{100 * self.size:g}"

    def __str__(self) -> str:
        return f"{self.size:g} bb" if self.is_amount else f"{self.label}% of the pot"


def parse_bet(written: BetLike, real: bool = True) -> Bet:
    """In a real game, a bare number far above 1 was probably meant as a percent or an amount."""
    text = written.strip().lower() if isinstance(written, str) else None
    name = f"The bet {quote(written)} (a share such as 0.75 or 75%, or an amount such as 4bb)"
    if text and text.endswith("bb"):
        return Bet(checks.positive(name, text[:-2], LARGEST_BET), is_amount=True)
    bet = Bet(checks.positive(name, written, LARGEST_BET))
    if real and bet.size >= SUSPICIOUS_SHARE and "%" not in (text or ""):
        warn(
            f"The bet {quote(written)} is {bet.size:g} times the pot. "
            f"If that is not meant, write {bet.size:g}% or {bet.size:g}bb."
        )
    return bet


def parse_bets(written: BetLike | Iterable[BetLike], real: bool = True) -> tuple[Bet, ...]:
    listed = (
        written if isinstance(written, Iterable) and not isinstance(written, str) else [written]
    )
    bets = {bet.label: bet for bet in sorted(parse_bet(one, real) for one in listed)}
    if not bets:
        raise InputError("There is no bet size. Give at least one, such as 0.75.")
    return tuple(bets.values())
