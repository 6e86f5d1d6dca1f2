"""`solve` with `after` and `start`: a part of a solved game has the value that it had there."""

from functools import cache

import pytest

import polarize
from polarize import InputError

FLOP, RANGES = "9s7s4s", ("JJ,T8s,A5s", "QQ,KQs,88")
GAME = {"pot": 20, "stack": 70, "accuracy": 0.001}
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals")


@cache
def flop():
    return polarize.solve(FLOP, *RANGES, **GAME)


@pytest.mark.parametrize("line", ["xx", "xbc-x", "xx-b"])
def test_the_game_after_a_line_keeps_its_ranges_pot_and_value(line):
    there = flop().at(line, "2d")
    again = polarize.solve(f"{FLOP}2d", after=line, solution=flop(), accuracy=0.001)
    keys = ("pot", "reach", "ip_equity", "to_act")
    assert [again.summary[key] for key in keys] == pytest.approx([there.summary[k] for k in keys])
    assert again.summary["ip_ev"] == pytest.approx(there.summary["ip_ev"], abs=0.3)
    assert again.actions.amount.tolist() == pytest.approx(there.actions.amount.tolist())


def test_a_later_street_may_be_richer_and_locked_without_changing_who_arrives():
    richer = {"turn_bet": "33%,100%", "always": {"xx-xb100": "random"}}
    again = polarize.solve(f"{FLOP}2d", *RANGES, after="xx-x", **GAME, **richer)
    assert again.actions.frequency.tolist() == pytest.approx([0, 0, 1], abs=1e-6)
    assert again.summary["reach"] == pytest.approx(flop().at("xx-x", "2d").summary["reach"], 0.01)


def test_a_start_keeps_the_very_tree_all_in_threshold_and_all():
    """The river's bet makes 26.25 of 38 in all, which is all-in, but is under 67% of the rest."""
    options = {"pot": 10, "stack": 38, "always": ["x=random", "xb=random", "xbc=random"]}
    again = polarize.solve("9s7s4hJd", *RANGES, **options, start="xbc-x:2c")
    assert again.actions.amount.tolist() == pytest.approx([0, 30.5])
    assert again.summary["after"] == "xbc-x"


@pytest.mark.parametrize(
    ("options", "said"),
    [({"after": "xx-xbf"}, "Nobody is to act"), ({"after": "xx", "pot": 5}, "settled by")],
)
def test_bad_input_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        polarize.solve(f"{FLOP}2d", solution=flop(), **options)
