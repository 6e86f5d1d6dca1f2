"""The size of a bet or a raise, as users write it."""

import math
import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from polarize.core import checks
from polarize.core.errors import InputError, quote, warn

SizeLike = float | str

SUSPICIOUS_SHARE = {"bet": 5, "raise": 2}
LARGEST_BET = 1e6  # beyond it the pot is lost in the solvers' rounding


class Unit(IntEnum):
    """What the number of a size counts."""

    SHARE = 0  # of the pot
    AMOUNT = 1  # in big blinds
    MULTIPLE = 2  # of the other player's total on this street; only for a raise
    GEOMETRIC = 3  # the share that is all-in by the river; never typed for a raise
    ALL_IN = 4
    # These two come only from PioSOLVER's files.
    CALL_MULTIPLE = 5  # of what it costs to call, which is less than MULTIPLE in a re-raise
    GEOMETRIC_OVER = 6  # as GEOMETRIC, but all-in after this many bets


PLAIN = (Unit.SHARE, Unit.AMOUNT)
BETS = (*PLAIN, Unit.GEOMETRIC, Unit.ALL_IN)
RAISES = (*PLAIN, Unit.MULTIPLE, Unit.ALL_IN)

_WORDS = {"geo": Unit.GEOMETRIC, "allin": Unit.ALL_IN, "all-in": Unit.ALL_IN}
_ENDINGS = {"bb": Unit.AMOUNT, "x": Unit.MULTIPLE}
_EXAMPLES = {
    Unit.SHARE: "75% of the pot",
    Unit.AMOUNT: "4bb",
    Unit.MULTIPLE: "3x",
    Unit.GEOMETRIC: "geo",
    Unit.ALL_IN: "allin",
}


class Reckoning(NamedTuple):
    """What a size is reckoned from. The pot and the chips behind are those after a call."""

    pot: float
    behind: float = math.inf
    bet: float = 0.0  # the other player's total on this street
    to_call: float = 0.0
    streets: int = 1  # that are left, with this one


class Size(NamedTuple):
    """How much a bet or a raise adds."""

    value: float
    unit: Unit = Unit.SHARE

    @classmethod
    def parse(
        cls, written: "SizeLike | Size", units: tuple[Unit, ...] = PLAIN, real: bool = True
    ) -> "Size":
        """Return a size.

        In a real game, a bare number far above 1 was probably a percent or an amount.
        """
        if isinstance(written, Size):
            return written
        text = written.strip().lower() if isinstance(written, str) else ""
        ending = next((ending for ending in _ENDINGS if text.endswith(ending)), "")
        unit = _WORDS.get(text) or _ENDINGS.get(ending, Unit.SHARE)
        what = "raise" if units == RAISES else "bet"
        forms = ", ".join(_EXAMPLES[unit] for unit in units)
        no_size = f"{quote(written)} is no size for this {what}. Write one like {forms}."
        if unit not in units:
            raise InputError(no_size, token=text)
        if text in _WORDS:
            return cls(1.0, unit)
        try:
            value = checks.positive(
                "", text.removesuffix(ending) if ending else written, LARGEST_BET
            )
        except InputError:
            bounds = f"Its number is above 0, and at most {LARGEST_BET:,.0f}."
            raise InputError(f"{no_size} {bounds}", token=text) from None
        if unit is Unit.MULTIPLE and value <= 1:
            raise InputError(f"A raise to {quote(written)} is no raise. Write one like 2.5x.")
        if real and unit is Unit.SHARE and value >= SUSPICIOUS_SHARE[what] and "%" not in text:
            other = "x" if what == "raise" else "bb"
            warn(
                f"The {what} {quote(written)} is {value:g} times the pot. "
                f"If that is not meant, write {value:g}% or {value:g}{other}."
            )
        return cls(value, unit)

    def added(self, now: Reckoning) -> float:
        """Return what it puts in beyond a call."""
        match self.unit:
            case Unit.SHARE:
                return self.value * now.pot
            case Unit.AMOUNT:
                return self.value
            case Unit.MULTIPLE:
                return (self.value - 1) * now.bet
            case Unit.CALL_MULTIPLE:
                return (self.value - 1) * now.to_call
            case Unit.GEOMETRIC | Unit.GEOMETRIC_OVER:
                bets = now.streets if self.unit is Unit.GEOMETRIC else self.value
                return now.pot * ((1 + 2 * now.behind / now.pot) ** (1 / bets) - 1) / 2
            case Unit.ALL_IN:
                return now.behind

    @property
    def label(self) -> str:
        """What follows b or r in a line."""
        return str(self).removesuffix("%")

    def __str__(self) -> str:
        match self.unit:
            case Unit.SHARE:
                return f"{100 * self.value:g}%"
            case Unit.AMOUNT:
                return f"{self.value:g}bb"
            case Unit.MULTIPLE | Unit.CALL_MULTIPLE:
                return f"{self.value:g}x"
            case Unit.GEOMETRIC:
                return "geo"
            case Unit.GEOMETRIC_OVER:
                return f"geo{self.value:g}"
            case Unit.ALL_IN:
                return "allin"


WHOLE_STACK = Size(1.0, Unit.ALL_IN)


def parse_sizes(
    written: SizeLike | Iterable[SizeLike], units: tuple[Unit, ...], real: bool = True
) -> tuple[Size, ...]:
    return tuple({size.label: size for size in sizes_as_listed(written, units, real)}.values())


def sizes_as_listed(
    written: SizeLike | Iterable[SizeLike], units: tuple[Unit, ...], real: bool = True
) -> list[Size]:
    """Return the sizes as `parse_sizes` does, but one that is given twice stays twice."""
    words = [word for one in checks.one_or_many(written) for word in _listed(one)]
    return [Size.parse(word, units, real) for word in words]


def _listed(written: SizeLike) -> list[SizeLike]:
    """Split "33%,75%", but not at a decimal comma, which is then refused. "none" lists no size."""
    if not isinstance(written, str):
        return [written]
    return [] if written.lower() == "none" else [*re.split(r"(?<!\d),|,(?!\d)", written)]


def parse_bets(written: SizeLike | Iterable[SizeLike], real: bool = True) -> tuple[Size, ...]:
    """Read at least one share or amount, smallest first."""
    if not (sizes := parse_sizes(written, PLAIN, real)):
        raise InputError("There is no bet size. Give at least one, such as 0.75.")
    return tuple(sorted(sizes))
