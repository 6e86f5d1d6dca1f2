"""The rules against pokerkit, on seeded random hands, and against pots worked by hand."""

import random
import warnings

import pytest
from played import BY_HAND, DECK
from pokerkit import Automation, Card, Mode, NoLimitTexasHoldem
from pytest import approx

from polarize.betting.payoffs import Chips, Rake
from polarize.betting.state import BettingState, Pot

SMALL, BIG = 50, 100
BY_POKERKIT = tuple(one for one in Automation if one not in BY_HAND)


def both_states(luck, count):
    """Seat the same players in pokerkit's state and in ours. Some cannot cover a blind or ante."""
    depths = [lambda: 10_000, lambda: luck.randint(100, 3_000), lambda: luck.randint(1, 400)]
    stacks = [luck.choice(depths)() for _ in range(count)]
    big_blind_seat = 1 if count > 2 else 0
    # pokerkit lets players call just what a short big blind posted, where a casino does not.
    stacks[big_blind_seat] = max(stacks[big_blind_seat], 2 * BIG)
    antes = luck.choice([[0] * count, [20] * count, [0, BIG, *[0] * (count - 2)]])
    blinds = [SMALL, BIG, *[0] * (count - 2)]
    all_pay = antes[0] > 0
    game = NoLimitTexasHoldem(BY_POKERKIT, all_pay, antes, blinds, BIG, mode=Mode.TOURNAMENT)
    if count == 2:  # the button, who is last, posts the small blind
        antes, blinds = antes[::-1], blinds[::-1]
    return game(stacks, count), BettingState.before_the_flop(stacks, blinds, BIG, antes)


def act_in_both(luck, theirs, ours):
    legal = ours.legal
    assert (ours.actor, legal.to_call) == (theirs.actor_index, theirs.checking_or_calling_amount)
    # Where a street's first wager is a short all-in, pokerkit lets those who have acted raise it.
    # Tournament rules do not.
    if legal.raise_to or ours.yet_to_act > 0 or legal.to_call >= BIG or ours.full_raise > BIG:
        assert (legal.raise_to is not None) == theirs.can_complete_bet_or_raise_to()
    roll = luck.random()
    if legal.raise_to:
        least, most = (total - ours.earlier for total in legal.raise_to)
        assert most == theirs.max_completion_betting_or_raising_to_amount
        assert least == theirs.min_completion_betting_or_raising_to_amount
        if roll < 0.25:
            total = min(luck.choice([least, 2 * least, 3 * least, most]), most)
            theirs.complete_bet_or_raise_to(int(total))
            return ours.raise_to(ours.earlier + total)
    if roll < 0.55 and legal.to_call:
        theirs.fold()
        return ours.fold()
    theirs.check_or_call()
    return ours.call()


@pytest.mark.parametrize("count", range(2, 10))
def test_random_hands_go_as_in_pokerkit(count):
    side_pots = 0
    for seed in range(120):
        luck = random.Random(f"{count} {seed}")
        theirs, ours = both_states(luck, count)
        deck, board = luck.sample(DECK, 52), ""
        holes = [deck.pop() + deck.pop() for _ in range(count)]
        with warnings.catch_warnings(action="ignore"):
            for hole in holes:
                theirs.deal_hole(hole)
            while theirs.status:
                if theirs.can_burn_card():
                    assert not ours.waiting
                    theirs.burn_card(Card.UNKNOWN)
                    theirs.deal_board(new := "".join(deck.pop() for _ in range(1 if board else 3)))
                    board, ours = board + new, ours.next_street()
                elif ours.waiting:
                    ours = act_in_both(luck, theirs, ours)
                else:  # pokerkit asks a player to check even when nobody is left to bet against
                    assert theirs.check_or_call().amount == 0
        assert not ours.waiting
        shown = len(ours.live) > 1
        hands = [theirs.hand_types[0].from_game(h, board) if shown else 0 for h in holes]
        # pokerkit gives odd chips to one winner of each pot, where we split them.
        odd_chips = (
            count * len(ours.pots) if len({hands[s] for s in ours.live}) < len(ours.live) else 0
        )
        assert Chips().worth(ours, hands) == approx(theirs.payoffs, abs=odd_chips + 1e-9)
        side_pots += len(ours.pots) > 1
    assert side_pots > 5 or count == 2


def test_side_pots_and_rake_by_hand():
    state = BettingState.before_the_flop([30, 10, 100, 100], [0.5, 1, 0, 0], 1, [0, 1, 0, 0])
    state = state.raise_to(3).raise_to(60).call().call().fold()
    assert state.pots == [Pot(1 + 3 * 9 + 3, (0, 1, 3)), Pot(2 * 21, (0, 3))]
    assert (state.waiting, state.pot, state.behind(3)) == ((), 73, 70)
    assert Chips().worth(state, [2, 3, 9, 1]) == (42 - 30, 31 - 10, -3, -30)
    assert sum(Chips(Rake(0.05, 3)).worth(state, [1, 1, 1, 1])) == approx(-3)
    assert sum(Chips(Rake(0.01, 3)).worth(state, [1, 2, 1, 1])) == approx(-0.73)


def test_a_short_big_blind_still_costs_a_whole_one():
    state = BettingState.before_the_flop([100, 0.3, 100], [0.5, 1, 0], 1)
    assert state.legal == (1, (2, 100))
    assert state.call().call().pots == [Pot(approx(0.9), (0, 1, 2)), Pot(approx(1.4), (0, 2))]


def test_only_a_full_raise_reopens_the_betting():
    for short, may_raise in ((19, False), (20, True)):
        state = BettingState.after_the_flop([100, short, 100], 5).raise_to(10).raise_to(short)
        assert state.legal.raise_to == (short + 10, 100)  # this seat has not acted yet
        assert (state.call().legal.raise_to is not None) == may_raise
