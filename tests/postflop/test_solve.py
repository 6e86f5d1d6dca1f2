"""Values that another solver found, closed forms, and laws."""

import json
import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from pytest import approx

from polarize import InputError, InputWarning, Range, analyze_board, range_equity, solve
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.spots.arguments import SpotArguments

THREEBET = "TT+,AJs+,A5s-A4s:0.5,KQs,JTs:0.5,76s:0.25,AQo+"
CALL = "JJ-66,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,AQo:0.5"
POLAR, CAPPED = "QQ+,88,AKs,A5s,QJs,T9s,65s", "JJ-99,55,AQs,KQs,JTs,87s"
DEEP = {"pot": 20, "stack": 90}
TURN = "9s7s4hJd"

pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals take")


@pytest.fixture(scope="module")
def flop():
    return solve("9s7s4h", CALL, THREEBET, tree="quick", accuracy=0.002, **DEEP)


@pytest.mark.parametrize(
    ("spot", "options", "evs", "decisions"),
    [
        (("Kh7d2s", THREEBET, CALL), DEEP, (16.27581, 3.72419), 82),
        (
            ("Th8h3h", f"{POLAR},AhQd,KcQc,7s7c", f"{CAPPED},AdKh:0.5"),
            {"tree": "large", **DEEP},
            (13.53937, 6.46063),
            160,
        ),
        (
            ("JcJd5c", POLAR, CAPPED),
            {
                "tree": "quick",
                "pot": 12,
                "stack": 40,
                "flop_bet": "geo",
                "turn_bet": "geo",
                "river_bet": "allin",
            },
            (5.12524, 6.87476),
            61,
        ),
        (
            ("Ad9c6c2h", CALL, THREEBET),
            {
                "pot": 10,
                "stack": 60,
                "turn_bet": ["20%", "150%"],
                "raise_": ["10%", "3x"],
                "raises": 2,
                "allin_threshold": 1,
                "donk": True,
            },
            (3.12323, 6.87677),
            240,
        ),
        (
            ("Kh7d2s", POLAR, CAPPED),
            {"tree": "quick", "rake": 0.05, "rake_cap": 3, **DEEP},
            (17.01624, 1.52394),
            61,
        ),
        (
            ("9s7s4h", CALL, THREEBET),
            {"tree": "quick", "lock": ["b=none", "xb=random", "xbc=top-pair+,flush-draw"], **DEEP},
            (5.97942, 14.02058),
            61,
        ),
        ((TURN,), {"tree": "quick", "lock": {"xx-xbc": "top-pair+"}}, (2.16402, 3.33598), 24),
    ],
)
def test_the_values_that_another_solver_found(spot, options, evs, decisions):
    summary = solve(*spot, accuracy=0.002, allin_raise=False, **options).summary
    assert (summary["oop_ev"], summary["ip_ev"]) == approx(evs, abs=0.002 * options.get("pot", 5.5))
    assert (summary["decisions"], summary["converged"]) == (decisions, True)


def test_nuts_and_air_bet_and_are_called_as_in_the_closed_form():
    solution = solve("9s7s4hJd2c", "AhAd", "Th8h,6c5c", tree="pot", pot=10, accuracy=1e-4, line="x")
    plays = solution.strategy.set_index(["hand", "action"])
    assert plays.frequency[:, "bet"].to_dict() == approx({"Th8h": 1, "6c5c": 0.5}, abs=1e-3)
    assert plays.ev.to_dict() == approx(
        {("Th8h", "check"): 10, ("Th8h", "bet"): 15, ("6c5c", "check"): 0, ("6c5c", "bet"): 0},
        abs=0.01,
    )
    assert solution.at("xb").actions.frequency.tolist() == approx([0.5, 0.5], abs=1e-3)


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("", ""),
        ("xb", ""),
        ("xbr", ""),
        ("xbf", ""),
        ("xx", ""),
        ("xbc-x", "Jd"),
        ("xx-b", "Ac"),
        ("xx-bc", "2s"),
        ("xx-xx-x", "Jd8h"),
        ("xbc-xbc", "2c2d"),
    ],
)
def test_laws_at_any_node(flop, line, cards):
    node = flop.at(line, cards)
    summary, hands = node.summary, node.hands
    assert summary["oop_ev"] + summary["ip_ev"] == approx(summary["pot"], abs=1e-3)
    ranges = [
        Range.parse(",".join(f"{h.hand}:{h.weight}" for h in rows.itertuples()))
        for _, rows in hands.groupby("player", sort=False)
    ]
    assert hands.equity.tolist() == approx(
        range_equity(ranges, summary["board"]).hands.equity.tolist()
    )
    if summary["to_act"]:
        strategy = node.strategy.assign(mean=lambda rows: rows.frequency * rows.ev)
        sums = strategy.groupby("hand", sort=False)[["frequency", "mean"]].sum()
        assert sums.frequency.to_numpy() == approx(1)
        assert sums["mean"].tolist() == approx(
            hands[hands.player == summary["to_act"]].ev.tolist(), abs=1e-3
        )
        onward = [
            flop.at(after, cards).summary["reach"] / summary["reach"] for after in node.actions.line
        ]
        assert onward == approx(node.actions.frequency.tolist(), abs=1e-4)


