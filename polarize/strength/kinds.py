"""Each combo's category (what it has made), draw (what it may make) and traits on a board."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Ints
from polarize.core.cards import ACE, COMBOS, HIGH, LOW, Cards
from polarize.strength.tables import SUIT_BITS, board_strength, strengths, suit_bits

# Both run from best to worst.
CATEGORIES = (
    "straight-flush",
    "quads",
    "full-house",
    "flush",
    "straight",
    "set",
    "trips",
    "two-pair",
    "overpair",
    "top-pair",
    "middle-pair",
    "weak-pair",
    "ace-high",
    "air",
)
DRAWS = ("combo-draw", "flush-draw", "open-ended", "gutshot", "backdoor-flush", "none")
_REAL_DRAWS = DRAWS.index("backdoor-flush")
PLAIN_KINDS = (*CATEGORIES, *DRAWS[:_REAL_DRAWS])  # one word for each hand

TRAITS = (
    "top-kicker",
    "good-kicker",
    "underpair",
    "overcards",
    "nut-flush-draw",
    "one-card-backdoor",
    "backdoor-straight",
    "nut-blocker",
)

_IN_WORDS = {
    **{name: name.replace("-", " ") for name in ("quads", "trips", "two-pair", "top-pair")},
    "overpair": "an overpair",
    "middle-pair": "second pair",
    "weak-pair": "a low pair",
    "ace-high": "ace high",
    "air": "no pair",
    "open-ended": "an open-ended draw",
    "backdoor-flush": "a backdoor flush draw",
}

_TRAIT_TEXTS = np.array(
    [" ".join(name for bit, name in enumerate(TRAITS) if bits >> bit & 1) for bits in range(256)],
    dtype=object,
)
_TOP, _KICKER = HIGH // 4, LOW // 4
_HOLE_BITS = 1 << _TOP | 1 << _KICKER


def _straight_tops() -> Ints:
    """For each 13-bit set of ranks, return the top rank of its best straight, or 0."""
    bits = np.arange(2**13)
    with_low_ace = bits << 1 | bits >> ACE
    tops = np.zeros(2**13, dtype=np.int64)
    for top in range(3, 13):
        tops[(with_low_ace >> (top - 3)) & 0b11111 == 0b11111] = top
    return tops


STRAIGHT_TOP = _straight_tops()
TWO_RANKS = np.array([1 << high | 1 << low for high in range(13) for low in range(high)])


class Kinds(NamedTuple):
    """Each combo's category, draw and traits on a board. They mean nothing for a blocked combo."""

    category: Ints  # a place in CATEGORIES
    draw: Ints  # a place in DRAWS
    straight_ranks: Ints
    traits: Ints  # a bit for each of TRAITS

    def columns(self, combos: Ints) -> dict[str, object]:
        return {
            "category": np.array(CATEGORIES, dtype=object)[self.category[combos]],
            "draw": np.array(DRAWS, dtype=object)[self.draw[combos]],
            "traits": _TRAIT_TEXTS[self.traits[combos]],
        }

    def groups(self) -> list[tuple[str, str, Flags]]:
        """Return each kind's sort, name and combos. A combo has one category and one draw."""
        return [
            *(("category", name, self.category == place) for place, name in enumerate(CATEGORIES)),
            *(("draw", name, self.draw == place) for place, name in enumerate(DRAWS)),
            *(("trait", name, self.has(name)) for name in TRAITS),
        ]

    def has(self, name: str) -> Flags:
        """Which combos count as this kind. A combo draw is also each of its two draws."""
        if name in CATEGORIES:
            return self.category == CATEGORIES.index(name)
        if name in TRAITS:
            return self.traits >> TRAITS.index(name) & 1 == 1
        as_part = {
            "flush-draw": True,
            "open-ended": self.straight_ranks >= 2,
            "gutshot": self.straight_ranks == 1,
        }.get(name, False)
        return (self.draw == DRAWS.index(name)) | ((self.draw == 0) & as_part)


@lru_cache(maxsize=128)
def kinds(board: Cards) -> Kinds:
    by_suit = np.array([SUIT_BITS[suit] | suit_bits(board, suit) for suit in range(4)])
    category = _categories(board, by_suit)
    drawing = (category > CATEGORIES.index("flush")) & (len(board) < 5)
    straight_ranks = _straight_ranks(board) * drawing
    suit_length, in_hand = np.bitwise_count(by_suit), np.bitwise_count(SUIT_BITS)
    flush_draw = ((suit_length == 4) & (in_hand > 0)).any(axis=0) & drawing
    backdoor = ((suit_length == 3) & (in_hand == 2)).any(axis=0) & drawing & (len(board) == 3)
    tests = [flush_draw & (straight_ranks > 0), flush_draw, straight_ranks > 1, straight_ranks > 0]
    traits = _traits(board, category, flush_draw)
    return Kinds(category, _first_true([*tests, backdoor]), straight_ranks, traits)


def plain_kinds(board: Cards) -> Ints:
    """Return each combo's place in PLAIN_KINDS: its category, or with no pair any real draw."""
    found = kinds(board)
    is_a_draw = (found.category >= CATEGORIES.index("ace-high")) & (found.draw < _REAL_DRAWS)
    return np.where(is_a_draw, len(CATEGORIES) + found.draw, found.category)


