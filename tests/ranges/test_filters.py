"""The terms of a filter, against eval7 and brute force."""

import json
import random
from itertools import combinations

import numpy as np
import oracle
import pytest

from polarize import (
    InputError,
    InputWarning,
    Range,
    analyze_board,
    board_atlas,
    exploit_river,
    range_equity,
    solve,
)
from polarize.core.board import parse_cards
from polarize.core.cards import COMBO_NAMES
from polarize.strength.order import made_strengths


def held(text, board):
    weights = Range.parse(text, board).weights
    return {
        hand: w for hand, w in zip(COMBO_NAMES, weights, strict=True) if w and fits(hand, board)
    }


def fits(hand, board):
    return not set(oracle.split(hand)) & set(oracle.split(board))


def value(hand, board):
    return oracle.value(oracle.split(hand + board))


@pytest.mark.parametrize(
    "board",
    ["9s7s4h", "5s4s3s", "KhKdKc", "AhAd2c2d", "Th9h8h2h", "7c7d7h7s", "5s4s3s2s9s", "QcQd8h8s3c"],
)
def test_hands_are_ordered_as_eval7_orders_them(board):
    live = [combo for combo, hand in enumerate(COMBO_NAMES) if fits(hand, board)]
    theirs = [value(hand, board) for hand in COMBO_NAMES[live]]
    ours = made_strengths(parse_cards(board))[live]
    assert (
        np.unique(ours, return_inverse=True)[1] == np.unique(theirs, return_inverse=True)[1]
    ).all()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("end", "sign"), [("top", 1), ("bottom", -1)])
def test_a_share_by_strength(seed, end, sign):
    luck = random.Random(seed)
    board = "".join(luck.sample(oracle.DECK, 3 + seed % 3))
    text = oracle.as_text(oracle.random_range(luck, 200))
    whole, kept = held(text, board), held(f"{text} | {end} 30%", board)
    assert sum(kept.values()) == pytest.approx(0.3 * sum(whole.values()))
    edge = min(sign * value(hand, board) for hand in kept)
    assert all(kept[h] == w for h, w in whole.items() if sign * value(h, board) > edge)
    assert np.ptp([kept[h] / w for h, w in whole.items() if sign * value(h, board) == edge]) < 1e-9


def test_a_share_is_of_what_earlier_filters_left_on_its_own_street():
    assert sum(held("AA,KK,QQ,JJ | not AA | top 50%", "9s7s4h").values()) == 9
    assert {hand[0] for hand in held("AA,JJ | flop: top 50%", "9s7s4hJd")} == {"A"}


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("random | As", 48),
        ("has-club", 1176 - 36 * 35 / 2),
        ("random | not has-spade", 38 * 37 / 2),
        ("random | 10♠, as:0.5", 48 + 47 / 2),
        ("random | not As", 1176 - 48),
        ("AhQh, set", 10),
        ("random | flop: QQ+", 18),
        ("random | AKs, ak:0.5", 4 + 6),
        ("random | [50]AKs,QQ[/50], set", 2 + 3 + 9),
        ("random | AKs - AJs", 12),
        ("random | W0.5: AA, KK", 6),
        ("AA,32s | utg-open", 6),
        ("AK,99,A9 | top-pair- set", 16 + 3 + 12),
    ],
)
def test_cards_and_range_text(text, combos):
    assert sum(held(text, "9s7s4h").values()) == combos


@pytest.mark.parametrize("street", ["turn", "river"])
def test_a_bound_on_equity(street):
    luck, board = random.Random(street), "9s7s4hJd2c"
    deck = [card for card in oracle.DECK if card not in oracle.split(board)]
    hero, villain = oracle.random_range(luck, 25, deck), oracle.random_range(luck, 12, deck)
    (equities, _), _ = oracle.equities([hero, villain], board[: 8 if street == "turn" else 10])
    ranges = f"{oracle.as_text(hero)} | {street}: equity > 55%", oracle.as_text(villain)
    wanted = {hand for hand, (_, equity) in equities.items() if equity > 0.55}
    assert 0 < len(wanted) < len(hero)
    assert set(analyze_board(board, *ranges).hands.query("player == 'hero'").hand) == wanted
    assert set(range_equity(ranges[::-1], board).hands.query("player == 2").hand) == wanted
    solved = solve(board, *ranges, tree="pot")
    assert set(solved.hands.query("player == 'oop'").hand) == wanted


