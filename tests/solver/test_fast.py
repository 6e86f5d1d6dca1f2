"""The fast solve, against the whole game, a dense best response, and laws that it must keep."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from dense import Rules, best_response
from pytest import approx
from scipy.cluster.hierarchy import fcluster, linkage
from strategies import node_after

import polarize
from polarize import InputError, Range
from polarize.betting.line import Line
from polarize.core.board import Board
from polarize.core.cards import COMBO_NAMES, deck_without, unblocked
from polarize.jit.vectors import WIDTH
from polarize.solver.driver import Goal, Solve
from polarize.solver.fast import matrices, river_buckets, stand_in
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.turn_buckets import bucketing
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments
from polarize.strength.tables import strengths

pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals", "ignore:A bet of")

SPOT = {
    "board": "Qs9s4h",
    "oop": "JJ-88,44,AQs-ATs,KTs+,QTs+,JTs,T9s,98s,AQo:0.5",
    "ip": "TT+,AJs+,A5s-A4s:0.5,KQs,JTs:0.5,76s:0.25,AQo+",
    "pot": 20,
    "stack": 60,
    "tree": "quick",
}
CHECKED_DOWN = {"turn_bet": "none", "river_bet": "none"}


def solved(fast=True, accuracy=0.002, **changes):
    game = Game(SpotArguments(SPOT | changes).spot())
    solve = Solve(game, Goal(accuracy, fast=fast))
    return SolvedSpot.of(solve, solve.run())


def evs(solution):
    return [solution.start.range_ev(player) for player in range(2)]


@pytest.fixture(scope="module")
def fast():
    return polarize.solve(**SPOT, fast=True, accuracy=0.002)


@pytest.fixture(scope="module")
def whole():
    return polarize.solve(**SPOT, accuracy=0.002)


def test_a_product_is_numpys():
    rng = np.random.default_rng(0)
    rows, blocks = rng.random((7, 3 * 5)), rng.random((3, 5, 2 * matrices.PANEL))
    expected = np.hstack([rows[:, 5 * k : 5 * k + 5] @ blocks[k] for k in range(3)])
    assert matrices.product(rows, matrices.in_panels(blocks)) == approx(expected, rel=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_rivers_are_clustered_as_scipy_does_it(seed):
    points = np.random.default_rng(seed).normal(size=(48, 4))
    ours = river_buckets._clusters(points)
    theirs = fcluster(linkage(points, "ward"), river_buckets.CLUSTERS, "maxclust")
    assert np.array_equal(ours == ours[:, None], theirs == theirs[:, None])


@pytest.mark.parametrize("turn", ["Qs9d4h2c", "Qs9s4h4d", "Qs9s4hTh", "Qs9s4h5s", "Qs9s4s5s"])
@pytest.mark.parametrize("hands", ["random", "20%", "AK"])
def test_a_buckets_hands_are_equally_strong_on_every_river(turn, hands):
    board = Board.parse(turn)
    combos = np.flatnonzero(Range.parse(hands).weights * unblocked(board))
    buckets = bucketing(combos, board)
    for river in deck_without(board):
        strength = strengths((*board, river))[combos]
        pairs = {*zip(buckets.of_hand[strength > 0], strength[strength > 0], strict=True)}
        assert len(pairs) == len({bucket for bucket, _ in pairs})


def test_with_no_later_bets_a_narrow_flop_is_solved_exactly():
    """Then all that is paid is the flop's own pot, which each street makes good."""
    ranges = ["AhQh", "JsTs", "9h9d", "8c7c", "KdQd"], ["AdAc", "AsKs", "QhJh", "ThTd", "6h5h"]
    found = solved(**CHECKED_DOWN, oop=",".join(ranges[0]), ip=",".join(ranges[1]), accuracy=0.01)

    def strategy(history, boards):
        node = node_after(found.spot.tree, history)
        hands = [list(COMBO_NAMES).index(hand) for hand in ranges[node.player]]
        if node.street:
            return np.ones((1, len(boards), len(hands)))
        return found.at(node.line, ()).frequencies[:, None, hands]

    rules, board = Rules(20, 60, ((0.33,), (), ()), (1, 0, 0)), "Qs9s4h"
    both = [dict.fromkeys(hands, 1.0) for hands in ranges]
    best = [best_response(board, both, rules, strategy, player) for player in range(2)]
    assert found.exploitability == approx((sum(best) - 20) / 2 / 20, abs=1e-5)


