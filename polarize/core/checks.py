"""Checks for the numbers and choices that users give."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

from polarize.core.errors import InputError, does_nothing, quote, unknown

# No stake or size is larger, and beyond it sums lose the precision that results promise.
LARGEST = 1e9


def number(name: str, value: object, low: float = 0, high: float = LARGEST) -> float:
    """Return a finite number from low to high. Text such as "0.05" or "5%" is read too."""
    found = _finite(name, value)
    if not low <= found <= high:
        raise InputError(f"{name} must be from {low:g} to {high:g}, not {_shown(value)}.")
    return found


def positive(name: str, value: object, high: float = LARGEST) -> float:
    if _finite(name, value) <= 0:
        raise InputError(f"{name} must be above 0, not {_shown(value)}.")
    return number(name, value, 1 / LARGEST, high)


def big_blinds(name: str, value: object, may_be_zero: bool = False) -> float:
    """Return an amount. Text may end in bb, but a percent is no amount."""
    if isinstance(value, str) and "%" in value:
        raise InputError(f"{name} is an amount in big blinds, not {quote(value)}.")
    bare = value.lower().removesuffix("bb") if isinstance(value, str) else value
    return number(name, bare) if may_be_zero else positive(name, bare)


def rake(value: object) -> float:
    share = number("The rake, a share such as 0.05 or 5%,", value, 0, 1)
    if share == 1:
        raise InputError(f"A rake of {quote(value)} takes the whole pot. For 1%, write 0.01.")
    return share


def need_a_rake(share: float, cap: float | None, is_given: bool) -> None:
    if cap is not None and not share:
        problem = "`rake_cap` does nothing, since there is no `rake`. Set one, such as 5%."
        does_nothing(problem, ("rake_cap", "rake"), is_given)


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}.")


def choice(kind: str, value: object, choices: Sequence[str]) -> str:
    word = str(value).strip().lower()
    if word not in choices:
        raise unknown(value, kind, choices)
    return word


def switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} is true or false, not {quote(value)}.")
    return value


def gibibytes(value: object) -> float:
    """Return a limit on memory in bytes."""
    bare = str(value).lower().removesuffix("gib").removesuffix("gb")
    return positive("The memory, in GiB,", bare) * 2**30


def one_or_many(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _finite(name: str, value: object) -> float:
    found = math.nan
    try:
        if isinstance(value, str):
            text = value.strip()
            found = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        elif isinstance(value, Real) and not isinstance(value, bool):
            found = float(value)
    except (ValueError, OverflowError):
        pass
    if not math.isfinite(found):
        raise InputError(f"{name} must be a finite number, not {quote(value)}.")
    return found


def _shown(value: object) -> str:
    return quote(f"{value:.12g}" if isinstance(value, float) else value)
