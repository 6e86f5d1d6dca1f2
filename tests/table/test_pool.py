"""A pool, known by its frequencies."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from made_hands import preflop_hands

from polarize import InputError, Range, TableSolution, range_equity, read_hands, solve_table
from polarize.core.cards import CARD_NAMES, unblocked
from polarize.spots.ranges import as_range
from polarize.table.pool import Pool, PoolSpot

THREE = {"players": 3, "stack": 30}
PUSH = {"players": 2, "stack": 10, "push_fold": True}


def test_a_lean_sets_its_frequency_and_leaves_the_others_as_they_were():
    usual, leaned = solve_table(**THREE), solve_table(**THREE, lean="btn limps 20%", seat="btn")
    shares = leaned.actions.set_index("action").share
    assert shares["call"] == pytest.approx(0.2, abs=1e-3)
    assert shares["raise"] == pytest.approx(usual.actions.share[1], abs=1e-3)
    assert leaned.at("sb raise").strategy.pool_frequency.tolist() == pytest.approx(
        usual.at("sb raise").strategy.frequency.tolist(), abs=1e-6
    )
    limps = leaned.strategy.set_index(["action", "hand_class"]).frequency["call"]
    assert limps["K7o"] > max(limps["AA"], limps["72o"])


def test_the_hero_gains_what_a_best_response_to_the_pools_range_does():
    table = solve_table(**PUSH, lean="sb allin, bb fold +20", seat="sb")
    calls = table.at("sb allin").actions.range[1]
    usual = solve_table(**PUSH)
    assert Range.parse(calls).share == pytest.approx(
        usual.at("sb allin").actions.share[1] - 0.2, 0.03
    )
    evs = table.strategy.set_index(["action", "hand_class"]).ev
    called = (
        Range.parse(calls).weights
        @ unblocked([list(CARD_NAMES).index(card) for card in ("7s", "2h")])
        / 1225
    )
    equity = range_equity(["7s2h", calls]).players.equity[0]
    assert evs["allin", "72o"] == pytest.approx(1 - called + called * (20 * equity - 10), abs=0.02)
    combos = [Range.parse(name).combos for name in evs["fold"].index]
    by_class = np.array([evs["fold"], evs["allin"]])
    before = (by_class * usual.here.play.frequency).sum(axis=0)
    gain = np.average(by_class.max(axis=0) - before, weights=combos)
    assert table.seats.gain[0] == pytest.approx(gain, abs=1e-4)
    assert gain > 0.02
    assert set(table.changes.now) == {"allin"}


def test_a_profile_counts_the_others_and_the_pool_plays_those_counts(folder):
    text, _ = preflop_hands(solve_table(**THREE), 600)
    Path("hands.txt").write_text(text)
    read_hands("hands.txt", profile="pool.toml")
    counted = tomllib.loads(Path("pool.toml").read_text())["preflop"]["btn, first in"]
    first = re.findall(r"^Dealt to .*\n(\w+): (\w+)", text, re.MULTILINE)
    folds, raises = first.count(("btn", "folds")), first.count(("btn", "raises"))
    assert counted == {"fold": folds, "call": 0, "raise": raises}
    table = solve_table(**THREE, profile="pool.toml", seat="btn")
    assert table.actions.pool_share[0] == pytest.approx(folds / (folds + raises), abs=0.02)
    assert table.actions.set_index("action").share["call"] == 0  # the limp is the pool's alone


def test_a_decision_that_is_seldom_seen_leans_on_like_ones():
    common, rare = (PoolSpot("bb", "vs an open", seat) for seat in ("btn", "utg"))
    pool = Pool(None, {common: (3000, 6000, 1000), rare: (2, 0, 0)})
    assert pool.shares(rare) == pytest.approx([0.3, 0.6, 0.1], abs=0.07)
    assert pool.shares(PoolSpot("co", "vs a 3-bet")) == pytest.approx([0.48, 0.4, 0.12])


def test_a_saved_table_keeps_its_pool_and_its_hero(folder):
    table = solve_table(**THREE, lean="btn raise, bb fold 80%", seat="btn", save="t.zip")
    assert TableSolution.load("t.zip").at(seat="btn").strategy.equals(table.strategy)
    assert as_range("t.zip#btn raise").share == pytest.approx(table.actions.share[1], abs=0.01)
    assert table.actions.share[1] > solve_table(**THREE).actions.share[1] + 0.15


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[leans]\n"oop flop fold" = "+15"', "no counts before the flop"),
        ('[preflop]\n"btn, first" = { fold = 1 }', '"first"'),
        ('[preflop]\n"btn, first in" = { fold = -1 }', "A count"),
        ('[preflop]\n"heads-up sb, first in" = { fold = 1 }', "all of heads-up play"),
    ],
)
def test_a_bad_profile_is_named(folder, text, said):
    Path("pool.toml").write_text(text)
    with pytest.raises(InputError, match=said):
        solve_table(**THREE, profile="pool.toml")


def test_a_lean_changes_no_line_that_it_has_no_part_in():
    four = {"players": 4, "stack": 60}
    usual, leaned = solve_table(**four), solve_table(**four, lean="btn raise, bb fold +15")
    assert leaned.seats.gain[0] == 0 < leaned.seats.gain[1]
    assert not leaned.changes.decision.str.contains("co").any()
    for line in ("co raise", "co raise, btn raise, sb raise, bb call"):
        own, theirs = (one.at(line).actions.share.tolist() for one in (leaned, usual))
        assert own == pytest.approx(theirs, abs=0.01)


def test_a_seat_that_opens_more_still_folds_to_a_3_bet_as_often():
    line = "btn raise, bb raise"
    usual, leaned = solve_table(**THREE), solve_table(**THREE, lean="btn raise 80%")
    assert leaned.at(line).actions.pool_share.tolist() == pytest.approx(
        usual.at(line).actions.share.tolist(), abs=1e-3
    )
