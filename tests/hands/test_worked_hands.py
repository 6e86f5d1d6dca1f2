"""Reviews of hands whose every figure can be worked out on paper.

On KsKd7c 3h 2s no card changes who wins: KhKc has quads, 98s never beats a pair, and AA is between.
With a pot-sized bet on the turn and the river, that is the two-street game of nuts and air:

- On the river 1 combo of nuts bets with 1/2 a combo of air, and AA calls half the time.
- On the turn those 1.5 combos bet with 3/4 more, so 1.25 of the 4 combos of air go on.
"""

import math

import pytest
from played import review, written
from pytest import approx

PREFLOP = "Button: raises $2 to $3; Small: folds; Big: calls $2"
FLOP, TURN = "*** FLOP *** [Ks Kd 7c]", "*** TURN *** [Ks Kd 7c] [3h]"
RIVER = "*** RIVER *** [Ks Kd 7c 3h] [2s]"
CHECKS = "Big: checks; Button: checks"
TO_THE_TURN = f"{PREFLOP}; {FLOP}; {CHECKS}; {TURN}"
ONE_BARREL = f"{TO_THE_TURN}; Big: checks; Button: bets $6.50; Big: calls $6.50; {RIVER}"
GAME = {"oop": "AA", "ip": "KhKc,98s", "tree": "pot", "flop_bet": "none", "accuracy": 0.02}


def decisions(play, total, cards, stacks=(100, 100, 100), **options):
    return review(written(play, total, stacks, cards=cards), **GAME | options).decisions


def test_a_bluff_catcher_meets_the_ranges_that_two_barrels_leave():
    play = f"{ONE_BARREL}; Big: checks; Button: bets $19.50; Big: calls $19.50"
    rows = decisions(play, 58.5, {"Big": "Ah Ad"})
    assert rows.line.tolist() == ["root", "xx", "xx-xb", "xx-xbc", "xx-xbc-xb"]
    assert rows.street.tolist() == ["flop", "turn", "turn", "river", "river"]
    assert rows.pot.tolist() == [6.5, 6.5, 13, 19.5, 39]
    assert rows.amount.tolist() == [0, 0, 6.5, 0, 19.5]
    assert rows.equity[1:].tolist() == approx([4 / 5, 5 / 9, 5 / 9, 1 / 3], abs=0.015)
    assert rows.frequency[[2, 4]].tolist() == approx([0.5, 0.5], abs=0.02)
    assert rows.ev[[2, 4]].tolist() == approx([0, 0], abs=0.1)
    assert rows.ev[3] == approx(19.5 * 0.75 / 2.25, abs=0.15)  # the air that gives up


def test_air_barrels_the_river_with_what_the_turn_left():
    rows = decisions(
        f"{ONE_BARREL}; Big: checks; Button: bets $19.50; Big: folds", 19.5, {"Button": "9h 8h"}
    )
    assert rows.frequency[[1, 2]].tolist() == approx([1.25 / 4, 0.5 / 1.25], abs=0.08)
    assert rows.equity[1:].tolist() == [0, 0]


def test_checking_back_the_nuts_loses_the_calls():
    last = decisions(f"{ONE_BARREL}; {CHECKS}", 19.5, {"Button": "Kh Kc"}).iloc[-1]
    assert (last.action, last.best, last.best_amount) == ("check", "bet", 19.5)
    assert (last.ev, last.ev_lost, last.frequency) == approx((19.5, 19.5 / 2, 0), abs=0.1)


