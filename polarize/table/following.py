"""Which hands take an action on a line: the solution's, or else a guess at people's."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.nodes import CALL, FOLD, RAISE, PreflopNode
from polarize.table.play import Play
from polarize.table.rules import TableLine

if TYPE_CHECKING:
    from polarize.table.solved import TableNode

HARDLY_EVER = 0.003  # of a seat's range; below it, the hands that take an action are an accident
FEWEST_RAISE = 0.02  # of all hands: however large people's raise, it is more than aces
LOSING_LEAST = 0.08  # of a range
NEAR_IN_SIZE = 1.5  # a raise within this ratio of the tree's is made with the same hands


class Taking(NamedTuple):
    """The hands that take an action."""

    frequency: Floats  # [169]
    plays: Mapping[TableLine, Play] = {}  # of a solve that goes on from these very hands
    is_a_guess: bool = False  # which is not said of a fold, since those hands are out
    really: Floats | None = None  # the frequencies by which its reach is counted, if others


def hands_taking(here: "TableNode", after: PreflopNode) -> Taking:
    kind, steps = here.node.kind_of(after), [one.line[-1] for one in here.options]
    if steps == [after.line[-1]]:
        return Taking(np.ones(here.ranges.shape[1]), here.plays)
    usual = here.solved.pool_play.shares
    if here.solved.guesses_by_loss and after.line[-1] in steps:
        return _as_it_was_saved(here, steps.index(after.line[-1]))
    if _needs_no_solve(here, kind):
        if kind == FOLD:
            return Taking(np.full(here.ranges.shape[1], usual(here.node)[FOLD]))
        return _guessed(here, CALL, usual(here.node)[CALL])
    if after.line[-1] in steps:
        action = steps.index(after.line[-1])
        if not is_an_accident(here.shares[action], here.is_locked):
            return Taking(here.play.frequency[action], here.known_plays)
    if kind == RAISE:
        return _raising(here, after.state.put_in[here.seat])
    return _guessed(here, kind, usual(here.node)[kind])


def _as_it_was_saved(here: "TableNode", action: int) -> Taking:
    """In a table of format 1 or 2, an accident stands for the hands that lose least by it."""
    frequency = here.play.frequency[action]
    if not is_an_accident(here.shares[action], here.is_locked):
        return Taking(frequency, here.known_plays)
    combos, order = here.ranges[here.seat] * SHARE_OF_DEALS, np.argsort(here.losses[action])
    before = (np.cumsum(combos[order]) - combos[order])[np.argsort(order)]
    return Taking(1.0 * (before < LOSING_LEAST * combos.sum()), {}, True, frequency)


def is_an_accident(share: float, is_locked: bool) -> bool:
    """Whether an action is taken too seldom for its hands to be a range."""
    return share <= 0 or (share < HARDLY_EVER and not is_locked)


def _needs_no_solve(here: "TableNode", kind: int) -> bool:
    """Whether a seat that is not yet in the hand may be passed by, on a line off the solution.

    Its fold says next to nothing, and behind others who play as people do, it calls as they do.
    """
    node, solved = here.node, here.solved
    if node.line in here.plays or here.is_locked:
        return False
    if here.seat in (*node.entered, solved.rules.last_blind, solved.hero):
        return False
    faces_an_all_in = node.raises > 0 and node.is_all_in(node.raiser)
    return kind == FOLD or (kind == CALL and bool(here.guessed) and not faces_an_all_in)


def _raising(here: "TableNode", total: float) -> Taking:
    """A raise of another size is made with the nearest one's hands, or if far larger with fewer."""
    played = {
        after.state.put_in[here.seat]: action
        for action, after in enumerate(here.options)
        if here.node.kind_of(after) == RAISE and here.shares[action] >= HARDLY_EVER
    }
    if not played:
        usual, share = 3 * here.node.state.price, here.solved.pool_play.shares(here.node)[RAISE]
    else:
        usual = min(played, key=lambda size: abs(np.log(size / total)))
        if 1 / NEAR_IN_SIZE <= total / usual <= NEAR_IN_SIZE:
            return Taking(here.play.frequency[played[usual]])
        share = here.shares[[*played.values()]].sum()
    fewest = min(FEWEST_RAISE / (here.ranges[here.seat] @ SHARE_OF_DEALS), 0.5)
    return _guessed(here, RAISE, max(share * min(usual / total, 1) ** (2 / 3), fewest))


def _guessed(here: "TableNode", kind: int, share: float) -> Taking:
    share, held = float(np.clip(share, HARDLY_EVER, 1 - HARDLY_EVER)), here.ranges[here.seat]
    return Taking(here.solved.pool_play.taking(here.node, kind, share, held), {}, kind != FOLD)