def rank_bits(cards: Cards) -> int:
    return sum({1 << card // 4 for card in cards})


def _categories(board: Cards, by_suit: Ints) -> Ints:
    on_board = np.bincount([card // 4 for card in board], minlength=13)
    highest, second = [*np.flatnonzero(on_board)[::-1], ACE][:2]  # with one rank, no second
    held = on_board + np.eye(13, dtype=int)[_TOP] + np.eye(13, dtype=int)[_KICKER]
    pocket = _TOP == _KICKER
    matches_top, matches_kicker = on_board[_TOP], on_board[_KICKER]
    no_board_quads = on_board.max() < 4

    def pairs(rank: int) -> Flags:
        return ((rank == _TOP) | (rank == _KICKER)) & (on_board[rank] > 0)

    category = _first_true(
        [
            (STRAIGHT_TOP[by_suit] > 0).any(axis=0),
            (held == 4).any(axis=1) & no_board_quads,
            (held == 3).any(axis=1) & ((held >= 2).sum(axis=1) >= 2) & no_board_quads,
            (np.bitwise_count(by_suit) >= 5).any(axis=0),
            STRAIGHT_TOP[_HOLE_BITS | rank_bits(board)] > 0,
            pocket & (matches_top > 0),
            (matches_top == 2) | (matches_kicker == 2),
            (matches_top > 0) & (matches_kicker > 0),
            pocket & (highest < _TOP),
            pairs(highest),
            pairs(second) | (pocket & (second < _TOP)),
            pocket | (matches_top > 0) | (matches_kicker > 0),
            _TOP == ACE,
        ]
    )
    if len(board) == 5:
        category[strengths(board) <= board_strength(board)] = CATEGORIES.index("air")
    return category


def _traits(board: Cards, category: Ints, flush_draw: Flags) -> Ints:
    def is_a(*names: str) -> Flags:
        return np.isin(category, [CATEGORIES.index(name) for name in names])

    ranks, shared, on_a_flop = [card // 4 for card in board], rank_bits(board), len(board) == 3
    missing = [rank for rank in range(ACE, -1, -1) if rank not in ranks]
    kicker = np.where(max(ranks) == _TOP, _KICKER, _TOP)
    suited = np.array([[suit_bits(board, suit)] for suit in range(4)])
    nuts = np.array([[1 << (~bits & 0x1FFF).bit_length() - 1] for bits in suited[:, 0].tolist()])
    on_board, in_hand, has_nuts = (
        np.bitwise_count(suited),
        np.bitwise_count(SUIT_BITS),
        SUIT_BITS & nuts > 0,
    )
    held, runners = _HOLE_BITS | shared, TWO_RANKS[:, None] if on_a_flop else np.zeros((0, 1), int)
    runs_out = (STRAIGHT_TOP[held | runners] > STRAIGHT_TOP[shared | runners]).any(axis=0)
    tests = [
        is_a("top-pair") & (kicker == missing[0]),
        is_a("top-pair") & np.isin(kicker, missing[:3]),
        is_a("weak-pair") & (_TOP == _KICKER) & (min(ranks) > _TOP),
        is_a("ace-high", "air") & (_TOP != _KICKER) & (max(ranks) < _KICKER),
        flush_draw & (has_nuts & (on_board + in_hand == 4)).any(axis=0),
        on_a_flop & ((on_board == 2) & (in_hand == 1)).any(axis=0),
        runs_out & (STRAIGHT_TOP[held] == 0) & (_straight_ranks(board) == 0),
        (has_nuts & (on_board == 3) & (in_hand == 1)).any(axis=0),
    ]
    return (1 << np.arange(len(TRAITS))) @ np.array(tests)


def _straight_ranks(board: Cards) -> Ints:
    shared = rank_bits(board)
    held = _HOLE_BITS | shared
    count = np.zeros(COMBOS, dtype=np.int64)
    for rank in range(13):
        count += STRAIGHT_TOP[held | 1 << rank] > STRAIGHT_TOP[shared | 1 << rank]
    return count * (STRAIGHT_TOP[held] == 0)


def _first_true(tests: list[Any]) -> Ints:
    """Return the place of each combo's first test that holds, or one past the last."""
    return np.argmax([*tests, np.ones(COMBOS, dtype=bool)], axis=0)


def strength_in_words(board: Cards, combo: int) -> str:
    """Put a hand in one of five groups, which are few enough to keep a score by."""
    place = plain_kinds(board)[combo]
    strengths = {"overpair": "a strong hand", "top-pair": "top pair", "weak-pair": "a lower pair"}
    made = (words for least, words in strengths.items() if place <= CATEGORIES.index(least))
    return next(made, "no pair" if PLAIN_KINDS[place] in CATEGORIES else "a draw")


def hand_in_words(board: Cards, combo: int) -> str:
    """Say what a hand has, as in "a pocket pair under the top card and a gutshot"."""
    found, ranks = kinds(board), {card // 4 for card in board}
    category, draw = CATEGORIES[found.category[combo]], DRAWS[found.draw[combo]]
    made = _IN_WORDS.get(category, f"a {category.replace('-', ' ')}")
    if category in ("middle-pair", "weak-pair") and _TOP[combo] == _KICKER[combo]:
        above = sum(rank > _TOP[combo] for rank in ranks)
        under = {1: "the top card", 2: "two cards", 3: "three cards"}.get(above, "four cards")
        made = f"a pocket pair under {'the board' if above == len(ranks) > 1 else under}"
    drawn = _IN_WORDS.get(draw, f"a {draw.replace('-', ' ')}")
    return made if draw == "none" else f"{made} and {drawn}"
