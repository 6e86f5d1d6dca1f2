"""The table's tree, its payoffs and its locks, against the rules and closed forms."""

import random

import numpy as np
import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from polarize import InputError, InputWarning, Range, range_equity, solve_small_blind, solve_table
from polarize.spots.tables.arguments import TableArguments
from polarize.table.lines import follow, parse_table_line
from polarize.table.nodes import PreflopNode, next_nodes


def choices(line, seat, **options):
    rules = TableArguments(options).rules
    node = follow(rules, parse_table_line(line), seat)[-1]
    return {
        after.line[-1].label: after.state.put_in[node.state.actor]
        for after in next_nodes(node, rules)[1:]
    }


def ev_of(node, hand):
    return node.strategy.set_index(["hand_class", "action"]).ev[hand]


@pytest.mark.parametrize(
    ("line", "seat", "options", "expected"),
    [
        ("", "utg", {}, {"raise": 2.5}),
        ("", "sb", {}, {"call": 1, "raise": 3}),
        ("", "sb", {"rake": 0.05}, {"raise": 3}),
        ("co raise", "btn", {}, {"call": 2.5, "raise": 8.5}),
        ("co raise", "btn", {"cold_calls": False}, {"raise": 8.5}),
        ("co raise", "bb", {}, {"call": 2.5, "raise": 11}),
        ("sb raise", "bb", {}, {"call": 3, "raise": 9}),
        ("co raise, btn call", "bb", {}, {"call": 2.5, "raise": 13.5}),
        ("hj raise, co call, btn call", "bb", {}, {"call": 2.5, "raise": 16}),
        ("hj raise, co call, btn call", "bb", {"most_players": 3}, {"raise": 16}),
        ("", "utg", {"open_limps": True}, {"call": 1, "raise": 2.5}),
        ("utg call, co call", "btn", {"rake": 0.05}, {"call": 1, "raise": 4.5}),
        ("", "hj", {"straddle": 2, "stack": 200}, {"raise": 5}),
        ("btn raise", "utg", {"straddle": 2, "stack": 200}, {"call": 5, "raise": 22}),
        ("co raise, bb raise", "co", {}, {"call": 11, "raise": 25.3}),
        ("co raise, bb raise, co raise", "bb", {}, {"call": 25.3, "allin": 100}),
        ("", "btn", {"stack": 20}, {"raise": 2, "allin": 20}),
        ("", "btn", {"stack": 50, "open_to": 2}, {"raise": 2, "allin": 50}),
        ("", "btn", {"stacks": "100,100,5"}, {"raise": 2.5}),
        ("co raise", "bb", {"stack": 18, "bb_ante": 1}, {"call": 2, "allin": 17}),
        ("", "co", {"open_to": "2,3"}, {"raise 2": 2, "raise 3": 3}),
        ("btn allin", "sb", {"stacks": "5,20,20", "push_fold": True}, {"call": 20}),
    ],
)
def test_the_sizes(line, seat, options, expected):
    assert choices(line, seat, **options) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(25))
def test_pokerkit_finds_every_line_legal(seed):
    luck = random.Random(seed)
    stacks = [luck.choice([100, luck.randint(3, 60)]) for _ in range(luck.randint(3, 9))]
    straddle = 2 * (seed % 2)
    options = {"stacks": stacks, "each_ante": 0.125, "straddle": straddle, "open_limps": True}
    rules = TableArguments(options).rules
    game = NoLimitTexasHoldem(
        (Automation.ANTE_POSTING, Automation.BET_COLLECTION, Automation.BLIND_OR_STRADDLE_POSTING),
        *(True, 125, (500, 1000, 1000 * straddle), 1000 * (straddle or 1)),
        mode=Mode.TOURNAMENT,
    )
    peer, node = game([int(1000 * s) for s in rules.began], len(stacks)), PreflopNode(rules.posted)
    for _ in stacks:
        peer.deal_hole("????")
    while not node.is_over:
        seat, before = node.state.actor, node
        assert peer.actor_index == seat
        node = luck.choice(next_nodes(node, rules))
        if node.raises > before.raises:
            peer.complete_bet_or_raise_to(round(1000 * node.state.price))
        elif node.line[-1].action == "fold":
            peer.fold()
        else:
            peer.check_or_call()
    assert np.flatnonzero(peer.statuses).tolist() == list(node.state.live)


def test_heads_up_push_or_fold_is_the_linear_programs():
    table = solve_table(players=2, stack=10, push_fold=True, accuracy=1e-4)
    exact = solve_small_blind("equilibrium", stack=10, open_to="allin")
    assert table.seats.ev[0] == pytest.approx(exact.summary["ev"] - 0.5, abs=2e-4)
    assert table.actions.share[1] == pytest.approx(0.583, abs=0.01)
    assert table.at("sb allin").actions.share[1] == pytest.approx(0.374, abs=0.01)


