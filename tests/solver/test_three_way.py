"""Three players, unequal stacks and prizes, against a sum over every deal and against laws."""

import random

import dense_three
import numpy as np
import oracle
import pytest
from dense_three import Rules
from pytest import approx

import polarize
from polarize.betting.line import Line
from polarize.betting.tree import NodeKind
from polarize.core.cards import COMBO_NAMES, cards_text
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments

RIVER, TURN = "Kh9h5c4d2s", "Kh9h5c4d"
RANGES = {"oop": "QQ+,AK,AQs,A5s", "mid": "JJ+,AK,KQs,AQs", "ip": "TT+,AK,AJs-AQs,KQs,QJs"}
FEW_CARDS = oracle.split("AsAhAdKsKdQsQhJhJs3c3h")  # so that hands often block each other, and tie
BUBBLE = {"payouts": (50, 30, 20), "others": (6,)}
GAMES = {
    "chips": Rules(12, (60, 60, 60), 0.75, 1),
    "side pots and rake": Rules(12, (40, 5, 25), 0.75, 1, rake=0.05),
    "one is all-in already": Rules(12, (40, 0, 25), 0.75, 1),
    "a bubble": Rules(12, (30, 8, 18), 0.75, 1, **BUBBLE),
    "bounties": Rules(12, (7, 30, 7), 0.75, 1, bounties=(20, 5, 9, 5), **BUBBLE),
    "two on a bubble": Rules(10, (9, 25), 0.75, 1, payouts=(65, 35), others=(4,)),
    "two with bounties": Rules(
        10, (25, 9), 1, 0, bounties=(4, 30, 9), payouts=(65, 35), others=(4,)
    ),
}


def solve_of(board, ranges, rules, iterations=25, device="cpu"):
    seats = ("oop", "mid", "ip") if len(ranges) == 3 else ("oop", "ip")
    given = {key: value or None for key, value in rules._asdict().items() if key != "size"}
    given |= {"board": board, "tree": "pot", "bet": rules.size, "raises": rules.raises}
    spot = SpotArguments(given | dict(zip(seats, map(oracle.as_text, ranges), strict=True))).spot()
    solve = Solve(Game(spot, symmetry=False), Goal(1e-6, iterations, device=device))
    return solve, solve.run()


def strategy_of(solve, ranges):
    """Return the average strategy as the dense best response asks for it, and check its tree."""
    spot, deals = solve.game.spot, solve.game.deals
    places = {cards_text(deal.board): k for street in deals for k, deal in enumerate(street)}
    tables = {
        (street, player): solve.backend.strategy(street, range(len(deals[street])), player)
        for street in range(len(deals))
        for player in spot.players
    }
    columns = [
        [[*COMBO_NAMES[combos]].index(hand) for hand in held]
        for combos, held in zip(spot.combos, ranges, strict=True)
    ]

    def strategy(history, board, totals):
        node = spot.tree.streets[0][0]
        for place in history:
            node = spot.tree.children(node)[place]
            while node.kind is NodeKind.CHANCE:
                (node,) = spot.tree.children(node)
        found = [child.put_in[node.player] for child in spot.tree.children(node)]
        assert found == approx([node.put_in[node.player] if t is None else t for t in totals])
        earlier = spot.tree.streets[node.street][: node.place]
        first = sum(len(n.children) for n in earlier if n.has_choice and n.player == node.player)
        rows = tables[node.street, node.player][places["".join(board)], first : first + len(totals)]
        return rows[:, columns[node.player]] if totals[1:] else np.ones((1, 1))

    return strategy


def held_to_the_dense_one(board, ranges, rules, **more):
    solve, found = solve_of(board, ranges, rules, **more)
    spot, strategy, gains = solve.game.spot, strategy_of(solve, ranges), []
    start = SolvedSpot.of(solve, found).start
    for player, held in enumerate(ranges):
        (played, chance), (best, _) = (
            dense_three.hand_values(board, ranges, rules, strategy, player, responds)
            for responds in (False, True)
        )
        seats, nothing = tuple(spot.players), (0.0,) * len(ranges)
        by_winner = [
            dense_three.worths(
                rules._replace(rake=0), nothing, seats, tuple(s == won for s in seats)
            )
            for won in seats
        ]
        pot = by_winner[player][player] - np.delete(by_winner, player, axis=0)[:, player].mean()
        combos = [[*COMBO_NAMES].index(hand) for hand in held]
        assert start.ev(player)[combos][chance > 0] == approx(played[chance > 0], abs=2e-3 * pot)
        gains.append(np.nansum(chance * (best - played)) / pot)
    expected = max(gains) if len(gains) == 3 else np.mean(gains)
    assert found.exploitability == approx(expected, abs=2e-5)
    return expected


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_a_rivers_evs_and_exploitability_are_those_of_every_deal(game, seed):
    luck = random.Random(seed)
    ranges = [oracle.random_range(luck, 18, FEW_CARDS) for _ in GAMES[game].stacks]
    assert held_to_the_dense_one(RIVER, ranges, GAMES[game], iterations=12) > 1e-3


@pytest.mark.parametrize("game", ["side pots and rake", "bounties"])
def test_so_are_a_turns(game):
    luck = random.Random(5)
    ranges = [oracle.random_range(luck, 7, FEW_CARDS) for _ in range(3)]
    rules = GAMES[game]._replace(size=1, raises=0)
    assert held_to_the_dense_one(TURN, ranges, rules, iterations=8) > 1e-4


