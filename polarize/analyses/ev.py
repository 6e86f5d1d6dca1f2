"""`decompose_ev`."""

from dataclasses import replace

from polarize.analyses.focus_arguments import wanted_in
from polarize.analyses.range_arguments import RangeLike
from polarize.analyses.solve import announced, warn_unless_reached
from polarize.analyses.spot_arguments import Sizes, SpotArguments
from polarize.betting.line import Line
from polarize.betting.size import BETS, parse_sizes
from polarize.betting.tree import Kind
from polarize.core import defaults
from polarize.core.board import parse_runout
from polarize.core.errors import InputError, quote
from polarize.games.real import Decomposition, split_ev
from polarize.solver.converging import GIB, blueprint_for
from polarize.solver.position import Position
from polarize.storage.paths import FilePath


def decompose_ev(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    spot: FilePath | None = None,
    pot: float | str | None = None,
    stack: float | str | None = None,
    tree: str | None = None,
    bet: Sizes | None = None,
    flop_bet: Sizes | None = None,
    turn_bet: Sizes | None = None,
    river_bet: Sizes | None = None,
    raise_: Sizes | None = None,
    raises: int | None = None,
    donk: bool | None = None,
    allin_threshold: float | str | None = None,
    accuracy: float | str | None = None,
    memory: float | str | None = None,
    iterations: int | None = None,
    line: str | None = None,
    card: str | None = None,
    hand: str | None = None,
) -> Decomposition:
    """Split each range's EV into equity, polarization, position and polarizability.

    The tables are `decomposition`, `hands` and `strategy`, with EVs as shares of the pot. `line`
    and `card` add a later street's nodes to `strategy`. The other arguments are those of `solve`,
    but on a turn or a river the default tree is "pot", which has no raises.
    """
    in_order = None if bet is None else sorted(parse_sizes(bet, BETS))  # the smallest names a tie
    arguments = SpotArguments(locals() | {"bet": in_order})
    on_a_flop = len(arguments.board) == 3
    game = arguments.spot(defaults.EV_FLOP_TREE if on_a_flop else defaults.EV_TREE)
    goal = arguments.goal(defaults.EV_FLOP_ACCURACY if on_a_flop else defaults.EV_ACCURACY)
    if game.locks or game.tree.betting.rake.share:
        raise InputError(
            f"The parts of EV take no rake and no locks. Take them out of {quote(spot)}."
        )
    wanted = wanted_in(
        game, line or "-".join(["xx"] * len(parse_runout(card, game.board))), card, hand
    )
    if wanted.node.kind is not Kind.DECISION:
        advice = (
            "Give the next card" if wanted.node.kind is Kind.CHANCE else "Leave off the last action"
        )
        raise InputError(f"Nobody is to act after {quote(line)}. {advice}.")
    blueprint = blueprint_for(game, goal)
    result = split_ev(announced(blueprint) if blueprint.memory > GIB / 10 else blueprint, goal)
    warn_unless_reached(goal, result.summary["exploitability"])
    earlier = Line(action for street in wanted.node.line.streets[:-1] for action in street)
    focus = Position(wanted.point_in(result.solved), wanted.hand)
    return replace(result, focus=focus, street=result.solved.at(earlier, wanted.cards))
