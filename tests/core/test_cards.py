import numpy as np
import pytest

from polarize import InputError, Range
from polarize.core.board import Board, parse_cards
from polarize.core.cards import COMBO_NAMES, cards_text, symmetries


@pytest.mark.parametrize("text", ["Ts7s4h", "tS 7S 4H", "10s,7s,4h", "Ts-7s-4h", "10♠ 7♠️ 4♥"])
def test_a_board_may_be_typed_in_many_ways(text):
    assert cards_text(Board.parse(text)) == "Ts7s4h"


@pytest.mark.parametrize(
    ("text", "named"),
    [("9s7s9s", "9s appears twice"), ("9s7x4h", '"7x"'), ("9s7s", "has 2"), ("9s7s4", '"4"')],
)
def test_a_bad_board_is_quoted(text, named):
    with pytest.raises(InputError, match=named):
        Board.parse(text)


def test_combos_are_in_pio_order():
    assert list(COMBO_NAMES[[0, 6, 1325]]) == ["2d2c", "3c2c", "AsAh"]


@pytest.mark.parametrize(
    ("text", "board", "count"),
    [("AK", "", 24), ("AsKs", "", 6), ("AK", "9s7s4h", 2), ("AsKd", "2h", 1)],
)
def test_symmetries_keep_ranges_and_boards(text, board, count):
    assert len(symmetries(np.array([Range.parse(text).weights]), parse_cards(board))) == count
