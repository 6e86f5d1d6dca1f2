"""The turns and rivers of a fast solve: the whole tree's betting, played by buckets of hands."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np

from polarize.betting.tree import Node
from polarize.core import job
from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined
from polarize.jit.threads import side_by_side
from polarize.jit.vectors import aligned
from polarize.solver.cpu.layout import Layout
from polarize.solver.cpu.regrets import StreetRegrets
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.locks import river_rows, turn_rows
from polarize.solver.fast.river_buckets import BUCKETS
from polarize.solver.game import Game
from polarize.solver.traversals import FOLLOW, RESPOND, Traversal

PARTS = 12  # of the turns, which most numbers of threads can share evenly
TURN_VALUE, TURN_REACH = 0, 1  # a thread's first buffers. Each rival has one of reach.


class StandIn(ABC):
    """The `LaterStreets` of a fast flop. `layouts` are the turn's and the river's."""

    def __init__(
        self, game: Game, buckets: Abstraction, layouts: Sequence[Layout], scale: float
    ) -> None:
        buckets.build()
        self.game, self.buckets, self.layouts, self.scale = game, buckets, layouts, scale
        self.is_settled = False  # whether even a best response keeps to the average strategy here
        widths = buckets.widths, np.full_like(buckets.widths, BUCKETS)
        self.regrets = [StreetRegrets(one.rows, w) for one, w in zip(layouts, widths, strict=True)]
        self.deficit, turns = aligned(len(self.regrets[0].store.regret)), len(buckets.deals)
        for regrets, fixed in zip(self.regrets, (turn_rows, river_rows), strict=True):
            for turn in range(turns if regrets.rows.has_locks else 0):
                job.stop_if_cancelled()
                for table, player, row, numbers in fixed(game, regrets.rows, buckets, turn):
                    regrets.put(table, turn, player, row, numbers)
        self.stands_for = np.array([deal.stands_for for deal in buckets.deals], np.float32)
        self._parts, self._threads = turns * np.arange(PARTS + 1) // PARTS, threading.local()

    @property
    @abstractmethod
    def room(self) -> tuple[int, int]:
        """How many buffers a thread needs, and their size."""

    @abstractmethod
    def play_turns(
        self,
        ends: Ints,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        results: Floats,
    ) -> None:
        """Play the turns between each two `ends`, and add their values to a part of `results`."""

    @abstractmethod
    def missed(self, player: int, arriving: Sequence[Floats]) -> Floats:
        """Return [lines, hands]: what the turns' buckets miss of the flop's own pot."""

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        if self.is_settled and traversal.mode == RESPOND:
            traversal = traversal._replace(mode=FOLLOW)
        hands = self.buckets.of_hand[player].shape[1]
        results = np.zeros((PARTS + 1, len(arriving[0]), hands), np.float32)

        def play_parts(parts: range) -> None:
            ends = self._parts[parts.start : parts.stop + 1]
            self.play_turns(ends, player, traversal, arriving, results[parts.start :])
            if not parts.start:  # this thread is the first to begin
                results[PARTS] = self.missed(player, arriving)

        side_by_side(play_parts, range(PARTS))
        return results

    def on_one_turn(
        self, turn: int, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> list[Floats]:
        """Return the player's values and each rival's reach, as [the turn's nodes, buckets]."""
        unused = np.zeros((1, len(arriving[0]), self.buckets.of_hand[player].shape[1]), np.float32)
        self.play_turns(np.array([turn, turn + 1]), player, traversal, arriving, unused)
        rivals, layout = self.game.rivals(player), self.layouts[0]
        rows, widths = (layout.value_row, *layout.reach_row[rivals]), self.buckets.widths[:, turn]
        return [
            buffer[widths[seat] * row[:, None] + np.arange(widths[seat])]
            for seat, row, buffer in zip((player, *rivals), rows, self.buffers()[0], strict=False)
        ]

    def inherit(self, other: "StandIn", same: Mapping[Node, Node]) -> None:
        if self.buckets is other.buckets:
            for own, theirs in zip(self.regrets, other.regrets, strict=True):
                own.inherit(theirs, same)

    def buffers(self) -> tuple[Floats, Floats | None]:
        """Return this thread's buffers of rows, and any work space that bounds need."""
        if not hasattr(self._threads, "buffers"):
            (count, size), is_bounded = self.room, any(one.rows.bounds for one in self.layouts)
            work = aligned(size) if is_bounded else None
            self._threads.buffers = aligned(count * size).reshape(count, size), work
        return self._threads.buffers


@inlined
def into_buckets(arriving: Floats, buckets: Ints, width: int, reach: Floats) -> None:
    for place in range(len(arriving) * width):
        reach[place] = 0
    for hand in range(len(buckets)):
        for line in range(len(arriving)):
            reach[np.uint64(line * width + buckets[hand])] += arriving[line, hand]


@inlined
def out_of_buckets(value: Floats, buckets: Ints, times: float, result: Floats) -> None:
    for hand in range(len(result)):
        result[hand] += times * value[buckets[hand]]
