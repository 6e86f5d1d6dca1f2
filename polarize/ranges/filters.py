"""Narrow a range by how it hit a street: `flop: top-pair+, flush-draw:0.5 | turn: top 40%`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, STREETS, Cards, cards_text, unblocked
from polarize.core.errors import InputError, located, quote, unknown
from polarize.ranges.range import Range
from polarize.ranges.terms import (
    BY_SHAPE,
    BY_SUIT,
    KINDS,
    Bound,
    Equities,
    Named,
    Scene,
    Share,
    Term,
    parse_terms,
)
from polarize.ranges.tokens import hands_of

_STREETS = ("flop", "turn", "river")
# A colon before a number is a weight's, unless it follows a street.
_FILTER = re.compile(
    rf"(?i)(?:({'|'.join(_STREETS)}|preflop|[a-z]+(?= ?: ?(?:[a-z]|$))) ?: ?)?(not\b)? ?(.*)"
)

# At the start of a RANGE, "none" is the empty range and "top 30%" means preflop hands.
FIRST_WORDS = (
    *(kind for kind in KINDS if kind != "none"),
    *BY_SUIT,
    *BY_SHAPE,
    *_STREETS,
    "not",
    "bottom",
    "equity",
)


def starts_with_filter(text: str) -> bool:
    """Whether text begins as a filter does. Hands may come first, as in `AhQh, top-pair`."""
    words = re.findall(r"[^\s,]+", text.lstrip()[:400].partition("|")[0].partition("\n")[0])
    first = next((word for word in words if not hands_of(word.partition(":")[0])), "")
    if "-".join(words).lower().rstrip("+-") in FIRST_WORDS:  # so that "top pair" gets its advice
        return True
    return re.split("[^a-z-]", first.lower())[0].rstrip("-") in FIRST_WORDS


class Filter(NamedTuple):
    """One step that narrows a range, such as `flop: top-pair+, flush-draw:0.5`."""

    text: str
    street: str | None  # None is the board's own
    negated: bool
    terms: tuple[Term, ...]

    @property
    def needs_equity(self) -> bool:
        return any(isinstance(term.test, Bound) for term in self.terms)

    def seen(self, board: Cards) -> Cards:
        """Return the board as it was on this filter's street."""
        if not board:
            raise InputError("A filter needs a board. Give one, or leave the filter out.")
        if self.street and STREETS[self.street] > len(board):
            raise InputError(f"The board {cards_text(board)} has no {self.street} yet.")
        return board[: STREETS[self.street]] if self.street else board

    def kept(self, weights: Floats, board: Cards, equities: Equities | None) -> Floats:
        with located(f"In the filter {quote(self.text)}"):
            scene = Scene(self.seen(board), weights, equities)
            factor = np.max([test.met(scene) * weight for test, weight in self.terms], axis=0)
        factor *= unblocked(scene.board)
        return weights * (1 - factor if self.negated else factor)


class Recipe(NamedTuple):
    """A range, and the filters that narrow it once a board is known."""

    whole: Range
    filters: tuple[Filter, ...] = ()

    @property
    def name(self) -> str:
        return " | ".join([self.whole.name, *(one.text for one in self.filters)])

    @property
    def ranks_all_hands(self) -> bool:
        """Whether a share such as `| top 30%` is of every combo, which is seldom what is meant."""
        tests = (term.test for one in self.filters[:1] for term in one.terms)
        return self.whole.combos == COMBOS and any(isinstance(test, Share) for test in tests)

    def steps(self, board: Cards, equities: Equities | None = None) -> list[Floats]:
        """Return the weights before the filters, and after each."""
        steps = [self.whole.weights]
        for one in self.filters:
            steps.append(one.kept(steps[-1], board, equities))
        return steps

    def on(self, board: Cards, equities: Equities | None = None) -> Range:
        if not self.filters:
            return self.whole
        return Range(self.steps(board, equities)[-1], self.name, self.whole.format)


def as_typed(name: str) -> str:
    """Leave out the "random" before a filter, unless that would change how the name reads."""
    rest = name.removeprefix("random | ")
    return rest if starts_with_filter(rest) else name


def named_weights(recipes: Iterable[Recipe]) -> list[Floats]:
    """Return each set of hands that recipes name. Only those can tell the suits apart."""
    rows = []
    for whole, filters in recipes:
        tests = [term.test for one in filters for term in one.terms]
        rows += [whole.weights, *(test.hands.weights for test in tests if isinstance(test, Named))]
    return rows


def parse_filters(text: str) -> tuple[Filter, ...]:
    """Read one or more filters, split by |."""
    return tuple(_filter(" ".join(one.split())) for one in text.split("|"))


def _filter(text: str) -> Filter:
    parts = _FILTER.fullmatch(text)
    assert parts is not None  # every part is optional
    street = parts[1] and parts[1].lower()
    with located(f"In the filter {quote(text)}"):
        if street and street not in _STREETS:
            raise unknown(street, "a street", _STREETS)
        if not (terms := parse_terms(parts[3])):
            raise InputError("It names no kind of hand. Write one such as top-pair+.")
        return Filter(text, street, bool(parts[2]), terms)
