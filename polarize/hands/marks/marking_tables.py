"""The solved tables that hands are marked against, and their figures on lines of any kind."""

import io
import json
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASSES
from polarize.files import cache
from polarize.hands.marks.at_a_table import Stop
from polarize.spots.tables.solves import table_key, table_of
from polarize.table.pool import Pool, PoolSpot
from polarize.table.rules import TableRules
from polarize.table.solved import SolvedTable, TableGame, TableNode

TABLES_IN_MEMORY = 4
SMALL_TABLE = 4  # seats: one that is solved whole, whoever has folded


class Opponents(NamedTuple):
    """The people whom hands were played against."""

    counts: dict[PoolSpot, list[int]]
    throughout: bool  # whether their ranges count even where the solution has one


class DecisionFigures(NamedTuple):
    """A decision for each class. The arrays are [actions, 169], and EVs in the table's unit."""

    frequency: Floats
    ev: Floats
    from_the_flop: Floats
    error: Floats
    held: Floats  # [169] how often the class comes here
    is_a_guess: bool  # whether another player's range is


class MarkingTable:
    """One table. What it solves beside its tree is kept in the cache."""

    def __init__(self, rules: TableRules, folded: int, opponents: Opponents) -> None:
        self._people = Pool(rules, opponents.counts, is_rounded=True)
        self.game = TableGame(rules, folded=folded)
        if opponents.throughout:
            limping = replace(rules, limps=True, open_limps=True)
            self.game = TableGame(limping, {}, folded, Pool(rules, opponents.counts))
        self._by_hero: dict[int | None, SolvedTable] = {}
        self._is_saved = True

    def node(self, stop: Stop, hero: int | None = None) -> TableNode:
        return self.solved(hero).node(stop.path)

    def solved(self, hero: int | None = None) -> SolvedTable:
        """Against the pool, the `hero` plays their best."""
        hero = hero if self.game.pool else None
        if hero not in self._by_hero:
            self._by_hero[hero] = replace(self._solved, hero=hero, people=self._people)
        return self._by_hero[hero]

    def figures(self, stop: Stop) -> DecisionFigures:
        """Return those of the stop's own options."""

        def worked_out() -> Floats:
            here = self.node(stop, stop.actor)
            play, steps = here.play, [one.line[-1] for one in here.options]
            if self.game.pool:  # a player is held against the solution's mix, and not the pool's
                usual = here.solved.pool_play.solution(here.node, here.options)
                play = play if usual is None else play._replace(frequency=usual)
            own = [steps.index(one.line[-1]) for one in stop.options]
            name = stop.rules.seats[stop.actor]
            is_a_guess = any(step.seat != name for step in here.guessed)
            last = here.ranges[stop.actor], np.full(CLASSES, is_a_guess)
            return np.vstack([*(rows[own] for rows in play[1:]), *last])

        is_in_the_table = stop.node.line in self._solved.plays and not self.game.pool
        rows = worked_out() if is_in_the_table else self._kept("turn", stop, worked_out)
        frequency, ev, from_the_flop, error = np.split(rows[:-2], 4)
        return DecisionFigures(frequency, ev, from_the_flop, error, rows[-2], bool(rows[-1, 0]))

    def worth(self, after: Stop) -> Floats:
        """Return [ev, from the flop, error] by class, of an action that the table lacks.

        The others answer it as one that people make with their usual hands.
        """
        assert after.parent
        seat = after.parent.actor

        def worked_out() -> Floats:
            from polarize.table.keeping import worth_to  # which brings numba

            return worth_to(seat, self.node(after))

        return self._kept("worth", after, worked_out)

    def save(self) -> None:
        if not self._is_saved:
            lengths = {name: len(rows) for name, rows in self._lines.items()}
            np.save(stream := io.BytesIO(), np.concatenate([*self._lines.values()]))
            cache.keep(self._key, json.dumps(lengths).encode() + b"\n" + stream.getvalue())
            self._is_saved = True

    def _kept(self, kind: str, stop: Stop, work: Callable[[], Floats]) -> Floats:
        entering = (
            PoolSpot.at(before, stop.rules)
            for before, after in zip(stop.path, stop.path[1:], strict=False)
            if after.line[-1].action != "fold"
        )
        shares = [self._shares(spot) for spot in entering]
        name = " ".join([kind, *map(str, stop.node.line), *shares])
        if name not in self._lines:
            self._lines[name], self._is_saved = work().astype(np.float32), False
        return self._lines[name].astype(float)

    def _shares(self, spot: PoolSpot) -> str:
        return str(self._people.shares(spot).round(4).tolist())

    @cached_property
    def _solved(self) -> SolvedTable:
        return table_of(self.game)

    @cached_property
    def _key(self) -> cache.Key:
        return table_key(self.game)._replace(kind="lines")

    @cached_property
    def _lines(self) -> dict[str, Floats]:
        if not (stored := cache.recall(self._key)):
            return {}
        heading, _, rows = stored.partition(b"\n")
        lengths = json.loads(heading)
        parts = np.split(np.load(io.BytesIO(rows)), np.cumsum([*lengths.values()])[:-1])
        return dict(zip(lengths, parts, strict=True))


class MarkingTables:
    """The last few tables that were used against some opponents. A worker gets only those."""

    def __init__(self, opponents: Opponents) -> None:
        self.opponents, self._tables = opponents, dict[object, MarkingTable]()

    def __reduce__(self) -> tuple[object, ...]:
        return MarkingTables, (self.opponents,)

    def of(self, stop: Stop) -> MarkingTable:
        """Under prizes hands seldom share a table, so the seats that have folded are not solved."""
        rules, folded = stop.rules, 0
        if rules.tournament and len(rules.seats) > SMALL_TABLE:
            line = stop.node.line
            folded = next((k for k, step in enumerate(line) if step.action != "fold"), len(line))
        table = self._tables.pop((rules, folded), None) or MarkingTable(
            rules, folded, self.opponents
        )
        self._tables[rules, folded] = table
        if len(self._tables) > TABLES_IN_MEMORY:
            self._tables.pop(next(iter(self._tables))).save()
        return table

    def whole(self, game: TableGame) -> SolvedTable:
        """Return the table of a mark's game from its first seat on, with the same guesses."""
        rules = game.pool.rules if game.pool else game.rules
        return MarkingTable(rules, 0, self.opponents).solved()

    def save(self) -> None:
        for table in self._tables.values():
            table.save()