def test_an_equity_on_the_bound():
    def classes(bound):
        found = analyze_board("9s7d4h3c2c", f"AK,QQ,KQ | equity{bound}", "AK").hands
        return set(found.query("player == 'hero'").hand_class.str[:2])

    assert [classes(f"{sign}50%") for sign in (">", ">=", "<", "<=")] == [
        {"QQ"},
        {"QQ", "AK"},
        {"KQ"},
        {"KQ", "AK"},
    ]


def test_calls_are_bounded_against_the_hero():
    found = exploit_river("9s7d4h3c2c", "JJ", "QQ,TT,88", calls="equity>50%", pot=10, bet=1)
    assert found.summary["call_share"] == pytest.approx(1 / 3)


def test_a_card_in_a_filter_tells_the_suits_apart():
    named = ",".join(a + b for a, b in combinations(oracle.DECK, 2) if "Ah" in (a, b))
    evs = [
        solve("9s7s4s2s", "AK,88", "AQ,TT", tree="pot", lock={"xb": lock}).summary["oop_ev"]
        for lock in ("random | Ah", named)
    ]
    assert evs[0] == pytest.approx(evs[1])
    with pytest.warns(InputWarning, match="tells the suits apart"):
        board_atlas("AK,QQ | not Ah", "TT", flops=25)


def test_range_show_says_what_each_filter_kept(cli):
    text = "AA,KK,AKs | overpair:0.5, flush-draw | As"
    rows = json.loads(cli("range", "show", text, "--board", "9s7s4h", "--json").stdout)["filters"]
    found = {(row["step"], row["name"]): (row["kept"], row["dropped"]) for row in rows}
    assert (found[1, "overpair"], found[1, "ace-high"]) == ((6, 6), (1, 3))
    assert (found[2, "overpair"], found[2, "nut-flush-draw"]) == ((1.5, 4.5), (1, 0))


def test_traits_of_a_board_add_up_from_its_hands():
    result = analyze_board("9s7s4h")
    for row in result.traits.itertuples():
        hands = result.hands[result.hands.player == row.player]
        hands = hands[[row.name in traits.split() for traits in hands.traits]]
        assert row.combos == hands.weight.sum()
        assert row.equity == pytest.approx(np.average(hands.equity, weights=hands.probability))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("random | 30%", "top 30%"),
        ("random | top 30", '"30"'),
        ("random | equity=50%", "equity>60%"),
        ("random | equity>50%", "other range"),
        ("random | top-piar", 'mean "top-pair"'),
        ("random | AKx", '"AKx"'),
        ("As", "one card"),
        ("random | top-pair and top-kicker", "filter of its own"),
    ],
)
def test_bad_terms(text, named):
    with pytest.raises(InputError, match=named):
        Range.parse(text, "9s7s4h")


@pytest.mark.parametrize("terms", ["top-pair top-kicker", "equity>40%, equity<60%"])
def test_terms_that_were_meant_together_get_a_warning(terms):
    with pytest.warns(InputWarning, match="For both"):
        analyze_board("9s7s4hJd", f"btn-open | {terms}")


def test_a_share_of_all_hands_in_a_lock_or_in_calls_gets_a_warning():
    with pytest.warns(InputWarning, match="all possible hands"):
        solve("9s7s4hJd2c", "AA,KQ", "TT", tree="pot", lock="b=| top 30%")
    with pytest.warns(InputWarning, match="all possible hands"):
        exploit_river("9s7s4hJd2c", calls="| top 30%", pot=10, bet=1)
