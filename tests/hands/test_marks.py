"""What a decision is marked against and called, and how marks add up to leaks."""

from pathlib import Path

import pytest
from played import review, said_by, written

from polarize import find_leaks
from polarize.core.board import parse_cards
from polarize.core.cards import COMBO_OF
from polarize.hands.leaks.grouping import leaks_among
from polarize.hands.marks.mark import Alternative, Circumstances, Counted, Facing, Mark
from polarize.strength.kinds import hand_in_words

SIX = ("sb", "bb", "utg", "hj", "co", "btn")

pytestmark = pytest.mark.usefixtures("folder")


def leaks_in(hands):
    Path("hands.txt").write_text("".join(hands))
    return find_leaks("hands.txt", minutes=0)


def test_each_of_six_seats_is_marked_in_its_own_place():
    """All fold. With aces that is a mistake in every seat, and with K9o only in the late ones."""
    play = "; ".join(f"{seat}: folds" for seat in (*SIX[2:], "sb"))
    hands = [
        written(play, 1, [100] * 6, SIX, f"{place}{k}", {seat: cards})
        for place, seat in enumerate(SIX, start=1)
        for k, cards in enumerate(("Ah Ad", "Kh 9d"))
    ]
    found = leaks_in(hands).mistakes.groupby("hand_class").spot.agg(set)
    assert found["AA"] == {f"{seat}-first-in" for seat in SIX if seat != "bb"}
    assert {"btn-first-in"} <= found["K9o"] <= {"btn-first-in", "sb-first-in", "co-first-in"}


def test_six_handed_the_raisers_seat_and_a_third_player_are_in_the_spots_name():
    opened = "utg: folds; hj: raises $1.5 to $2.5; co: {}; btn: folds; sb: folds; bb: folds"
    flop = "; ".join(
        f"*** {street}; hj: checks; co: checks"
        for street in ("FLOP *** [2c 7d 9s]", "TURN *** [Js]", "RIVER *** [3c]")
    )
    aces = {"bb": "Ah Ad"}
    hands = [
        written(opened.format("folds"), 2.5, [100] * 6, SIX, 1, aces),
        written(f"{opened.format('calls $2.5')}; {flop}", 6.5, [100] * 6, SIX, 2, aces),
    ]
    spots = leaks_in(hands).mistakes.set_index("hand_id").spot
    assert spots.to_dict() == {"1": "bb-vs-hj-open", "2": "bb-vs-hj-open-multiway"}


def test_against_a_raise_the_raisers_stack_sets_the_depth():
    play = "Button: raises $1 to $2; Small: folds; Big: folds"
    hands = (written(play, 2.5, (100, 100, 20), number=n, cards={"Big": "Ah Ad"}) for n in range(4))
    assert leaks_in(hands).leaks.table.tolist() == ["3 seats at 20 bb"]


def test_a_large_threebet_is_not_marked_as_an_all_in():
    play = "Button: raises $1 to $2; Small: folds; Big: raises $9 to $10; Button: folds"
    (one,) = review(written(play, 4.5, (30,) * 3, cards={"Big": "Ah Ad"})).reviewed
    assert one.all_decisions[0].did.amount < 15


def test_after_the_flop_a_spot_is_named_by_pot_seat_role_and_what_is_faced():
    play = (
        "Button: raises $1.5 to $2.5; Small: folds; Big: raises $8.5 to $11; Button: calls $8.5; "
        "*** FLOP *** [2c 7d 9s]; Big: bets $11; Button: raises $78 to $89; Big: folds"
    )
    text = written(play, 44.5, cards={"Big": "Ah Ad", "Button": "Kh Kd"})
    marked = review(text, oop="AA,AKs", ip="KK,99", tree="pot").reviewed
    assert {mark.setting.spot for one in marked for mark in one.after_the_flop} == {
        "3-bet-pot-oop-raiser-first",
        "3-bet-pot-ip-caller-vs-bet",
        "3-bet-pot-oop-raiser-vs-raise",
    }


def counted(facing, taken, loss, weight=1.0, street="river", folds=0.0):
    """A fold loses so much, and the solution `folds` that often."""
    options = Alternative("fold", 0, folds, 0.0), Alternative("call", 5, 1 - folds, loss)
    setting = Circumstances("", street, facing, "oop", "caller", 2, "top pair", "top-pair")
    return Counted(Mark(setting, options, taken, 0.1), 0, 0, weight)


