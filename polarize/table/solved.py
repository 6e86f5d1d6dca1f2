"""A solved table, and the nodes in it that a line leads to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core import defaults
from polarize.core.arrays import Flags, Floats, ratio
from polarize.core.cards import CLASS_OF, CLASSES
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS
from polarize.ranges.range import Range
from polarize.table.following import hands_taking
from polarize.table.lines import follow
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.play import Play, best_of
from polarize.table.pool import Pool
from polarize.table.pool_play import PoolPlay
from polarize.table.rules import TableLine, TableRules

HARDLY_COMES = 0.015  # of a class's deals; with fewer at a node, it is not trained there
MOST_RARE_LINES = 200  # whose solves are kept in memory
WORTH_A_CHANGE = 0.01  # big blinds, where the decision is reached


class TableGame(NamedTuple):
    """All that decides a table's solve."""

    rules: TableRules
    locks: Mapping[TableLine, Floats] = {}  # [actions, 169] at the node that each line leads to
    folded: int = 0  # how many seats have folded where the solve starts
    pool: Pool | None = None

    @property
    def leaned(self) -> list[TableLine]:
        """The decisions that the pool's leans are about."""
        return [lean.line[:-1] for lean in self.pool.leans] if self.pool else []

    @property
    def plain(self) -> "TableGame | None":
        """The same game without its pool, or else without its locks."""
        if self.pool:
            return self._replace(rules=self.pool.rules, pool=None)
        return self._replace(locks={}) if self.locks else None

    def is_fixed(self, line: TableLine) -> bool:
        """Whether a lock or a lean says how a decision is played."""
        return line in self.locks or line in self.leaned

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
    unlocked: "SolvedTable | None" = None  # of the game's `plain` one
    adapting: Floats | None = None  # what each seat gains over that table's play, against the pool
    hero: int | None = None  # the seat that adapts to the pool
    people: Pool | None = None  # by whose frequencies a range is guessed, if the game has no pool
    guesses_by_loss: bool = False  # as saved tables of formats 1 and 2 do
    _rare: dict[object, Mapping[TableLine, Play]] = field(default_factory=dict)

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

    @cached_property
    def pool_play(self) -> PoolPlay:
        plays = (self.unlocked or self).plays
        return PoolPlay(self.rules, self.game.start, plays, self.game.pool, self.people)

    @property
    def gains(self) -> Floats | None:
        """What each seat gains by adapting to the pool, or from the locks."""
        if self.game.pool or not self.unlocked:
            return self.adapting
        return self.seat_evs - self.unlocked.seat_evs

    @property
    def start(self) -> "TableNode":
        ranges = np.ones((len(self.rules.seats), CLASSES))
        return TableNode(self, self.game.start, ranges, self.plays)

    def node(self, path: list[PreflopNode]) -> "TableNode":
        here = self.start
        for node in path[self.game.folded + 1 :]:
            here = here.then(node)
        return here

    def solved_from(self, here: "TableNode") -> Mapping[TableLine, Play]:
        key = here.node.line, self.hero
        if key not in self._rare:
            from polarize.table.keeping import solved_again  # which brings numba

            if len(self._rare) >= MOST_RARE_LINES:
                del self._rare[next(iter(self._rare))]
            self._rare[key] = solved_again(here)
        return self._rare[key]


