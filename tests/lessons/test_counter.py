"""The counter, against closed forms and against a dense best response that shares no code."""

from pathlib import Path

import pytest
from dense import Rules, best_response
from strategies import strategy_of

import polarize
from polarize import InputError, InputWarning, Range
from polarize.core.board import Board
from polarize.core.cards import COMBO_NAMES, unblocked

RIVER, TURN = "Kd8c5h2s2d", "Qs9s4s2h"  # on which clubs and diamonds are alike
RANGES = "AQs,99,JTs,A5s,66", "KK,KQs,T8s,77,AJs"
GAME = {"pot": 10, "stack": 40, "accuracy": 0.001}
HABITS = {
    "leans": {"lean": ("oop any fold +15", "oop river bet 20%")},
    "loose locks": {"only": ("oop river bet=top-pair+",), "always": ("xbf=weak-pair:0.5",)},
    "an odd lead, raked": {"lean": ("b 60%", "oop any raise +10"), "rake": 0.05},
}
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals", "ignore:The lean .* comes to")


@pytest.mark.parametrize("name", HABITS)
def test_it_is_the_best_response_and_its_figures_are_true(name, monkeypatch):
    weights = [Range.parse(text).weights * unblocked(Board.parse(TURN)) for text in RANGES]
    ranges = [dict(zip(COMBO_NAMES[row > 0], row[row > 0], strict=True)) for row in weights]
    seen = []  # at the moment that the counter is in the solve, with every line's rivers
    monkeypatch.setattr(
        "polarize.lessons.countering._keep_the_rivers",
        lambda played, solve, cards: seen.append(strategy_of(solve, ranges)),
    )
    summary = (result := polarize.counter(TURN, *RANGES, **GAME, **HABITS[name])).summary
    rake = HABITS[name].get("rake", 0)
    rules = Rules(10, 40, ((0.75,), (0.75,)), (1, 1), rake=rake, allin_raise=True)

    def dense(player, follows):
        return best_response(TURN, ranges, rules, seen[0], player, lambda _: follows)

    assert dense(1, follows=True) == pytest.approx(summary["ev"], abs=0.002)
    assert dense(1, follows=False) == pytest.approx(summary["ev"], abs=0.02)
    assert summary["gain"] > 0.05
    assert result.changes.gain.sum() == pytest.approx(summary["gain"], abs=0.02)
    if not rake:
        punished = 10 - dense(0, follows=False)
        assert summary["value"] - summary["risk"] == pytest.approx(punished, abs=0.002)


def test_a_lean_moves_each_node_by_its_points_and_the_cheapest_hands_first():
    solution = polarize.solve(TURN, *RANGES, **GAME, line="xb")
    leaned = polarize.counter(TURN, *RANGES, **GAME, lean="xbf +15", line="xb")
    was, now = solution.here, leaned.here
    assert was.probability[0] @ (now.frequencies - was.frequencies)[0] == pytest.approx(0.15, 1e-4)
    held = was.probability[0] > 0
    moved = held & (now.frequencies[0] > was.frequencies[0] + 1e-3)
    stayed = held & (now.frequencies[0] < 0.999) & ~moved
    assert was.ev(0)[moved].max() < was.ev(0)[stayed].min() + 0.05
    assert leaned.moves.share.sum() == pytest.approx(0.15, abs=0.005)


@pytest.mark.parametrize(
    ("lean", "calls", "risk"),
    [("oop river fold +20", 0.3, 2.5), ("xbc 100%", 1, 2.5), ("oop any fold 50%", 0.5, 0)],
)
def test_a_bluff_catcher_who_leans_has_the_closed_form(lean, calls, risk):
    """A pot bet of nuts or air is called half the time. Against a lean, bluff always or never."""
    found = polarize.counter(RIVER, "JJ", "AA,44", pot=10, tree="pot", lean=lean).summary
    nuts, bluff = 10 + 10 * calls, 10 - 20 * calls
    expected = (nuts + max(bluff, 0)) / 2, (nuts + bluff / 2) / 2, risk
    assert [found["ev"], found["solution_ev"], found["risk"]] == pytest.approx(expected, abs=0.03)


def test_an_action_that_the_solution_never_takes_gets_a_sound_answer():
    """A bluff catcher leads. Against any guess, the nuts go on and the air cannot call."""
    result = polarize.counter(RIVER, "JJ", "AA,44", pot=10, tree="pot", lean="b 100%", line="b")
    assert [str(node.line) for node in result.response.guessed] == ["b"]
    assert result.summary["solution_ev"] == pytest.approx(10, abs=0.02)
    assert result.summary["gain"] == pytest.approx(0, abs=0.02)


