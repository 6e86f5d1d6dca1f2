"""The spot that a call asks for, which with `after` or `start` begins at a node of another.

Locks are written from the first solve's start. One on a line beyond `after`, or on the very
decision of `start`, is kept out of the solves before it, and so does not change who arrives.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from polarize.betting.line import Line, Move
from polarize.betting.loose_locks import Scope, parse_where
from polarize.betting.preset_spots import seat_names
from polarize.betting.rules import POSTFLOP, THREE_SEATS, Betting
from polarize.betting.spot import Arrival, Spot
from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core.board import Board
from polarize.core.errors import InputError, quote
from polarize.files.paths import FilePath
from polarize.solver.driver import Goal
from polarize.solver.restart import spot_from, start_of
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots import solves
from polarize.spots.after import SolutionLike, node_after, opened_on, refuse_beside_a_solution
from polarize.spots.arguments import SpotArguments
from polarize.spots.locks import (
    LOCK_KINDS,
    LOOSE_KINDS,
    WrittenLocks,
    is_in_the_tree,
    lock_pairs,
    read_locks,
    read_loose_locks,
    warn_of_idle_locks,
)
from polarize.spots.nodes import requested_node
from polarize.spots.stakes import PRIZE_KEYS
from polarize.spots.tree_options import Locks, refuse_unused

SETTLED_BY_A_SOLUTION = (
    *THREE_SEATS,
    "spot",
    "pot",
    "stack",
    "stacks",
    "rake",
    "rake_cap",
    *PRIZE_KEYS,
    *LOCK_KINDS,
)

Where = Line | Scope


class AskedGame(NamedTuple):
    """A spot to solve, and where its ranges came from."""

    spot: Spot
    goal: Goal
    arrival: Arrival | None = None
    before: Line = Line()  # the streets that were over before its own lines start
    may_be_fast: bool = True  # whether nothing rules out fast solves on the way to an answer

    def line_or_start(self, line: str | None) -> str:
        return str(start_of(self.spot.tree).line) if line is None else line


def asked_game(
    given: Mapping[str, Any],
    after: str | None = None,
    solution: SolvedSpot | SolutionLike | FilePath | None = None,
    start: str | None = None,
) -> AskedGame:
    if start is not None:
        return _from_a_node(given, after, solution, start)
    if after is not None:
        return _after_a_line(given, after, solution)
    refuse_unused({"solution": solution}, "needs a line in it. Add `after`.", "after")
    arguments = SpotArguments(given)
    return AskedGame(arguments.spot(), arguments.goal(), may_be_fast=arguments.may_be_fast)


def game_on_the_street_of(
    solved: SolvedSpot, goal: Goal, line: str, cards: str
) -> tuple[AskedGame, str]:
    """Return the game from the start of a node's street, as `after` does, and the line in it."""
    wanted = requested_node(solved.spot, line, cards, None)
    whole = wanted.node.line
    before = whole.over(len(wanted.cards))
    start = requested_node(solved.spot, str(before), cards, None).reached_in(solved)
    game = _game_from(start, goal) if before else AskedGame(solved.spot, goal)
    return game, str(whole.after(len(before)))


def need_a_decision(tree: Tree, node: Node) -> None:
    if node.kind is not NodeKind.DECISION:
        is_over = node.kind is NodeKind.CHANCE and tree.behind(node)
        advice = "Give the next card too" if is_over else "Choose an earlier line"
        raise InputError(f"Nobody is to act after {quote(node.line)}. {advice}.")


