from collections import Counter
from functools import cache, partial

import numpy as np
import pytest

import polarize
from polarize import InputError
from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBO_OF
from polarize.files.document import Document
from polarize.lessons.drill import Drill, Tally, read_score, score_text
from polarize.lessons.postflop_drill import PostflopHand
from polarize.lessons.table_drill import TableHand

FORMAT_1 = """format = 1

["river, facing a bet, with top pair"]
answers = 4
mistakes = 1
lost = 2.5
pots_lost = 0.125
"""


@cache
def river():
    return polarize.solve("Kd8c5h2s2d", "JJ", "AA:0.5,44", pot=10, tree="pot", accuracy=1e-4).here


def played(dealer, count, choose=lambda question: 0, seed=1, score=None, skips=False):
    """The score is not passed on, so that it favours nothing new."""
    drill = Drill(dealer, seed, skips, dict(score or {}))
    return [drill.answer(choose(drill.question), Frozen(score or {})) for _ in range(count)]


class Frozen(dict):
    def __setitem__(self, key, value):
        pass


def classes(marks):
    return Counter(CLASS_NAMES[CLASS_OF[COMBO_OF[mark.question.hand]]] for mark in marks)


def test_hands_come_by_their_real_chance_and_from_the_seed():
    dealer = partial(PostflopHand.dealt, river(), 1)
    marks = played(dealer, 600)
    assert classes(marks)["AA"] == pytest.approx(200, abs=35)
    assert marks[:20] == played(dealer, 20) != played(dealer, 20, seed=2)


def test_the_other_side_plays_the_solution():
    """A third of the range is value, and half as much again bluffs."""
    marks = played(partial(PostflopHand.dealt, river(), 0), 400, skips=True)
    assert {mark.question.story for mark in marks} == {("OOP checks, IP bets 10",)}
    assert sum("had A" in mark.ending for mark in marks) == pytest.approx(400 * 2 / 3, abs=30)


def test_a_costly_kind_is_dealt_more_often():
    score = {"river, bet or check, with a strong hand": Tally(10, 10, 50, 5)}
    marks = played(partial(PostflopHand.dealt, river(), 1), 450, score=score)
    assert classes(marks)["AA"] == pytest.approx(450 * 4 / (4 + 2), abs=32)


def test_half_of_the_deals_are_from_a_focus_and_the_rest_as_they_come():
    aces = CLASS_NAMES[CLASS_OF] == "AA"
    drill = Drill(partial(PostflopHand.dealt, river(), 1), 1, False, {}, aces)
    marks = [drill.answer(0, Frozen()) for _ in range(300)]
    assert classes(marks)["AA"] == pytest.approx(150 + 150 / 3, abs=25)


def test_only_a_real_loss_is_scored():
    score, drill = {}, Drill(partial(PostflopHand.dealt, river(), 1), 3, False, {})
    checked_aces = classes(drill.answer(0, score) for _ in range(40))["AA"]
    assert drill.tally[:3] == pytest.approx((40, checked_aces, 5 * checked_aces), rel=0.01)
    assert [tally.mistakes for tally in sorted(score.values(), key=lambda t: t.lost)] == [
        0,
        checked_aces,
    ]


def test_whole_hands_are_played_through_the_river_and_the_best_play_is_never_a_mistake():
    turn = polarize.solve("9s7s4hJd", "99+,T8s,65s,A5s", "AQs+,JJ-77", pot=20, stack=60).here
    best = lambda question: int(np.argmin([one.loss for one in question.choices]))  # noqa: E731
    marks = played(partial(PostflopHand.dealt, turn, None), 40, best)
    assert {len(mark.question.board) for mark in marks} == {4, 5}
    assert not any(mark.question.is_a_mistake(mark.choice) for mark in marks)
    for question, _, why, _ in marks:
        assert len({*question.hand, *question.board}) == 2 + len(question.board)
        assert why.endswith(".")


def test_a_table_deals_what_each_seat_really_meets():
    table = polarize.solve_table(players=2, stack=10, push_fold=True)
    seat = table.rules.seats.index("bb")
    marks = played(partial(TableHand.dealt, table.here, seat), 300, lambda _: 1)
    calls = table.at("sb allin").actions.share[1]
    right = [mark.question.choices[1].frequency for mark in marks]
    assert np.mean(right) == pytest.approx(calls, abs=0.08)
    assert {mark.question.kind for mark in marks} == {"preflop, BB, facing an all-in"}
    assert all("needs" in mark.why or "the same" in mark.why for mark in marks)


def test_a_seat_with_nothing_to_decide_is_refused():
    start = polarize.solve("Kd8c5h2s2d", "JJ", "AA", bet="none").here
    with pytest.raises(InputError, match="nothing to decide"):
        Drill(partial(PostflopHand.dealt, start, 0), 0, False, {})


def test_a_stored_score_opens_and_is_written_as_it_was():
    score = read_score(Document(FORMAT_1))
    assert score == {"river, facing a bet, with top pair": Tally(4, 1, 2.5, 0.125)}
    assert score_text(score) == FORMAT_1


def test_against_a_raise_the_price_and_the_loss_count_what_is_in_already():
    game = {"pot": 10, "stack": 90, "tree": "pot", "raises": 1, "lock": {"b": "random"}}
    here = polarize.solve("Kd8c5h2s2d", "JJ", "AA", **game, line="br").here
    question = PostflopHand.dealt(here, 0, np.random.default_rng(0)).question()
    assert (question.pot, question.to_call, question.behind) == (60, 30, 80)
    assert Tally().after(question, 1) == pytest.approx((1, 1, 30, 0.5))


def test_three_who_play_for_prizes_are_dealt_by_their_real_chance_and_marked_in_chips():
    ranges = {"oop": "AA,76s", "mid": "AKs,QQ", "ip": "AsKs,AsQs,JJ"}
    game = {"pot": 10, "stacks": [20, 9, 30], "payouts": [65, 35], "tree": "pot"}
    solution = polarize.solve("9s7d4h2c2d", **ranges, **game)
    marks = played(partial(PostflopHand.dealt, solution.here, 0), 300)
    first = [mark for mark in marks if mark.question.story == ("",)]
    aces = solution.hands.query("player == 'oop' and hand_class == 'AA'").probability.sum()
    assert classes(first)["AA"] / len(first) == pytest.approx(aces, abs=0.09)
    # A fold with the best hand gives up at least the pot that it faced, give or take the prizes.
    folds = [m.question for m in marks if m.question.to_call and classes([m])["AA"]]
    assert folds
    assert all(0.5 < one.choices[0].loss / one.pot < 2 for one in folds)


def test_a_locked_decision_at_a_table_is_never_asked_and_a_reason_reads_well():
    locked = polarize.solve_table(players=2, stack=10, push_fold=True, lock="sb allin=72o").here
    assert {m.question.seat for m in played(partial(TableHand.dealt, locked, None), 20)} == {"BB"}
    table = polarize.solve_table(players=2, stack=20, limps=False).here
    reasons = [
        m.why
        for m in played(
            partial(TableHand.dealt, table, table.seat), 80, lambda q: len(q.choices) - 1
        )
    ]
    assert any(" beside an open" in why for why in reasons)
    assert not any(" a open" in why for why in reasons)
