"""Both trees against a simulation that deals the cards and plays the lines."""

import random
from functools import cache
from pathlib import Path

import numpy as np
import oracle
import pytest

from polarize import InputError, InputWarning, Range, solve_button, solve_small_blind
from polarize.core.cards import COMBO_NAMES

SB = {
    "call": "99-55,AJs-A8s:0.7",
    "threebet": "TT+,A5s-A2s,KJ+,QJ,AQ+:0.8,T9-54",
    "shove": "JJ+,AQ+:0.6,KQ",
}
BB = {
    "call": "66-22,K9s-K2s,QT:0.5",
    "threebet": "77+,AT+,A5-A2:0.5,KQ,J9,T8",
    "shove": "99+,AJ+,A5:0.25",
    "cold_call": "88-55,KJ-K9,99:0.5",
    "cold_fourbet": "TT+,99:0.5,AT+,A5-A2",
}


@cache
def deck_without(hand):
    return [card for card in oracle.DECK if card not in oracle.split(hand)]


class Table:
    """One deal. Each villain has one random number, so a weight is a share of that hand's deals."""

    def __init__(self, luck, hero, villains):
        cards = luck.sample(deck_without(hero), 9)
        self.hands = [oracle.split(hero), cards[:2], cards[2:4]]
        self.board, self.villains = cards[4:], [None, *villains]
        self.rolls = [luck.random() for _ in self.hands]

    def weight(self, seat, action):
        return self.villains[seat][action][
            "".join(sorted(self.hands[seat], key=oracle.DECK.index)[::-1])
        ]

    def acts(self, seat, call, raise_):
        roll, raises = self.rolls[seat], self.weight(seat, raise_)
        return (
            "raise"
            if roll < raises
            else "call"
            if roll < raises + self.weight(seat, call)
            else "fold"
        )

    def stays(self, seat):
        return self.rolls[seat] < self.weight(seat, "shove")

    def showdown(self, seats, pot, paid, realization=0.9):
        values = [oracle.value(self.hands[seat] + self.board) for seat in (0, *seats)]
        share = (values[0] == max(values)) / values.count(max(values))
        return (pot - min(0.05 * pot, 3)) * share * (1 if paid > 99 else realization) - paid


def weights(villain):
    return {
        key: dict(zip(COMBO_NAMES, Range.parse(text).weights, strict=True))
        for key, text in villain.items()
    }


def assert_mean(payoffs, expected):
    assert abs(np.mean(payoffs) - expected) <= 4 * np.std(payoffs) / len(payoffs) ** 0.5 + 1e-9


TERMS = {"rake": 0.05, "rake_cap": 3, "realization": 0.9}


@pytest.mark.parametrize("hand", ["AsAh", "AsKd", "7s2h", "Ad4d"])
def test_the_small_blind(hand):
    row = solve_small_blind(SB, fourbet_to=22, **TERMS).hands.set_index("hand").loc[hand]
    luck, villains = random.Random(hand), [weights(SB)]
    opens, fourbets, calls = [], [], []
    for _ in range(60_000):
        table = Table(luck, hand, villains)
        action = table.acts(1, "call", "threebet")
        payoff = (
            1.5 if action == "fold" else table.showdown([1], 6, 2.5) if action == "call" else -2.5
        )
        if action == "raise" and table.stays(1):
            calls.append(table.showdown([1], 200, 99.5))
            fourbets.append(calls[-1] if row.ev_call_shove > -21.5 else -21.5)
        elif action == "raise":
            fourbets.append(10.5)
        opens.append(fourbets[-1] if action == "raise" and row.line.startswith("four") else payoff)
    assert_mean(opens, row.ev_open)
    assert_mean(fourbets, row.ev_fourbet)
    assert_mean(calls, row.ev_call_shove)


@pytest.fixture(scope="module")
def button():
    return solve_button(SB, BB, **TERMS)