def test_with_no_bets_a_wide_ranges_ev_is_its_equity():
    given = {"oop": "bb-call", "ip": "btn-open", "flop_bet": "none", **CHECKED_DOWN}
    hands = polarize.solve(**SPOT | given, fast=True).hands
    assert hands.ev.to_numpy() / 20 == approx(hands.equity.to_numpy(), abs=0.004)
    assert hands.ev @ hands.probability == approx(20, abs=1e-3)


def test_it_is_near_the_whole_game(fast, whole):
    assert (fast.summary["method"], whole.summary["method"]) == ("fast", "whole")
    assert fast.summary["oop_ev"] == approx(whole.summary["oop_ev"], abs=0.005 * 20)
    assert fast.summary["oop_ev"] + fast.summary["ip_ev"] == approx(20, abs=1e-3)
    for line in ("", "x", "xb"):
        ours, theirs = fast.at(line).here, whole.at(line).here
        chance = theirs.probability[theirs.node.player]
        one, other = ((n.action_evs.max(axis=0) - n.action_evs) / n.pot for n in (ours, theirs))
        counts = chance * (other < 0.1)
        assert np.average((one - other)[counts > 0] ** 2, weights=counts[counts > 0]) < 0.015**2


@pytest.mark.parametrize(
    "changes",
    [
        {"rake": 0.05, "rake_cap": 3},
        {"lock": {"xx-b": "top-pair+", "xbc-xx-b": "top-pair+,air:0.2"}},
        {"only": {"ip river bet": "top-pair+", "oop turn bet": "set+"}},
        {"always": {"oop any fold": "middle-pair-"}},
        {"flop_bet": ["25%", "allin"], "turn_bet": "geo", "board": "8h8c8d"},
    ],
)
def test_so_it_is_with_rake_locks_and_other_sizes(changes):
    ours, theirs = (solved(fast, 0.004, **changes) for fast in (True, False))
    assert evs(ours) == approx(evs(theirs), abs=0.008 * 20)


def test_so_it_is_where_a_split_pot_has_its_own_worth():
    changes = {"oop": "AK,AQs,99", "ip": "AK,AQ,JTs", "payouts": "50,30,20", "others": "15,40"}
    ours, theirs = (solved(fast, 0.003, **changes) for fast in (True, False))
    assert evs(ours) == approx(evs(theirs), abs=0.02 * theirs.start.pot_worth(0))


def test_a_lock_that_takes_later_bets_away_gives_the_tree_without_them():
    nobody = {
        f"{seat} {street} bet": "none" for seat in ("oop", "ip") for street in ("turn", "river")
    }
    assert evs(solved(only=nobody)) == approx(evs(solved(**CHECKED_DOWN)), abs=0.004 * 20)


def test_a_flop_lock_holds_hand_by_hand():
    here = solved(lock={"xb": "AsAh,KK:0.25"}).start.options[0]
    assert here.frequencies[1] == approx(Range.parse("AsAh,KK:0.25").weights)


def test_the_threads_change_nothing(monkeypatch):
    shared = solved(accuracy=0.02)
    monkeypatch.setattr(stand_in, "side_by_side", lambda work, parts: work(parts))
    assert np.array_equal(solved(accuracy=0.02).start.action_evs, shared.start.action_evs, True)


def test_suits_that_are_alike_may_stand_for_each_other():
    game = Game(SpotArguments(SPOT).spot())
    found = [Solve(replace(game, symmetry=s), Goal(0.002, fast=True)).run() for s in (True, False)]
    assert found[0].best == approx(found[1].best, abs=0.004 * 20)


