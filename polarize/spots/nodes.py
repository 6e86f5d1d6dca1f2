"""Read which node of a solution to show. All that can be is checked before the solve."""

from typing import NamedTuple

from polarize.betting.spot import RARE, Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core.board import parse_hand, parse_runout
from polarize.core.cards import Cards, unblocked, weight_dealt
from polarize.core.errors import InputError, quote, warn
from polarize.equity.deal_checks import cannot_come
from polarize.solver.solved import SolvedNode, SolvedSpot, way_to
from polarize.solver.soundness import warn_of_unanswered_raises


class NodeRequest(NamedTuple):
    """The node, the cards on the way to it, and any hand that a user asked to see."""

    node: Node
    cards: Cards
    hand: int | None

    def solved_in(self, solved: SolvedSpot) -> SolvedNode:
        return self.noted(solved.at(self.node.line, self.cards))

    def reached_in(self, solved: SolvedSpot) -> SolvedNode:
        """Return the node, for its ranges to be used. One that no hand reaches is refused."""
        if not (here := solved.at(self.node.line, self.cards)).probability.any():
            problem = f"No hands take the line {self.node.line.explained} in this solution."
            raise InputError(f"{problem} Try another.")
        return self.noted(here)

    def noted(self, here: SolvedNode) -> SolvedNode:
        if here.reach < RARE:
            ranges = "a guess" if here.is_guessed else "little more than noise"
            warn(
                f"Only {here.reach:.2%} of deals take the line {self.node.line.explained}, so the "
                f"ranges there are {ranges}."
            )
        starts = [here.whole.start]
        if self.node.street and self.node.kind is NodeKind.DECISION:
            starts.append(here.whole.at(self.node.line.finished, self.cards))
        warn_of_unanswered_raises(starts)
        return here


def requested_node(
    spot: Spot, line: str | None, cards: str | None, hand: str | None
) -> NodeRequest:
    runout = parse_runout(cards, spot.board)
    node = way_to(spot.tree, spot.tree.parse(line), runout)[-1]
    if not weight_dealt(spot.weights / spot.weights.max(axis=1, keepdims=True) * unblocked(runout)):
        raise cannot_come(cards)
    combo = None if hand is None else parse_hand(hand, spot.board + runout)
    if combo is not None and not spot.weights[:, combo].any():
        none = "neither" if len(spot.ranges) == 2 else "no"
        raise InputError(f"{quote(hand)} is in {none} range. Add it to one, or pick another.")
    return NodeRequest(node, runout, combo)
