import re
from functools import cache

import numpy as np
import oracle
import pytest

import polarize
from polarize.core.board import Board, parse_cards
from polarize.strength.card_kinds import kind_of_card

TURN = "9s7s4hJd"
pytestmark = pytest.mark.filterwarnings("ignore:Only .* of deals")


@cache
def solution():
    ranges = "99+,AQs+,T8s,65s,A5s,A9s,87s,KQs", "AJs+,JJ-66,KQs,T9s,86s,A4s,Q5s"
    return polarize.solve(TURN, *ranges, pot=20, stack=80, accuracy=0.002)


def test_the_figures_of_a_bet_are_those_of_brute_force():
    hand, facing = "KsQs", solution().at("xb")
    weights = facing.hands.query("player == 'oop'").set_index("hand").weight
    folding = facing.strategy.query("action == 'fold'").set_index("hand").frequency
    they = weights[[not set(oracle.split(hand)) & set(oracle.split(h)) for h in weights.index]]

    def equity(others):
        return oracle.equities([{hand: 1}, dict(others[others > 0])], TURN)[0][0][hand][1]

    folds = (they * folding).sum() / they.sum()
    expected = {
        "folds": folds,
        "equity_on": equity(they * (1 - folding)),
        "denied": folds * (1 - equity(they * folding)),
        "blockers": folds - (weights * folding).sum() / weights.sum(),
    }
    check, bet = solution().at("x", hand=hand).reasons.to_dict("records")
    assert {name: bet[name] for name in expected} == pytest.approx(expected, abs=1e-5)
    assert check["equity_on"] == pytest.approx(equity(they), abs=1e-5)
    assert np.isnan([check["folds"], check["denied"], check["blockers"]]).all()


@pytest.mark.parametrize(
    ("line", "hand", "said"),
    [
        ("x", "AsAh", "^Bet 100% for value: it has 100% equity against the 50% that go on"),
        ("x", "4s4h", "as a bluff: 50% fold, where 50% breaks even|give up.*50% would fold"),
        ("xb", "JsJh", "needs to win 33..% of the time, and wins 33..%.* worth about the same"),
    ],
)
def test_the_sentences_of_a_game_whose_solution_is_known(line, hand, said):
    found = polarize.solve("Kd8c5h2s2d", "JJ", "AA,44", tree="pot", accuracy=1e-4, line=line)
    assert re.search(said, found.at(line, hand=hand).summary["why"])


def test_a_hand_that_a_lock_keeps_from_its_best_action_says_so(cli):
    spot = "Kd8c5h2s2d", "--oop", "JJ", "--ip", "AA,44", "--tree", "pot", "--lock", "xb=44"
    shown = " ".join(cli("solve", *spot, "--line", "x", "--hand", "AsAh").stdout.split())
    assert "With the lock, it is to check 100% of the time. If it were free: Bet" in shown


@pytest.mark.parametrize(
    ("line", "cards"), [("", ""), ("x", ""), ("xb", ""), ("xx", "2s"), ("xx-b", "Kd")]
)
def test_every_hand_gets_two_sentences_with_figures_that_lead_with_a_best_action(line, cards):
    node = solution().at(line, cards)
    for hand, rows in list(node.strategy.groupby("hand"))[::3]:
        why = solution().at(line, cards, hand).summary["why"]
        assert len(re.findall(r"\.( |$)", why)) == 2 + ("advantage" in why)
        assert re.search(r": .*\d%", why), why
        assert "nan" not in why
        led = rows[rows.action == why.split()[0].lower()]
        assert led.ev.max() >= rows.ev.max() - 0.03 * node.summary["pot"]


@pytest.mark.parametrize(
    ("board", "kinds"),
    [
        ("Kh8h4s", {"8s": "pairs the board", "2h": "completes a flush", "Ad": "an overcard"}),
        ("Kh8h4s", {"5c": "completes a straight", "Jd": "brings a draw", "2s": "brings a draw"}),
        ("Kh8h4s", {"2d": "blank", "3c": "blank", "Ah": "completes a flush"}),
        ("Kh8d4s2c", {"Jd": "blank", "Ac": "completes a straight", "2s": "pairs the board"}),
    ],
)
def test_kinds_of_card(board, kinds):
    assert {card: kind_of_card(Board.parse(board), *parse_cards(card)) for card in kinds} == kinds


def test_the_kinds_of_card_add_up_to_the_node():
    end = solution().at("xx")
    kinds = end.card_kinds.query("player == 'ip'")
    assert sorted(" ".join(kinds.cards).split()) == sorted(set(end.cards.card))
    assert kinds.probability @ kinds.equity == pytest.approx(end.summary["ip_equity"])
    assert kinds.probability @ kinds.ev == pytest.approx(end.summary["ip_ev"], abs=0.06)