@pytest.mark.parametrize(
    ("stack", "rake", "lost"),
    [
        (100, {}, 28.5 + 60),
        (44, {}, 28.5 + 30),  # 44 less 3, 3 and 8 is all that can be called
        (100, {"rake": 0.02}, 0.98 * 148.5 - 60),
        (100, {"rake": 0.05, "rake_cap": 4}, 28.5 + 60 - 4),
    ],
)
def test_folding_the_nuts_loses_the_pot_that_three_streets_built(stack, rake, lost):
    play = (
        f"{PREFLOP}; {FLOP}; Big: bets $3; Button: calls $3; "
        f"{TURN}; Big: checks; Button: bets $8; Big: calls $8; "
        f"{RIVER}; Big: checks; Button: bets $60; Big: folds"
    )
    rows = decisions(play, 28.5, {"Big": "Kh Kc"}, (100, stack, 100), ip="AA,98s", **rake)
    assert (rows.best.iloc[-1], rows.ev_lost.iloc[-1]) == ("call", approx(lost, abs=1e-3))


def test_a_call_with_no_chance_loses_just_what_it_adds():
    play = (
        f"{TO_THE_TURN}; {CHECKS}; {RIVER}; Big: bets $4; Button: raises $11 to $15; Big: calls $11"
    )
    rows = decisions(play, 36.5, {"Big": "9h 8h"}, oop="AA,QQ", ip="KhKc,JJ")
    last = rows.iloc[-1]
    assert (last.line, last.pot, last.amount, last.best) == ("xx-xx-br", 25.5, 15, "fold")
    assert (last.ev, last.ev_lost, last.frequency) == approx((-11, 11, 0), abs=1e-3)


def test_the_caller_may_lead_the_next_street_only_where_the_tree_has_donk_bets():
    text = written(f"{ONE_BARREL}; {CHECKS}", 19.5, cards={"Big": "Ah Ad"})
    for donk, actions in ((True, ["check", "bet"]), (False, ["check"])):
        assert (
            review(text, **GAME, donk=donk).options.query("number == 4").action.tolist() == actions
        )


def test_a_guess_weighs_each_hand_by_what_its_odd_bet_loses():
    """Only AA calls the bet of 1, and the queens meet it more often than AhQd, which blocks it."""
    play = f"{TO_THE_TURN}; {CHECKS}; {RIVER}; Big: bets $1; Button: calls $1"
    game = {"oop": "QsQc,AhQd", "ip": "AA,98s", "turn_bet": "none", "river_bet": "none"}
    last = decisions(play, 8.5, {"Button": "Jh Jd"}, **game).iloc[-1]
    queens = math.exp(-(6 / 10 - 3 / 7) / (0.05 * 6.5))
    assert (last.guessed_range, last.equity) == (True, approx(1 / (1 + queens), abs=0.005))


def test_a_multiway_pot_counts_the_bets_in_front_of_each_player():
    play = (
        f"Button: raises $2 to $3; Small: calls $2.50; Big: calls $2; {FLOP}; Small: bets $4; "
        "Big: raises $8 to $12; Button: calls $12; Small: raises $18 to $30; "
        "Big: folds; Button: folds"
    )
    rows = review(written(play, 45, cards={"Button": "Ah 5h"})).decisions
    assert (rows.pot.tolist(), rows.amount.tolist()) == ([25, 63], [12, 12])


@pytest.mark.filterwarnings("ignore:.*very coarse")
def test_a_large_loss_within_a_wide_margin_is_in_doubt_and_not_too_close():
    text = written(f"{ONE_BARREL}; {CHECKS}", 19.5, cards={"Button": "Kh Kc"})
    rough = review(text, **GAME | {"accuracy": 0.1})
    assert rough.summary["mistakes"] == 0  # half the pot is lost, and the margin is 80% of it
    assert "No sure mistake. The river check may lose 9." in rough._repr_html_()


def test_two_fifths_of_a_three_way_pot_is_ahead():
    checks = "Small: checks; Big: checks; Button: bets $5; Small: folds; Big: folds"
    play = f"Button: raises $2 to $3; Small: calls $2.50; Big: calls $2; {FLOP}; {checks}"
    (row,) = review(written(play, 9, cards={"Button": "6h 6s"})).decisions.itertuples()
    assert 1 / 3 < row.equity < 1 / 2
    assert row.kind.startswith("ahead")
