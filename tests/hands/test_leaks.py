"""Leaks, on made players: a planted one is found at its true cost, and a sound player has none."""

import json
from functools import cache
from pathlib import Path

import duckdb
import numpy as np
import pytest
from made_hands import postflop_hands, preflop_hands
from played import review, written

import polarize
from polarize import InputError, find_leaks
from polarize.core.cards import CLASS_NAMES
from polarize.hands.leaks import flop_sample
from polarize.hands.marks.flop_marks import FlopMarks
from polarize.spots import solves
from polarize.strength.kinds import strength_in_words

GAME = {
    "oop": "99,77,22,KQs,QTs,A4s,65s",
    "ip": "TT+,99,77,KQs,QJs,A5s",
    "flop_bet": "33%",
    "turn_bet": "none",
    "river_bet": "none",
    "raises": 1,
}
FLOPS = ("9s7h2d", "9c7s2h")

pytestmark = pytest.mark.usefixtures("folder")


@cache
def table():
    return polarize.solve_table(players=3, stack=20)


@cache
def solutions():
    return [polarize.solve(flop, **GAME) for flop in FLOPS]


def leaks_in(text, **options):
    Path("hands.txt").write_text(text)
    return find_leaks("hands.txt", **options)


def folds_suited_aces_on_the_button(here, cell):
    name = CLASS_NAMES[cell]
    return 0 if not here.node.line and name[::2] == "As" and name[1].isdigit() else None


def folds_sets(here, combo):
    """It checks them first, which the solution does too about half of the time."""
    return 0 if strength_in_words(here.board, combo) == "a strong hand" else None


def test_a_planted_leak_before_the_flop_comes_first_at_its_cost():
    text, cost = preflop_hands(table(), 1500, folds_suited_aces_on_the_button)
    found = leaks_in(text, minutes=0)
    (leak,) = found.leaks.itertuples()
    assert (leak.spot, leak.kind, leak.did) == ("btn-first-in", "suited aces", "fold")
    assert polarize.Range.parse(leak.range) - polarize.Range.parse(
        "A9s-A2s"
    ) == polarize.Range.parse("none")
    assert (leak.frequency, leak.solution_frequency) == pytest.approx((1, 0), abs=0.1)
    assert leak.low < cost < leak.high
    assert found.summary["lost"] == pytest.approx(cost, rel=0.1)
    assert found.summary["unmarked"] < 0.02 * found.summary["marked"]


def test_a_player_who_follows_the_table_has_no_leak():
    found = leaks_in(preflop_hands(table(), 1500)[0], minutes=0)
    assert found.leaks.empty
    assert found.summary["lost"] < 0.1


def test_a_limp_is_priced_though_the_table_has_none(cli):
    play = "Button: calls $1; Small: folds; Big: raises $3 to $4; Button: folds"
    hands = (written(play, 2.5, [20] * 3, number=n, cards={"Button": "7h 2d"}) for n in range(5))
    Path("hands.txt").write_text("".join(hands))
    said = " ".join(cli("leaks", "hands.txt").stdout.split())
    assert "First in, you limp with hands that should fold." in said
    assert "Change 72o." in said
    assert 0 < json.loads(cli("leaks", "hands.txt", "--json").stdout)["leaks"][0]["cost"] <= 100


def test_a_call_is_marked_at_the_price_that_was_asked():
    def loss(to):
        play = f"Button: raises $1 to ${to}; Small: folds; Big: folds"
        text = written(play, 2.5, [20] * 3, cards={"Big": "8h 6h"})
        return leaks_in(text).mistakes.ev_lost.sum()

    assert loss(2) > loss(2.5) > 0 == loss(8)


def test_folding_aces_loses_more_to_a_larger_raise():
    def loss(to):
        faced = f"Button: raises $1 to ${to}; Small: folds; Big: folds"
        return leaks_in(written(faced, 2.5, [20] * 3, cards={"Big": "Ah Ad"})).mistakes.ev_lost[0]

    assert loss(3.2) > loss(2) > 1


def calls_too_many_opens(here, cell):
    is_an_open = here.node.raises == 1 and not here.node.is_all_in(here.node.raiser)
    return 1 if is_an_open and here.play.frequency[0, cell] > 0.99 and cell % 2 else None


def test_a_broad_habit_is_one_leak_and_mending_it_removes_its_cost():
    text, cost = preflop_hands(table(), 1500, calls_too_many_opens)
    found = leaks_in(text, minutes=0)
    first = next(found.leaks.itertuples())
    assert (first.did, first.best, first.spot.endswith("vs-open")) == ("call", "fold", True)
    assert found.leaks.query("did == 'call'").cost.sum() == pytest.approx(cost, rel=0.1)
    assert first.cost > 0.75 * found.summary["lost"]
    habits = found.habits.set_index("stat")
    assert habits.low["cold_call"] > habits.solution_share["cold_call"] + 0.2
    assert habits.low["open"] < habits.solution_share["open"] < habits.high["open"]


