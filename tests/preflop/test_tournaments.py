"""Antes, all-in sizes and the equilibrium, against a simulation and the published charts."""

import random
from pathlib import Path

import numpy as np
import oracle
import pytest

from polarize import InputError, InputWarning, Range, check_homework, solve_small_blind, solve_table
from polarize.core.cards import COMBO_NAMES
from polarize.equity import three_way, two_villains
from polarize.homework.calls import write_exercise

GAMES = {
    "push or fold": {"open_to": "allin", "stack": 9, "ante": 1},
    "open and face a shove": {"open_to": 2, "threebet_to": "allin", "stack": 18, "ante": 0.75},
    "4-bet shove": {"open_to": 2.5, "threebet_to": 7, "fourbet_to": 30, "stack": 30, "ante": 1},
}
VILLAINS = {
    "push or fold": {"call": "22+,A2+,K8+:0.5"},
    "open and face a shove": {"call": "K2-KJ,Q8+", "threebet": "22+,A2+,KQ:0.5"},
    "4-bet shove": {"call": "K2-KJ,Q8+", "threebet": "22+,A2+,KQ:0.5", "shove": "77+,AT+"},
}


def payoff(luck, hand, line, game, villain):
    """Deal once, and count the small blind's chips at the end, less those left after a fold."""
    cards = luck.sample([card for card in oracle.DECK if card not in oracle.split(hand)], 7)
    theirs, roll = "".join(sorted(cards[:2], key=oracle.DECK.index)[::-1]), luck.random()
    call, raises, stays = (villain.get(a, {}).get(theirs, 0) for a in ("call", "threebet", "shove"))
    stack, ante = game["stack"], game["ante"]
    opened = stack if game["open_to"] == "allin" else game["open_to"]

    def showdown(bet):
        ahead = np.sign(oracle.value(oracle.split(hand) + cards[2:]) - oracle.value(cards))
        return (1 + ahead) / 2 * (2 * bet + ante) - bet + 0.5

    if roll >= raises:
        return showdown(opened) if roll < raises + call else 1 + ante + 0.5
    if line in ("fold", "open-fold"):
        return 0.5 - opened
    if line == "fourbet-shove" and roll >= stays:
        return game["threebet_to"] + ante + 0.5
    return showdown(stack)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("hand", ["AsQd", "7s2h"])
def test_an_open_is_worth_what_dealing_it_out_gives(name, hand):
    row = solve_small_blind(VILLAINS[name], **GAMES[name]).hands.set_index("hand").loc[hand]
    villain = {
        action: dict(zip(COMBO_NAMES, Range.parse(text).weights, strict=True))
        for action, text in VILLAINS[name].items()
    }
    luck = random.Random(hand)
    payoffs = [payoff(luck, hand, row.line, GAMES[name], villain) for _ in range(30_000)]
    assert np.mean(payoffs) == pytest.approx(row.ev_open, abs=4 * np.std(payoffs) / 30_000**0.5)


def test_the_published_push_or_fold_ranges_at_10_big_blinds():
    summary = solve_small_blind("equilibrium", open_to="allin", stack=10).summary
    assert Range.parse(summary["open"]).share == pytest.approx(0.583, abs=0.001)
    assert Range.parse(summary["villain_call"]).share == pytest.approx(0.374, abs=0.001)


def test_the_published_chart():
    chart = solve_small_blind("equilibrium", open_to="allin", stack=10).chart
    published = {"32o": (1.4, 2.6), "Q2o": (7.0, 5.6), "K2o": (11.6, 8.1), "AA": (20, 20)}
    found = chart.set_index("hand_class").loc[list(published), ["shove", "call"]]
    assert found.to_numpy() == pytest.approx(np.array(list(published.values())), abs=0.11)


