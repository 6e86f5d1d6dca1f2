"""The toy games' linear program and its best response."""

import numpy as np
import pytest

from polarize import InputError, solve, toy
from polarize.theory.best_response import assess


def test_the_linear_program_and_the_hold_em_solver_agree():
    # These pairs share no card, and rank in this order on the board.
    hands = {"A": "AsAh", "K": "KsKh", "Q": "QsQh", "J": "JsJh", "T": "TsTh"}
    oop, ip = {"K": 1, "J": 0.5}, {"A": 0.3, "Q": 1, "T": 0.7}
    exact = toy.custom({"order": list(hands), "oop": oop, "ip": ip}, bet=[0.5, 2])
    texts = (",".join(f"{hands[hand]}:{w}" for hand, w in held.items()) for held in (oop, ip))
    with pytest.warns(UserWarning, match="cannot be raised"):
        found = solve("2c2d3c3d7h", *texts, tree="pot", pot=10, bet=[0.5, 2], accuracy=2e-5)
    assert found.summary["oop_ev"] / 10 == pytest.approx(exact.decomposition.total_ev[0], abs=4e-5)


def test_the_best_response_punishes_a_known_bad_strategy():
    game, strategy, _ = toy.akq(street="half").still
    never_bluffs = strategy[0].copy()
    names = [str(node.line) for node in game.tree.streets[0]]
    never_bluffs[names.index("xb")], never_bluffs[names.index("xx")] = (1, 0), (0, 1)
    # K folds to every bet and wins half the pots, against 1/4 at equilibrium.
    assert assess(game, (never_bluffs,)).best == pytest.approx((1 / 2, 3 / 4))


@pytest.mark.parametrize(
    ("game", "node"),
    [
        (toy.zero_one, "root"),
        (toy.zero_one, "x"),
        (lambda: toy.beta(0), "x"),
        (lambda: toy.beta(0), "xbc-x"),
    ],
)
def test_the_threshold_equilibrium_is_the_one_shown(game, node):
    bets = game().strategy.query("node == @node and action == 'bet'").frequency.round(6).to_numpy()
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
