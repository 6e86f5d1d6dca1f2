"""Cards, combos, classes and suit symmetry.

A card is 4 × rank + suit. The combo of cards high > low is high(high − 1)/2 + low, which is
PioSOLVER's order. A class is its cell of the 13 × 13 grid, counted along the rows from AA.
"""

from collections.abc import Iterable
from itertools import permutations

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints

Cards = tuple[int, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 12
COMBOS = 1326
CLASSES = 169
STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")

CARD_NAMES = np.array([rank + suit for rank in RANKS for suit in SUITS], dtype=object)
HIGH, LOW = np.tril_indices(52, -1)
COMBO_NAMES = CARD_NAMES[HIGH] + CARD_NAMES[LOW]
COMBO_BITS = (1 << HIGH.astype(np.int64)) | (1 << LOW.astype(np.int64))
COMBO_OF = np.full((52, 52), -1)
COMBO_OF[HIGH, LOW] = COMBO_OF[LOW, HIGH] = np.arange(COMBOS)


def class_index(high: int, low: int, suited: bool) -> int:
    row, column = (high, low) if suited else (low, high)
    return 13 * (ACE - row) + ACE - column


def _class_name(row: int, column: int) -> str:
    ranks = RANKS[ACE - min(row, column)] + RANKS[ACE - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


CLASS_NAMES = np.array([_class_name(*divmod(cell, 13)) for cell in range(CLASSES)], dtype=object)
CLASS_NAMED = {name: cell for cell, name in enumerate(CLASS_NAMES)}
CLASS_OF = np.array(
    [
        class_index(high // 4, low // 4, high % 4 == low % 4)
        for high, low in zip(HIGH.tolist(), LOW.tolist(), strict=True)
    ]
)
CLASS_COMBOS = [np.flatnonzero(cell == CLASS_OF) for cell in range(CLASSES)]

# Row p says what each card, or combo, becomes under the p-th of the 24 renamings of the suits.
RENAMED_CARD = np.array(
    [[card - card % 4 + suits[card % 4] for card in range(52)] for suits in permutations(range(4))]
)
RENAMED_COMBO = COMBO_OF[RENAMED_CARD[:, HIGH], RENAMED_CARD[:, LOW]]


def cards_text(cards: Iterable[int]) -> str:
    return "".join(CARD_NAMES[card] for card in cards)


def bits_of(cards: Iterable[int]) -> int:
    return sum(1 << int(card) for card in cards)


def deck_without(cards: Cards) -> Ints:
    return np.array([card for card in range(52) if card not in cards], dtype=np.int64)


def unblocked(cards: Iterable[int]) -> Flags:
    """Return which of the 1,326 combos hold none of these cards."""
    return (COMBO_BITS & bits_of(cards)) == 0


def hand_columns(combos: Ints) -> dict[str, object]:
    return {"hand": COMBO_NAMES[combos], "hand_class": CLASS_NAMES[CLASS_OF[combos]]}


def symmetries(weights: Floats, *fixed: Cards) -> Ints:
    """Return the renamings of suits that change no row of weights and no set of fixed cards."""
    kept = np.arange(len(RENAMED_CARD))
    for cards in fixed:
        kept = kept[(1 << RENAMED_CARD[kept][:, list(cards)]).sum(axis=1) == bits_of(cards)]
    for row in np.atleast_2d(weights):
        kept = kept[(row[RENAMED_COMBO[kept]] == row).all(axis=1)]
    return kept


def renamed_places(combos: Ints, renamings: Ints) -> Ints:
    """Return where each renaming takes each of a set of combos, which it must map to itself."""
    place = np.empty(COMBOS, dtype=np.int64)
    place[combos] = np.arange(len(combos))
    return place[RENAMED_COMBO[renamings][:, combos]]


def symmetrized(values: Floats, combos: Ints, renamings: Ints) -> Floats:
    """Average a figure by combo, on the last axis, over renamings of the suits."""
    return values[..., renamed_places(combos, renamings)].mean(axis=-2)


def fitting(combos: Ints, others: Ints) -> Flags:
    """Return which pairs of combos share no card."""
    return (COMBO_BITS[combos, None] & COMBO_BITS[others]) == 0


def weight_met(weights: Floats) -> Floats:
    """Return how much of a range fits beside each of the 1,326 combos."""
    by_card = np.bincount(HIGH, weights, 52) + np.bincount(LOW, weights, 52)
    met = weights.sum() - by_card[HIGH] - by_card[LOW] + weights
    return np.where(met > 1e-13 * weights.sum(), met, 0.0)  # below that it is only rounding


def pairs_met(first: Floats, second: Floats) -> Floats:
    """Return the weight of two ranges' pairs of hands that fit each other, beside each combo.

    That is all such pairs, less those that hold either of its cards, plus those that hold both.
    The ranges may be stacks of rows, [..., 1326].
    """
    x, y = (np.asarray(row, float)[..., COMBO_OF] * (COMBO_OF >= 0) for row in (first, second))

    def fits(grid: Floats) -> Floats:
        by_card = grid.sum(axis=-1, keepdims=True)
        return by_card.sum(axis=-2, keepdims=True) / 2 - by_card - by_card.mT + grid

    own = x * fits(y) + y * fits(x)  # the pairs in which one player holds just this combo
    holding = own.sum(axis=-1, keepdims=True)
    one_each = (x.sum(axis=-1, keepdims=True) - x) * (y.sum(axis=-2, keepdims=True) - y) - x @ y
    pairs = holding.sum(axis=-2, keepdims=True) / 4
    met = (pairs - holding - holding.mT + own + one_each + one_each.mT)[..., HIGH, LOW]
    rounding = 1e-13 * first.sum(axis=-1, keepdims=True) * second.sum(axis=-1, keepdims=True)
    return np.where(met > rounding, met, 0.0)


def rivals_met(weights: Floats, player: int) -> Floats:
    """Return the weight of the other players' deals beside each combo, for two rows or three."""
    rivals = [row for seat, row in enumerate(weights) if seat != player]
    return weight_met(*rivals) if len(rivals) == 1 else pairs_met(*rivals)


def weight_dealt(weights: Floats) -> float:
    """Return the weight of all the ways to deal a hand from each row."""
    return float(weights[0] @ rivals_met(weights, 0))
