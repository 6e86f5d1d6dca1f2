"""Narrow a range by how it hit a street: `flop: not top-pair+, flush-draw:0.5`."""

import re

import numpy as np

from polarize.arrays import Floats
from polarize.cards import COMBOS, STREETS, Cards, cards_text, unblocked
from polarize.errors import InputError, located, quote, unknown
from polarize.ranges.text import fraction
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds

_STREETS = ("flop", "turn", "river")
_FILTER = re.compile(r"(?:([a-z]+) ?: ?(?=[a-z]|$))?(not\b)? ?(.*)")
_TERM = re.compile(r"(.*?)([+-]?)(?::(.*))?")

# "none" at the start of a RANGE is the empty range, not the draw.
FIRST_WORDS = (*CATEGORIES, *DRAWS[:-1], *_STREETS, "not")


def starts_with_filter(text: str) -> bool:
    word = re.match(r"\s*([a-z-]*)", text.lower())
    return word is not None and word[1].rstrip("-") in FIRST_WORDS


def factors(text: str, board: Cards) -> Floats:
    """Return what one or more filters, split by |, multiply each combo's weight by."""
    product = np.ones(COMBOS)
    for one in text.split("|"):
        with located(f"In the filter {quote(one.strip())}"):
            product *= _factor(" ".join(one.lower().split()), board)
    return product


def _factor(text: str, board: Cards) -> Floats:
    parts = _FILTER.fullmatch(text)
    assert parts is not None  # every part is optional
    street, negated, terms = parts.groups()
    if not board:
        raise InputError("A filter needs a board. Give one, or leave the filter out.")
    if street and street not in _STREETS:
        raise unknown(street, "a street", _STREETS)
    if street and STREETS[street] > len(board):
        raise InputError(f"The board {cards_text(board)} has no {street} yet.")
    seen = board[: STREETS[street]] if street else board
    words = re.sub(" ?: ?", ":", terms).replace(",", " ").split()
    if not words:
        raise InputError("It names no kind of hand. Write one such as top-pair+.")
    factor = np.max([_term(word, seen) for word in words], axis=0) * unblocked(seen)
    return 1 - factor if negated else factor


def _term(word: str, board: Cards) -> Floats:
    parts = _TERM.fullmatch(word)
    assert parts is not None
    name, sign, weight = parts.groups()
    ladder = CATEGORIES if name in CATEGORIES else DRAWS
    if name not in ladder:
        raise unknown(name or word, "a category or a draw", CATEGORIES + DRAWS)
    place = ladder.index(name)
    names = {"": (name,), "+": ladder[: place + 1], "-": ladder[place:]}[sign]
    meets = np.any([kinds(board).has(kind) for kind in names], axis=0)
    return meets * (1.0 if weight is None else fraction(word))