def test_a_call_wins_its_equity_of_the_pot_less_rake():
    options = {"stacks": [12, 8], "bb_ante": 1, "rake": 0.05, "push_fold": True}
    table = solve_table(**options, lock={"sb allin": "22+,A2+"}, line="sb allin")
    equity = range_equity(["KQs", "22+,A2+"]).players.equity[0]
    assert ev_of(table, "KQs").tolist() == pytest.approx([-2, equity * 15 * 0.95 - 8], abs=1e-3)


def test_against_a_blind_that_calls_with_aces_alone():
    table = solve_table(players=2, stack=10, push_fold=True, lock={"sb allin, bb call": "AA"})
    equity, called = range_equity(["72o", "AA"]).players.equity[0], 6 / 1225
    assert ev_of(table, "72o").allin == pytest.approx(
        1 - called + called * (20 * equity - 10), 1e-4
    )
    assert table.actions.share[1] == pytest.approx(1)
    plain = solve_table(players=2, stack=10, push_fold=True)
    assert table.seats.gain.tolist() == pytest.approx(table.seats.ev - plain.seats.ev)
    assert table.changes.set_index("hand_class").loc["72o"][["was", "now"]].tolist() == [
        *("fold", "allin")
    ]


def test_a_seat_plays_as_a_real_player_did(folder):
    (folder / "ranges.ini").write_text("[sb-first-in]\nfold = 32o,72o\nraise = AA,54o\n")
    with pytest.warns(InputWarning, match="165 classes were never seen"):
        table = solve_table(players=2, stack=10, push_fold=True, lock={"sb": "ranges.ini"})
    shoves = table.strategy.set_index(["action", "hand_class"]).frequency["allin"]
    assert shoves[["54o", "72o", "KK", "82o"]].tolist() == pytest.approx([1, 0, 1, 0])


@pytest.mark.parametrize("stacks", ["0.3,0.7", "10,0.4", "10,0.2,0.6", "0.4,10,10"])
def test_a_stack_may_be_shorter_than_its_blind(stacks):
    table = solve_table(stacks=stacks)
    assert table.summary["converged"]
    assert table.seats.ev.sum() == pytest.approx(0, abs=1e-4)
    assert (table.seats.ev > -table.seats["stack"]).all()


def test_a_line_that_is_never_played_has_a_guessed_range_and_a_sound_answer():
    node = solve_table(players=3, allin=True, line="btn allin", seat="bb")
    calls = Range.parse(node.actions.range[1])
    assert node.here.guessed
    assert (calls & Range.parse("AA")).combos == 6
    assert calls.combos < 100


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"stacks": "20,0,12"}, "A stack"),
        ({"stacks": "5,6,7", "payouts": "4,3,2,1"}, "4 payouts, and there are 3 players"),
        ({"payouts": "20,30"}, "from first place down"),
        ({"players": 10}, "10"),
        ({"line": "btn raise, co call"}, "it is sb's turn, and co has folded"),
        ({"line": "lj raise"}, 'no seat "lj"'),
        (
            {"line": "co check"},
            "co can fold, call 1, raise to any size from 2 or go all-in for 100",
        ),
        ({"line": "co raise 7, btn raise 9"}, '"btn raise 9" is not legal'),
        ({"line": "co raise 101"}, "all-in for 100"),
        ({"line": "co call, bb fold"}, "bb can check"),
        ({"straddle": 1.5}, "under two big blinds"),
        ({"straddle": 2, "players": 2}, "Heads-up"),
        ({"bounties": "1,2,3", "players": 3}, "`payouts`"),
        ({"bounties": "1,2", "players": 3, "payouts": "2,1"}, "2 of the `bounties`"),
        ({"lean": "utg call 20"}, "is no lean"),
        ({"lean": ["co call 60%", "co raise 50%"]}, "110% of one decision"),
        ({"lean": "co raise 50%", "lock": "co raise=AA"}, "is locked"),
        ({"players": 9, "open_to": "2,2.5,3", "memory": 0.05}, "memory"),
        ({"lock": ["btn raise, bb call=22+", "btn raise, bb raise=TT+"]}, "overlap in TT+"),
        ({"hand": "AK"}, "not one hand"),
    ],
)
def test_bad_input_is_named(options, said):
    with pytest.raises(InputError) as raised:
        solve_table(**options)
    assert said in str(raised.value)


@pytest.mark.filterwarnings("ignore::polarize.InputWarning")
def test_a_pot_with_no_flop_pays_no_rake_and_a_lines_reach_is_its_share_of_deals():
    locks = {"sb raise": "AA,AKo", "sb raise, bb call": "none"}
    table = solve_table(players=2, rake=0.1, lock=locks)
    assert ev_of(table.at(seat="sb"), "AA")["raise"] == pytest.approx(1)
    assert table.at("sb raise").here.reach == pytest.approx(18 / 1326)