def test_a_leaks_frequency_and_cost_count_each_hand_by_its_weight():
    marks = [*[counted(Facing.BET, 0, 2.0, weight=3)] * 4, *[counted(Facing.BET, 1, 2.0)] * 4]
    (leak,) = leaks_among(marks, hands=200)
    assert (leak.frequency, leak.solution_frequency, len(leak.spots)) == (12 / 16, 0, 8)
    assert leak.cost == pytest.approx(100 * 12 * 2 / 200)


def test_four_mistakes_make_a_leak_and_the_costliest_comes_first():
    marks = [*[counted(Facing.OPEN, 0, 1)] * 9, *[counted(Facing.BET, 0, 5)] * 4]
    found = leaks_among([*marks, *[counted(Facing.ALL_IN, 0, 50)] * 3], hands=100)
    assert [leak.facing for leak in found] == [Facing.BET, Facing.OPEN]


def test_what_the_solutions_own_mix_loses_is_not_charged():
    def leaks(folds):
        taken = [0] * folds + [1] * (400 - folds)
        return leaks_among([counted(Facing.BET, k, 1.0, folds=0.25) for k in taken], hands=100)

    assert leaks(100) == leaks(110) == []
    assert leaks(200)[0].cost == pytest.approx(100)


def test_a_habit_is_narrowed_only_where_its_loss_gathers_and_no_decision_is_in_two():
    def leaks(**folds):
        return leaks_among(
            [
                counted(Facing.BET, int(k >= count), 1.0, street=street)
                for street, count in folds.items()
                for k in range(100)
            ],
            hands=100,
        )

    assert [leak.where for leak in leaks(flop=20, turn=30, river=25)] == [{}]
    first, rest = leaks(flop=3, turn=60, river=3)
    assert (first.where, len(first.decisions), len(first.spots)) == ({"street": "turn"}, 60, 100)
    assert (rest.is_the_rest, len(rest.decisions), len(rest.spots)) == (True, 6, 200)


def test_calling_off_a_stack_with_a_weak_hand_is_a_mistake_with_a_reason(cli):
    play = "Button: raises $1.5 to $2.5; Small: raises $97.5 to $100; Big: folds; "
    play += "Button: calls $97.5; *** FLOP *** [2c 7d 9s]; *** TURN *** [3s]; *** RIVER *** [3c]"
    found = review(text := written(play, 201, cards={"Button": "Kh Jd"}))
    opened, called = found.preflop.itertuples()
    assert (opened.mistake, called.mistake, called.best) == (False, True, "fold")
    assert (called.line, called.pot) == ("btn raise 2.5, sb raise 100", 103.5)
    assert 15 < called.ev_lost < 60
    assert "A call puts in 49% of the pot" in called.why
    assert "One mistake lost" in said_by(cli, text)


@pytest.mark.parametrize(
    ("change", "play"),
    [
        (("*** HOLE", "utg: posts straddle $2\n*** HOLE"), "hj: raises $4 to $6; co: folds"),
        (("", ""), "utg: calls $1; hj: raises $6 to $7; co: folds"),
    ],
)
def test_aces_may_not_fold_after_a_straddle_or_a_limp_and_an_odd_size(change, play):
    rest = "; btn: folds; sb: folds; bb: folds; utg: folds"
    pot = 5.5 if "straddle" in change[1] else 3.5
    text = written(play + rest, pot, [30] * 6, SIX, cards={"btn": "Ah Ad"}).replace(*change)
    found = leaks_in([text])
    assert (found.summary["marked_preflop"], found.mistakes.did.tolist()) == (1, ["fold"])


@pytest.mark.parametrize(
    ("hole", "said"),
    [
        ("QhQd", "a pocket pair under the top card"),
        ("5h5d", "a pocket pair under two cards"),
        ("Ah7h", "second pair"),
        ("AsQs", "ace high and a backdoor flush draw"),
    ],
)
def test_a_hand_is_called_what_a_player_calls_it(hole, said):
    assert hand_in_words(parse_cards("Ks7d2c"), COMBO_OF[parse_cards(hole)]) == said
