"""The filter's words for hole cards."""

import pytest

from polarize.core.board import parse_cards
from polarize.core.cards import unblocked
from polarize.spots.ranges import as_range

BOARD = parse_cards("2c2d2h")


@pytest.mark.parametrize(
    ("word", "combos"),
    [
        ("pocket-pair", 78),
        ("suited", 312),
        ("offsuit", 936),
        ("broadway", 160),
        ("offsuit-ace", 144),
        ("suited-connector", 32),
        ("suited-gapper", 32),
    ],
)
def test_each_has_so_many_combos(word, combos):
    """Less those that three deuces of the board take."""
    left = (as_range(f"random | {word}", BOARD).weights * unblocked(BOARD)).sum()
    blocked = {"pocket-pair": 6, "suited": 36, "offsuit": 108, "broadway": 0, "offsuit-ace": 9}
    assert left == combos - blocked.get(word, 3)
