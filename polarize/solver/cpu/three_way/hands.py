"""The tables by which a player's hands find the rivals' hands that they block.

Every hand keeps its column on every board, so only the order of strength belongs to a board.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Ints
from polarize.core.cards import COMBO_OF, COMBOS, HIGH, LOW, Cards
from polarize.jit.vectors import WIDTH
from polarize.solver.cpu.hand_order import ABOVE_ALL, NOTHING, levels_on, padded

# The slots of the sums, each a vector. A rival has one for each card, and two for each column: its
# hand's reach, and that times the factor that it has at this point of the sweep.
_COLUMNS = padded(COMBOS + 1)
FIRST, SECOND, BY_CARD, WEIGHTS = (WIDTH * (1 + 53 * block) for block in range(4))
REACH = WIDTH * 2 * _COLUMNS  # from a weight's slot to that of its reach
OWN = WEIGHTS + 2 * REACH  # where the player's values are gathered
SLOTS = OWN + WIDTH * _COLUMNS
NO_CARD = 52 * WIDTH  # what padding holds

HIGH_CARD, LOW_CARD, FIRSTS, SECONDS = range(4)  # the columns of a table of hands
TWINS, CROSSED = 52, 104  # where these lists start, after one for each card


class Blocking(NamedTuple):
    """Who holds which cards, for one player's values."""

    own: Ints  # [columns, 4] a hand's two cards, and the slot of each rival's same combo
    first: Ints
    second: Ints
    slot_of: Ints  # [52, 52] of the first rival's hand of two cards
    starts: Ints  # of each list of `pairs`
    pairs: Ints  # [pairs, 2] slots whose products add up to one figure


class Ranks(NamedTuple):
    """One player's hands on each board, weakest first. The live ones are followed by ABOVE_ALL."""

    column: Ints  # [boards, combos + 1]
    level: Ints


def ranks_on(combos: Ints, boards: Sequence[Cards]) -> Ranks:
    """Rank some combos. Before the river they are all level."""
    if len(boards[0]) == 5:
        levels = levels_on(combos, boards)
    else:
        levels = np.array([[1] * len(combos) + [ABOVE_ALL]] * len(boards), np.uint16)
    column = np.argsort(levels, kind="stable")
    return Ranks(column.astype(np.uint16), np.take_along_axis(levels, column, axis=1))


def blocking_of(own: Ints, first: Ints, second: Ints) -> Blocking:
    """Return the tables for a player's combos, given each rival's."""
    slots = np.full((2, COMBOS + 1), NOTHING)
    slots[0, first] = WEIGHTS + WIDTH * np.arange(len(first))
    slots[1, second] = WEIGHTS + WIDTH * (padded(len(first) + 1) + np.arange(len(second)))
    (x, y), cards = slots[:, COMBO_OF], WIDTH * np.arange(52)
    lists = [
        *(_pairs([*x[c], *y[c]], [*(SECOND + cards), *(FIRST + cards)]) for c in range(52)),
        *(_pairs(x[card], y[card]) for card in range(52)),
        *(
            _pairs(x[[p, q]].ravel(), y[[q, p]].ravel())
            for p, q in zip(HIGH[own], LOW[own], strict=True)
        ),
    ]

    def table(held: Ints) -> Ints:
        rows = np.tile([NO_CARD, NO_CARD, NOTHING, NOTHING], (padded(len(held) + 1), 1))
        rows[: len(held)] = np.c_[WIDTH * HIGH[held], WIDTH * LOW[held], slots[:, held].T]
        return rows.astype(np.uint16)

    starts, pairs = np.cumsum([0, *map(len, lists)]), np.concatenate(lists).astype(np.uint16)
    return Blocking(table(own), table(first), table(second), x.astype(np.uint16), starts, pairs)


def _pairs(these: Sequence[int] | Ints, those: Sequence[int] | Ints) -> Ints:
    """Keep the pairs of which both are there, and pad them to an even number."""
    pairs = np.array([these, those]).T
    pairs = pairs[(pairs != NOTHING).all(axis=1)]
    return np.vstack([pairs, np.full((len(pairs) % 2, 2), NOTHING)])
