import random

import numpy as np
import oracle
import pytest

from polarize import (
    InputError,
    InputWarning,
    Range,
    analyze_board,
    decompose_ev,
    exploit_river,
    range_equity,
)
from polarize.theory.ev_parts import PARTS

pytestmark = pytest.mark.filterwarnings("ignore:.*(cannot be raised|of deals take)")

TURN, RIVER = "9s7s4hJd", "9s7s4hJd2c"
MADE, DRAWS = "J8s,J6s,A9o,TT,88", "AsKs,KsQs,As2s,T8s,86s,65s,QTs"


def test_the_parts_and_the_hands_add_up_to_the_total():
    result = decompose_ev(TURN, MADE, DRAWS, bet=["50%", 1], line="xx", card="8h")
    table = result.decomposition
    assert table[list(PARTS)].sum(axis=1).tolist() == pytest.approx(table.total_ev.tolist())
    assert table.equity_ev.tolist() == pytest.approx(
        range_equity([MADE, DRAWS], TURN).players.equity.tolist()
    )
    for column, part in (("ev", "total_ev"), ("polarizability_ev", "polarizability_ev")):
        by_hands = (
            (result.hands[column] * result.hands.probability).groupby(result.hands.player).sum()
        )
        assert by_hands[["oop", "ip"]].tolist() == pytest.approx(table[part].tolist(), abs=1e-3)
    assert table.polarizability_ev[1] > 0.1  # the draws gain from the river
    assert result.strategy.groupby(["node", "hand"]).frequency.sum().to_numpy() == pytest.approx(1)
    assert not result.strategy.query("card == '8h'").hand.str.contains("8h").any()


@pytest.mark.parametrize(
    ("oop", "ip", "parts"),
    [
        ("bb-call", "btn-open", [0.4169, 0.474593, -0.0166, -0.04417, 0.00307]),
        (
            "J8s,J6s,J5s,A9o,K9s,Q9s,TT,88",
            "AsKs,AsQs,KsQs,As2s,As3s,Ks2s,QsTs,T8s,86s,65s,QTs,KTs",
            [0.49519, 0.641958, -0.01026, -0.00215, -0.13437],
        ),
    ],
)
def test_turns_have_the_values_that_another_solver_found(oop, ip, parts):
    found = decompose_ev(TURN, oop, ip).decomposition.loc[0, ["total_ev", *PARTS]]
    assert found.tolist() == pytest.approx(parts, abs=1e-3)


def test_a_turn_with_nothing_left_to_bet_is_worth_its_equity():
    table = decompose_ev(TURN, MADE, DRAWS, stack=1e-6).decomposition
    assert table.total_ev.tolist() == pytest.approx(table.equity_ev.tolist(), abs=1e-5)


def test_equal_ranges_have_no_polarization_ev():
    result = decompose_ev(TURN, "15%", "15%")
    assert abs(result.decomposition.polarization_ev[0]) <= 1e-3


@pytest.mark.parametrize(("stack", "bet"), [(100, 1), (2.5, 0.25)])
def test_nuts_and_air_against_a_catcher_is_the_akq_game(stack, bet):
    ip = decompose_ev(
        RIVER, "AhAd", "Th8h,6c5c", pot=10, stack=stack, accuracy=1e-4
    ).decomposition.iloc[1]
    assert ip.total_ev == pytest.approx(0.5 * (1 + bet / (1 + bet)), abs=1e-4)
    assert np.isnan(ip.polarizability_ev)


def test_a_missed_accuracy_is_reported():
    with pytest.warns(InputWarning, match="not reached"):
        assert not decompose_ev(RIVER, iterations=3).summary["converged"]


def test_the_ranges_after_each_action_make_up_the_range():
    ranges = decompose_ev(RIVER, MADE, DRAWS).ranges_after_actions()
    whole = Range.parse(f"{MADE} | air+", RIVER).weights
    assert ranges["oop", "x"].weights + ranges["oop", "b"].weights == pytest.approx(whole, abs=2e-4)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"bet": -1}, "above 0"),
        ({"stack": 0}, "stack"),
        ({"bet": [0.1, 0.2, 0.3, 0.4, 0.5], "raises": 4}, "fewer"),
        ({"ip": "AsQs", "card": "As"}, "cannot come"),
        ({"line": "xz"}, "xz"),
        ({"line": "xbc-x"}, "card"),
        ({"oop": "JJ", "ip": "JJ"}, "no possible deal"),
    ],
)
def test_bad_ev_input(options, named):
    with pytest.raises(InputError, match=named):
        decompose_ev(**{"board": TURN} | options)


