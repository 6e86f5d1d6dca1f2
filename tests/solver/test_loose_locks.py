"""`only` and `always` against closed forms, and the warnings of trees and locks."""

from pathlib import Path

import pytest
from pytest import approx

from polarize import InputError, InputWarning, Solution, solve

RIVER = {
    "board": "9s7s4hJd2c",
    "oop": "AhAd",
    "ip": "Th8h,6c5c",
    "tree": "pot",
    "pot": 10,
    "accuracy": 1e-4,
}
TURN = {
    "board": "9s7s4hJd",
    "oop": "JJ-66,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,AQo:0.5",
    "ip": "TT+,AJs+,A5s-A4s:0.5,KQs,JTs:0.5,76s:0.25,AQo+",
    "pot": 20,
    "stack": 200,
}
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals take")


@pytest.mark.parametrize(
    ("locks", "ip_ev", "bluffs", "calls"),
    [
        ({}, 7.5, 0.5, 0.5),
        ({"only": "xb=straight"}, 5, 0, 0),  # with no bluffs, the nuts are never paid
        ({"only": "ip river bet=straight, air:0.2"}, 6, 0.2, 0),
        ({"always": "xb=air:0.8"}, 6, 0.8, 1),
        ({"always": "IP any check=air:0.9"}, 5.5, 0.1, 0),
        ({"only": "xbc=random:0.25"}, 8.75, 1, 0.25),
        ({"always": {"oop river call": "AA"}}, 10, 0, 1),
        ({"only": "xb=straight, air:0.7"}, 7.5, 0.5, 0.5),  # a bound that does not bind
    ],
)
def test_nuts_and_air_within_bounds(locks, ip_ev, bluffs, calls):
    solution = solve(**RIVER, **locks)
    bets = solution.at("x").strategy.set_index(["hand", "action"]).frequency["6c5c", "bet"]
    found = solution.summary["ip_ev"], bets, solution.at("xb").actions.frequency[1]
    assert found == approx((ip_ev, bluffs, calls), abs=0.005)


@pytest.mark.filterwarnings("ignore:.*cannot be raised")
def test_a_bound_on_a_bet_covers_all_its_sizes_together():
    node = solve(**RIVER, bet=[0.5, 1], only={"xb": "straight, air:0.1", "b": "none"}, line="x")
    bluffs = node.strategy.query("hand == '6c5c' and action == 'bet'").frequency
    assert (len(bluffs), bluffs.sum()) == (2, approx(0.1, abs=1e-3))


def test_only_leaves_the_other_actions_free_where_a_lock_takes_them():
    loose = solve(**TURN, only="xbr=two-pair+", always="xb=random:0.5", line="xb").categories
    top_pair = loose[loose.name == "top-pair"].set_index("action").frequency
    assert (top_pair["raise"], top_pair["call"]) == approx((0, 1), abs=0.02)
    with pytest.warns(
        InputWarning, match=r"at xb .check, bet. no hand may now call \(xbc\).*`only`"
    ):
        solve(**TURN, lock="xbr=two-pair+")


def test_files_keep_them_and_a_river_that_is_solved_again_obeys_them(folder):
    Path("spot.toml").write_text(
        'format = 2\n[only]\n"ip river bet" = "two-pair+"\n[always]\nx = "99"'
    )
    solve(**TURN, spot="spot.toml", save="a.zip")
    solution = Solution.load("a.zip")
    assert solution.strategy.query("hand_class == '99' and action == 'check'").frequency.min() == 1
    bets = solution.at("xx-x", "Ac").categories.query("kind == 'category' and action == 'bet'")
    assert set(bets[bets.frequency > 0].name) == {"set", "two-pair"}


@pytest.mark.parametrize("board", ["9s7s4hJd", "9s7s4hJd2c"])
def test_a_fold_pays_the_pot_exactly_however_rare_the_line(folder, board):
    locks = {"only": "oop any raise=two-pair+", "always": "xbf=ace-high"}
    solve(board, oop="99+,AQs+,65s", ip="JJ-77,AJs+,T8s", **locks, save="a.zip")
    folded = Solution.load("a.zip").at("bf")
    assert folded.hands.query("player == 'oop'").ev.dropna().tolist() == approx(
        [folded.summary["pot"]] * (folded.hands.player == "oop").sum(), rel=1e-4
    )


@pytest.mark.parametrize(
    ("locks", "named"),
    [
        (
            {"only": "b=99", "always": "b=JJ"},
            "At root .the start. on 9s7s4hJd.* cannot all hold for J",
        ),
        ({"always": ["xbc=99:0.6", "oop any raise=set:0.6"]}, "cannot all hold for 9"),
        ({"only": ["x=none", "b=not 66"]}, "cannot all hold for 66"),
        ({"only": ["oop river check=not flush", "oop river bet=not flush"]}, "on 9s7s4hJd.s"),
        ({"lock": "b=JJ", "only": "oop turn bet=99"}, "the lock plays J.* against only"),
        ({"only": "oop flop bet=99"}, "Nowhere in this tree"),
        ({"only": "ip river=99"}, "no scope"),
        ({"only": "btn river bet=99"}, "No player here is known to be BTN"),
        ({"only": "ip river bluff=99"}, '"bluff" is not an action'),
        ({"only": "xbb=99"}, "not in this tree"),
        ({"only": "b=Top Pair+"}, '"Top Pair" needs dashes, as in top-pair'),
        ({"only": "=99"}, "names no action"),
        ({"only": ["b=99", "B=JJ"]}, "locked twice"),
        ({"always": "b=equity>50%"}, "cannot bound equity"),
    ],
)
def test_bounds_that_cannot_hold_are_refused(locks, named):
    with pytest.raises(InputError, match=named):
        solve(**TURN, **locks)


@pytest.mark.filterwarnings("error:.*lets nobody raise back")
def test_the_default_tree_answers_a_raise_and_an_older_one_warns(folder):
    assert solve(**TURN, line="br").actions.line.tolist() == ["brf", "brc", "bra"]
    with pytest.warns(InputWarning, match=r"raises \d\d% of the time.*`allin_raise`"):
        old = solve(**TURN, tree="standard", save="old.zip").summary
    with pytest.warns(InputWarning, match="allin_raise"):
        Solution.load("old.zip").at()
    assert solve(**TURN, tree="standard", allin_raise=True).summary == solve(**TURN).summary != old


@pytest.mark.parametrize("first", ["", "format = 1", "format = 2"])
def test_a_spot_file_keeps_the_default_tree_of_its_format(folder, first):
    Path("spot.toml").write_text(first)
    named = solve(**TURN, tree="sound" if "2" in first else "standard").summary
    assert solve(**TURN, spot="spot.toml").summary == named
