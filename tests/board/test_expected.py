"""Expected polarizability EV, against real solves and the laws that the real figure obeys."""

import numpy as np
import pytest

from polarize import analyze_board, board_atlas, decompose_ev

KEY = "expected_polarizability_ev"
OOP, IP = "co-call-vs-btn-threebet", "btn-threebet-vs-co"
STAKES = {"pot": 16.5, "stack": 92.5}


def expected(board, hero=IP, villain=OOP, **options):
    return analyze_board(board, hero, villain, **STAKES | options).summary


def test_it_follows_solves_that_it_was_not_fitted_to():
    turns = ["9s8s4h2d", "AsKd7c2h", "Th9h6c5s", "KcKd3s8h", "Js7s2s4d", "Qh6d5d2c"]
    solved = [
        decompose_ev(turn, OOP, IP, tree="sound", accuracy=0.002, **STAKES)
        .decomposition.set_index("player")
        .polarizability_ev.ip
        for turn in turns
    ]
    found = [expected(turn) for turn in turns]
    misses = np.array([one[KEY] for one in found]) - solved
    assert np.sqrt(np.mean(misses**2)) < 0.01
    assert np.abs(misses).mean() < np.abs(solved).mean()  # which guessing 0 would miss by


def test_what_one_seat_gains_the_other_loses_and_bins_do_not_count():
    own = expected("9s8s4h")[KEY]
    assert expected("9s8s4h", OOP, IP, hero_seat="oop")[KEY] == pytest.approx(-own)
    assert expected("9h8h4c", bins=37)[KEY] == pytest.approx(own)


def test_the_atlas_agrees_with_the_board(tmp_path):
    (boards := tmp_path / "boards.txt").write_text("9s8s4h")
    atlas = board_atlas(IP, OOP, boards=boards, **STAKES)
    assert atlas.boards[KEY][0] == pytest.approx(expected("9s8s4h")[KEY], abs=1e-5)


def test_there_is_none_on_a_river_or_for_ranges_unlike_any_solved():
    assert analyze_board("9s8s4h2d2c", IP, OOP).summary[KEY] is None
    assert expected("9s8s4h", "AA", "76s")[KEY] is None
