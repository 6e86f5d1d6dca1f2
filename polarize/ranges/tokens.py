"""Hand tokens such as AKs, 22+ and T9s-54s, which every format shares."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Ints
from polarize.core.cards import (
    ACE,
    CLASS_COMBOS,
    COMBO_OF,
    COMBOS,
    RANKS,
    SUIT_SYMBOLS,
    SUITS,
    class_index,
)
from polarize.core.errors import did_you_mean, quote
from polarize.ranges.presets import PRESETS

_RANK = "([2-9TJQKA])"
_COMBO = re.compile(f"{_RANK}([CDHS]){_RANK}([CDHS])")
_COMBO_RUN = re.compile(f"{_COMBO.pattern}-{_RANK}\\2{_RANK}\\4")
_CLASSES = re.compile(f"{_RANK}([2-9TJQKAX])([SO]?)(?:([+-])|-{_RANK}{_RANK}([SO]?))?")
_DASHES = str.maketrans("‐‑‒–—−", "------")


class Hands(NamedTuple):
    """The combos that a token names."""

    combos: Ints
    bits: int  # the same set as one integer, for quick overlap tests
    lone_connector: bool = False  # T9s+, whose plus adds nothing


@lru_cache(maxsize=2**15)
def hands_of(token: str) -> Hands | None:
    """Return a token's combos, or None if it is not a hand token."""
    word = token.translate(SUIT_SYMBOLS).translate(_DASHES).upper().replace("10", "T")
    if word in ("XX", "RANDOM", "NONE"):
        return _hands(() if word == "NONE" else range(COMBOS))
    if found := _COMBO.fullmatch(word):
        first, second = (
            4 * RANKS.index(found[i]) + SUITS.index(found[i + 1].lower()) for i in (1, 3)
        )
        return None if first == second else _hands([int(COMBO_OF[first, second])])
    if found := _COMBO_RUN.fullmatch(word):
        return _combo_run(*found.groups())
    found = _CLASSES.fullmatch(word)
    pairs = _rank_pairs(*found.groups(default="")) if found else []
    # "25" is far more often a stray number than the hand 52.
    if not found or not pairs or (word.isdigit() and word[0] < word[1]):
        return None
    suitings = {"S": [True], "O": [False], "": [True, False]}[found[3]]
    cells = {class_index(high, low, suited) for high, low in pairs for suited in suitings}
    high, low = pairs[0]
    lone = found[4] == "+" and len(pairs) == 1 and high == low + 1 != ACE
    return _hands((int(combo) for cell in cells for combo in CLASS_COMBOS[cell]), lone)


def is_lettered_hand(cell: str) -> bool:
    return not cell.isdigit() and hands_of(cell) is not None


def not_a_hand(token: str) -> str:
    """Say why a token is not a hand, and what may have been meant."""
    start = f"{quote(token)} is not a hand."
    if token.lower() in PRESETS:
        return f"{quote(token)} is a preset, which stands alone. `range show` prints its hands."
    ends = token.split("-")
    if len(ends) == 2 and all(hands_of(end) for end in ends):
        return f"{start} A span keeps its top card (A5s-A2s) or its gap (T9s-54s), and its suiting."
    if re.fullmatch(r"[\d.]+%", token):
        return f"{start} A top percent stands alone, and a weight follows a colon: AKs:{token}."
    if re.fullmatch("[2-9TJQKA][cdhs]", token):
        return f"{start} It is one card. On a board, `random | {token}` is all hands that hold it."
    repairs = [token.replace("0", "o"), token[:2][::-1] + token[2:]]
    repairs += [
        token[:i] + token[i + 1 :]
        for i in reversed(range(min(len(token), 9)))
        if token[i] not in "!~^"
    ]
    advice = did_you_mean(token, [*PRESETS, "random", "none"]) or next(
        (f"Did you mean {quote(repair)}?" for repair in repairs if hands_of(repair)),
        "Write hands like AA, AKs, AKo, AsKs, 22+ or A5s-A2s.",
    )
    return f"{start} {advice}"


def _combo_run(first: str, suit: str, second: str, other_suit: str, *end: str) -> Hands | None:
    """AhKh-AhTh keeps its suits, and steps its ranks as a span of classes does."""
    suits = [SUITS.index(letter.lower()) for letter in (suit, other_suit)]
    rising = [RANKS.index(a) < RANKS.index(b) for a, b in ((first, second), end)]
    high_suit, low_suit = suits[::-1] if rising[0] else suits
    pairs = _rank_pairs(first, second, "", "", end[0], end[1], "")
    combos = [int(COMBO_OF[4 * high + high_suit, 4 * low + low_suit]) for high, low in pairs]
    return _hands(combos) if combos and min(combos) >= 0 and rising[0] == rising[1] else None


def _rank_pairs(
    first: str, second: str, suiting: str, sign: str, end_1: str, end_2: str, end_suiting: str
) -> list[tuple[int, int]]:
    """Return the (high, low) ranks that a token covers; none if its parts do not fit."""
    if second == "X":
        top = RANKS.index(first)
        tops = {"": [top], "+": range(top, 13), "-": range(top + 1)}[sign]
        return [] if end_1 else [(high, low) for high in tops for low in range(high)]
    low, high = sorted(map(RANKS.index, (first, second)))
    if high == low and suiting:
        return []
    if end_1:
        end_low, end_high = sorted(map(RANKS.index, (end_1, end_2)))
        if end_suiting != suiting:
            return []
        kickers = range(min(low, end_low), max(low, end_low) + 1)
        if high - low == end_high - end_low:
            return [(kicker + high - low, kicker) for kicker in kickers]
        same_top = high == end_high and high not in kickers
        return [(high, kicker) for kicker in kickers] if same_top else []
    ceiling = 13 if high == low else high
    lows = {"": [low], "+": range(low, ceiling), "-": range(low + 1)}[sign]
    return [(rank, rank) if high == low else (high, rank) for rank in lows]


def _hands(combos: Iterable[int], lone_connector: bool = False) -> Hands:
    combos = list(combos)
    bits = sum(1 << combo for combo in combos)
    return Hands(np.array(combos, dtype=np.intp), bits, lone_connector)
