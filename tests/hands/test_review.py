"""Reviews against closed forms and brute force, and the preset spots against the rules."""

import numpy as np
import pytest
from played import review, said_by, written

from polarize import InputError, Range, analyze_board, solve
from polarize.betting.preset_spots import SPOTS
from polarize.core.job import Job
from polarize.hands.marks.mark import Alternative, Mark, Why
from polarize.spots import solves

PREFLOP = "Button: raises $2 to $3; Small: folds; Big: calls $2"
FLOP, TURN = "*** FLOP *** [Ks 7d 2c]", "*** TURN *** [Ks 7d 2c] [3h]"
RIVER = "*** RIVER *** [Ks 7d 2c 3h] [9s]"
CHECKS = "Big: checks; Button: checks"
CHECKED_DOWN = f"{PREFLOP}; {FLOP}; {CHECKS}; {TURN}; {CHECKS}; {RIVER}"
ONLY_RIVER_BETS = {"tree": "pot", "flop_bet": "none", "turn_bet": "none"}


def test_a_bluff_catcher_against_a_size_that_the_tree_lacks():
    """Aces and air bet half the pot, so a bluff is one bet in four and calling gains nothing."""
    play = f"{CHECKED_DOWN}; Big: checks; Button: bets $3.25; Big: folds"
    text = written(play, "6.50", cards={"Big": "Qh Qd"})
    result = review(text, oop="QQ", ip="AA,65s,54s", river_bet="none", **ONLY_RIVER_BETS)
    last = result.decisions.iloc[-1]
    assert (last.line, last.pot, last.action) == ("xx-xx-xb", 9.75, "fold")
    assert (last.equity, last.frequency) == pytest.approx((1 / 4, 1 / 3), abs=0.01)
    assert last.ev_lost == pytest.approx(0, abs=0.03)


def test_folding_the_nuts_loses_the_pot_and_a_bet_counts_up_to_the_shorter_stack():
    play = f"{CHECKED_DOWN}; Big: checks; Button: bets $90; Big: folds"
    text = written(play, "6.50", stacks=(100, 23, 100), cards={"Big": "Kh Kd"})
    last = review(text, oop="QQ", ip="AA,65s", **ONLY_RIVER_BETS).decisions.iloc[-1]
    assert (last.best, last.best_amount, last.equity) == ("call", 20, 1)
    assert (last.pot, last.ev_lost) == pytest.approx((26.5, 26.5))


def test_a_line_that_the_solution_never_takes_is_marked_against_a_guess():
    play = f"{CHECKED_DOWN}; Big: bets $60; Button: calls $60"
    text = written(play, "126.50", cards={"Button": "6h 5h"})
    result = review(text, oop="QQ,JJ", ip="AA,65s", **ONLY_RIVER_BETS)
    last = result.decisions.iloc[-1]
    assert result.decisions.guessed_range.tolist() == [False, False, True]
    assert (last.best, last.ev_lost) == ("fold", pytest.approx(60))


def test_a_fold_where_a_check_is_free():
    text = written(f"{CHECKED_DOWN}; Big: folds", "6.50", cards={"Big": "Kh Kd"})
    result = review(text, oop="KK", ip="65s", river_bet="none", **ONLY_RIVER_BETS)
    assert result.decisions.ev_lost.tolist() == pytest.approx([0, 0, 6.5], abs=1e-4)


@pytest.mark.parametrize("fast", [None, False])
def test_a_flop_decision_is_that_of_the_plain_solve(fast):
    ranges, rules = (
        {"oop": "QQ-88,KQs,76s", "ip": "AA,AK,A5s,JTs"},
        {"tree": "quick", "flop_bet": "50%"},
    )
    play = f"{PREFLOP}; {FLOP}; Big: checks; Button: bets $3.25; Big: folds"
    result = review(written(play, "6.50", cards={"Big": "Kh Qh"}), **ranges, **rules, fast=fast)
    solved = solve("Ks7d2c", pot=6.5, stack=97, **ranges, **rules, fast=fast is None).at("xb")
    assert result.summary["method"] == solved.summary["method"]
    plain = solved.strategy.query("hand == 'KhQh'")
    assert result.options.query("number == 2").ev.tolist() == pytest.approx(plain.ev.tolist())
    assert result.decisions.ev_lost[1] == pytest.approx(plain.ev.max())


def test_the_costliest_hand_comes_first():
    play = f"{CHECKED_DOWN}; Big: checks; Button: bets $6.50; Big: folds"
    holdings = ["8h 8d", "Kh Kd", "Qh Qd"]
    text = "".join(
        written(play, "6.50", number=n, cards={"Big": c}) for n, c in enumerate(holdings)
    )
    result = review(text, oop="QQ", ip="AA,65s", **ONLY_RIVER_BETS)
    assert result.hands.hand_id[0] == result.decisions.hand_id[0] == "1"


THREE = "Button: raises $2 to $3; Small: calls $2.50; Big: calls $2"
NO_LATER_BETS = {"turn_bet": "none", "river_bet": "none", "raises": 0}