@pytest.mark.parametrize("seed", range(3))
def test_exploit_matches_playing_out_every_deal(seed):
    luck = random.Random(seed)
    hero, villain = (oracle.random_range(luck, 40, oracle.DECK[-26:]) for _ in range(2))
    calls = {hand: luck.choice([0, 0.3, 1]) for hand in villain}
    sums = {}
    for weight, (own, other), _, (share, _) in oracle.deals([hero, villain], RIVER):
        called = min(calls[other], villain[other]) / villain[other]
        betting = (1 - called) * 10 + called * (share * 22 - 6)
        sums[own] = sums.get(own, 0) + weight * np.array([1, betting, 10 * share])
    hero, villain, calls = map(oracle.as_text, (hero, villain, calls))
    hands = exploit_river(RIVER, hero, villain, calls=calls, pot=10, bet="6bb").hands
    expected = np.array([sums[hand][1:] / sums[hand][0] for hand in hands.hand])
    assert hands[["ev_bet", "ev_check"]].to_numpy() == pytest.approx(expected)
    assert ((hands.action != "check") == (expected[:, 0] > expected[:, 1] + 1e-9)).all()


def test_the_strongest_share_calls_and_ties_split_the_rest():
    result = exploit_river(RIVER, "55", "AA,KK,QQ", calls_top="50%", pot=1, bet=1)
    assert result.calls == Range.parse("AA,KK:0.5")


def test_a_blocker_overturns_the_simple_rule():
    hands = exploit_river(
        RIVER, "Ah3h,Qh3h", "AA,KhKd,KcKd,KsKd", calls="AA", pot=9, bet="8bb"
    ).hands
    assert hands[["action", "simple_action"]].to_numpy().tolist() == [
        ["bluff", "check"],
        ["check"] * 2,
    ]


@pytest.mark.parametrize(
    ("options", "named"),
    [({"calls": "AA"}, "shares no combo"), ({}, "one way"), ({"calls_top": 40}, "40%")],
)
def test_bad_exploit_input(options, named):
    with pytest.raises(InputError, match=named):
        exploit_river(RIVER, pot=1, bet=1, **options)


def test_a_short_raise_is_lifted_to_the_legal_least():
    oop, ip = "9h9d:0.1,KhKd:0.1,JhJd:0.3", "KsKc,JsJc,TsTc:0.1"
    result = decompose_ev(
        "2s2h2d3s3h", oop, ip, pot=10, stack=50, bet=[0.1, 1], raises=1, accuracy=2e-5
    )
    assert result.decomposition.total_ev[0] == pytest.approx(0.261905, abs=1e-4)


def test_a_hand_has_no_row_at_a_node_that_it_never_reaches():
    rows = decompose_ev("2s2h2d3s3h", "AA,QQ", "KK", pot=10, stack=100).strategy
    assert {hand[0] for hand in rows.hand[rows.node == "xb"]} == {"Q"}


@pytest.mark.filterwarnings("ignore:The villain is taken to call every size")
def test_each_hand_takes_its_best_of_several_sizes():
    found = [
        exploit_river(RIVER, calls_top="40%", pot=10, bet=bet).hands for bet in (0.5, 2, [2, 0.5])
    ]
    small, large, both = (hands.ev_bet.to_numpy() for hands in found)
    assert both == pytest.approx(np.maximum(small, large))
    assert found[2]["size"].tolist() == np.where(large > small + 1e-9, 2, 0.5).tolist()
    assert found[2]["size"].nunique() == 2


@pytest.mark.parametrize("scale", [1e-13, 1e-300])
def test_only_relative_weights_matter(scale):
    def figures(factor):
        hero, villain = (Range.parse(text) * factor for text in (MADE, DRAWS))
        board = analyze_board(TURN, hero, villain)
        return [
            exploit_river(RIVER, hero, villain, calls_top=0.5, pot=10, bet=1).summary["ev"],
            *decompose_ev(RIVER, hero, villain).decomposition.total_ev,
            *range_equity([hero, villain, hero], TURN).players.equity,
            *board.streets.probability,
            *board.cards.polarizability,
        ]

    assert figures(scale) == pytest.approx(figures(1), abs=1e-6)


def test_a_flop_has_the_parts_that_another_solver_found():
    oop, ip = "QQ+,88,AKs,A5s,QJs,T9s,65s", "JJ-99,55,AQs,KQs,JTs,87s"
    result = decompose_ev("Kh7d2s", oop, ip, tree="standard", pot=20, stack=90, accuracy=0.0005)
    parts = [0.906773, 0.559719, 0.3733, -0.010448, -0.015798]
    assert result.decomposition.loc[0, ["total_ev", *PARTS]].tolist() == pytest.approx(
        parts, abs=0.0012
    )


def test_each_actions_ev_is_a_share_of_the_pot():
    rows = decompose_ev(RIVER, "AhAd", "Th8h,6c5c", pot=10, accuracy=1e-4).strategy
    nuts = rows.query("node == 'x' and hand == 'Th8h'")
    assert nuts.ev.tolist() == pytest.approx([1, 1.5], abs=1e-3)