@pytest.mark.parametrize(("line", "cards", "error"), [("xx", "", 1e-4), ("xx-xx", "Jd", 0.1)])
def test_the_next_cards_add_up_to_the_end_of_the_street(flop, line, cards, error):
    end = flop.at(line, cards)
    rows = end.cards.query("player == 'ip'").set_index("card")
    assert rows.probability @ rows.ev == approx(end.summary["ip_ev"], abs=error)
    assert rows.probability @ rows.equity == approx(end.summary["ip_equity"])
    after = flop.at(f"{line}-x", f"{cards}Kd")
    assert rows.bet_frequency["Kd"] == approx(1 - after.actions.frequency[0])
    oop, ip = end.ranges.text
    board = analyze_board(f"{end.summary['board']}Kd", ip, oop)
    assert rows.nut_share["Kd"] == approx(board.summary["hero_nut_share"], abs=1e-3)


def test_no_hand_has_an_action_much_better_than_those_it_takes(flop):
    rows = flop.at("x").strategy.assign(mean=lambda rows: rows.frequency * rows.ev).groupby("hand")
    assert (rows.ev.max() - rows["mean"].sum()).mean() < 0.002 * 20


def test_swapping_suits_changes_nothing(flop):
    swapped = solve("9d7d4c", CALL, THREEBET, tree="quick", accuracy=0.002, **DEEP)
    assert swapped.summary["oop_ev"] == approx(flop.summary["oop_ev"], abs=0.01)
    clubs, diamonds = (
        flop.at("xx-x", card).strategy.set_index(["hand", "action"]) for card in ("Kc", "Kd")
    )
    for column in ("frequency", "ev"):
        assert clubs[column]["AcQc"].tolist() == approx(diamonds[column]["AdQd"].tolist())
    assert clubs.ev["AcQc", "bet"] != clubs.ev["AdQd", "bet"]


@pytest.mark.parametrize(("board", "turns"), [("Th8h3h", 23), ("JcJd5s", 37), ("9s7s4h", 36)])
def test_symmetry_saves_work_and_changes_nothing(board, turns):
    spot = SpotArguments({"board": board, "oop": POLAR, "ip": CAPPED, "tree": "quick"}).spot()
    found = []
    for symmetry, count in ((True, turns), (False, 49)):
        solver = Solve(Game(spot, symmetry=symmetry), Goal(0.0001, 200))
        assert len(solver.game.deals[1]) == count
        # Rounding breaks ties between actions, so the two agree only at the start and the end.
        at_first = np.concatenate(solver.measure().hand_best)
        found.append((at_first, solver.run().best))
    assert found[0][0] == approx(found[1][0], abs=1e-4)
    assert found[0][1] == approx(found[1][1], abs=0.002 * 5.5)


def test_a_lock_that_tells_suits_apart_turns_their_symmetry_off():
    given = {"board": "9s7s4h", "oop": POLAR, "ip": CAPPED, "lock": {"xx-b": "AcKc"}}
    assert len(Game(SpotArguments(given).spot()).deals[1]) == 49


def test_a_lock_holds_and_never_helps_its_player():
    free = solve(TURN, CALL, THREEBET, accuracy=0.0005, **DEEP)
    locked = solve(TURN, CALL, THREEBET, accuracy=0.0005, lock={"xx-xbc": "top-pair+:0.6"}, **DEEP)
    assert locked.summary["oop_ev"] < free.summary["oop_ev"] - 0.05
    rows = locked.at("xx-xb", "Kd").strategy.set_index(["hand", "action"]).frequency
    assert rows["KhTh"].tolist() == approx([0.4, 0.6, 0])
    assert rows["8h8d"].tolist() == [1, 0, 0]


def test_rake_is_all_that_the_players_lose():
    lock = {"b": "random", "bc": "random"}
    summary = solve("9s7s4hJd2c", CALL, THREEBET, rake="5%", lock=lock, **DEEP).summary
    assert summary["oop_ev"] + summary["ip_ev"] == approx(20 - 0.05 * 50, abs=1e-4)
    assert summary["oop_ev"] == approx(summary["oop_equity"] * 47.5 - 15, abs=1e-4)


