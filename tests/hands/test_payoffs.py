"""Hands are marked by what they were played for: their own rake, or their prizes."""

import math
import random
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from made_hands import as_a_tournament, preflop_hands
from played import review, written

import polarize
from polarize import InputError, find_leaks
from polarize.betting.payoffs import Rake
from polarize.hands.marks.payoffs import fitted_rake
from polarize.hands.marks.played_for import PlayedFor

BUBBLE = {"stacks": (25, 6, 12, 20), "payouts": (50, 30, 20)}

pytestmark = pytest.mark.usefixtures("folder")


def leaks_in(text, **options):
    Path("hands.txt").write_text(text)
    return find_leaks("hands.txt", minutes=0, **options)


@cache
def sound_hands(**table):
    return preflop_hands(polarize.solve_table(**table), 1200)[0]


@pytest.mark.parametrize(
    ("rake", "jackpot", "cent"),
    [
        (Rake(0.05, 3), 0, 0.01),
        (Rake(0.035, 15), 0, 0.2),
        (Rake(0.1, None), 0, 0.5),
        (Rake(0.05, 3), 1.5, 0.2),
        (Rake(0, None), 0, 0.5),
    ],
)
def test_the_rate_and_the_cap_are_found_from_pots_that_are_rounded_down(rake, jackpot, cent):
    luck = random.Random(0)
    pots = np.exp([luck.uniform(1, 6.5) for _ in range(400)])
    paid = [cent * math.floor(rake.of(pot) / cent + 1e-9) + jackpot * (pot > 30) for pot in pots]
    found = fitted_rake(pots, np.array(paid), np.ones(len(pots)), cent)
    assert found == (rake.share, rake.cap and rake.cap + jackpot)


def test_a_sound_player_of_a_raked_game_has_leaks_only_if_the_rake_is_left_out():
    text = sound_hands(players=3, stack=30, rake=0.1, rake_cap=3)
    found = leaks_in(text)
    assert (found.summary["rake"], found.summary["rake_cap"]) == (0.1, 3)
    assert found.leaks.empty
    assert "fold" in leaks_in(text, rake=0).leaks.did.tolist()


def test_each_stake_has_its_own_rake_and_a_cap_alone_keeps_the_rate():
    play = "Button: raises $2 to $3; Small: folds; Big: calls $2; *** FLOP *** [9s 7s 4h]; "
    play += "Big: bets $4; Button: folds; Big collected ${:.3f} from pot"
    raked = written(play.format(6.5 * 0.95), 6.5, number=1, cards={"Big": "9h 9d"})
    free = written(play.format(6.5), 6.5, number=2, cards={"Big": "9h 9d"}).replace("Stars", "")
    given = {"oop": "AK,99", "ip": "QQ,65s", "tree": "pot"}
    hands = review(raked + free, rake_cap=2, **given).hands.set_index("hand_id")
    assert (hands.rake["1"], hands.rake_cap["1"], hands.rake["2"]) == (0.05, 2, 0)
    unraked, less = (review(text, **given).decisions.ev[0] for text in (free, raked))
    assert less < unraked - 0.05
    with pytest.raises(InputError, match="paid no rake"):
        review(free, rake_cap=2, **given)


def test_a_sound_player_on_a_bubble_has_no_leak_with_the_prizes_or_without():
    text = sound_hands(**BUBBLE)
    for given in ({"payouts": "50,30,20"}, {}):
        found = leaks_in(text, **given)
        assert found.summary["lost"] < 0.2
        assert found.leaks.empty
        assert found.summary["marked_preflop"] > 0.97
    assert found.search.spared > 20


def shove(ending, number=1, stacks=(40, 15, 3, 15)):
    """The small blind covers the big one, who has A9o, while a third player is nearly out."""
    play = f"Cut: folds; Button: folds; Small: raises $39 to ${stacks[0]}; Big: {ending}"
    if ending != "folds":
        play += "; *** FLOP *** [9s 7s 4h]; *** TURN *** [2d]; *** RIVER *** [3c]"
    pot, names = 2 if ending == "folds" else 2 * stacks[1], ("Small", "Big", "Cut", "Button")
    play += f"; Small collected ${pot} from pot"
    return written(play, pot, stacks, names, number, cards={"Big": "Ah 9d"})


def test_a_call_that_wins_chips_and_loses_prizes(cli):
    call, fold = (as_a_tournament(shove(ending), 7) for ending in ("calls $14", "folds"))
    assert leaks_in(shove("folds")).mistakes.best.tolist() == ["call"]
    assert leaks_in(call).mistakes.empty
    assert leaks_in(call, payouts=[50, 30, 20]).mistakes.best.tolist() == ["fold"]
    assert leaks_in(fold, payouts=[100]).mistakes.best.tolist() == ["call"]
    assert leaks_in(fold).mistakes.empty
    first_sentence = " ".join(cli("leaks", "hands.txt").stdout.split()).partition(". ")[0]
    assert "marked in chips" in first_sentence


