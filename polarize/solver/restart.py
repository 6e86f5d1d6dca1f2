"""The game that starts at a node of a solution, with the ranges that arrive there."""

from dataclasses import replace
from itertools import pairwise

from polarize.betting.line import Line
from polarize.betting.rules import Betting
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, Tree, build_tree, resumed
from polarize.solver.solved import SolvedNode, way_to


def spot_from(here: SolvedNode, rules: Betting | None = None) -> Spot:
    """Return that game, on the same tree or under other `rules` for the streets that are left.

    Its lines count from the start of the node's street, whose earlier actions are forced. It keeps
    rake or prizes, and those later locks that its tree has a place for.
    """
    whole = here.whole.spot
    cards = here.board[len(whole.board) :]
    way = [node for node in way_to(whole.tree, here.node.line, cards) if node.street == len(cards)]
    rules = resumed(rules or _rest_of(whole.tree, way[0]), whole.tree, way[0])
    played = tuple(after.put_in[last.player] - after.earlier for last, after in pairwise(way))
    tree = build_tree(rules._replace(played=played, settled=len(played)))
    line = here.node.line

    def moved(where: Line) -> Line | None:
        if not where.follows(line):
            return None
        return tree.line_like(start_of(tree).line.joined(where.after(len(line))))

    locks = {new: hands for old, hands in whole.locks.items() if (new := moved(old))}
    loose = tuple(
        lock._replace(where=where)
        for lock in whole.loose_locks
        if (where := moved(lock.where) if isinstance(lock.where, Line) else lock.where)
    )
    ranges = tuple(
        replace(held, weights=here.whole.evened(held.weights, here.board)) for held in here.ranges
    )
    return Spot(here.board, ranges, tree, locks, loose)


def start_of(tree: Tree) -> Node:
    """Return the first node after those whose action is forced."""
    node = tree.streets[0][0]
    for _ in range(tree.betting.settled):
        (node,) = tree.children(node)
    return node


def forced(tree: Tree, action: Node) -> Tree:
    """Return a tree in which its first open decision has only this check, bet, call or raise."""
    played = (*tree.betting.played, action.put_in[start_of(tree).player])
    return build_tree(tree.betting._replace(played=played, settled=len(played)))


def _rest_of(tree: Tree, first: Node) -> Betting:
    """The all-in threshold counts from the start of a tree, so it moves with the start."""
    betting, behind = tree.betting, tree.behind(first)
    threshold = (
        (betting.allin_threshold * (behind + first.earlier) - first.earlier) / behind
        if behind
        else 1
    )
    return betting._replace(
        streets=betting.streets[first.street :],
        allin_threshold=threshold if first.earlier else betting.allin_threshold,
    )