@pytest.mark.parametrize("game", [{}, *GAMES.values()])
def test_the_equilibrium_is_a_saddle_point(game):
    solved = solve_small_blind("equilibrium", **game)
    value, luck = solved.summary["ev"], np.random.default_rng(0)
    assert solved.leaks.leak.max() < 1e-5
    for _ in range(4):
        plans = luck.dirichlet([3, 1, 1, 1], 1326).T
        near = {"call": plans[1], "threebet": plans[2] + plans[3], "shove": plans[3]}
        ranges = solved.villain.ranges
        other = solve_small_blind(
            {a: Range(0.9 * ranges[a].weights + 0.1 * near[a]) for a in ranges}, **game
        )
        # What the equilibrium's own ranges win against this villain.
        assert other.summary["ev"] - other.gain_over_equilibrium >= value - 1e-5
        assert other.gain_over_equilibrium > 0


def test_the_range_that_was_spoiled_is_the_one_that_leaks():
    game = GAMES["4-bet shove"]
    toughest = solve_small_blind("equilibrium", **game)
    timid = {**toughest.villain.ranges, "shove": toughest.villain.ranges["shove"] * 0.3}
    spoiled = solve_small_blind(timid, **game)
    leaks = spoiled.leaks.set_index("range").leak
    assert leaks.idxmax() == "shove"
    assert leaks["shove"] == pytest.approx(spoiled.summary["ev"] - toughest.summary["ev"], abs=1e-5)


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 6, 7, 8])
def test_a_drawn_exercise_is_passed_by_its_best_answer(folder, seed):
    write_exercise("drill.toml", "sb", seed)
    best, text = solve_small_blind("drill.toml").summary, Path("drill.toml").read_text()
    for name in ("open", "fourbet", "call_shove"):
        text = text.replace(f'\n{name} = ""', f'\n{name} = "{best[name]}"')
    Path("drill.toml").write_text(text)
    row = check_homework("drill.toml").students.iloc[0]
    assert row.passed
    assert row.ev == pytest.approx(best["ev"], abs=1e-5)


def test_the_lean_three_way_sweep_agrees_with_the_general_one():
    weights = np.array([Range.parse(t).weights for t in ("AKs,77", "QQ+,AK:0.3", "77-55,AKo")])
    general = three_way.pairs_beaten(weights, (), ())[0, 0]
    own = weights[0] > 0
    assert two_villains.pots_won(*weights[1:])[own] == pytest.approx(general[own], rel=1e-10)


@pytest.mark.parametrize(
    ("sizes", "named"),
    [
        ({"stack": 30, "fourbet_to": 31}, "allin"),
        ({"open_to": 1}, "above 1 big blind"),
        ({"stack": 0.5}, "above 1 big blind"),
        ({"ante": -1}, "ante"),
    ],
)
def test_sizes_that_make_no_game(sizes, named):
    with pytest.raises(InputError, match=named):
        solve_small_blind(**sizes)


@pytest.mark.parametrize(("sizes", "least"), [({"open_to": 1.2}, "2"), ({"threebet_to": 4}, "5")])
def test_a_raise_that_is_too_small_gets_a_warning(sizes, least):
    with pytest.warns(InputWarning, match=f"the least raise is to {least}"):
        solve_small_blind(**sizes)


def test_an_all_in_exercise_follows_the_stack_and_takes_answers_in_words(folder):
    write_exercise("push.toml", "sb", None, game={"stack": 12, "open_to": "allin"})
    deeper = solve_small_blind("push.toml", stack=20).summary["ev"]
    assert deeper == solve_small_blind("equilibrium", stack=20, open_to=20).summary["ev"]
    Path("words.txt").write_text("Name: Shove\nShove: any pair, any ace, any suited king")
    Path("plain.txt").write_text("Open: 22+,Ax,Kxs")
    marks = check_homework(["words.txt", "plain.txt"], exercise="push.toml").students
    assert (len(marks), marks.ev[0]) == (2, marks.ev[1])


def test_the_pot_leaves_out_what_nobody_can_call():
    table = solve_table(stacks=[40, 5, 12], push_fold=True)
    assert table.at("btn allin").summary["pot"] == 12 + 0.5 + 1
    assert table.at("btn allin, sb call, bb fold").summary["pot"] == 5 + 5 + 1
