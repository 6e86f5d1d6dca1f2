"""`decompose_ev`."""

from dataclasses import replace
from typing import Any, Unpack

from polarize.betting.size import BETS, parse_sizes
from polarize.betting.spot import Spot
from polarize.betting.tree import NodeKind
from polarize.core import defaults
from polarize.core.board import parse_runout
from polarize.core.errors import InputError, quote
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.postflop.calls import Solution
from polarize.postflop.node_tables import NodeTables
from polarize.spots.after import (
    need_a_street_to_play,
    node_after,
    node_on,
    refuse_beside_a_solution,
)
from polarize.spots.arguments import SpotArguments, refuse_rake_and_locks
from polarize.spots.later_games import SETTLED_BY_A_SOLUTION
from polarize.spots.nodes import requested_node
from polarize.spots.ranges import RangeLike
from polarize.spots.solves import warn_unless_reached
from polarize.spots.tree_options import TreeOptions, refuse_unused
from polarize.theory.ev_split import Decomposition, split_ev


@spelled_out
def decompose_ev(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    line: str | None = None,
    card: str | None = None,
    hand: str | None = None,
    after: str | None = None,
    solution: Solution | FilePath | None = None,
    **options: Unpack[TreeOptions],
) -> Decomposition:
    """Split each range's EV into equity, polarization, position and polarizability.

    The tables are `decomposition`, `hands` and `strategy`, with EVs as shares of the pot. `line`
    and `card` add a later street's nodes to `strategy`. With `after`, the ranges, pot and stack are
    the flop's, and the game starts from those that its solution gives at the end of that line. The
    other arguments are those of `solve`, but on a turn or a river the default tree is "pot", which
    has no raises.
    """
    given: dict[str, Any] = {"board": board, "oop": oop, "ip": ip, **options}
    if given.get("bet") is not None:
        given["bet"] = sorted(parse_sizes(given["bet"], BETS))  # the smallest names a tie
    arguments = SpotArguments(given).for_two("The split of EV")
    on_a_flop = len(arguments.board) == 3
    tree = defaults.EV_FLOP_TREE if on_a_flop else defaults.EV_TREE
    goal = arguments.goal(defaults.EV_FLOP_ACCURACY if on_a_flop else defaults.EV_ACCURACY)
    if goal.fast:
        raise InputError(
            "The parts of EV are small differences between whole games, so they take no `fast` "
            "solve. Leave it out, or turn it off if a spot file sets it.",
            arguments=["fast"],
        )
    if after is None:
        refuse_unused({"solution": solution}, "needs a line in it. Add `after`.", "after")
        game, arrival = arguments.spot(tree), None
        refuse_rake_and_locks(game)
    else:
        if solution is not None:
            refuse_beside_a_solution({name: given.get(name) for name in SETTLED_BY_A_SOLUTION})
            arguments.refuse_idle_arguments(6 - len(arguments.board), tree)
        here = node_after(arguments.board, after, solution, arguments, need_a_street_to_play)
        earlier = here.whole.spot.tree
        later = arguments.tree_from(earlier, node_on(earlier, after, arguments.board), tree)
        game, arrival = Spot(arguments.board, here.ranges, later), here.arrival
    checked_through = "-".join(["xx"] * len(parse_runout(card, game.board)))
    wanted = requested_node(game, line or checked_through, card, hand)
    if wanted.node.kind is not NodeKind.DECISION:
        ended = wanted.node.kind is NodeKind.CHANCE
        advice = "Give the next card" if ended else "Leave off the last action"
        raise InputError(f"Nobody is to act after {quote(line)}. {advice}.")
    result = split_ev(game, goal)
    warn_unless_reached(goal, result.summary["exploitability"])
    focus = NodeTables(wanted.solved_in(result.solved), wanted.hand)
    street = result.solved.at(wanted.node.line.finished, wanted.cards)
    return replace(result, focus=focus, street=street, arrival=arrival)
