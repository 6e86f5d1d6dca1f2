"""Bounties at the table, against closed forms."""

import numpy as np
import pytest
from pokerkit import calculate_icm

from polarize import range_equity, solve, solve_table

GAME = {"stacks": [22, 11, 5], "payouts": [50, 30, 20], "bounties": [10, 8, 30]}


def worth(stacks, unpaid):
    left = [stack for stack in stacks if stack]
    return np.array(calculate_icm([50, 30, 20][: len(left)], left)) + unpaid * np.divide(left, 38)


@pytest.mark.parametrize("paid", [0.5, 1])
def test_a_knockout_pays_its_share_of_the_head_at_once(paid):
    lock = {"btn allin": "none", "sb allin, bb call": "random"}
    table = solve_table(**GAME, bounty_paid=paid, push_fold=True, lock=lock, seat="sb")
    assert table.seats.icm.tolist() == pytest.approx(worth([22, 11, 5], 48))
    won, lost = 30 * paid + worth([22, 16], 48 - 30 * paid)[1], worth([22, 6, 10], 48)[1]
    odds = range_equity(["K9o", "random"]).players.iloc[0]
    expected = odds.win * won + odds.tie * table.seats.icm[1] + (1 - odds.win - odds.tie) * lost
    shove = table.strategy.set_index(["hand_class", "action"]).ev["K9o", "allin"]
    assert shove == pytest.approx(expected, abs=1e-3)


def test_all_the_money_is_somebodys_with_flops_too():
    assert solve_table(**GAME).seats.ev.sum() == pytest.approx(148)


def test_a_head_on_a_covered_player_widens_the_call():
    def calls(**more):
        game = {"stacks": [6, 20, 20], "payouts": [50, 30, 20], "push_fold": True}
        return solve_table(**game, **more, lock={"btn allin": "40%"}, line="btn allin", seat="bb")

    assert calls(bounties=[20, 5, 5]).actions.share[1] > calls().actions.share[1] + 0.3


def test_they_go_along_to_a_flop_with_the_mean_head_for_other_tables(folder):
    solve_table(**GAME | {"stacks": [32, 21, 25]}, others=[9], save="t.zip")
    flop = solve("Ks7d2c3h9s", spot="t.zip#btn raise, bb call", tree="pot")
    assert flop.here.whole.spot.tree.betting.prizes.bounties == (30, 10, 8, 16)