def test_a_bounty_that_the_hand_shows_makes_a_call_right():
    """The big blind covers the small one, who is all-in."""
    play = "Cut: folds; Button: folds; Small: raises $5 to $6; Big: folds"
    names, stacks = ("Small", "Big", "Cut", "Button"), (6, 20, 3, 20)
    text = as_a_tournament(written(play, 2, stacks, names, cards={"Big": "9h 8h"}), 7)
    assert leaks_in(text, payouts=[50, 30, 20]).mistakes.empty
    with_a_head = text.replace("($6 in chips)", "($6 in chips, $90 bounty)")
    assert leaks_in(with_a_head, payouts=[50, 30, 20]).mistakes.best.tolist() == ["call"]


def test_with_the_prizes_a_river_is_solved_for_them():
    """For chips a pot-sized shove is one third bluffs. On the bubble, queens fold more to it."""
    checks = "Small: checks; Big: checks"
    play = (
        "Cut: folds; Button: folds; Small: raises $4 to $5; Big: calls $4; "
        f"*** FLOP *** [Ks 7s 2h]; {checks}; *** TURN *** [3d]; {checks}; "
        "*** RIVER *** [9c]; Small: bets $35; Big: folds"
    )
    names, given = ("Small", "Big", "Cut", "Button"), {"oop": "AA,65s,54s:0.125", "ip": "QQ"}
    text = as_a_tournament(written(play, 10, (40, 15, 1, 15), names, cards={"Big": "Qh Qd"}), 7)
    given |= {"flop_bet": "none", "turn_bet": "none", "river_bet": "allin"}
    for_chips, for_prizes = (
        review(text, **given, **more) for more in ({}, {"payouts": "50,30,20"})
    )
    assert for_chips.decisions.equity.iloc[-1] == pytest.approx(1 / 3, abs=0.01)
    assert for_prizes.decisions.frequency.iloc[-1] > for_chips.decisions.frequency.iloc[-1] + 0.3


def test_nothing_is_spared_before_the_last_table():
    later = shove("folds", number=2, stacks=(60, 15, 3, 15))
    both = "".join(as_a_tournament(text, 7, table=12) for text in (shove("folds"), later))
    assert leaks_in(both).mistakes.hand_id.tolist() == ["1"]


def test_the_risk_premium_is_that_of_icm():
    """With four equal stacks, a double-up is worth 38.33 of 100, and a bust nothing."""
    premium = PlayedFor(likely_prizes=(50, 30, 20)).risk_premium([10] * 4, 0, 1)
    assert premium == pytest.approx(25 / (38 + 1 / 3) - 0.5)


def test_a_fold_on_the_bubble_is_allowed_its_caution_after_the_flop(cli):
    play = "Cut: folds; Button: folds; Small: calls $0.50; Big: checks; *** FLOP *** [Ks 7s 2h]; "
    play += "Small: bets $39; Big: folds; Small collected $2 from pot"
    names, given = ("Small", "Big", "Cut", "Button"), {"oop": "QJo,QTo,JTo,J9o,86o", "ip": "K9o"}
    text = written(play, 2, (40, 15, 3, 15), names, cards={"Big": "Kh 9d"})
    given |= {"flop_bet": "allin", "turn_bet": "none", "river_bet": "none", "raises": 0}
    for_chips, for_prizes = (review(one, **given) for one in (text, as_a_tournament(text, 7)))
    more = for_prizes.decisions.margin[0] - for_chips.decisions.margin[0]
    premium = PlayedFor(likely_prizes=(50, 30, 20)).risk_premium((40, 15, 3, 15), 1, 0)
    calls = for_chips.decisions.best[0] == "call"
    assert (calls, more) == (True, pytest.approx(premium * 30))


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"payouts": "50,30"}, "none of these hands"),
        ({"payouts": "50,30", "rake": 0.05}, "no `rake`"),
    ],
)
def test_prizes_that_cannot_count_are_refused(given, said):
    with pytest.raises(InputError, match=said):
        leaks_in(shove("folds"), **given)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"rake": 0.05}, "takes no `rake`"),
        ({"payouts": "50,50,50"}, "all win 50"),
        ({"tree": "quick"}, "`tree` is for flops"),
    ],
)
def test_what_cannot_count_in_a_tournament_with_no_flops_is_refused(options, named):
    with pytest.raises(InputError, match=named):
        leaks_in(as_a_tournament(sound_hands(players=3), 7), **options)
