"""Narrow a range by how it hit a street: `flop: not top-pair+, flush-draw:0.5`."""

import re
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import STREETS, Cards, cards_text, unblocked
from polarize.core.errors import InputError, located, quote, unknown
from polarize.ranges.range import Range
from polarize.ranges.text import fraction
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS, kinds

_STREETS = ("flop", "turn", "river")
_FILTER = re.compile(r"(?:([a-z]+) ?: ?(?=[a-z]|$))?(not\b)? ?(.*)")
_TERM = re.compile(r"(.*?)([+-]?)(?::(.*))?")

# "none" at the start of a RANGE is the empty range, not the draw.
FIRST_WORDS = (*CATEGORIES, *DRAWS[:-1], *TRAITS, *_STREETS, "not")


def starts_with_filter(text: str) -> bool:
    word = re.match(r"\s*([a-z-]*)", text.lower())
    return word is not None and word[1].rstrip("-") in FIRST_WORDS


class Term(NamedTuple):
    kinds: tuple[str, ...]
    weight: float

    def factor(self, board: Cards) -> Floats:
        return np.any([kinds(board).has(kind) for kind in self.kinds], axis=0) * self.weight


class Filter(NamedTuple):
    text: str
    street: str | None  # None is the board's own
    negated: bool
    terms: tuple[Term, ...]

    def factor(self, board: Cards) -> Floats:
        """Return what each combo's weight is multiplied by."""
        with located(f"In the filter {quote(self.text)}"):
            if not board:
                raise InputError("A filter needs a board. Give one, or leave the filter out.")
            if self.street and STREETS[self.street] > len(board):
                raise InputError(f"The board {cards_text(board)} has no {self.street} yet.")
        seen = board[: STREETS[self.street]] if self.street else board
        factor = np.max([term.factor(seen) for term in self.terms], axis=0) * unblocked(seen)
        return 1 - factor if self.negated else factor


class Recipe(NamedTuple):
    """A range, and the filters that narrow it once a board is known."""

    whole: Range
    filters: tuple[Filter, ...] = ()

    @property
    def name(self) -> str:
        return " | ".join([self.whole.name, *(one.text for one in self.filters)])

    def on(self, board: Cards) -> Range:
        if not self.filters:
            return self.whole
        factors = np.prod([one.factor(board) for one in self.filters], axis=0)
        return Range(self.whole.weights * factors, self.name, self.whole.format)


def parse_filters(text: str) -> tuple[Filter, ...]:
    """Read one or more filters, split by |."""
    return tuple(_filter(" ".join(one.split())) for one in text.split("|"))


def _filter(text: str) -> Filter:
    parts = _FILTER.fullmatch(text.lower())
    assert parts is not None  # every part is optional
    street, negated, terms = parts.groups()
    with located(f"In the filter {quote(text)}"):
        if street and street not in _STREETS:
            raise unknown(street, "a street", _STREETS)
        words = re.sub(" ?: ?", ":", terms).replace(",", " ").split()
        if not words:
            raise InputError("It names no kind of hand. Write one such as top-pair+.")
        return Filter(text, street, bool(negated), tuple(map(_term, words)))


def _term(word: str) -> Term:
    parts = _TERM.fullmatch(word)
    assert parts is not None
    name, sign, weight = parts.groups()
    ladder = CATEGORIES if name in CATEGORIES else (name,) if name in TRAITS else DRAWS
    if name not in ladder:
        raise unknown(name or word, "a kind of hand", CATEGORIES + DRAWS + TRAITS)
    place = ladder.index(name)
    names = {"": (name,), "+": ladder[: place + 1], "-": ladder[place:]}[sign]
    return Term(names, 1.0 if weight is None else fraction(word))
