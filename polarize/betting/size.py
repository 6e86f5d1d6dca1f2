"""The size of a bet or a raise, as users write it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from polarize.core import checks
from polarize.core.errors import InputError, quote, warn

SizeLike = float | str

SUSPICIOUS_SHARE = 5
LARGEST_BET = 1e6  # beyond it the pot is lost in the solvers' rounding


class Unit(IntEnum):
    SHARE = 0  # of the pot
    AMOUNT = 1  # in big blinds


class Size(NamedTuple):
    value: float
    unit: Unit = Unit.SHARE

    @classmethod
    def parse(cls, written: SizeLike, real: bool = True) -> "Size":
        """In a real game, a bare number far above 1 was probably a percent or an amount."""
        text = written.strip().lower() if isinstance(written, str) else ""
        name = f"The bet {quote(written)} (a share such as 0.75 or 75%, or an amount such as 4bb)"
        if text.endswith("bb"):
            return cls(checks.positive(name, text[:-2], LARGEST_BET), Unit.AMOUNT)
        share = checks.positive(name, written, LARGEST_BET)
        if real and share >= SUSPICIOUS_SHARE and "%" not in text:
            warn(
                f"The bet {quote(written)} is {share:g} times the pot. "
                f"If that is not meant, write {share:g}% or {share:g}bb."
            )
        return cls(share)

    def into(self, pot: float) -> float:
        return self.value if self.unit is Unit.AMOUNT else self.value * pot

    @property
    def label(self) -> str:
        """What follows b or r in a line."""
        return str(self).removesuffix("%")

    def __str__(self) -> str:
        return f"{self.value:g}bb" if self.unit is Unit.AMOUNT else f"{100 * self.value:g}%"


def parse_bets(written: SizeLike | Iterable[SizeLike], real: bool = True) -> tuple[Size, ...]:
    """Read one size or several, smallest first."""
    sizes = sorted(Size.parse(one, real) for one in checks.one_or_many(written))
    if not sizes:
        raise InputError("There is no bet size. Give at least one, such as 0.75.")
    return tuple({size.label: size for size in sizes}.values())
