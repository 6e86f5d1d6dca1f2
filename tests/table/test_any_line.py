"""Lines that the tree lacks: limps, other sizes, straddles and crowds."""

import random

import numpy as np
import pytest

from polarize import InputWarning, Range, range_equity, solve, solve_table
from polarize.betting.payoffs import Chips, Rake
from polarize.spots.tables.arguments import TableArguments
from polarize.table.endings import Endings
from polarize.table.lines import follow
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableStep

SHORT = {"players": 4, "stack": 40}


@pytest.fixture(scope="module")
def table():
    return solve_table(**SHORT)


def random_line(rules, luck):
    """Return any legal line, up to the end of the betting."""
    node = PreflopNode(rules.posted)
    while not node.is_over:
        legal, seat = node.state.legal, rules.seats[node.state.actor]
        steps = [TableStep(seat, "call")] * 3 if legal.to_call else []
        steps.append(TableStep(seat, "fold" if legal.to_call else "check"))
        if legal.raise_to:
            least, most = legal.raise_to
            size = round(min(least * luck.uniform(1.01, 3), most), 2)
            steps.append(
                TableStep(seat, "raise", size) if size < most else TableStep(seat, "allin")
            )
        node = follow(rules, (*node.line, luck.choice(steps)))[-1]
    return node


@pytest.mark.parametrize("seed", range(6))
def test_any_legal_line_has_an_answer_at_every_step(table, seed):
    line = random_line(table.rules, random.Random(seed)).line
    for here in table.at(", ".join(map(str, line))).here.way[:-1]:
        assert here.play.frequency.sum(axis=0) == pytest.approx(1, abs=1e-5)
        if here.node.state.legal.to_call:  # a fold loses what is in, and aces never fold
            assert here.play.ev[0] == pytest.approx(-here.node.state.put_in[here.seat], abs=1e-3)
            assert here.play.frequency[0, 0] < 0.01


@pytest.mark.parametrize("seed", range(20))
def test_many_endings_at_once_pay_as_the_rules_do(seed):
    luck = random.Random(seed)
    stacks = [luck.randint(3, 30) for _ in range(luck.randint(2, 9))]
    rules = TableArguments({"stacks": stacks, "each_ante": 0.25}).rules
    state, strengths = random_line(rules, luck).state, luck.sample(range(9), len(stacks))
    rake = Rake(0.05, 1)
    expected = Chips(rake if state.live[1:] else Rake()).worth(state, strengths)
    assert Endings.of([state], rake).won(np.array([strengths]))[0] == pytest.approx(expected)


def test_the_larger_the_open_the_tighter_the_defence(table):
    shares = [table.at(f"btn raise {size}", "bb").actions.share[0] for size in (2, 2.25, 3, 6)]
    assert shares == sorted(shares)
    assert shares[0] < 0.45 < 0.75 < shares[-1]


def test_an_answer_does_not_depend_on_what_was_asked_before():
    direct = solve_table(**SHORT, line="co call", seat="bb")
    walked = solve_table(**SHORT, line="co call").at("co call", "sb").at("co call", "bb")
    assert direct.strategy.equals(walked.strategy)


def test_a_saved_table_follows_a_limp_to_its_flop(table, folder):
    table.save("t.zip")
    with pytest.warns(InputWarning, match="no range for CO's limp"):
        flop = solve("Ks7d2c3h9s", spot="t.zip#co call, bb check", tree="pot")
    bb, co = flop.here.ranges
    assert (flop.summary["pot"], co.share * 1326 / 1081) == pytest.approx((2.5, 0.12), abs=0.03)
    assert (bb & Range.parse("83o")).combos > 10 * (co & Range.parse("83o")).combos


def test_the_straddle_closes_the_action_at_its_own_price():
    options = {"stack": 20, "straddle": 2, "push_fold": True, "lock": {"hj allin": "20%"}}
    straddled = solve_table(**options, line="hj allin", seat="utg")
    fold, call = straddled.strategy.set_index("hand_class").ev["KQs"]
    equity = range_equity(["KQs", "20%"]).players.equity[0]
    assert (fold, call) == pytest.approx((-2, equity * 41.5 - 20), abs=0.15)


@pytest.mark.parametrize("callers", [3, 6])
def test_a_crowd_that_is_all_in_pays_each_hand_near_its_real_equity(callers):
    seats = solve_table(players=9, stack=3, push_fold=True).seats.seat.tolist()[:callers]
    steps = [f"{seat} {'call' if place else 'allin'}" for place, seat in enumerate(seats)]
    lock = {", ".join(steps[: end + 1]): "35%" for end in range(callers)}
    node = solve_table(
        players=9, stack=3, push_fold=True, lock=lock, line=", ".join(steps), seat="bb"
    )
    pot = 3 * (callers + 1) + 0.5
    for hand in ("AA", "AKo", "55", "87s", "72o"):
        real = range_equity([hand, *["35%"] * callers], samples=40_000, seed=1).players.equity[0]
        call = node.strategy.set_index("hand_class").ev[hand].iloc[1]
        assert (call + 3) / pot == pytest.approx(real, abs=0.02)


def test_a_lock_brings_its_action_into_the_tree():
    table = solve_table(players=3, stack=20, lock={"btn call": "22-66", "btn raise": "77+"})
    assert table.actions.set_index("action").combos["call"] == 30
    assert not table.at("btn call").here.guessed


def test_a_cap_on_the_players_takes_options_away():
    rules = TableArguments({"most_players": 2}).rules
    node = follow(rules, (TableStep("co", "raise"), TableStep("btn", "call")), "bb")[-1]
    assert [after.line[-1].action for after in next_nodes(node, rules)] == ["fold", "raise"]
