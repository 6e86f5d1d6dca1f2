"""Read the options of a solved atlas, as a task for each board."""

from collections.abc import Mapping, Sequence
from functools import cache as remembered
from typing import Any

from polarize.atlas.task import BoardTask, Sequel
from polarize.board.inputs import Players
from polarize.core import defaults
from polarize.core.board import Board
from polarize.core.cards import deck_without
from polarize.ranges.filters import Recipe
from polarize.solver.soundness import warn_that_raises_are_unanswered
from polarize.spots.after import need_a_street_to_play, node_on
from polarize.spots.arguments import SpotArguments, refuse_rake_and_locks


class AtlasArguments:
    """One call's options, which are all checked before the first solve."""

    def __init__(
        self,
        players: Players,
        bins: int,
        after: str | None,
        simplify: bool,
        options: Mapping[str, Any],
    ) -> None:
        self._players, self._bins, self._after = players, bins, after
        self._simplify = simplify
        self._arguments = SpotArguments({**players.by_seat(), **options}).for_two("An atlas")
        self._setup = remembered(self._arguments.setup)
        self._like: dict[int, BoardTask] = {}

    @property
    def recipes(self) -> list[Recipe]:
        """All that may tell the suits apart."""
        _, _, locks, loose = self._setup(3)
        return [*self._arguments.recipes, *locks.values(), *(lock.hands for lock in loose)]

    def tasks(self, boards: Sequence[tuple[Board, int]]) -> list[BoardTask]:
        """Return a task for each board, once."""
        fewest_cards = 3 if self._after else min(len(board) for board, _ in boards)
        self._arguments.refuse_idle_arguments(6 - fewest_cards)
        return [*map(self._task, dict(boards))]

    def _task(self, board: Board) -> BoardTask:
        if len(board) not in self._like:
            setup, sequel = self._setup(3 if self._after else 6 - len(board)), None
            goal, hero = self._arguments.goal(), self._players.seat
            if self._after:
                with_a_turn = Board((*board, deck_without(board)[0])) if len(board) == 3 else board
                start = node_on(setup.tree, self._after, with_a_turn)
                need_a_street_to_play(setup.tree, start)
                tree = self._arguments.tree_from(setup.tree, start, defaults.TREE)
                sequel = Sequel(start.line, tree, self._arguments.goal(defaults.EV_FLOP_ACCURACY))
            elif not goal.is_fast_on(board):
                refuse_rake_and_locks(setup)
            warn_that_raises_are_unanswered(setup.tree)
            self._like[len(board)] = BoardTask(
                board, setup, goal, hero, self._bins, sequel, self._simplify
            )
        return self._like[len(board)]._replace(board=board)
