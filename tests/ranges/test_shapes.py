"""The filter's words for hole cards."""

import pytest

from polarize import show_range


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
    left = show_range(f"random | {word}", board="2c2d2h").summary["combos"]
    blocked = {"pocket-pair": 6, "suited": 36, "offsuit": 108, "broadway": 0, "offsuit-ace": 9}
    assert left == combos - blocked.get(word, 3)
