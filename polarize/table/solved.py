"""A solved table, and the nodes in it that a line leads to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core import defaults
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_OF, CLASSES
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS
from polarize.ranges.range import Range
from polarize.table.lines import follow
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableLine, TableRules, TableStep

HARDLY_EVER = 0.003  # of a seat's range; below it, the hands that take an action are an accident
HARDLY_COMES = 0.015  # of a class's deals; with fewer at a node, it is not trained there
GUESSED_SHARE = 0.08  # of the seat's range, which then stands in for them


class TableGame(NamedTuple):
    """All that decides a table's solve."""

    rules: TableRules
    locks: Mapping[TableLine, Floats] = {}  # [actions, 169] at the node that each line leads to
    folded: int = 0  # how many seats have folded where the solve starts

    @property
    def start(self) -> PreflopNode:
        node = PreflopNode(self.rules.posted)
        for _ in range(self.folded):
            node = next_nodes(node, self.rules)[0]
        return node


class TableGoal(NamedTuple):
    """When a table's solve is done, and what it may take."""

    accuracy: float = defaults.TABLE_ACCURACY  # in big blinds a hand
    memory: float = defaults.TABLE_MEMORY * 2**30


class Play(NamedTuple):
    """The solution at one node. Each array is [actions, 169]."""

    choices: tuple[tuple[TableStep, float], ...]  # each with what the seat has then put in
    frequency: Floats
    ev: Floats  # over the whole hand: big blinds won, or the prize equity after it
    from_the_flop: Floats  # the part of that which raw equity does not give


@dataclass(frozen=True, eq=False)
class SolvedTable:
    """A table's solution. It keeps the lines that are played, and solves a rarer one on demand."""

    game: TableGame
    plays: Mapping[TableLine, Play]
    seat_evs: Floats  # by the seats' numbers, as in a Play
    before: Floats  # each seat's prize equity before the hand, or 0
    iterations: int
    exploitability: float  # in big blinds a hand
    accuracy: float
    model_error: float  # of the flop values that it was solved with; NaN if no flop is played
    unlocked: "SolvedTable | None" = None  # the same table without its locks
    _rare: dict[TableLine, Play] = field(default_factory=dict)

    @property
    def rules(self) -> TableRules:
        return self.game.rules

    @property
    def converged(self) -> bool:
        return self.exploitability <= self.accuracy

    def options(self, node: PreflopNode) -> list[PreflopNode]:
        """Return the nodes that follow one.

        A stored table keeps its own sizes, whatever a later release would choose.
        """
        if play := self.plays.get(node.line):
            return [node.after(*choice) for choice in play.choices]
        return next_nodes(node, self.rules)

    def path(self, line: TableLine, seat: str | None = None) -> list[PreflopNode]:
        return follow(self.rules, line, seat, self.options)

    @property
    def start(self) -> "TableNode":
        return TableNode(self, self.game.start, np.ones((len(self.rules.seats), CLASSES)))

    def node(self, path: list[PreflopNode]) -> "TableNode":
        here = self.start
        for node in path[self.game.folded + 1 :]:
            here = here.after([one.line for one in here.options].index(node.line))
        return here

    def play_at(self, here: "TableNode") -> Play:
        line = here.node.line
        if line in self.plays:
            return self.plays[line]
        if line not in self._rare:
            from polarize.table.keeping import solved_again  # which brings numba

            self._rare.update(solved_again(self.game, here.node, here.ranges))
        return self._rare[line]


@dataclass(frozen=True, eq=False)
class TableNode:
    """A node of a solved table, with the ranges that come to it."""

    solved: SolvedTable
    node: PreflopNode
    ranges: Floats  # [seats, 169] each seat's frequencies along its own actions
    reach: float = 1.0  # the share of deals that take the line
    guessed: TableLine = ()  # the actions on the way that the solution hardly ever takes
    parent: "TableNode | None" = None

    @property
    def seat(self) -> int:
        return self.node.state.actor

    @cached_property
    def options(self) -> list[PreflopNode]:
        return [] if self.node.is_over else self.solved.options(self.node)

    @property
    def play(self) -> Play:
        return self.solved.play_at(self)

    @property
    def is_locked(self) -> bool:
        return self.node.line in self.solved.game.locks

    @property
    def is_kept(self) -> bool:
        """Whether its play is known with no solve of its own, and rests on no guessed range."""
        return not self.guessed and (len(self.options) == 1 or self.node.line in self.solved.plays)

    @cached_property
    def met(self) -> Floats:
        """For each of the actor's classes, how often the other seats' actions bring it here."""
        return (np.delete(self.ranges, self.seat, axis=0) @ FITS.T).prod(axis=0)

    @cached_property
    def shares(self) -> Floats:
        """Of the actor's combos here, the share that takes each action."""
        combos = self.ranges[self.seat] * SHARE_OF_DEALS
        return ratio(self.play.frequency @ combos, combos.sum(), missing=0.0)

    @cached_property
    def losses(self) -> Floats:
        """[actions, 169] what each action loses beside the best, in big blinds."""
        return (self.play.ev.max(axis=0) - self.play.ev) / self.solved.rules.big_blind_worth

    @property
    def flop_worth(self) -> Floats:
        """For each class, what playing the flop adds to its best way of staying in the hand."""
        first = 1 if self.options[0].line[-1].action == "fold" and self.options[1:] else 0
        best = self.play.ev[first:].argmax(axis=0) + first
        return self.play.from_the_flop[best, np.arange(CLASSES)]

    def after(self, action: int) -> "TableNode":
        node, own = self.options[action], self.ranges[self.seat]
        if len(self.options) == 1:
            return TableNode(self.solved, node, self.ranges, self.reach, self.guessed, self)
        ranges, guessed, takes = self.ranges.copy(), self.guessed, self.play.frequency[action]
        deals = own * SHARE_OF_DEALS * self.met
        reach = self.reach * float(ratio(deals @ takes, deals.sum(), missing=0.0))
        if is_an_accident(float(self.shares[action]), self.is_locked):
            takes, guessed = self._losing_least(action), (*guessed, node.line[-1])
        ranges[self.seat] = own * takes
        return TableNode(self.solved, node, ranges, reach, guessed, self)

    def _losing_least(self, action: int) -> Floats:
        combos, order = self.ranges[self.seat] * SHARE_OF_DEALS, np.argsort(self.losses[action])
        before = np.empty(CLASSES)
        before[order] = np.cumsum(combos[order]) - combos[order]
        return 1.0 * (before < GUESSED_SHARE * combos.sum())


def is_an_accident(share: float, is_locked: bool) -> bool:
    """Whether an action is taken too seldom for its hands to be a range."""
    return share <= 0 or (share < HARDLY_EVER and not is_locked)


def class_range(weights: Floats, name: str = "") -> Range:
    """Return weights by class as a Range, in whole percents so that its text is short."""
    whole = np.where(weights > 0.985, 1, np.where(weights < 0.015, 0, weights))
    kept = whole.round(2) if whole.max() >= 0.1 else weights.round(4)
    return Range(kept[CLASS_OF], name, "table")
