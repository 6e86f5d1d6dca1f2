import json
import shlex
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import polarize
from polarize import InputError, Range
from polarize.core.board import Board
from polarize.core.cards import COMBO_NAMES, unblocked
from polarize.lessons.rules import RuleSearch
from polarize.lessons.view import simplify as view

RIVER, TURN = "Kd8c5h2s2d", "9s7s4hJd"
RANGES = "99+,AQs+,T8s,65s,A5s", "AJs+,JJ-66,KQs,T9s,86s"
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals")


@cache
def on_the_turn(**options):
    return polarize.simplify(TURN, *RANGES, pot=20, stack=60, accuracy=0.002, **options)


def costs(result):
    return result.options.set_index("option").cost


def test_nuts_and_air_against_a_bluff_catcher_have_the_closed_form():
    """Half nuts and half air bet the pot, and so win 3/4 of it. Either `always` wins a half."""
    result = polarize.simplify(RIVER, "JJ", "AA,44", pot=10, tree="pot", accuracy=0.0002)
    assert result.summary["ev"] == pytest.approx(7.5, abs=0.01)
    assert costs(result)[:2].tolist() == pytest.approx([2.5, 2.5], abs=0.01)
    # The old solution's action EVs would put always betting at 0, since the air is indifferent.
    assert costs(result)["rule"] <= costs(result)[:2].min() + 1e-9


def test_a_rule_finds_the_pure_strategy_that_is_perfect():
    """Six combos of value need three bluffs, and one kind of air has just those."""
    air = "4s4h,4s4d,4h4d,7s6s,7h6h,7d6d,7c6c"
    result = polarize.simplify(RIVER, "JJ", f"AA,{air}", pot=10, tree="pot")
    bets = result.hands[result.hands.action != "check"]
    assert sorted(set(bets.hand_class)) == ["44", "AA"]
    assert costs(result)["rule"] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    "options",
    [{"player": "oop"}, {"line": "xb"}, {"line": "xx-x", "cards": "2c", "river_bet": "33%,150%"}],
    ids=str,
)
def test_the_flags_give_solve_the_same_game(cli, options):
    result = on_the_turn(**options)
    sizes = ["--river-bet", options["river_bet"]] if "river_bet" in options else []
    same = ["solve", TURN, "--oop", RANGES[0], "--ip", RANGES[1], "--pot", "20", "--stack", "60"]
    for row in result.options.itertuples():
        done = cli(*same, *sizes, "--accuracy", "0.002", *shlex.split(row.flags), "--json")
        summary = json.loads(done.stdout)["summary"]
        assert summary[f"{result.summary['player']}_ev"] == pytest.approx(row.ev, abs=0.08)
        assert row.cost > -0.04
    expected = {"xb": ["rule"], "xx-x": ["only 33%", "only 150%", "rule"]}.get(options.get("line"))
    assert not expected or list(result.options.option[-len(expected) :]) == expected


def test_a_flops_rule_is_searched_for_fast_and_priced_whole():
    game = {"board": "9s7s4h", "pot": 20, "stack": 30, "tree": "pot", "accuracy": 0.004}
    game |= {"oop": "TT-88,AQs,65s", "ip": "QQ+,AJs+,KQs,T8s,A5s"}
    fast, whole = (polarize.simplify(**game, fast=f) for f in (None, False))
    assert (fast.summary["method"], whole.summary["method"]) == ("fast", "whole")
    assert costs(fast)[:2].tolist() == costs(whole)[:2].tolist()
    assert costs(fast)["rule"] < costs(whole)["rule"] + 0.002 * 20 < costs(whole)[:2].min()
    _, start, _, lock = shlex.split(fast.options["flags"].iloc[-1])
    solved = polarize.solve(**game, start=start, lock=lock)
    assert fast.options.ev.iloc[-1] == pytest.approx(solved.summary["ip_ev"], abs=0.003 * 20)


def test_a_rule_reads_as_filters_and_the_first_line_that_fits_counts():
    result = on_the_turn(player="oop")
    left, actions = Range.parse(RANGES[0], board=TURN).weights * unblocked(Board.parse(TURN)), {}
    for row in result.rule.itertuples():
        fits = Range.parse(f"random | {row.hands}", board=TURN).weights * left
        assert fits.sum() == pytest.approx(row.combos)
        actions |= dict.fromkeys(COMBO_NAMES[fits > 0], row.action)
        left = left - fits
    assert actions == dict(zip(result.hands.hand, result.hands.action, strict=True))
    assert len(result.rule) <= 6
    assert len(on_the_turn(player="oop", rules=1).rule) <= 2


