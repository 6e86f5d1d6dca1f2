"""A profile counts as its distance from the solution's average in like spots."""

import random
from collections import Counter
from pathlib import Path

import pytest

import polarize
from polarize.betting.like_spots import BETS, NO_BET, LikeSpot
from polarize.betting.line import Move
from polarize.lessons.average_play import _averages, average_in, average_share
from polarize.lessons.inputs import leans_in, load_profile
from polarize.lessons.profile_file import profile_text
from polarize.solver.driver import Goal
from polarize.spots.arguments import SpotArguments
from polarize.spots.later_games import AskedGame

FLOP = LikeSpot("raised", "caller", "oop", "flop", "small bets")
RIVER = {"board": "Kd8c5h2s2d", "oop": "JJ", "ip": "AA,44", "pot": 10, "tree": "pot"}

pytestmark = pytest.mark.usefixtures("folder")


def sound_counts(flops, seed=0):
    luck, counts = random.Random(seed), {}
    for like, average in _averages().items():
        shares = [max(average.share(move), 0) for move in like.moves]
        counts[like] = Counter(luck.choices(like.moves, shares, k=round(flops * average.reach)))
    return counts


def leans(counts, spot="btn-vs-bb", seat=0):
    Path("p.toml").write_text(profile_text("made", {}, counts))
    game = SpotArguments({"board": "Kd8c3h", "spot": spot}).spot()
    return {
        str(lean).rpartition(" about")[0]: lean.share
        for lean in leans_in(load_profile("p.toml"), AskedGame(game, Goal(0.005)), 1 - seat)
    }


def folding(like, more, chances):
    average = average_in(like)
    folds, raises = (round(share * chances) for share in (average.fold + more, average.wager))
    return {
        like: Counter({Move.FOLD: folds, Move.RAISE: raises, Move.CALL: chances - folds - raises})
    }


@pytest.mark.parametrize("flops", [300, 30_000])
def test_one_who_plays_the_averages_has_next_to_no_leans(flops):
    found = [leans(sound_counts(flops, seed), seat=seed % 2) for seed in range(10)]
    assert sum(map(len, found)) <= 5


def test_a_habit_counts_by_its_sample():
    many, few = (leans(folding(FLOP, 0.2, n))["oop flop fold vs small bets"] for n in (5000, 40))
    assert many == pytest.approx(0.2, abs=0.01)
    assert 0.05 < few < 0.15
    assert leans(folding(FLOP, 0.2, 8)) == {}


def test_a_habit_in_one_kind_of_pot_is_not_carried_to_another_that_is_known():
    in_a_3bet_pot = LikeSpot("3bet", "raiser", "oop", "flop", "small bets")
    counts = folding(FLOP, 0.2, 5000) | folding(in_a_3bet_pot, 0, 5000)
    assert leans(counts)["oop flop fold vs small bets"] == pytest.approx(0.2, abs=0.01)
    assert "oop flop fold vs small bets" not in leans(counts, "btn-vs-bb-3bet")


def test_the_averages_fold_more_to_larger_bets_and_bet_more_as_the_raiser():
    for street in ("flop", "turn", "river"):
        folds = [average_in(FLOP._replace(street=street, facing=size)).fold for size in BETS]
        assert folds[0] < folds[1] < folds[3] < folds[5]
    raiser, caller = (FLOP._replace(role=role, facing=NO_BET) for role in ("raiser", "caller"))
    assert average_in(raiser).wager > average_in(caller).wager


def test_a_sound_profile_leaves_nothing_to_gain():
    Path("p.toml").write_text(profile_text("sound", {}, sound_counts(30_000)))
    assert polarize.counter(**RIVER, profile="p.toml").summary["gain"] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("more", [0.2, -0.1, 0])
def test_a_share_in_a_profile_of_format_1_is_a_shift_from_the_average(more):
    """Against a pot-size bet from a polar range, the solution folds half of the time."""
    share = average_share("oop", "river", Move.FOLD) + more
    Path("p.toml").write_text(f'format = 1\n[leans]\n"oop river fold" = "{share:.1%}"')
    found = polarize.counter(**RIVER, profile="p.toml").leans
    assert found.now.tolist() == ([pytest.approx(0.5 + more, abs=0.01)] if more else [])


def test_a_rough_lean_goes_as_far_as_it_can_and_only_against_its_size():
    game = RIVER | {"bet": ["33%", "100%"], "ip": "AA,44,33", "raises": 1}
    found = polarize.counter(**game, lean="oop river fold vs small bets about +95", line="xb33")
    assert found.leans.now.tolist() == [pytest.approx(1)]
    with pytest.raises(polarize.InputError, match="never faces overbets"):
        polarize.counter(**game, lean="oop river fold vs overbets +5")
