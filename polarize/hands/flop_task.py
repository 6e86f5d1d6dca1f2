"""One hand of a sample of flops. It holds plain values, so that any machine can review it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polarize.betting.rules import Betting
from polarize.betting.spot import Spot
from polarize.betting.tree import Tree, build_tree
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import RENAMED_CARD, RENAMED_COMBO, Cards
from polarize.hands.hand import Hand
from polarize.hands.marks.mark import Mark, postflop_mark
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.postflop import ReviewMethod, solved_decisions
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.solver.solved import SolvedSpot
from polarize.spots import solves

LATER_ACCURACY = 0.5  # times the flop's, whose error a turn inherits anyway
STACK_STEP, ROUNDED_FROM = 5, 50  # big blinds
NEAR_IN_SIZE = 0.06  # of an amount


class SampledHand(NamedTuple):
    """A heads-up hand, in the suits that all flops like its own are solved in."""

    hand: Hand
    heroes: dict[int, Cards]
    weights: Floats  # [2, 1326]
    rules: tuple[Betting, ...]  # for one, two and three streets
    goal: Goal
    played_for: PlayedFor

    @classmethod
    def of(
        cls,
        hand: Hand,
        name: str | None,
        weights: Floats,
        rules: tuple[Betting, ...],
        goal: Goal,
        played_for: PlayedFor,
    ) -> "SampledHand":
        flops = np.sort(RENAMED_CARD[:, hand.board[:3]])[:, ::-1].tolist()
        renaming = flops.index(max(flops))
        card, renamed = RENAMED_CARD[renaming].tolist(), np.empty_like(weights)
        renamed[:, RENAMED_COMBO[renaming]] = weights
        board = (*max(flops), *(card[one] for one in hand.board[3:]))
        heroes = {
            player: tuple(card[one] for one in cards)
            for player, cards in hand.deciders(name).items()
            if player in hand.dealt
        }
        return cls(hand._replace(board=board, text=""), heroes, renamed, rules, goal, played_for)

    def marks(self) -> dict[int, list[Mark]]:
        """By player. A decision against a guessed range is too unsure to count."""
        found: dict[int, list[Mark]] = {player: [] for player in self.heroes}
        ranges = [Range(row) for row in self.weights]
        method = ReviewMethod(lambda streets: self.rules[streets - 1], self.solved)
        for decision in solved_decisions(self.hand, self.heroes, ranges, method, self.played_for):
            if not decision.is_a_guess:
                cards = self.heroes[decision.player]
                found[decision.player].append(postflop_mark(self.hand, cards, decision))
        return found

    def flop_solution(self) -> SolvedSpot:
        """Return that of the usual tree, whatever was really bet."""
        pot, stack = self.hand.pots[0], self.hand.effective_stack
        oop, ip = map(Range, self.weights)
        tree = build_tree(self.rules[-1]._replace(pot=pot, stack=stack, rake=self.played_for.rake))
        return self.solved(Spot(Board(self.hand.board[:3]), (oop, ip), tree))

    def solved(self, spot: Spot) -> SolvedSpot:
        """A flop takes the solution of the usual tree, if its own is nearly that."""
        if len(spot.board) > 3:
            goal = self.goal._replace(accuracy=LATER_ACCURACY * self.goal.accuracy)
            return solves.solved(spot, goal)[0]
        betting = spot.tree.betting
        stack = STACK_STEP * round(betting.stack / STACK_STEP, 0)
        stack = stack if ROUNDED_FROM <= stack < np.inf else betting.stack
        # Rounding may turn a bet into an all-in, and then the real stack is tried.
        usual = (betting._replace(played=(), settled=0, stack=s) for s in (stack, betting.stack))
        like = next((t for t in map(build_tree, usual) if _are_alike(t, spot.tree)), spot.tree)
        return replace(solves.solved(replace(spot, tree=like), self.goal)[0], spot=spot)


def _are_alike(tree: Tree, other: Tree) -> bool:
    """Whether they have the same actions in the same order, for nearly the same amounts."""
    return all(
        len(nodes) == len(others)
        and all(one.children == twin.children for one, twin in zip(nodes, others, strict=True))
        and np.allclose([n.put_in for n in nodes], [n.put_in for n in others], NEAR_IN_SIZE)
        for nodes, others in zip(tree.streets, other.streets, strict=True)
    )
