"""`solve`, and the Solution that it returns."""

import os
from dataclasses import dataclass
from typing import Self, Unpack

from polarize.core.signatures import spelled_out
from polarize.files import paths
from polarize.postflop.explained import ExplainedNode
from polarize.spots.later_games import asked_game
from polarize.spots.nodes import requested_node
from polarize.spots.ranges import RangeLike
from polarize.spots.saved import load_solution, place_for_solution, write_solution
from polarize.spots.solves import solved_afresh
from polarize.spots.tree_options import GameOptions


@dataclass(frozen=True, repr=False, eq=False)
class Solution(ExplainedNode):
    """A solved spot, seen from one node.

    The tables are `actions`, `hands`, `strategy`, `categories`, `cards`, `card_kinds`, `ranges`
    and, for a hand, `reasons`.
    """

    def at(
        self, line: str | None = None, cards: str | None = None, hand: str | None = None
    ) -> Self:
        """Return the same solution at another node. The line counts from the start of the tree."""
        wanted = requested_node(self.here.whole.spot, line, cards, hand)
        return type(self)(wanted.solved_in(self.here.whole), wanted.hand, self.arrival)

    def save(self, file: paths.FilePath) -> None:
        """Write the whole solution. It may replace another, but no other kind of file.

        A folder, or a name that ends in a slash, gets this node's report as from any result.
        """
        if str(file).endswith(("/", os.sep)) or paths.locate(file).is_dir():
            super().save(file)
        else:
            write_solution(place_for_solution(file), self.here.whole)

    @classmethod
    def load(cls, file: paths.FilePath) -> Self:
        return cls(load_solution(file).start)


@spelled_out
def solve(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    mid: RangeLike | None = None,
    save: paths.FilePath | None = None,
    line: str | None = None,
    cards: str | None = None,
    hand: str | None = None,
    after: str | None = None,
    solution: Solution | paths.FilePath | None = None,
    start: str | None = None,
    **options: Unpack[GameOptions],
) -> Solution:
    """Solve hold'em from a flop, a turn or a river, for two players or with `mid` for three.

    An argument that is None comes from the `spot` file, or else from the named `tree` or the
    command's defaults. `lock` maps lines to ranges, and `only` and `always` map lines or scopes to
    them. `line`, `cards` and `hand` pick the node that is returned.
    With `save`, a solve that is interrupted keeps what it has before it stops.

    `stacks` has each player's own, in the order of play. With `payouts` the game is for prizes.

    With `after`, the ranges are the flop's, and the game starts with those that its solution sends
    along that line. With `start`, such as "x" or "xbc-x:Jd", the game is solved again from there.
    """
    file = None if save is None else place_for_solution(save)
    given = {"board": board, "oop": oop, "mid": mid, "ip": ip, **options}
    game = asked_game(given, after, solution, start)
    wanted = requested_node(game.spot, game.line_or_start(line), cards, hand)
    solved = solved_afresh(game.spot, game.goal, file)
    return Solution(wanted.solved_in(solved), wanted.hand, game.arrival)