@pytest.mark.parametrize("game", ["chips", "a bubble"])
def test_a_hand_that_blocks_nearly_all_of_its_rivals_is_still_paid_right(game):
    ranges = [
        {"AsKs": 1, "QsQh": 1, "AhJh": 1},
        {"AsAh": 1, "JsJh": 1e-6, "KdQd": 2e-6},
        {"KsKd": 1, "AdQd": 1e-5, "3h3c": 1e-5},
    ]
    held_to_the_dense_one(RIVER, ranges, GAMES[game], iterations=12)


def test_a_graphics_card_plays_two_for_prizes(gpu):
    luck = random.Random(1)
    ranges = [oracle.random_range(luck, 18, FEW_CARDS) for _ in range(2)]
    held_to_the_dense_one(RIVER, ranges, GAMES["two on a bubble"], iterations=12, device="gpu")


def test_a_long_solve_comes_near_an_equilibrium():
    luck = random.Random(3)
    ranges = [oracle.random_range(luck, 18, FEW_CARDS) for _ in range(3)]
    assert held_to_the_dense_one(RIVER, ranges, GAMES["chips"], iterations=500) < 1e-3


def test_so_it_does_where_the_pot_is_often_split_three_ways():
    ranges = [oracle.random_range(random.Random(seed), 18, FEW_CARDS) for seed in range(3)]
    assert held_to_the_dense_one("Tc9h8c7d6s", ranges, GAMES["chips"], iterations=500) < 1e-3


def evs(solution):
    return np.array([solution.summary[f"{seat}_ev"] for seat in solution.seats])


@pytest.mark.parametrize("stacks", [(30, 8, 18), (9, 25)])
def test_winner_takes_all_is_played_as_for_chips(stacks):
    game = {**RANGES, "mid": RANGES["mid"] if stacks[2:] else None, "pot": 12, "stacks": stacks}
    game |= {"iterations": 15, "accuracy": 1e-6}
    with pytest.warns(polarize.InputWarning, match="not reached"):
        chips, prizes = (
            polarize.solve(RIVER, **game, **more) for more in ({}, {"payouts": 100, "others": 40})
        )
    assert [*prizes.strategy.frequency] == approx([*chips.strategy.frequency], abs=0.01)
    assert evs(prizes) == approx(100 * (evs(chips) + stacks) / (sum(stacks) + 52), abs=1e-3)


def test_the_prize_equities_add_up_to_the_prizes_at_every_ending():
    prizes = {"payouts": "50,30,20", "bounties": "12,5,9", "bounty_paid": "40%"}
    spot = SpotArguments({"board": TURN, **RANGES, "pot": 12, "stacks": "30,8,8", **prizes}).spot()
    game, (losing, per_chip) = Game(spot), spot.exchange
    ends = [n for street in spot.tree.streets for n in street if n.kind is not NodeKind.DECISION]
    for end in ends:
        shares = [np.moveaxis(game.worth(end, p), 0, p) + spot.even_share for p in range(3)]
        assert sum(losing[p] + per_chip[p] * shares[p] for p in range(3)) == approx(126)
    assert len(ends) > 30


def test_a_covered_player_on_the_bubble_calls_less_and_more_for_a_head():
    def calls(**prizes):
        game = {"pot": 10, "tree": "pot", "bet": "allin", "lock": {"a": "top-pair+, air:0.6"}}
        return polarize.solve(RIVER, "30%", "30%", line="a", **game, **prizes).actions.frequency[1]

    bubble = {"payouts": "50,30,20", "others": "2,20"}
    assert calls(stacks="30,12", **bubble) < calls(stacks="30,12") - 0.1
    covering = calls(stacks="12,30", **bubble)
    assert calls(stacks="12,30", bounties="200,5,5,5", **bubble) > covering + 0.05


def test_a_third_who_can_only_fold_leaves_the_heads_up_game():
    """The third's one hand has cards that nobody else holds."""
    game = {"oop": RANGES["oop"], "ip": RANGES["ip"], "pot": 12, "accuracy": 0.0005}
    never = {f"mid any {move}": "none" for move in ("bet", "call", "raise")}
    three, two = (
        polarize.solve(RIVER, mid="7c6d", only=never, **game),
        polarize.solve(RIVER, **game),
    )
    assert evs(three) == approx([evs(two)[0], 0, evs(two)[1]], abs=0.02)


FLOP = {
    "board": "Ks8s3s",
    "oop": "TT-88,KQs,QJs,AJs",
    "mid": "QQ+,AK,KJs,JTs",
    "ip": "JJ-99,AQs,KTs,76s",
}


@pytest.mark.parametrize(
    "changes",
    [
        {"stacks": "25,6,25", "rake": "4%", "only": {"ip turn bet": "top-pair+"}},
        {"stacks": "20,7,12", "payouts": "50,30,20", "others": "5", "lock": {"b": "set"}},
    ],
)
def test_a_fast_flop_is_near_the_whole_one(changes):
    game = {
        **FLOP,
        "pot": 10,
        "tree": "pot",
        "bet": "allin" if "payouts" in changes else 1,
        **changes,
    }
    fast, whole = (polarize.solve(**game, fast=fast) for fast in (None, False))
    assert (fast.summary["method"], whole.summary["method"]) == ("fast", "whole")
    pots = [whole.here.pot_worth(player) for player in range(3)]
    assert evs(fast) / pots == approx(evs(whole) / pots, abs=0.02)
    by_card = [
        polarize.Solution(one.here.whole.at(Line.parse("xxx", 3), ()))
        .cards.query("player == 'ip'")
        .ev.mean()
        / pots[2]
        for one in (fast, whole)
    ]
    assert by_card[0] == approx(by_card[1], abs=0.08)