@pytest.mark.parametrize("board", ["9s7s4h", TURN])
def test_the_number_of_threads_changes_nothing(board):
    command = [
        sys.executable,
        "-m",
        "polarize",
        "solve",
        board,
        "--oop",
        POLAR,
        "--ip",
        CAPPED,
        "--iterations",
        "9",
        "--json",
    ]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"NUMBA_NUM_THREADS": n}) for n in "13"
    }
    assert [json.loads(output)["summary"]["converged"] for output in outputs] == [False]


def test_the_estimate_of_memory_is_near_what_is_taken(flop):
    peaks = []
    for _ in range(3):  # a peak also counts whatever else the process takes just then
        solver = Solve(Game(flop.here.whole.spot), Goal(0.005))
        tracemalloc.start()
        solver.step()
        solver.backend.give()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert min(peaks) == approx(solver.memory, rel=0.05)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"line": "xbb"}, "After xb it has xbf, xbc, xbr"),
        ({"line": "xxb"}, 'mean "xx-b"'),
        ({"line": "xx-b"}, "Give the next card"),
        ({"line": "x", "cards": "2c"}, "does not get as far"),
        ({"line": "xx", "cards": "9s"}, "already on the board"),
        ({"hand": "7c2d"}, "neither range"),
        ({"lock": "xx=AA"}, "no bet, call or raise"),
        ({"lock": "xb"}, "a line and a range"),
        ({"lock": ["xbc=random", "xbr=99"]}, "overlap in 9"),
        ({"lock": ["b=AA", "b33=KK"]}, "locked twice"),
        ({"bet": "3x"}, '"3x" is no size'),
        ({"raise_": "geo"}, '"geo" is no size'),
        ({"tree": "pot", "bet": "geo", "raises": 1}, "raises their own"),
        ({"tree": "huge"}, "huge"),
        ({"memory": 0.2}, r"needs 0\.\d+ GiB.*Raise `memory` to"),
        ({"oop": "99", "ip": "99"}, "no possible deal"),
        ({"board": None}, "no board"),
    ],
)
def test_bad_input_is_refused_before_any_solving(options, named, monkeypatch):
    monkeypatch.setattr(Solve, "step", lambda _: pytest.fail("it began to solve"))
    with pytest.raises(InputError, match=named):
        solve(**{"board": "9s7s4h"} | options)


@pytest.mark.filterwarnings("default")
@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"raises": 0}, "75% cannot be raised"),
        ({"bet": "10%"}, "bet of 0.55 bb"),
        ({"lock": "b=none", "line": "b"}, "Only 0.00% of deals"),
    ],
)
def test_a_misleading_tree_or_line_gets_a_warning(options, named):
    with pytest.warns(InputWarning, match=named):
        assert json.dumps(solve(TURN, POLAR, CAPPED, **options).to_dict(), allow_nan=False)


def test_a_size_for_a_street_that_is_over_is_refused():
    with pytest.raises(InputError, match="flop is over"):
        solve(TURN, POLAR, CAPPED, flop_bet=1)


BLOCKED = "AsKs:0.7,AhKh:0.9,AsQs:0.3,Ah9h:0.6"  # AsAh leaves none of these


@pytest.mark.parametrize("board", ["Kd8c5h", "Kd8c5h2s", "Kd8c5h2s2d"])
@pytest.mark.parametrize("tiny", [1e-4, 1e-6, 3e-9])
def test_a_hand_that_blocks_all_but_a_tiny_weight_gets_the_ev_of_what_it_meets(board, tiny):
    game = {"pot": 10, "stack": 10, "tree": "pot"}
    ranges = "AsAh,QcQd", f"{BLOCKED},JcJd:{tiny:.10f}"
    equity = range_equity(["AsAh", "JcJd"], board).players.equity[0]
    hands = solve(board, *ranges, bet="none", **game).hands.set_index(["player", "hand"])
    assert hands.ev["oop", "AsAh"] == approx(10 * equity, abs=1e-3)
    # It plays well, too: it never folds the best hand.
    facing = solve(board, *ranges, lock={"b": "none", "xb": "random"}, line="xb", **game).strategy
    calls = facing.set_index(["hand", "action"]).loc["AsAh", "call"]
    assert (calls.frequency, calls.ev) == approx((1, 30 * equity - 10), abs=1e-3)


def test_a_line_may_leave_only_a_tiny_weight_beside_the_blocked_hands():
    locks = {"b": "none", "xb": f"{BLOCKED},JcJd:0.000002"}
    ranges = "AsAh,QcQd", f"{BLOCKED},JcJd"
    node = solve("Kd8c5h2s2d", *ranges, pot=10, stack=10, tree="pot", lock=locks, line="xb")
    assert node.strategy.set_index(["hand", "action"]).ev["AsAh", "call"] == approx(20, abs=1e-3)
