"""ICM against pokerkit, and against every order of finishing."""

from itertools import permutations
from math import prod

import numpy as np
import pytest
from pokerkit import calculate_icm

from polarize import solve_table
from polarize.betting.icm import Tournament


def equities(payouts, stacks, others=(), began=None):
    return Tournament(payouts, others).equities(np.array([stacks], float), began or stacks)[0]


@pytest.mark.parametrize("seed", range(8))
def test_it_is_pokerkits(seed):
    luck = np.random.default_rng(seed)
    stacks = np.exp(luck.uniform(-2, 6, luck.integers(2, 10))).tolist()
    payouts = sorted(luck.uniform(1, 100, luck.integers(1, min(len(stacks), 5) + 1)), reverse=True)
    seats = max(2, len(stacks) - seed % 3)
    ours = equities(tuple(payouts), stacks[:seats], tuple(stacks[seats:]))
    assert ours == pytest.approx(calculate_icm(payouts, stacks)[:seats], rel=1e-9)


def test_it_is_the_mean_over_every_order_of_finishing():
    stacks, prizes, expected = [3, 40, 11, 7, 19], (50, 25, 15, 10, 0), np.zeros(5)
    for order in permutations(range(5)):
        chance = prod(stacks[p] / sum(stacks[q] for q in order[k:]) for k, p in enumerate(order))
        expected[list(order)] += chance * np.array(prizes)
    assert equities(prizes[:4], stacks) == pytest.approx(expected)


def test_equal_stacks_in_a_large_field_share_the_prizes_equally():
    prizes = tuple(range(150, 0, -1))
    assert equities(prizes, [20] * 9, (20,) * 991) == pytest.approx([sum(prizes) / 1000] * 9)


@pytest.mark.parametrize(
    ("began", "expected"), [([10, 4, 6], [50, 20, 30]), ([10, 5, 5], [50, 25, 25])]
)
def test_of_two_who_bust_the_larger_finishes_higher(began, expected):
    assert equities((50, 30, 20), [20, 0, 0], began=began) == pytest.approx(expected)


def test_with_one_prize_a_table_plays_for_chips():
    chips = solve_table(stacks=[8, 5, 12], push_fold=True)
    prize = solve_table(stacks=[8, 5, 12], push_fold=True, payouts=[250])
    assert (prize.seats.ev - prize.seats.icm).tolist() == pytest.approx(
        10 * chips.seats.ev, abs=0.01
    )
    assert prize.seats.ev.sum() == pytest.approx(250)