def test_a_three_way_pot_is_marked_and_then_goes_on_heads_up():
    play = f"{THREE}; {FLOP}; Small: bets $5; Big: folds; Button: calls $5; {TURN}; "
    play += "Small: bets $7; Button: folds"
    result = review(written(play, 19, (15, 25, 25), cards={"Button": "Kh Kd"}), **NO_LATER_BETS)
    flop, turn = result.decisions.itertuples()
    assert (flop.line, flop.pot, turn.line, turn.pot) == ("bf", 14, "bfc-b", 26)
    assert (turn.mistake, turn.best) == (True, "call")
    assert turn.ev_lost == pytest.approx(turn.equity * 33 - 7, abs=0.01)
    assert (result.summary["marked_postflop"], len(result.unmarked)) == (1, 0)


def test_a_larger_pot_is_marked_from_where_three_are_left(cli):
    calls = "Cut: raises $4 to $5; Button: calls $5; Small: calls $4.50; Big: calls $4"
    play = f"{calls}; {FLOP}; Small: checks; Big: bets $7; Cut: folds; Button: folds; Small: folds"
    names = "Small", "Big", "Cut", "Button"
    text = written(play, 20, [12] * 4, names, cards={"Small": "Kh Kd"})
    result = review(text, **NO_LATER_BETS)
    checked, folded = result.decisions.itertuples()
    assert np.isnan(checked.ev_lost)
    assert checked.equity > 0.8
    assert (folded.mistake, folded.ev_lost) == (True, pytest.approx(folded.equity * 34 - 7, 0.01))
    assert result.unmarked.to_numpy().tolist() == [["flop", Why.CROWDED, 1]]
    assert "no mark for 1 decision with four or more" in said_by(cli, text)


def test_a_hand_that_cannot_be_solved_stops_no_other(monkeypatch):
    def failing(spot, goal, solve=solves.solved):
        return solve(spot, goal) if spot.tree.betting.pot < 7 else 1 / 0

    monkeypatch.setattr(solves, "solved", failing)
    play, cards = f"{CHECKED_DOWN}; {CHECKS}", {"Big": "Qh Qd"}
    larger = play.replace("$2 to $3", "$3 to $4").replace("calls $2", "calls $3")
    text = written(play, 6.5, cards=cards) + written(larger, 8.5, number=2, cards=cards)
    result = review(text, oop="QQ", ip="AA,65s", **ONLY_RIVER_BETS)
    assert result.summary["marked_postflop"] == 0.5
    assert "could not be solved" in result.hands.set_index("hand_id").note["2"]


def test_a_straddle_that_no_table_has_leaves_the_flop_to_guessed_ranges(cli):
    play = f"Small: folds; Big: calls $1; Button: checks; {FLOP}; Big: bets $2; Button: folds"
    text = written(play, "4.50", [5] * 3, cards={"Big": "Ah 5h"})
    result = review(text := text.replace("*** HOLE", "Button: posts straddle $2\n*** HOLE"))
    assert "No table fits" in result.hands.note[0]
    assert result.decisions.guessed_range.all()
    assert result.unmarked.reason.tolist() == [Why.ODD_BLINDS]
    assert "The choices that are marked seem sound. There is no mark" in said_by(cli, text)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"hand_id": "12"}, 'no hand "12"'),
        ({"player": "Small"}, "are not known"),
        ({"pot": 10}, "comes from each hand"),
        ({"lock": "b=AA"}, "no `lock`"),
        ({"spot": "bb-vs-co-3bet"}, 'mean "co-vs-bb-3bet"'),
    ],
)
def test_bad_input(options, named):
    text = written(f"{CHECKED_DOWN}; {CHECKS}", "6.50", cards={"Big": "Kh Kd"})
    with pytest.raises(InputError, match=named):
        review(text, **options)


@pytest.mark.parametrize(
    ("spot", "oop", "ip", "pot", "stack"),
    [
        ("co-vs-bb", "bb-call-vs-co", "co-open", 5.5, 97.5),
        ("sb-vs-bb", "sb-open", "bb-call-vs-sb", 6, 97),
        ("utg-vs-btn", "utg-open", "btn-call-vs-utg", 6.5, 97.5),
        ("co-vs-sb-3bet", "sb-threebet-vs-co", "co-call-vs-sb-threebet", 23, 89),
        ("sb-vs-bb-3bet", "sb-call-vs-bb-threebet", "bb-threebet-vs-sb", 18, 91),
        ("hj-vs-btn-4bet", "hj-fourbet-vs-btn", "btn-call-vs-hj-fourbet", 36, 82.75),
    ],
)
def test_a_preset_spot(spot, oop, ip, pot, stack):
    board = "Ks7d2c3h9s"
    by_hand = solve(board, oop, ip, pot=pot, stack=stack)
    assert solve(board, spot=spot).summary == by_hand.summary
    assert analyze_board(board, spot=spot).summary == analyze_board(board, ip, oop).summary