@pytest.mark.skipif(WIDTH == 8, reason="every other test has eight lanes here")
def test_eight_lanes_give_what_sixteen_do(fast):
    """As on a processor with no AVX-512. The turn takes the whole solve's kernels."""
    node = "--line", "xbc", "--cards", "2d", "--accuracy", "0.002", "--fast", "--json"
    flags = [f"--{name}={value}" for name, value in SPOT.items() if name != "board"]
    command = [sys.executable, "-m", "polarize", "solve", SPOT["board"], *flags, *node]
    shown = subprocess.check_output(command, env=os.environ | {"NUMBA_CPU_NAME": "generic"})
    summary = fast.at("xbc", "2d").summary
    assert json.loads(shown)["summary"]["oop_ev"] == approx(summary["oop_ev"], abs=0.01 * 33.2)


class TestATurn:
    def test_is_the_whole_game_of_the_ranges_that_arrive(self, fast):
        turn = fast.at("xbc", "2d")
        oop, ip = turn.here.ranges
        pot, stack = turn.summary["pot"], 60 - 6.6
        rules = {"tree": "quick", "raises": 0, "accuracy": 0.001}
        alone = polarize.solve(
            "Qs9s4h2d", oop, ip, pot=pot, stack=stack, **rules, lock={"b": "none"}
        )
        assert turn.summary["oop_ev"] == approx(alone.summary["oop_ev"], abs=0.003 * pot)
        assert turn.summary["oop_ev"] + turn.summary["ip_ev"] == approx(pot, abs=1e-3)
        assert turn.summary["method"] == "fast"

    def test_leads_on_to_rivers(self, fast):
        river = fast.at("xbc-xbc-x", "2d8h").summary
        assert river["oop_ev"] + river["ip_ev"] == approx(river["pot"], abs=1e-2)

    def test_keeps_the_rake_and_the_later_locks(self):
        found = solved(rake=0.05, lock={"xx-b": "top-pair+"}).at(Line.parse("xx"), (0,))
        held = found.probability[0] > 0
        assert found.frequencies[1, held] == approx(
            Range.parse("top-pair+", "Qs9s4h2c").weights[held]
        )
        assert 19 > found.range_ev(0) + found.range_ev(1) > 20 - 0.05 * 140

    def test_is_foretold_by_the_table_of_next_cards(self, fast):
        cards = fast.at("xbc").cards.set_index(["player", "card"])
        for card in ("2d", "As", "9h"):
            turn = fast.at("xbc", card)
            assert cards.ev["ip", card] == approx(turn.summary["ip_ev"], abs=0.015 * 33.2)
            bets = turn.at("xbc-x", card).actions.frequency[1]
            assert cards.bet_frequency["ip", card] == approx(bets, abs=0.12)
        for seat in ("oop", "ip"):
            mean = cards.ev[seat] @ cards.probability[seat]
            assert mean == approx(fast.at("xbc").summary[f"{seat}_ev"], abs=0.002 * 33.2)

    def test_has_an_answer_after_a_line_that_the_flop_hardly_takes(self):
        found = polarize.solve(**SPOT | {"flop_bet": ["33%", "200%"], "stack": 200}, fast=True)
        assert found.at("b200").summary["reach"] < 1e-3
        turn = found.at("b200c", "2d")
        assert turn.here.is_guessed and turn.summary["reach"] < 1e-3
        assert turn.summary["oop_ev"] + turn.summary["ip_ev"] == approx(100, abs=0.01)
        losses = found.strategy.pivot(index="hand", columns="line", values="ev")
        losses = (losses.max(axis=1) - losses["b200"]).sort_values()
        weights = turn.hands.query("player == 'oop'").set_index("hand").weight
        least, most = (
            weights.reindex(some).sum() for some in (losses.index[:20], losses.index[-20:])
        )
        assert least > 2 * most

    @pytest.mark.parametrize("kind", ["lock", "only"])
    def test_has_none_after_a_line_that_a_lock_rules_out(self, kind):
        with pytest.raises(InputError, match="No hands take the line bc"):
            polarize.solve(**SPOT, **{kind: {"b": "none"}}, fast=True, line="bc", cards="2d")


