import random

import numpy as np
import oracle
import pytest

from polarize import InputError, Range, range_equity
from polarize.core.board import parse_hand
from polarize.core.cards import CLASS_NAMES, COMBO_NAMES
from polarize.equity import preflop_table
from polarize.equity.pairs import count_wins
from polarize.ranges.presets import CLASSES_BY_EQUITY


def assert_as_brute_force(ranges, board, dead=""):
    result = range_equity(map(oracle.as_text, ranges), board, dead=dead, exact=True)
    by_hand, ends = oracle.equities(ranges, board, dead)
    for player, expected in enumerate(by_hand, start=1):
        rows = result.hands[result.hands.player == player].set_index("hand")
        assert set(rows.index) == set(expected)
        found = rows.loc[list(expected), ["probability", "equity"]].to_numpy()
        assert found == pytest.approx(np.array(list(expected.values())), abs=1e-11)
    assert result.players[["win", "tie"]].to_numpy() == pytest.approx(np.array(ends), abs=1e-11)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("players", "cards", "size"),
    [(2, 3, 7), (2, 4, 25), (2, 5, 60), (3, 3, 5), (3, 4, 10), (3, 5, 25), (4, 4, 6), (5, 5, 8)],
)
def test_random_weighted_ranges_match_brute_force(players, cards, size, seed):
    luck = random.Random(f"{players} {cards} {seed}")
    deck = oracle.DECK[-24:]  # few cards, so that hands block and tie often
    seen = luck.sample(oracle.DECK[-36:], cards + seed % 2)
    ranges = [oracle.random_range(luck, size, deck) for _ in range(players)]
    assert_as_brute_force(ranges, "".join(seen[:cards]), "".join(seen[cards:]))


@pytest.mark.parametrize(
    "texts", [("AKs,99", "T9s:0.5,AA"), ("AKs", "99:0.5", "T9s"), ("AKs",) * 4]
)
def test_suit_symmetry_changes_nothing(texts):
    ranges = [Range.parse(text).weights for text in texts]
    assert_as_brute_force(
        [dict(zip(COMBO_NAMES[w > 0], w[w > 0], strict=True)) for w in ranges], "Qs8s2s"
    )


@pytest.mark.parametrize("tiny", [1e-7, 1e-17, 1e-60])
@pytest.mark.parametrize("players", [2, 3])
def test_tiny_weights_are_not_lost_in_the_subtraction(players, tiny):
    ranges = [
        {"AsKs": 1, "QsQc": 7 * tiny},
        {"AsAh": 0.3, "AsAd": 0.7, "KhKd": 3 * tiny, "8d8c": tiny},
        {"AsQs": 0.9, "QhQd": tiny},
    ]
    assert_as_brute_force(ranges[:players], "9s7s4hJd")


def test_a_preflop_match_equals_eval7_on_every_board():
    dead = "".join(oracle.DECK[:28])  # which leaves few enough boards to deal one by one
    assert_as_brute_force([{"AsKs": 1, "ThTd": 0.5}, {"QhQd": 1}], "", dead)
    assert_as_brute_force([{"AsKs": 1}, {"QhQd": 1}, {"Td9d": 1, "AhKh": 0.2}], "", dead)


def test_the_preflop_table_holds_a_recount_of_random_hands():
    combos = np.sort(np.random.default_rng(1).choice(1326, 14, replace=False))
    wins, block = count_wins(combos, (), ()), np.ix_(combos, combos)
    recount = (0.5 + (wins - wins.T) / 2 / preflop_table.BOARDS) * preflop_table.pair_fits()[block]
    assert preflop_table.pair_equity()[block] == pytest.approx(recount, abs=1e-14)
    assert preflop_table.FILE.stat().st_size < 2e6


def test_the_preflop_table_equals_eval7_for_one_pair_of_hands():
    by_hand, ends = oracle.equities([{"Ah5h": 1}, {"KhKd": 1}], "")
    assert range_equity(["Ah5h", "KhKd"]).players.tie[0] == pytest.approx(ends[0][1], abs=1e-12)
    ours = preflop_table.pair_equity()[parse_hand("Ah5h", ()), parse_hand("KhKd", ())]
    assert ours == pytest.approx(by_hand[0]["Ah5h"][1], abs=1e-12)


def test_published_preflop_equities():
    assert range_equity(["AA", "random"]).players.equity[0] == pytest.approx(0.8520, abs=5e-5)
    assert range_equity(["32o", "random"]).players.equity[0] == pytest.approx(0.3230, abs=5e-5)


def test_the_top_percent_follows_equity_against_any_two():
    equity = preflop_table.pair_equity()[preflop_table.STORED_COMBOS].sum(axis=1)
    assert list(CLASS_NAMES[np.argsort(-equity)]) == CLASSES_BY_EQUITY


@pytest.mark.parametrize("board", [None, "9s7s4h"])
def test_each_cell_of_the_class_matrix_is_an_equity(board):
    matrix = range_equity(["AKs,99:0.5,AsAh", "QQ,AsKs,AdKd:0.3"], board).class_matrix
    assert matrix.shape == (3, 2)
    for row, column, cell in (("99", "QQ", ("99", "QQ")), ("AKs", "AKs", ("AKs", "AsKs,AdKd:0.3"))):
        assert matrix.loc[row, column] == pytest.approx(range_equity(cell, board).players.equity[0])


@pytest.mark.parametrize(
    ("ranges", "options", "named"),
    [
        (["JJ", "JJ"], {"board": "9s7s4hJd"}, "no possible deal"),
        (["AA"] * 3, {}, "no possible deal"),
        (["Ax"] * 5 + ["random"] * 4, {}, "no possible deal"),
        (["TT+"] * 8, {"board": "AsKsQs"}, "no possible deal"),
        (["AA"], {}, "2 to 9"),
        (["random"] * 10, {}, "2 to 9"),
        (["AA", "none"], {}, "empty"),
        (["AA", "KK"], {"samples": 0}, "samples"),
        (["random"] * 5, {"exact": True}, "limit"),
        (["AA", "KK"], {"board": "9s7s4h", "dead": "9s"}, "9s"),
    ],
)
def test_bad_input(ranges, options, named):
    with pytest.raises(InputError, match=named):
        range_equity(ranges, **options)