@pytest.mark.parametrize("pair", [name for name in SPOTS if "bet" not in name])
def test_no_combo_acts_more_often_than_it_comes(pair):
    opener, other = pair.split("-vs-")
    came = {
        "random": [f"{other}-call-vs-{opener}", f"{other}-threebet-vs-{opener}"],
        f"{opener}-open": [f"{opener}-call-vs-{other}-threebet", f"{opener}-fourbet-vs-{other}"],
        f"{other}-threebet-vs-{opener}": [f"{other}-call-vs-{opener}-fourbet"],
    }
    if pair == "btn-vs-bb":  # these two are older than the rule, and keep their hands
        del came["random"]
    for whole, parts in came.items():
        weights = [Range.parse(name).weights for name in parts]
        assert all(row.any() for row in weights)
        assert (sum(weights) <= Range.parse(whole).weights + 1e-9).all()


def test_at_a_table_of_two_a_preset_spot_goes_by_seat():
    play = f"B: raises $2 to $3; A: calls $2; {FLOP}; A: bets $7; B: folds"
    text = written(play, 6, stacks=(10, 10), names=("A", "B"), cards={"B": "Ah 5h"})
    (hand,) = review(text, spot="sb-vs-bb", **ONLY_RIVER_BETS).reviewed
    assert [held.name for held in hand.ranges.values()] == ["bb-call-vs-sb", "sb-open"]


def test_a_review_that_is_stopped_returns_the_hands_that_are_done():
    play = f"{CHECKED_DOWN}; {CHECKS}"
    text = "".join(written(play, "6.50", number=n, cards={"Big": "Qh Qd"}) for n in range(3))
    job = Job(on_progress=lambda progress: "hand 2 of" in progress.task and job.cancelled.set())
    with job.running():
        result = review(text, oop="QQ", ip="AA,65s", **ONLY_RIVER_BETS)
    assert (result.hands.hand_id.tolist(), result.undone) == (["0"], 2)


def test_an_action_in_the_mix_is_no_mistake_however_rough_the_solve():
    """Queens are indifferent to half the pot, and two iterations leave their EVs far apart."""
    losses = []
    for answer, pot in (("folds", "6.50"), ("calls $3.25", "13")):
        play = f"{CHECKED_DOWN}; Big: checks; Button: bets $3.25; Big: {answer}"
        text = written(play, pot, cards={"Big": "Qh Qd"})
        with pytest.warns(UserWarning, match="iterations"):
            result = review(
                text, oop="QQ", ip="AA,65s,54s", river_bet="none", iterations=2, **ONLY_RIVER_BETS
            )
        losses.append(result.decisions.ev_lost.iloc[-1])
        assert not result.decisions.mistake.any()
        assert result.summary["mistakes"] == result.preflop.mistake.sum()
    assert max(losses) > 0.1


@pytest.mark.parametrize(
    ("frequency", "lost", "is_a_mistake"),
    [(0.34, 0.28, False), (0.1, 5, False), (0.09, 0.28, True), (0, 0.19, False)],
)
def test_a_mistake_is_rare_in_the_solution_and_loses_more_than_the_margin(
    frequency, lost, is_a_mistake
):
    options = (Alternative("check", 0, frequency, 3 - lost), Alternative("bet", 2, 0.5, 3))
    decision = Mark(None, options, 0, margin=0.2)
    assert decision.is_a_mistake is is_a_mistake


def test_only_mistakes_are_totalled_and_a_river_inherits_the_flops_error():
    ranges = {"oop": "QQ-88,KQs,76s", "ip": "AA,AK,A5s,JTs"}
    play = f"{CHECKED_DOWN}; Big: checks; Button: bets $3.25; Big: folds"
    text = written(play, "6.50", cards={"Big": "Kh Kd"})
    result = review(text, tree="quick", accuracy=0.01, **ranges)
    rows = result.decisions
    assert rows.mistake.iloc[-1]
    mistakes = [*rows.ev_lost[rows.mistake], *result.preflop.query("mistake").ev_lost]
    assert result.summary["ev_lost"] == pytest.approx(sum(mistakes))
    assert result.summary["mistakes"] == len(mistakes)
    exploitability = rows.error[0] / (2 * 6.5)
    assert 0.005 < exploitability <= 0.01
    assert rows.margin[0] == pytest.approx(5 * 0.01 * 6.5)
    assert rows.margin.iloc[-1] >= 8 * 0.01 * 9.75 - 1e-9


def test_a_hand_that_the_solution_never_brings_takes_its_best_action():
    play = f"{CHECKED_DOWN}; Big: checks; Button: bets $3.25; Big: folds"
    text = written(play, "6.50", cards={"Big": "Kh Kd"})
    rules = ONLY_RIVER_BETS | {"river_bet": "50%"}
    options = review(text, oop="KK,QQ:0.5,43s", ip="QQ,JJ,TT", **rules).options
    last = options[options.number == options.number.max()]
    assert last.frequency.tolist() == (last.ev == last.ev.max()).astype(float).tolist()
