"""Winnings, all-in EV, statistics and profiles, against pokerkit, eval7 and counts by hand."""

import io
import random
import tomllib
from itertools import combinations
from pathlib import Path

import pytest
from played import DECK, at_random, written
from pokerkit import HandHistory
from scipy.stats import binomtest

import polarize
from polarize import InputError, read_hands
from polarize.hands.inputs.histories import Upload

TO_THE_FLOP = "Button: raises $2 to $3; Small: folds; Big: calls $2; *** FLOP *** [9s 7s 4h]"
CBET = f"{TO_THE_FLOP}; Big: checks; Button: bets $4; Big: folds"
THREEBET = "Button: raises $2 to $3; Small: folds; Big: raises $7 to $10; Button: folds"
CARDS = {"Button": "Ah Kd"}


def read(text, **options):
    return read_hands(Upload("hands.txt", io.BytesIO(text.encode())), **options)


@pytest.mark.filterwarnings("ignore")
def test_results_are_pokerkits_and_add_up_to_nothing():
    luck = random.Random(1)
    tables = [at_random(luck, number)[1] for number in range(60)]
    results = read("\n".join(f"[{n}]\n{table}" for n, table in enumerate(tables))).results
    theirs = [won / 100 for table in tables for won in [*HandHistory.loads(table)][-1].payoffs]
    assert results.net_bb.tolist() == pytest.approx(theirs, abs=0.03)  # it has no half chips
    sums = results.groupby("hand_id")[["net_bb", "allin_bb"]].sum()
    assert sums.abs().max().max() < 1e-6
    assert (results.net_bb != results.allin_bb).any()


def test_all_in_ev_with_a_side_pot_is_that_of_every_runout():
    eval7 = pytest.importorskip("eval7")
    holes = {"Small": "As 8s", "Big": "9h 9d", "Button": "Tc 8c"}
    play = (
        "Button: calls $1; Small: calls $0.50; Big: checks; *** FLOP *** [9s 7s 4h]; "
        "Small: bets $9; Big: raises $40 to $49; Button: calls $49; "
        "*** TURN *** [9s 7s 4h] [2d]; *** RIVER *** [9s 7s 4h 2d] [2c]"
    )
    results = read(written(play, 110, (10, 50, 50), cards=holes)).results
    seen, won = [*" ".join(holes.values()).split(), "9s", "7s", "4h"], dict.fromkeys(holes, 0)
    runouts = [*combinations(sorted(set(DECK) - set(seen)), 2)]
    for runout in runouts:
        rank = {
            name: eval7.evaluate([*map(eval7.Card, [*hole.split(), *seen[-3:], *runout])])
            for name, hole in holes.items()
        }
        for pot, names in ((30, holes), (80, ("Big", "Button"))):
            winners = [name for name in names if rank[name] == max(map(rank.get, names))]
            for name in winners:
                won[name] += pot / len(winners) / len(runouts)
    assert results.net_bb.tolist() == [-10, 60, -50]
    assert (results.allin_bb + [10, 50, 50]).tolist() == pytest.approx([*won.values()])  # noqa: RUF005


def test_statistics_count_their_own_chances():
    plays = [(CBET, 6.5)] * 3 + [(THREEBET, 6.5), ("Button: folds; Small: folds", 1)]
    hands = (written(play, pot, number=n, cards=CARDS) for n, (play, pot) in enumerate(plays))
    stats = read("".join(hands)).stats.set_index(["who", "stat"])
    counts = {key: (row["count"], row.chances) for key, row in stats.iterrows() if row.chances}
    assert counts == {
        ("player", "vpip"): (4, 5),
        ("player", "pfr"): (4, 5),
        ("player", "fold_to_threebet"): (1, 1),
        ("player", "cbet"): (3, 3),
        ("player", "wtsd"): (0, 3),
        ("pool", "vpip"): (4, 9),  # a walk is no chance
        ("pool", "pfr"): (1, 9),
        ("pool", "threebet"): (1, 8),
        ("pool", "fold_to_cbet"): (3, 3),
        ("pool", "wtsd"): (0, 3),
    }
    own = stats.loc["pool", "vpip"]
    assert (own.low, own.high) == pytest.approx(binomtest(4, 9).proportion_ci(method="wilson"))


def test_cash_and_tournament_winnings_are_never_added():
    cash = written(CBET, 6.5, cards=CARDS)
    other = written(THREEBET, 6.5, number=2, cards=CARDS).replace(":  H", ": Tournament #1, H")
    result = read(cash + other)
    assert result.winnings[["game", "net_bb"]].to_numpy().tolist() == [
        ["cash", 3.5],
        ["tournament", -3],
    ]
    panels = polarize.plots.winnings_graph(result).axes
    assert [panel.lines[0].get_ydata()[-1] for panel in panels] == [3.5, -3]


def test_a_profile_keeps_the_counts_and_replaces_no_other_file(folder):
    called = CBET.replace("Big: folds", "Big: calls $4; *** TURN *** [9s 7s 4h] [2d]")
    called += "; Big: checks; Button: bets $9; Big: folds"
    plays = [(CBET, 6.5)] * 30 + [(called, 14.5)] * 10
    text = "".join(written(*one, number=n, cards=CARDS) for n, one in enumerate(plays))
    read(text, profile="pool.toml")
    assert tomllib.loads(Path("pool.toml").read_text())["counts"] == {
        "raised pot, oop caller, flop, vs no bet": {"check": 40, "bet": 0},
        "raised pot, oop caller, flop, vs half-pot bets": {"fold": 30, "call": 10, "raise": 0},
        "raised pot, oop caller, turn, vs large bets": {"fold": 10, "call": 0, "raise": 0},
    }
    Path("notes.txt").write_text("mine")
    with pytest.raises(InputError, match="is no profile"):
        read(text, profile="notes.txt")


def test_all_in_ev_pays_the_hands_share_of_rake(folder):
    """On the turn the kings have two outs in 44."""
    play = (
        "Button: folds; Small: calls $0.50; Big: checks; *** FLOP *** [2c 7d 9s]; Small: checks; "
        "Big: checks; *** TURN *** [3h]; Small: bets $49 and is all-in; Big: calls $49; "
        "*** RIVER *** [Js]; Big: shows [Kh Kd]; Small collected $95 from pot"
    )
    text = written(play, 100, (50, 50, 50), cards={"Small": "Ah Ad"})
    Path("hands.txt").write_text(text.replace("Rake $0", "Rake $5"))
    found = polarize.read_hands("hands.txt").winnings.allin_bb.iloc[-1]
    assert found == pytest.approx(95 * 42 / 44 - 50)