def test_against_a_pool_that_seldom_shoves_a_usual_call_loses():
    def hand(number, play, pot, cards="7h 2d"):
        return written(play, pot, [10] * 2, ("Big", "Small"), number, {"Big": cards})

    runout = "*** FLOP *** [Ks 7s 4h]; *** TURN *** [2d]; *** RIVER *** [3c]"
    text = "".join(hand(number, "Small: folds", 1) for number in range(600))
    text += hand(600, f"Small: raises $9 to $10; Big: calls $9; {runout}", 20, "Ah 8d")
    usual, real = (review(text, against=whom).preflop.iloc[0] for whom in ("solution", "pool"))
    assert (usual.best, real.best, real.ev_lost > 0.5) == ("call", "fold", True)


def test_a_planted_leak_after_the_flop_and_one_solve_for_each_flop(empty_cache):
    text, cost = postflop_hands(solutions(), 40, folds_sets)
    found = leaks_in(text, **GAME)
    (leak,) = found.leaks.query("street != 'preflop'").itertuples()
    assert (leak.rank, leak.kind) == (1, "a strong hand")
    assert (leak.did, leak.best, leak.frequency) == ("fold", "raise", 1)
    assert leak.cost == pytest.approx(cost, rel=0.05)
    assert found.summary["reviewed"] == 40
    assert len([*empty_cache.glob("*.solution")]) == len(FLOPS)


def test_leaks_add_up_the_very_marks_that_a_review_shows():
    found = leaks_in(postflop_hands(solutions(), 12, folds_sets)[0], **GAME)
    review = polarize.review_hands("hands.txt", **GAME).decisions.query("mistake")
    added = found.mistakes.query("street != 'preflop'")
    assert len(review)
    assert sorted(zip(added.hand_id, added.ev_lost, strict=True)) == sorted(
        zip(review.hand_id, review.ev_lost, strict=True)
    )


def test_leaks_use_the_marks_that_a_review_has_kept(monkeypatch):
    Path("hands.txt").write_text(postflop_hands(solutions(), 6, folds_sets)[0])
    review = polarize.review_hands("hands.txt", db="my.duckdb", **GAME)
    lost = review.decisions.query("mistake").ev_lost.sum()
    monkeypatch.setattr(solves, "solved", None)
    summary = find_leaks(db="my.duckdb", **GAME).summary
    assert (summary["reviewed"], summary["lost_postflop"]) == (
        6,
        pytest.approx(100 * lost / 6, rel=0.1),
    )


def test_a_player_who_follows_the_flops_solution_has_no_leak_there():
    found = leaks_in(postflop_hands(solutions(), 25)[0], **GAME)
    assert found.leaks.query("street != 'preflop'").empty


def test_a_store_keeps_its_reviews_and_any_sample_of_them_is_unbiased(monkeypatch):
    text, _ = postflop_hands(solutions(), 40, folds_sets)
    whole = leaks_in(text, db="my.duckdb", **GAME)
    monkeypatch.setattr(solves, "solved", None)
    again = find_leaks(db="my.duckdb", **GAME)
    assert len(whole.leaks)
    assert again.leaks.equals(whole.leaks)

    search, guesses = again.search, []
    flops = FlopMarks(search.selection, search.marker, search.payoffs)
    for seed in range(300):  # as if the time ran out after twelve hands
        turns = iter(range(40))
        monkeypatch.setattr(flops, "has", lambda *_, turns=turns: next(turns) < 12)
        marks = flop_sample.sample_of(flops, flop_sample.Effort(0, seed, None)).marks
        guesses.append(100 * sum(one.weight * one.mark.beyond_the_mix for one in marks) / 40)
    assert np.mean(guesses) == pytest.approx(whole.summary["lost_postflop"], rel=0.1)
    turns = iter(range(40))
    monkeypatch.setattr(flops, "has", lambda *_: next(turns) < 36)
    weights = [
        one.weight for one in flop_sample.sample_of(flops, flop_sample.Effort(0, 0, None)).marks
    ]
    assert 1 == min(weights) < max(weights)  # the largest pots were sure to be drawn
    with duckdb.connect("my.duckdb") as connection:
        assert connection.sql("SELECT count(*) FROM reviews").fetchall() == [(40,)]


def test_no_time_means_no_flop():
    found = leaks_in(postflop_hands(solutions(), 5)[0], minutes=1e-9, **GAME)
    assert (found.summary["reviewed"], found.summary["lost_postflop"]) == (0, None)


def test_cash_and_tournament_hands_are_kept_apart():
    text, _ = preflop_hands(table(), 30)
    text = text.replace(":  Hold'em", ": Tournament #1, Hold'em", 10)
    assert leaks_in(text, minutes=0).summary["hands"] == 20
    assert leaks_in(text, minutes=0, game="tournament").summary["hands"] == 10


@pytest.mark.parametrize(
    ("options", "said"),
    [({"player": "sb"}, "dealt face up"), ({"minutes": -1}, "minutes"), ({"pot": 5}, "each hand")],
)
def test_what_cannot_be_searched_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        leaks_in(preflop_hands(table(), 9)[0], **options)
