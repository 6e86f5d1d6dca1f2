from pathlib import Path

import pytest

from polarize import InputError, InputWarning, analyze_board, board_atlas


def assert_rows_match_the_board_command(boards, *ranges):
    for row in boards.sample(6, random_state=0).to_dict("records"):
        summary = analyze_board(row["board"], *ranges).summary
        figures = [key for key in summary if key.startswith(("hero", "villain"))]
        assert [row[key] for key in figures] == pytest.approx(
            [summary[k] for k in figures], abs=1e-11
        )


def test_all_flops_by_shared_rivers():
    ranges = "99+,AJs+:0.3,76s", "KQo:0.7,55-22,T9s"
    boards = board_atlas(*ranges).boards
    assert (len(boards), boards.weight.sum()) == (1755, 22100)
    assert boards.groupby("suits").weight.sum()["monotone"] == 4 * 286
    assert_rows_match_the_board_command(boards, *ranges)


def test_a_range_that_tells_suits_apart_gets_every_flop():
    ranges = "AsKs,22-44", "QQ-TT"
    boards = board_atlas(*ranges).boards
    assert (len(boards), boards.board.nunique(), boards.weight.max()) == (22100, 22100, 1)
    assert_rows_match_the_board_command(boards, *ranges)


def test_a_file_of_boards_with_filters(folder):
    text = "Flops to study\r\n\r\n9s7s4h  # wet\r\nAh Kd 2c\r\n" + "Qc,Qd,6c,2h\r\n" * 4
    Path("flops.txt").write_bytes(text.encode("utf-16"))
    with pytest.warns(InputWarning, match="title"):
        boards = board_atlas("btn-open | flop: top-pair+", boards="flops.txt").boards
    assert boards.board.tolist()[:3] == ["9s7s4h", "AhKd2c", "QcQd6c2h"]
    assert_rows_match_the_board_command(boards, "btn-open | flop: top-pair+")


def test_boards_without_a_deal_are_named():
    with pytest.warns(InputWarning, match="As7s4h"):
        assert len(board_atlas("AsKs", boards=["As7s4h", "9s7s4h"]).boards) == 1
    with pytest.raises(InputError, match=r'line 2: "7x"'):
        board_atlas(boards=["9s7s4h", "9s7x4h"])
    with pytest.raises(InputError, match="30,000"):
        board_atlas(boards=["9s7s4h"] * 30_001)