def _after_a_line(
    given: Mapping[str, Any], after: str, solution: SolvedSpot | SolutionLike | FilePath | None
) -> AskedGame:
    board = (arguments := SpotArguments(given)).board
    solution = opened_on(board, solution)
    players = len(solution.spot.seats if solution else arguments.seats)
    line = Line.parse(after, players)

    def is_later(where: Where) -> bool:
        return where.follows(line) if isinstance(where, Line) else solution is not None

    first = {**given, **_locks(given, players, lambda where: not is_later(where))}
    if solution is not None:
        over = (f"{street}_bet" for street in POSTFLOP[: len(board) - 3])
        refuse_beside_a_solution({key: first.get(key) for key in (*SETTLED_BY_A_SOLUTION, *over)})
    first |= dict.fromkeys(f"{street}_bet" for street in _streets_made_richer(board, line))
    here = node_after(board, after, solution, SpotArguments(first), need_a_decision)
    later = SpotArguments(
        {**given, **dict.fromkeys(f"{s}_bet" for s in POSTFLOP[: len(board) - 3])}
    )
    game = _game_from(here, arguments.goal(), later.betting(6 - len(board), players=players))
    spot = _with_locks(game.spot, _locks(given, players, is_later), game.before)
    return game._replace(spot=spot, may_be_fast=arguments.may_be_fast)


def _game_from(here: SolvedNode, goal: Goal, rules: Betting | None = None) -> AskedGame:
    return AskedGame(spot_from(here, rules), goal, here.arrival, here.node.line.finished)


def _streets_made_richer(board: Board, line: Line) -> tuple[str, ...]:
    """The flop's solve is spared the sizes of the streets on which the line has no wager."""
    if len(board) == 3:
        return ()
    has_a_wager = any(
        action.move is Move.BET for action in line.after(len(line.over(len(board) - 3)))
    )
    return POSTFLOP[len(board) - (2 if has_a_wager else 3) :]


def _from_a_node(
    given: Mapping[str, Any],
    after: str | None,
    solution: SolvedSpot | SolutionLike | FilePath | None,
    start: str,
) -> AskedGame:
    line, _, cards = start.partition(":")
    board = (arguments := SpotArguments(given)).board
    solution = opened_on(board, solution)
    players = len(solution.spot.seats if solution else arguments.seats)
    over = Line.parse(after, players).over(
        len(board) - (len(solution.spot.board) if solution else 3)
    )
    decision = over.joined(Line.parse(line, players))

    def is_here(where: Where) -> bool:
        return (
            isinstance(where, Line) and where.follows(decision) and not where[len(decision) + 1 :]
        )

    first = asked_game(
        {**given, **_locks(given, players, lambda at: not is_here(at))}, after, solution
    )
    wanted = requested_node(first.spot, line, cards, None)
    need_a_decision(first.spot.tree, wanted.node)
    solved, _ = solves.solved(first.spot, first.goal)
    solves.warn_unless_reached(first.goal, solved.exploitability)
    here = wanted.reached_in(solved)
    before = first.before.joined(here.node.line.finished)
    spot = _with_locks(spot_from(here), _locks(given, players, is_here), before)
    return AskedGame(
        spot, first.goal, here.arrival.following(first.arrival), before, first.may_be_fast
    )


def _locks(
    given: Mapping[str, Any], players: int, is_wanted: Callable[[Where], bool]
) -> dict[str, Locks | None]:
    """Return some of the locks of each kind, in the form that they were given in."""
    found: dict[str, Locks | None] = {}
    for kind in LOCK_KINDS:
        written = given.get(kind) or ()
        pairs = lock_pairs(written, "xbc=top-pair+")
        pairs = [
            (text, hands) for text, hands in pairs if is_wanted(parse_where(str(text), players))
        ]
        as_text = [f"{text}={hands}" for text, hands in pairs]
        found[kind] = (dict(pairs) if isinstance(written, Mapping) else as_text) or None
    return found


def _with_locks(spot: Spot, locks: Mapping[str, Locks | None], before: Line) -> Spot:
    def written(kind: str) -> list[WrittenLocks]:
        return [WrittenLocks(locks[kind] or (), before=before)]

    street_is_left = [
        lock for lock in spot.loose_locks if is_in_the_tree(spot.tree, lock.kind, str(lock.where))
    ]
    loose = (
        one
        for kind in LOOSE_KINDS
        for one in read_loose_locks(spot.tree, seat_names(spot.ranges), kind, written(kind))
    )
    fixed = {**spot.locks, **read_locks(spot.tree, written("lock"))}
    warn_of_idle_locks(spot := replace(spot, locks=fixed, loose_locks=(*street_is_left, *loose)))
    return spot