def button_payoffs(table, calls_shove):
    """Return the spot that a deal leads to, and each action's payoff there."""

    def one_raiser(spot, seat, size, fourbet, dead):
        shoved = table.showdown([seat], 200 + dead, 100) if calls_shove(spot) else -fourbet
        raised = shoved if table.stays(seat) else size + dead
        return spot, {
            "fold": -3,
            "call": table.showdown([seat], 2 * size + dead, size),
            "raise": raised,
        }

    a = table.acts(1, "call", "threebet")
    b = table.acts(2, *(("cold_call", "cold_fourbet") if a == "raise" else ("call", "threebet")))
    match a, b:
        case "fold", "raise":
            return one_raiser("bb-threebet", 2, 12, 40, 0.5)
        case "call", "raise":
            return one_raiser("squeeze", 2, 15, 30, 3)
        case "raise", "fold":
            return one_raiser("sb-threebet", 1, 12, 30, 1)
        case "raise", "call":
            shove = table.showdown([1], 212, 100) if table.stays(1) else 24
            return "threebet-called", {
                "fold": -3,
                "call": table.showdown([1, 2], 36, 12),
                "raise": shove,
            }
        case "raise", "raise":
            callers = tuple(seat for seat in (1, 2) if table.stays(seat))
            pot = {(1,): 240, (2,): 212, (1, 2): 300}.get(callers)
            return "cold-fourbet", {
                "fold": -3,
                "raise": table.showdown(callers, pot, 100) if pot else 52,
            }
    callers = tuple(seat for seat, action in ((1, a), (2, b)) if action == "call")
    pot = {(1,): 7, (2,): 6.5, (1, 2): 9}.get(callers)
    return None, {None: table.showdown(callers, pot, 3) if pot else 1.5}


@pytest.mark.parametrize("hand", ["QsQh", "8d7d"])
def test_the_button(button, hand):
    rows = button.decisions[button.decisions.hand == hand]
    best = dict(rows.loc[rows.best, ["spot", "action"]].to_numpy())
    luck, villains = random.Random(hand), [weights(SB), weights(BB)]
    opens, seen = [], {}
    for _ in range(120_000):
        spot, payoffs = button_payoffs(
            Table(luck, hand, villains), lambda s: best[f"{s}-shove"] == "call"
        )
        opens.append(payoffs[best.get(spot)])
        for action, payoff in payoffs.items():
            seen.setdefault((spot, action), []).append(payoff)
    assert_mean(opens, button.hands.set_index("hand").ev_open[hand])
    for row in rows[~rows.spot.str.endswith("shove")].itertuples():
        assert_mean(seen[row.spot, row.action], row.ev)


def test_villains_who_always_fold():
    nobody = dict.fromkeys(("call", "threebet", "shove"), "")
    small_blind, on_the_button = solve_small_blind(nobody), solve_button(nobody, nobody)
    assert [small_blind.summary["ev"], on_the_button.summary["ev"]] == pytest.approx([1.5, 1.5])
    assert small_blind.hands.ev_fourbet.isna().all()
    assert on_the_button.decisions.empty


def test_a_realization_file_changes_only_its_classes(folder):
    Path("r.csv").write_text("hand;realization\n76s;1,2\n72o;50%\n", encoding="utf-16")
    with pytest.warns(InputWarning, match="realize 1"):
        by_class = solve_small_blind(realization="r.csv").hands.set_index("hand").ev_open
    Path("typo.txt").write_text("random,1\nsuited aces 0.5")
    with pytest.raises(InputError, match='line 2: "suited"'):
        solve_small_blind(realization="typo.txt")
    for hand, factor in (("7s6s", 1.2), ("7s2h", 0.5), ("AsAh", 1)):
        same = solve_small_blind(realization=factor).hands.set_index("hand").ev_open
        assert by_class[hand] == pytest.approx(same[hand])


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"call": "22+"}, r"overlap in JJ\+"),
        ({"shove": "TT+"}, "TT outside"),
        ({"threebet_to": 40}, "out of order"),
        ({"rake": 5}, "5%"),
        ({"villain": {"call": "", "3bet": ""}}, '"3bet"'),
        ({"villain": "exampel"}, 'mean "example"'),
        ({"open_to": float("nan")}, "nan"),
    ],
)
def test_bad_input(options, named):
    with pytest.raises(InputError, match=named):
        solve_small_blind(**options)