@pytest.mark.parametrize("seed", range(3))
def test_the_search_matches_trying_every_short_rule(seed):
    board = Board.parse(TURN)
    combos = np.flatnonzero(Range.parse(RANGES[1], board=TURN).weights)
    search = RuleSearch(board, combos, 2, 1, renamings=np.zeros(1, int))
    loss = np.random.default_rng(seed).normal(size=search.group.max() + 1)
    terms = np.array([*search._fits.values()])
    unions = (terms[:, None] | terms).reshape(-1, len(loss))
    best = min(((unions == bet) @ loss).min() for bet in (0, 1))
    assert search.plan_of(search.cheapest(lambda plans: plans @ loss, [])) @ loss <= best + 1e-3


def test_rake_comes_off_every_option():
    result = polarize.simplify(RIVER, "JJ", "AA,44", pot=10, tree="pot", rake=0.1)
    assert result.options.ev[0] == pytest.approx(4.5, abs=0.01)


def test_an_atlas_has_the_same_prices(empty_cache):
    options = {"pot": 20, "stack": 60, "accuracy": 0.002, "hero_seat": "oop", "boards": [TURN]}
    (row,) = polarize.board_atlas(*RANGES, solve=True, simplify=True, **options).boards.itertuples()
    shares = on_the_turn(player="oop").options.set_index("option").cost_share[:2]
    assert row.always == shares.idxmin()
    assert [row.always_cost, row.range_bet_cost] == pytest.approx(
        [shares.min(), shares.iloc[1]], abs=0.002
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"line": "xb", "player": "ip"}, "it is OOP's turn"),
        ({"line": "xbc", "cards": "2c"}, "OOP has no choice, and can only check"),
        ({"line": "xb33"}, '"xb33" is not in this tree'),
        ({"line": "xx"}, "Give the next card"),
        ({"line": "xbf"}, "Nobody is to act"),
        ({"bet": "none"}, "IP has no choice on the turn"),
        ({"only": "xb=set"}, "locked already"),
        ({"rules": 0}, "from 1 to 10"),
        ({"player": "btn"}, "not a seat"),
    ],
)
def test_bad_input_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        polarize.simplify(TURN, *RANGES, **options)


RAKED = {"oop": "77,J9s,QTs", "ip": "A5,JTs,K4s,KQ,KT", "pot": 10, "stack": 90, "rake": 0.1}


def test_with_rake_each_option_is_worth_what_solve_gives_with_its_flags():
    result = polarize.simplify("7d6c3h6dJh", **RAKED, player="oop", rules=1)
    for option in result.options.itertuples():
        kind, lock = shlex.split(option.flags)
        again = polarize.solve("7d6c3h6dJh", **RAKED, **{kind[2:]: lock}, accuracy=0.0005)
        assert option.ev == pytest.approx(again.summary["oop_ev"], abs=0.02)


def test_an_option_that_gains_is_not_called_free():
    result = polarize.simplify("7d6c3h6dJh", **RAKED, player="oop", rules=1)
    gaining = replace(result, solution=result.solution._replace(ev=result.priced[1].ev - 0.5))
    assert "always bet 75% gains 0.50 bb" in view.verdict(gaining)


def test_against_a_bet_the_ev_is_that_of_the_node():
    """The bluff catcher is indifferent between a call and a fold, which is worth nothing."""
    game = {"pot": 10, "tree": "pot", "accuracy": 0.0002, "line": "xb"}
    result = polarize.simplify(RIVER, "JJ", "AA:0.5,44", **game)
    assert result.summary["ev"] == pytest.approx(0, abs=0.05)


def test_where_betting_everything_is_best_the_rule_is_just_that():
    result = polarize.simplify(RIVER, "JJ", "AA,KQs", pot=10, tree="pot", lock={"xbc": "JJ"})
    assert costs(result)["always check"] == pytest.approx(10, abs=0.01)
    assert costs(result)["rule"] == pytest.approx(0, abs=0.01)
    assert len(result.rule) == 1