@dataclass(frozen=True, eq=False)
class TableNode:
    """A node of a solved table, with the ranges that come to it."""

    solved: SolvedTable
    node: PreflopNode
    ranges: Floats  # [seats, 169] each seat's frequencies along its own actions
    plays: Mapping[TableLine, Play]  # of the solve that these ranges are from, if they are
    reach: float = 1.0  # the share of deals that take the line
    guessed: TableLine = ()  # the actions on the way for which the solution has no range
    parent: "TableNode | None" = None

    @property
    def seat(self) -> int:
        return self.node.state.actor

    @cached_property
    def options(self) -> list[PreflopNode]:
        return [] if self.node.is_over else self.solved.options(self.node)

    @property
    def known_plays(self) -> Mapping[TableLine, Play]:
        return self.plays if self.node.line in self.plays else self.solved.solved_from(self)

    @property
    def unadapted(self) -> Play:
        """The solution's play, or the pool's."""
        return self.known_plays[self.node.line]

    @cached_property
    def play(self) -> Play:
        """Against a pool the hero plays its best, but leaves the solution only for a clear gain."""
        play = self.unadapted
        if not self.is_adapting:
            return play
        best = best_of(play.ev, self.barred)
        if (usual := self.solved.pool_play.solution(self.node, self.options)) is not None:
            gains = ((best - usual) * play.ev).sum(axis=0) / self.solved.rules.big_blind_worth
            best = np.where(gains > WORTH_A_CHANGE, best, usual)
        return play._replace(frequency=best)

    @property
    def is_locked(self) -> bool:
        return self.solved.game.is_fixed(self.node.line)

    @property
    def barred(self) -> Flags:
        """Which options are the pool's alone."""
        return self.solved.pool_play.its_own(self.node, self.options)

    @property
    def is_adapting(self) -> bool:
        is_free = self.seat == self.solved.hero and not self.is_locked
        return is_free and self.solved.pool_play.bears_on(self.node.line)

    @property
    def for_its_actor(self) -> "TableNode":
        """The same node, with the seat that acts as the hero against any pool."""
        return self.with_the_hero(self.seat) if self.options else self

    def with_the_hero(self, hero: int | None) -> "TableNode":
        """Return the same node, with that seat adapting to any pool."""
        if not self.solved.game.pool:
            return self
        here = replace(self.solved, hero=hero).start
        for before in self.way[1:]:
            here = here.then(before.node)
        return here

    @property
    def way(self) -> list["TableNode"]:
        """Every node from the start to this one."""
        return [*self.parent.way, self] if self.parent else [self]

    @property
    def is_kept(self) -> bool:
        """Whether its play is known with no solve of its own, and rests on no guessed range."""
        is_known = len(self.options) == 1 or self.node.line in self.plays
        return is_known and self.plays is self.solved.plays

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
    def pool_shares(self) -> Floats:
        """The same, if the actor is one of the pool."""
        return self.with_the_hero(None).shares

    @cached_property
    def losses(self) -> Floats:
        """[actions, 169] what each action loses beside the best, in big blinds."""
        best = self.play.ev[~self.barred].max(axis=0)
        return np.maximum(best - self.play.ev, 0) / self.solved.rules.big_blind_worth

    @property
    def margins(self) -> Floats:
        """[actions, 169] the loss, in big blinds, that the model of flops could be wrong about."""
        error, best = self.play.error, self.play.ev.argmax(axis=0)
        return np.hypot(error, error[best, range(CLASSES)]) / self.solved.rules.big_blind_worth

    @property
    def flop_worth(self) -> Floats:
        """For each class, what playing the flop adds to its best way of staying in the hand."""
        first = 1 if self.options[0].line[-1].action == "fold" and self.options[1:] else 0
        best = self.play.ev[first:].argmax(axis=0) + first
        return self.play.from_the_flop[best, np.arange(CLASSES)]

    def after(self, action: int) -> "TableNode":
        return self.then(self.options[action])

    def then(self, node: PreflopNode) -> "TableNode":
        """Return the node after any legal action, with the hands that take it."""
        takes, plays, is_a_guess, really = hands_taking(self, node)
        ranges, deals = self.ranges.copy(), self.ranges[self.seat] * SHARE_OF_DEALS * self.met
        ranges[self.seat] *= takes
        taken = deals @ (takes if really is None else really)
        reach = self.reach * float(ratio(taken, deals.sum(), missing=0.0))
        guessed = (*self.guessed, node.line[-1]) if is_a_guess else self.guessed
        return TableNode(self.solved, node, ranges, plays, reach, guessed, self)


def class_range(weights: Floats, name: str = "") -> Range:
    """Return weights by class as a Range, in whole percents so that its text is short."""
    whole = np.where(weights > 0.985, 1, np.where(weights < 0.015, 0, weights))
    kept = whole.round(2) if whole.max() >= 0.1 else weights.round(4)
    return Range(kept[CLASS_OF], name, "table")
