"""ICM against pokerkit, and against every order of finishing."""

from itertools import permutations
from math import prod

import numpy as np
import pytest
from pokerkit import calculate_icm

from polarize import range_equity, solve_table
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


def test_a_covered_big_blind_calls_on_the_bubble_and_raw_equity_is_a_checked_down_flop():
    table = solve_table(stacks=[25, 6, 45, 20], bb_ante=1, payouts=[50, 30, 20], seat="sb")
    opened = table.actions.set_index("action").loc["raise"]
    node = table.at("sb raise", "bb")
    assert node.actions.set_index("action").share["call"] > 0.1

    def worth(won):
        return calculate_icm([50, 30, 20], [25, 6, 45 - won, 20 + won])[3]

    for hand in ("QJs", "99"):
        odds, size = range_equity([hand, opened.range]).players.iloc[0], opened.amount
        outcomes = {size: odds.win, -0.5: odds.tie, -size - 1: 1 - odds.win - odds.tie}
        fold, call = (
            node.strategy.set_index(["hand_class", "action"]).loc[hand, a] for a in ("fold", "call")
        )
        assert call.equity_ev == pytest.approx(  # but for the cards that two have folded
            sum(p * worth(won) for won, p in outcomes.items()), abs=0.06
        )
        assert fold.ev < call.ev < call.equity_ev


def test_raw_equity_pays_no_rake_on_later_bets():
    table = solve_table(players=2, stack=60, rake=0.1, seat="sb")
    opened = table.actions.set_index("action").loc["raise"]
    equity = range_equity(["QJs", opened.range]).players.equity[0]
    call = table.at("sb raise").strategy.set_index(["hand_class", "action"]).loc["QJs", "call"]
    assert call.equity_ev == pytest.approx(opened.amount * (2 * 0.9 * equity - 1), abs=0.01)


@pytest.mark.parametrize(("stack", "ev"), [(1.5, 0.25), (1, 0), (0.5, 0)])
def test_a_short_big_blind_posts_the_blind_before_the_ante(stack, ev):
    """The small blind then calls with anything, for half of the pot."""
    table = solve_table(stacks=[10, stack], bb_ante=1, push_fold=True)
    assert table.seats.ev.tolist() == pytest.approx([ev, -ev], abs=0.005)


@pytest.mark.filterwarnings("ignore::polarize.InputWarning")
def test_a_call_that_mostly_splits_is_worth_its_wins_ties_and_losses_in_prizes():
    game = {"stacks": (30, 20, 10), "payouts": (65, 35), "push_fold": True}
    call = solve_table(**game, lock={"btn allin": "AKs"}, line="btn allin", seat="bb")
    odds = range_equity(["AKo", "AKs"]).players.iloc[0]
    stacks = {"win": (20, 19.5, 20.5), "tie": (30.25, 19.5, 10.25)}  # a loss wins nothing
    worth = {end: calculate_icm((65, 35), chips)[2] for end, chips in stacks.items()}
    expected = odds.win * worth["win"] + odds.tie * worth["tie"]
    ev = call.strategy.set_index(["hand_class", "action"]).ev["AKo"]
    assert ev["call"] == pytest.approx(expected, abs=0.01)
    assert ev["fold"] == pytest.approx(calculate_icm((65, 35), (31.5, 19.5, 9))[2], abs=0.01)


def test_with_one_prize_a_loss_is_as_many_big_blinds_as_in_chips():
    game = {"stacks": (9, 7, 4), "push_fold": True, "seat": "btn"}
    chips, prizes = solve_table(**game), solve_table(**game, payouts=(1000,))
    assert prizes.here.losses == pytest.approx(chips.here.losses, abs=0.05)
