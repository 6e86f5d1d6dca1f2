"""`after`: the node of a solved flop that a line and a board lead to."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, runtime_checkable

from polarize.betting.rules import POSTFLOP
from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core.board import Board
from polarize.core.cards import cards_text
from polarize.core.errors import InputError, quote, warn
from polarize.files.paths import FilePath
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots import solves
from polarize.spots.arguments import SpotArguments
from polarize.spots.nodes import requested_node
from polarize.spots.saved import load_solution
from polarize.spots.tree_options import refuse_unused

Check = Callable[[Tree, Node], object]  # which refuses a node that will not do, before any solve


@runtime_checkable
class SolutionLike(Protocol):
    """A result that stands at a node of a solved spot."""

    @property
    def here(self) -> SolvedNode: ...


def node_after(
    board: Board,
    line: str,
    solution: SolvedSpot | SolutionLike | FilePath | None,
    arguments: SpotArguments,
    check: Check = lambda tree, node: None,
) -> SolvedNode:
    solved = opened_on(board, solution)
    spot = solved.spot if solved else arguments.spot(board=Board(board[:3]))
    check(spot.tree, node_on(spot.tree, line, board))
    wanted = requested_node(spot, line, cards_text(board[len(spot.board) :]), None)
    if solved is None:
        solved, _ = solves.solved(spot, goal := arguments.goal())
        solves.warn_unless_reached(goal, solved.exploitability)
    return wanted.reached_in(solved)


def node_on(tree: Tree, line: str, board: Board) -> Node:
    """Return the node on the board's street that a line leads to."""
    first = 6 - len(tree.streets)
    node = tree.find(tree.parse(line))
    if first + node.street > len(board):
        raise InputError(
            f"The line {quote(line)} goes on past the {board.street}. "
            "Shorten it, or add the next card to the board."
        )
    while node.kind is NodeKind.CHANCE and first + node.street < len(board):
        (node,) = tree.children(node)
    if first + node.street < len(board):
        example = "-".join(
            ["xbc" if len(tree.betting.stacks) == 2 else "xxx"] * (len(board) - first)
        )
        raise InputError(
            f"The line {quote(line)} ends before the {board.street}. It counts from the "
            f"{POSTFLOP[first - 3]}, and finishes each earlier street, as in {quote(example)}."
        )
    return node


def refuse_beside_a_solution(given: Mapping[str, Any]) -> None:
    refuse_unused(given, "is settled by the `solution`. Leave one of them out.", "solution")


def need_a_street_to_play(tree: Tree, node: Node) -> None:
    """Refuse a node that starts no street.

    The parts of EV start from an even pot, with chips behind.
    """
    need_two_players(tree)
    if node.kind is not NodeKind.DECISION or node.line.streets[-1]:
        whole = node.line.finished
        advice = "Choose another line." if whole == node.line else f"Did you mean {quote(whole)}?"
        raise InputError(
            f"The parts of EV need the start of the board's street, with chips behind, and "
            f"{quote(node.line)} does not end there. {advice}"
        )


def need_two_players(tree: Tree) -> None:
    if len(tree.betting.stacks) > 2:
        raise InputError("This is for two players, and the solve before it has three.")


def opened_on(
    board: Board, solution: SolvedSpot | SolutionLike | FilePath | None
) -> SolvedSpot | None:
    """Return the solution that was given, if any. It must be of the board's first cards."""
    if solution is None or isinstance(solution, SolvedSpot):
        return solution
    solved = solution.here.whole if isinstance(solution, SolutionLike) else load_solution(solution)
    own = solved.spot.board
    if (set(own[:3]), own[3:]) != (set(board[:3]), board[3 : len(own)]):
        raise InputError(f"The solution is of {own}, and {quote(board)} does not start with that.")
    if not solved.converged:
        whose = "its stand-in game's" if solved.is_fast else "its"
        warn(
            f"The solution is not converged: {whose} exploitability is {solved.exploitability:.2%}."
        )
    return solved
