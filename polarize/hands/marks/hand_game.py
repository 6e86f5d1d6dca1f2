"""Each street of a played hand as a game to solve, with its own pot, stacks, sizes and prizes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polarize.betting.icm import Tournament
from polarize.betting.line import Move
from polarize.betting.prizes import Prizes
from polarize.betting.rules import Betting
from polarize.betting.spot import Spot
from polarize.betting.tree import FOLDS, Tree, build_tree, without_donks
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.hands.hand import Hand
from polarize.hands.marks.played_for import PlayedFor
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.solver.solved import SolvedSpot
from polarize.spots import solves

LATER_ACCURACY = 0.0005  # turns and rivers are quick to solve
COARSER_FOR_THREE = (2, 12, 4)  # times the accuracy, by street
SAME_AMOUNT = 0.005  # of it; sites round to a cent


class HandGame(NamedTuple):
    """A hand, and how its streets are solved. The flop is street 1."""

    hand: Hand
    played_for: PlayedFor
    trees: Sequence[Betting]  # for two players, and one, two and three streets
    goal: Goal

    def solved(
        self, street: int, players: Sequence[int], weights: Floats, settled: int
    ) -> SolvedSpot:
        """Solve from after the first `settled` of those players' real actions."""
        rules, goal = self.rules(street, players)._replace(settled=settled), self.goal
        if street > 1:
            goal = goal._replace(accuracy=min(goal.accuracy / 10, LATER_ACCURACY))
        if len(players) == 3:
            goal = goal._replace(accuracy=goal.accuracy * COARSER_FOR_THREE[street - 1])
        board = Board(self.hand.board[: street + 2])
        spot = like = Spot(board, tuple(map(Range, weights)), build_tree(rules))
        if street == 1 and _are_alike(usual := build_tree(rules._replace(played=())), spot.tree):
            like = replace(spot, tree=usual)  # hands that add no size to it share its solve
        solved = replace(solves.solved(like, goal)[0], spot=spot)
        solves.warn_unless_reached(goal, solved.exploitability)
        return solved

    def rules(self, street: int, players: Sequence[int]) -> Betting:
        """What any others put in on the street, before they folded, is part of the pot."""
        hand, rules = self.hand, self.trees[3 - street]
        acts, start = hand.streets[street], hand.states[street][0]
        if len(players) == 3:
            rules = _for_three(rules)
        before = hand.streets[street - 1] if street > 1 else []
        wagers = [act.player for act in before if act.move in (Move.BET, Move.RAISE)]
        if wagers and wagers[-1] in players:
            rules = without_donks(rules, range(players.index(wagers[-1])))
        dead = {act.player: act.total for act in acts if act.player not in players}
        stacks = {player: start.behind(player) for player in range(len(hand.names))}
        own, prizes = [stacks.pop(player) for player in players], None
        if payouts := self.played_for.prizes:
            others = {p: stack - dead.get(p, 0) for p, stack in stacks.items() if stack > 0}
            heads = [hand.bounties[p] for p in (*players, *others)] if hand.bounties else []
            left = payouts[: len(players) + len(others)]
            prizes = Prizes(Tournament(left, (*others.values(),)), (*heads,))
        else:
            own = [min(stack, sorted(own)[-2]) for stack in own]
        totals = [FOLDS if a.move is Move.FOLD else a.total for a in acts if a.player in players]
        return rules._replace(
            pot=hand.pots[street - 1] + sum(dead.values()),
            stacks=(*own,),
            rake=self.played_for.rake,
            prizes=prizes,
            played=(*totals,),
        )


def _for_three(rules: Betting) -> Betting:
    """The middle seat has the last one's sizes. Raises on later streets would take too long."""
    first, *later = ((oop, ip, ip) for oop, ip in rules.streets)
    plain = (tuple(own._replace(raises=0) for own in street) for street in later)
    return rules._replace(streets=(first, *plain))


def _are_alike(tree: Tree, other: Tree) -> bool:
    """Whether they have the same actions in the same order, for the same amounts."""
    return all(
        [node.children for node in nodes] == [node.children for node in others]
        and np.allclose([n.put_in for n in nodes], [n.put_in for n in others], SAME_AMOUNT)
        for nodes, others in zip(tree.streets, other.streets, strict=True)
    )
