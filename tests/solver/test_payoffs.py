"""Endings under a payoff that is not linear in chips, against a sum over every deal."""

import numpy as np
import oracle
import pytest

from polarize.betting.payoffs import Chips
from polarize.core.cards import COMBO_NAMES
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.spots.arguments import SpotArguments

BOARD, POT = "9s7s4hJd2c", 10


class Cautious:
    """Like chips while nobody bets, so that the first showdown has no flat term or split."""

    def worth(self, state, strengths):
        chips = np.array(Chips().worth(state, strengths))
        return tuple(chips - [0.02, 0.05] * np.maximum(abs(chips - POT / 2) - POT / 2, 0) ** 2)


def worth_at_random(tree, node, strengths):
    if not node.children:
        return np.array(Cautious().worth(node.state, strengths))
    return np.mean([worth_at_random(tree, one, strengths) for one in tree.children(node)], axis=0)


@pytest.mark.parametrize("device", ["cpu", "gpu"])
@pytest.mark.parametrize("oop", ["AK,AQs:0.5,99,T8s", "AsKs,AhQh:0.00001,KdQd:0.00002"])
def test_a_split_pot_has_its_own_worth(oop, device, request):
    if device == "gpu":
        request.getfixturevalue("gpu")
    game = {"board": BOARD, "oop": oop, "ip": "AK,AQ,T8s:0.3", "pot": POT, "tree": "pot"}
    spot = SpotArguments(game).spot()
    solve = Solve(game := Game(spot, played_for=Cautious()), Goal(0.01, device=device))
    for player, combos in enumerate(spot.combos):
        expected = np.zeros(len(combos))
        for place, combo in enumerate(combos):
            for other in spot.combos[1 - player]:
                hands = [COMBO_NAMES[combo], COMBO_NAMES[other]][:: 1 - 2 * player]
                if len({*oracle.split("".join(hands))}) == 4:
                    ranks = [oracle.value(oracle.split(hand + BOARD)) for hand in hands]
                    worth = worth_at_random(spot.tree, spot.tree.streets[0][0], ranks)[player]
                    expected[place] += game.weights[1 - player, other] * (worth - POT / 2)
        met = game.met[player]
        found = solve.backend.measure(player, best_response=False)
        assert found / met == pytest.approx(expected / met, abs=0.002)
