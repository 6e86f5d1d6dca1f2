"""The two solvers and the best response, each held against the others."""

import random
from dataclasses import replace

import numpy as np
import oracle
import pytest

from polarize import InputError, Range, toy
from polarize.betting.size import Size, Unit
from polarize.betting.tree import Betting, build_tree
from polarize.core.board import parse_cards
from polarize.core.cards import unblocked
from polarize.games.best_response import assess
from polarize.games.cfr import solve_by_regret
from polarize.games.linear_program import solve_exactly
from polarize.games.spots import frozen_game, real_game

TOYS = {
    "akq": lambda: toy.akq(0.63, street="half").still,
    "akqj": lambda: toy.akqj(bet=[0.5, 2]).still,
    "zero-one": lambda: toy.zero_one(24).still,
    "beta": lambda: toy.beta(0.3, 12).by_a[0.3],
}


def by_regret(game, accuracy=2e-5):
    found = assess(game, solve_by_regret(game, accuracy).strategy)
    assert found.exploitability <= accuracy * 1.01
    return found.value


@pytest.mark.parametrize("name", TOYS)
def test_cfr_finds_the_exact_value_of_toy_games(name):
    game, _, exact = TOYS[name]()
    assert exact.exploitability < 1e-9
    assert by_regret(game) == pytest.approx(exact.value, abs=2e-5)


@pytest.mark.parametrize(
    ("board", "betting"),
    [
        ("9s7s4hJd8h", Betting((Size(0.5), Size(1.5)), raises=2, pot=10, stack=45)),
        ("9s7s4hJd", Betting(streets=2)),
        ("KhKd8h2c", Betting((Size(3, Unit.AMOUNT),), streets=2, raises=1, pot=4, stack=5)),
    ],
)
def test_cfr_finds_the_exact_value_of_small_real_games(board, betting):
    luck, cards = random.Random(board), parse_cards(board)
    texts = [oracle.as_text(oracle.random_range(luck, 8, oracle.DECK[-22:])) for _ in range(2)]
    weights = np.array([Range.parse(text).weights for text in texts]) * unblocked(cards)
    real = real_game(cards, weights, build_tree(betting))
    for game in [real, *([frozen_game(real, cards, weights).swapped()] if len(cards) == 4 else [])]:
        exact = assess(game, solve_exactly(game, thresholds=False))
        assert exact.exploitability < 1e-8
        assert by_regret(game) == pytest.approx(exact.value, abs=2e-5)


def test_the_best_response_punishes_a_known_bad_strategy():
    game, strategy, _ = toy.akq(street="half").still
    never_bluffs = strategy[0].copy()
    names = [str(node.line) for node in game.tree.streets[0]]
    never_bluffs[0, names.index("xb")], never_bluffs[0, names.index("xx")] = (1, 0), (0, 1)
    # K folds to every bet and wins half the pots, against 1/4 at equilibrium.
    assert assess(game, (never_bluffs,)).best == pytest.approx((1 / 2, 3 / 4))


def test_a_card_that_changes_and_reveals_nothing_is_worth_nothing():
    game, _, exact = toy.beta(0, 10).still
    (outcome,) = game.outcomes
    with_card = replace(game, outcomes=(outcome._replace(chance=0.3), outcome._replace(chance=0.7)))
    assert by_regret(with_card) == pytest.approx(exact.value, abs=2e-5)


def test_sizes_raises_and_the_stack():
    nodes = build_tree(Betting((Size(0.5), Size(1), Size(9)), raises=1, pot=10, stack=35)).streets[
        0
    ]
    put_in = {str(node.line): node.put_in for node in nodes}
    assert put_in["b50r50"] == (5, 15)  # calling makes the pot 20, and half of that is added
    assert put_in["b100r100"] == (10, 35)
    assert "b100r900" not in put_in  # the same all-in again
    assert "b900r50" not in put_in


@pytest.mark.parametrize(
    ("solve", "node"),
    [
        (toy.zero_one, "root"),
        (toy.zero_one, "x"),
        (lambda: toy.beta(0), "x"),
        (lambda: toy.beta(0), "xbc-x"),
    ],
)
def test_the_threshold_equilibrium_is_the_one_shown(solve, node):
    bets = solve().strategy.query("node == @node and action == 'bet'").frequency.round(6).to_numpy()
    lowest = bets.argmin()
    assert (bets[0], bets[lowest], bets[-1]) == (1, 0, 1)
    assert (np.diff(bets[: lowest + 1]) <= 0).all()
    assert (np.diff(bets[lowest:]) >= 0).all()


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: toy.beta(1), "below 1"),
        (lambda: toy.beta(-0.1), "at least 0"),
        (lambda: toy.zero_one(401), "401"),
        (lambda: toy.akq(bet=0), "above 0"),
        (lambda: toy.cards(14, 1), "14"),
        (lambda: toy.limit(0), "pot"),
        (lambda: toy.custom({"order": ["A"], "oop": {"A": -1}, "ip": {"A": 1}}), "-1"),
        (lambda: toy.custom({"order": ["A"], "oop": {"A": 0}, "ip": {"A": 1}}), "all zero"),
        (lambda: toy.custom({"order": ["A"], "oop": {"K": 1}, "ip": {"A": 1}}), '"K"'),
    ],
)
def test_bad_toy_input(call, named):
    with pytest.raises(InputError, match=named):
        call()
