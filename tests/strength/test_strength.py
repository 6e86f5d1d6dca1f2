import random

import numpy as np
import oracle
import pytest
from make_strength_tables import build

from polarize.core.board import parse_cards, parse_hand
from polarize.core.cards import COMBO_NAMES, unblocked
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds
from polarize.strength.tables import strengths, tables
from polarize.strength.texture import texture


def test_the_shipped_tables_are_what_eval7_makes():
    for shipped, rebuilt in zip(tables(), build(), strict=True):
        assert np.array_equal(shipped, rebuilt)
    assert len(np.union1d(*tables())) - 1 == 7462  # the number of different poker hands


@pytest.mark.parametrize("seed", range(12))
def test_strengths_rank_hands_as_eval7_does(seed):
    cards = random.Random(seed).sample(oracle.DECK[:: 1 + seed % 2], 5)
    board = parse_cards("".join(cards))
    values = [oracle.value(cards + oracle.split(hand)) for hand in COMBO_NAMES[unblocked(board)]]
    ours = strengths(board)[unblocked(board)]
    assert np.array_equal(*(np.unique(v, return_inverse=True)[1] for v in (ours, values)))


@pytest.mark.parametrize(
    ("board", "hand", "category", "draw"),
    [
        ("9s7s4h", "9h9d", "set", "none"),
        ("9s7s4h", "8s6s", "air", "combo-draw"),
        ("9s7s4h", "Ah9h", "top-pair", "backdoor-flush"),
        ("9s7s4h", "8h8d", "middle-pair", "none"),
        ("9s7s4h", "JdTc", "air", "gutshot"),
        ("Js9d7h", "KcTc", "air", "open-ended"),
        ("QsQd7c", "Qh2d", "trips", "none"),
        ("QsQd7c", "Ah7d", "middle-pair", "none"),
        ("QsQd7c", "7h7d", "full-house", "none"),
        ("9d8s7c6s", "2h2d", "weak-pair", "none"),
        ("9d8s7c6s", "Jh2d", "air", "gutshot"),
        ("5s4s3d", "As2s", "straight", "flush-draw"),
        ("7s7h7d7c", "AhKd", "ace-high", "none"),
        ("9d8s7c6h5s", "AhAd", "air", "none"),
    ],
)
def test_kinds_of_hand(board, hand, category, draw):
    found, combo = kinds(parse_cards(board)), parse_hand(hand, ())
    assert (CATEGORIES[found.category[combo]], DRAWS[found.draw[combo]]) == (category, draw)


@pytest.mark.parametrize("seed", range(8))
def test_big_hands_are_named_as_eval7_names_them(seed):
    cards = random.Random(seed).sample(oracle.DECK[24:], 3 + seed % 2)
    board = parse_cards("".join(cards))
    for combo in np.flatnonzero(unblocked(board)):
        made = oracle.eval7.handtype(oracle.value(cards + oracle.split(COMBO_NAMES[combo])))
        theirs, ours = made.lower().replace(" ", "-"), CATEGORIES[kinds(board).category[combo]]
        assert theirs == ours or not {theirs, ours} & set(CATEGORIES[:5])


def test_texture():
    expected = {"suits": "two-tone", "pairing": "unpaired", "high_card": "9", "straights": 3}
    assert texture(parse_cards("9s8s7h")) == expected


@pytest.mark.parametrize(
    ("board", "hand", "traits"),
    [
        ("Kd9s5h", "AcKc", "top-kicker good-kicker"),
        ("Kd9s5h", "KcQc", "good-kicker backdoor-straight"),
        ("Ad9s5hKc", "AcTc", "good-kicker"),
        ("Th8h6d2c2s", "3c3d", ""),
        ("Th8h6d", "2c2d", "underpair"),
        ("Qs8s4d", "AsKs", "overcards nut-flush-draw backdoor-straight"),
        ("As8s8d", "Ks2c", "one-card-backdoor"),
        ("Ah9h4h2cKd", "Kh3c", "nut-blocker"),
    ],
)
def test_traits(board, hand, traits):
    assert kinds(parse_cards(board)).columns(np.array([parse_hand(hand, ())]))["traits"] == [traits]
