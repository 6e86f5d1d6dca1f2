"""The model of flops: its laws, a solve that it never saw, and the poker that it leads to."""

import numpy as np
import pytest

from polarize import Range, solve_small_blind, solve_table
from polarize.betting.rules import TREES
from polarize.core.board import Board
from polarize.core.cards import CLASS_NAMES
from polarize.equity.class_odds import class_means
from polarize.table.endings import BENDS
from polarize.table.flop_shares import FlopTask, terms_on_a_flop
from polarize.table.flop_values import FlopPots, inputs_of, shipped_model

CELL = {name: cell for cell, name in enumerate(CLASS_NAMES)}


def pots_of(texts, *depths):
    ranges = [class_means(Range.parse(text).weights) for text in texts]
    spr = np.repeat(np.array(depths, float)[:, None], len(texts), axis=1)
    return FlopPots(np.array([ranges] * len(depths)), spr, np.zeros((*spr.shape, BENDS)))


@pytest.fixture(scope="module")
def six_max():
    return solve_table(rake=0.05, rake_cap=0.6)


def played(node):
    return 1 - node.strategy.set_index(["action", "hand_class"]).frequency["fold"]


@pytest.mark.parametrize(
    "ranges", [("bb-call", "btn-open"), ("8%", "random"), ("AA", "72o"), ("40%", "20%", "9%")]
)
def test_the_shares_add_up_and_the_terms_go_with_the_stacks(ranges):
    pots = pots_of(ranges, 0, 0.02, 4, 18, 500)
    terms, _ = shipped_model().terms(pots)
    assert (terms * inputs_of(pots).probability).sum(axis=(1, 2)) == pytest.approx(0, abs=1e-6)
    assert not terms[0].any()
    assert np.abs(terms[1]).max() < 0.05 < np.abs(terms[3]).max()


def test_position_suits_and_connection_are_worth_something():
    pot = pots_of(("40%", "40%"), 15)
    oop, ip = shipped_model().terms(pot)[0][0]
    assert 0.01 < ip @ inputs_of(pot).probability[0, 1] < 0.08
    for terms in (oop, ip):
        assert terms[CELL["AA"]] > terms[CELL["JJ"]] > terms[CELL["76s"]] > terms[CELL["K5o"]]
        assert all(terms[CELL[name]] > terms[CELL[name[:2] + "o"]] for name in CELL if "s" in name)


def test_six_max_is_solved_and_is_poker(six_max):
    assert six_max.summary["exploitability"] < 0.002
    widths = six_max.first_in.set_index("seat").share
    assert widths[["utg", "hj", "co", "btn"]].is_monotonic_increasing
    assert (widths["utg"], widths["btn"]) == pytest.approx((0.18, 0.43), abs=0.03)
    early, late = played(six_max.at(seat="utg")), played(six_max.at(seat="btn"))
    assert early[["AJo", "KQo", "A5s", "KTs", "QJs", "77"]].min() > 0.9
    assert early[["A7o", "K9o", "J7s", "Q2o"]].max() < 0.1
    assert late[["65s", "33", "A7o", "K4s", "JTo"]].min() > 0.9
    assert late[["Q2o", "K4o", "J6o", "82s"]].max() < 0.1
    assert 0.1 < six_max.at("btn raise", "bb").actions.share[2] < 0.18


def test_the_big_blind_overcalls_with_hands_that_make_the_nuts(six_max):
    assert played(six_max.at("hj raise, btn call", "bb"))[["44", "A4s", "76s"]].min() > 0.9
    assert played(six_max.at("co raise", "btn"))[["99", "88"]].min() > 0.9


def test_a_ranges_mean_term_is_that_of_solves():
    texts, rng = ("77-22,KQs,QJs,JTs", "TT+,AK,A5s"), np.random.default_rng(1)
    pot, betting = pots_of(texts, 1), TREES["sound"].betting(3)._replace(pot=20, stacks=(20, 20))
    flops = (Board(rng.choice(52, 3, replace=False).tolist()) for _ in range(30))
    terms = [terms_on_a_flop(FlopTask(0, flop, pot.ranges[0], betting))[0] for flop in flops]
    solved = np.nanmean(np.float64(terms)[:, Range.parse(texts[0]).weights > 0])
    assert solved < -0.02
    assert shipped_model().terms(pot)[1][0, 0] == pytest.approx(solved, abs=0.02)


def test_a_hands_worth_is_split_between_equity_and_the_flop(six_max):
    rows = six_max.at("btn raise", "bb").strategy.set_index(["action", "hand_class"])
    assert rows.loc["fold"].ev.tolist() == pytest.approx([-1] * 169, abs=1e-5)
    calls = rows.loc["call"]
    assert calls.flop_ev["K5o"] < min(calls.flop_ev["65s"], -0.3)
    assert calls.equity_ev["K5o"] > calls.equity_ev["54s"]
    assert calls.ev["K5o"] < calls.ev["54s"]


def test_the_small_blinds_own_spot_takes_the_same_values():
    def opens(**options):
        return class_means(solve_small_blind("equilibrium", **options).ranges["open"].weights)

    plain, solved = opens(), opens(realization="solved")
    assert plain[CELL["K5o"]] > plain[CELL["54s"]]
    assert solved[CELL["Q2o"]] < solved[CELL["54s"]]
