"""Warn where a tree makes a solution poor poker."""

from collections.abc import Iterable, Iterator

from polarize.betting.spot import RARE
from polarize.betting.tree import Tree
from polarize.core.errors import InputWarning, warn
from polarize.solver.solved import SolvedNode

MUCH = 0.1  # of the range that faces a bet
_ADVICE = "That makes raising look far better than it is. Use the tree sound, or `allin_raise`."


def warn_of_unanswered_raises(starts: Iterable[SolvedNode]) -> None:
    """Look through the streets that start at these nodes, and name the raise that is used most."""
    uses = [use for start in starts for use in _unanswered_raises(start)]
    if uses:
        _, share, here = max(uses, key=lambda use: use[0])
        problem = (
            f"At {here.node.line.explained}, {here.node.seat.upper()} raises {share:.0%} of the "
            f"time, and this tree lets nobody raise back. {_ADVICE}"
        )
        warn(InputWarning(problem, arguments=["allin_raise"]))


def warn_that_raises_are_unanswered(tree: Tree) -> None:
    """For solves that are not looked into, such as those of an atlas."""
    if any(tree.is_an_unanswered_raise(node) and node.raises == 1 for node in tree.streets[0]):
        warn(
            InputWarning(f"This tree lets nobody raise back. {_ADVICE}", arguments=["allin_raise"])
        )


def _unanswered_raises(here: SolvedNode) -> Iterator[tuple[float, float, SolvedNode]]:
    """Yield each decision that makes much use of them: the share of all deals, and of its own."""
    if not here.options:
        return
    tree = here.solved.spot.tree
    raises = [k for k, after in enumerate(here.options) if tree.is_an_unanswered_raise(after.node)]
    if raises and here.reach >= RARE:
        share = float(here.probability[here.node.player] @ here.frequencies[raises].sum(axis=0))
        if share >= MUCH:
            yield share * here.reach, share, here
    for after in here.options:
        yield from _unanswered_raises(after)