class TestAFile:
    def test_shows_the_same(self, fast, tmp_path):
        fast.save(tmp_path / "fast.zip")
        opened = polarize.Solution.load(tmp_path / "fast.zip")
        for line, cards in (("xb", None), ("xbc", None), ("xx-x", "Td")):
            ours, theirs = fast.at(line, cards), opened.at(line, cards)
            assert theirs.summary == approx(ours.summary)
            assert theirs.cards.equals(ours.cards)

    def test_with_impossible_figures_is_damaged(self, fast, tmp_path):
        solution = fast.here.whole
        changed = replace(solution, turn_figures=solution.turn_figures + 2)
        polarize.Solution(changed.start).save(tmp_path / "fast.zip")
        with pytest.raises(InputError, match="damaged"):
            polarize.Solution.load(tmp_path / "fast.zip")


class TestTheFlag:
    NARROW = ("--oop", "JJ-99,AQs", "--ip", "AK,QQ,76s", "--tree", "quick")

    def test_is_said_in_the_report(self, cli):
        said = " ".join(cli("solve", "Qs9s4h", *self.NARROW, "--fast").stdout.split())
        assert "The flop is solved fast" in said and "in the fast solve's stand-in game" in said
        assert "fast" not in cli("solve", "Qs9s4h", *self.NARROW).stdout

    @pytest.mark.parametrize(
        ("flags", "claim"),
        [
            (["--iterations", "1"], "more roughly than usual"),
            (["--only", "ip river bet=top-pair+"], "with a lock on the river"),
        ],
    )
    def test_claims_no_more_than_holds(self, cli, flags, claim):
        said = " ".join(cli("solve", "Qs9s4h", *self.NARROW, "--fast", *flags).stdout.split())
        assert claim in said and "within 0.3%" not in said and "e+0" not in said

    def test_changes_nothing_on_a_turn(self):
        one, other = (polarize.solve(**SPOT | {"board": "Qs9s4h2d"}, fast=f) for f in (True, None))
        assert one.summary == other.summary and one.summary["method"] == "whole"

    @pytest.mark.parametrize(
        ("command", "reason"),
        [
            ("ev Qs9s4h", "small differences between whole games"),
            ("ev Qs9s4h2d --after xx", "small differences between whole games"),
            ("counter Qs9s4h --only xx-xbc=none", "only the flop"),
            ("solve Qs9s4h --device gpu", "processor alone"),
        ],
    )
    def test_is_refused_with_the_reason(self, cli, command, reason):
        done = cli(*command.split(), *self.NARROW, "--fast")
        assert done.exit_code == 2 and reason in done.stderr and "--fast" in done.stderr

    def test_is_off_on_a_graphics_card_unless_it_was_typed(self, tmp_path):
        (file := tmp_path / "spot.toml").write_text("fast = true")
        assert SpotArguments({"spot": file}).goal().fast
        assert not SpotArguments({"spot": file, "device": "gpu"}).goal().fast
        assert not SpotArguments({"device": "gpu"}).goal(fast=True).fast
        assert not SpotArguments({"fast": False}).goal(fast=True).fast

    def test_keeps_the_cache_apart(self, empty_cache):
        ranges = {"hero": SPOT["ip"], "villain": SPOT["oop"], "after": "xx", "tree": "quick"}
        found = [polarize.analyze_board("Qs9s4h2d", **ranges, fast=f) for f in (True, False, True)]
        assert [one.summary["method"] for one in found] == ["fast", "whole", "fast"]
        assert found[0].summary == found[2].summary


def test_solves_in_two_threads_build_their_shared_buckets_once(monkeypatch):
    game, builds, build = (
        Game(SpotArguments(SPOT | {"board": "Qs9s5h"}).spot()),
        [],
        Abstraction._build,
    )
    monkeypatch.setattr(Abstraction, "_build", lambda own: builds.append(own) or build(own))
    solves = [Solve(game, Goal(0.01, fast=True)) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(Solve.run, solves)
    assert (len(builds), first.best) == (1, second.best)