def test_a_flops_rivers_keep_the_habits_whatever_the_suits():
    """The rivers that are shown must add up to the turn's values, which the whole solve gave."""
    options = {"tree": "pot", "stack": 20, "lean": "oop river fold 90%", "always": "xx=random"}
    for turn in ("2c", "2d"):
        end = polarize.counter("Qs9s4s", *RANGES, **options, line="xx-xbc", cards=turn).here
        rivers = [end.dealt(card) for card in range(52) if card not in end.board]
        total = sum(river.values(1) * unblocked(river.board) for river in rivers) / 44
        live = end.probability[1] > 0
        assert live.any()
        assert total[live] * end.weights[0].max() == pytest.approx(end.values(1)[live], rel=0.01)


def test_a_profile_is_read_and_what_does_not_fit_is_passed_over(folder):
    Path("p.toml").write_text(
        'Format = 1\n[Leans]\n"OOP river fold" = "+20"\n"oop flop bet" = "5%"\n"ip any bet" = "-5"'
    )
    result = polarize.counter(RIVER, "JJ", "AA,44", pot=10, tree="pot", profile="p.toml")
    assert result.leans[["lean", "now"]].to_numpy().tolist() == [
        ["oop river fold +20", pytest.approx(0.7, abs=0.005)]
    ]
    with pytest.warns(InputWarning, match="No lean of the profile"), pytest.raises(InputError):
        polarize.counter(RIVER, "JJ", "AA", bet="none", profile="p.toml")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no leans"),
        ('format = 4\nleans = ["xbf +5"]', "Upgrade"),
        ('[counts]\n"raised pot, oop caller, flop, vs smal bets" = {}', "small bets"),
        ('[counts]\n"raised pot, oop caller, flop, vs no bet" = {fold = 1}', "fold"),
        ('[leans]\n"oop river fold" = +15', "Put it in quotes"),
        ('lean = ["xbf +5"]', 'Did you mean "leans"'),
        ('leans = ["oop river flod +5"]', 'Did you mean "fold"'),
    ],
)
def test_a_bad_profile_is_refused_by_name(folder, text, said):
    Path("p.toml").write_text(text)
    with pytest.raises(InputError, match=f"p.toml.*{said}"):
        polarize.counter(RIVER, profile="p.toml")


@pytest.mark.parametrize(
    ("lean", "said"),
    [
        ("oop river fold 130%", "past 100%"),
        ("oop river fold +60", "past 100%, since the solution does that 50%"),
        ("oop river fold -60", "below 0%"),
        ("oop river fold 15", "is no lean"),
        ("oop river fold +0.15", "Write \\+15"),
        ("oop river raise +5", "Nowhere in this tree"),
        ("xb33 +5", "not in this tree"),
        ("ip river bet +5", "hero's choice"),
        (["xbf +5", "oop river fold +5"], "name the same action"),
        (["xbf 60%", "xbc 60%"], "add up to more than 100%"),
        (None, "nothing to counter"),
    ],
)
def test_a_bad_lean_is_refused(lean, said):
    with pytest.raises(InputError, match=said):
        polarize.counter(RIVER, "JJ", "AA,44", pot=10, tree="pot", lean=lean)


def test_a_lean_keeps_to_its_street_and_fewer_folds_become_calls():
    solution = polarize.solve(TURN, *RANGES, **GAME)

    def moved(lean):
        now = polarize.counter(TURN, *RANGES, **GAME, lean=lean, line="xb").here.frequencies
        was = solution.at("xb").here
        return (now - was.frequencies) @ was.probability[0]

    assert moved("oop river fold +10") == pytest.approx([0, 0, 0], abs=0.005)
    assert moved("oop turn fold -10") == pytest.approx([-0.1, 0.1, 0], abs=0.005)


def test_a_lean_or_a_lock_may_name_a_player_by_their_seat():
    spot = {"spot": "btn-vs-bb-4bet", "tree": "pot"}
    by_seat = polarize.counter(RIVER, **spot, lean="BB river fold +10", only="bb any bet=top-pair+")
    plain = polarize.counter(RIVER, **spot, lean="oop river fold +10", only="oop any bet=top-pair+")
    assert by_seat.summary == plain.summary
    with pytest.raises(InputError, match="No player here is known to be BB"):
        polarize.counter(RIVER, *RANGES, lean="bb river fold +10")
