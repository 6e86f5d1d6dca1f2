"""Find the decision that a call wants made simpler, and solve as far as it."""

from polarize.betting.rules import SEATS
from polarize.betting.spot import Spot
from polarize.betting.tree import Node
from polarize.core import checks, defaults
from polarize.core.errors import InputError, listing, quote
from polarize.lessons.pricing import Pricing
from polarize.lessons.simplification import Simplification, Whereabouts
from polarize.solver.restart import spot_from, start_of
from polarize.solver.solved import SolvedSpot
from polarize.spots import solves
from polarize.spots.later_games import LOCK_KINDS, AskedGame, need_a_decision
from polarize.spots.nodes import NodeRequest, requested_node


def requested_decision(
    spot: Spot, player: str | None, line: str | None, cards: str | None
) -> NodeRequest:
    seat = None if player is None else SEATS.index(checks.choice("a seat", player, SEATS))
    if line is None:
        line = str(
            first_choice(spot, SEATS.index(defaults.HERO_SEAT) if seat is None else seat).line
        )
    wanted = requested_node(spot, line, cards, None)
    node, where = wanted.node, f"At {quote(wanted.node.line)}"
    need_a_decision(spot.tree, node)
    whose, options = SEATS[node.player].upper(), spot.tree.children(node)
    if seat not in (None, node.player):
        ways = listing(str(one.line) for one in options if one.has_choice and one.player == seat)
        advice = f"Try {ways}" if ways else "Choose another line"
        raise InputError(f"{where} it is {whose}'s turn, not {str(player).upper()}'s. {advice}.")
    if not node.has_choice:
        only = spot.tree.action_name(options[0])
        raise InputError(
            f"{where} {whose} has no choice, and can only {only}. Choose another line."
        )
    if spot.is_locked(node) or spot.loose_locks_at(node):
        raise InputError(
            f"{where} the decision is locked already. Leave out that `lock`, `only` or `always`.",
            arguments=LOCK_KINDS,
        )
    return wanted


def first_choice(spot: Spot, player: int) -> Node:
    for node in spot.tree.streets[0]:
        if node.has_choice and node.player == player:
            return node
    raise InputError(
        f"{SEATS[player].upper()} has no choice on the {spot.board.street} in this tree. Add a bet "
        "size, or name a later `line`.",
        arguments=["line"],
    )


def simplified(
    game: AskedGame, wanted: NodeRequest, most_lines: int, solved: SolvedSpot | None = None
) -> Simplification:
    """Return a decision's simpler ways to play, priced.

    A solution of the game, if there is one already, says which hands come to the decision.
    """
    spot, goal, arrival, before = game
    is_first, reach = wanted.node is start_of(spot.tree), 1.0
    if is_first:
        pricing = Pricing(spot, goal)
    else:
        solve = None
        if solved is None and wanted.cards:
            solved, _ = solves.solved(spot, goal)
        elif solved is None:
            solved, solve = solves.solved_with_rivers(spot, goal)
        here = wanted.reached_in(solved)
        pricing, reach = Pricing(spot_from(here), goal, solve), here.reach
        del solve  # and its memory
    options = [*pricing.always, *pricing.one_size(), pricing.rule(most_lines)]
    solves.warn_unless_reached(goal, max(option.exploitability for option in options))
    where = Whereabouts(spot, wanted.node.line, wanted.cards, reach, is_first, arrival, before)
    return Simplification(where, pricing.here, pricing.solution, options)
