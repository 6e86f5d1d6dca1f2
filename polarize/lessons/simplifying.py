"""Solve as far as the decision that is to be made simpler, and price its options."""

from polarize.betting.spot import Spot
from polarize.betting.tree import Node
from polarize.core.errors import InputError
from polarize.lessons.pricing import Pricing
from polarize.lessons.simplification import Simplification, Whereabouts
from polarize.solver.restart import spot_from, start_of
from polarize.solver.solved import SolvedSpot
from polarize.spots import solves
from polarize.spots.later_games import AskedGame
from polarize.spots.nodes import NodeRequest


def first_choice(spot: Spot, player: int) -> Node:
    for node in spot.tree.streets[0]:
        if node.has_choice and node.player == player:
            return node
    raise InputError(
        f"{spot.seats[player].upper()} has no choice on the {spot.board.street} in this tree. "
        "Add a bet size, or name a later `line`.",
        arguments=["line"],
    )


def simplified(
    game: AskedGame,
    wanted: NodeRequest,
    most_lines: int,
    solved: SolvedSpot | None = None,
) -> Simplification:
    """Return a decision's simpler ways to play, priced.

    A solution of the game, if there is one already, says which hands come to the decision. For two
    players, prices are always the whole game's, and a fast solve may only say which hands come to a
    later street. A flop for three is too large for that.
    """
    spot, asked, arrival, before, may_be_fast = game
    goal = asked._replace(fast=asked.fast and len(spot.ranges) > 2)
    if solved and solved.is_fast and not wanted.cards and not goal.fast:
        solved = None
    is_first, reach = wanted.node is start_of(spot.tree), 1.0
    if is_first:
        pricing = Pricing(spot, goal)
    else:
        solve = None
        if solved is None and wanted.cards:
            solved, _ = solves.solved(spot, asked)
        elif solved is None:
            solved, solve = solves.solved_with_rivers(spot, goal)
        here = wanted.reached_in(solved)
        pricing, reach = Pricing(spot_from(here), goal, solve), here.reach
        del solve  # and its memory
    search_fast = may_be_fast and len(pricing.here.board) == 3 and not goal.fast
    options = [*pricing.always, *pricing.one_size(), pricing.rule(most_lines, search_fast)]
    solves.warn_unless_reached(goal, max(option.exploitability for option in options))
    fast_flop = next((one for one in (solved, pricing.here.whole) if one and one.is_fast), None)
    where = Whereabouts(spot, wanted.node.line, wanted.cards, reach, is_first, arrival, before)
    return Simplification(where, pricing.here, pricing.solution, options, search_fast, fast_flop)
