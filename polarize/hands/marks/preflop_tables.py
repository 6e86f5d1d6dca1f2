"""Mark many decisions before the flop, against as few solved tables as will do."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core import job
from polarize.hands.leaks.grouping import FEWEST_FOR_A_LEAK
from polarize.hands.marks.at_a_table import rounded_depth, rules_of
from polarize.hands.marks.mark import Counted, Mark
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.preflop import MarkingTable, Unmarked
from polarize.hands.marks.preflop_decisions import (
    WORTH_A_TABLE,
    PreflopDecision,
    TableShape,
    shared_tables,
)
from polarize.spots.tables.solves import table_of
from polarize.table.rules import TableRules
from polarize.table.solved import TableGame

DECISIONS_BETWEEN_LOOKS = 2000
# Under prizes every stack counts, so hands seldom share a table. One is quick to solve with few
# seats in play.
ALWAYS_ITS_OWN_TABLE, AT_MOST_IN_PLAY = 4, 6
OWN_TABLES_HELD = 64


class StoredDecision(NamedTuple):
    """One of the player's before the flop, in a hand of a store."""

    hand: int
    place: int
    cell: int  # the player's class
    decision: PreflopDecision
    played_for: PlayedFor


class PreflopMarker:
    """Under prizes, a shared table with equal stacks only picks the decisions to look at."""

    def __init__(self, decisions: Sequence[StoredDecision]) -> None:
        self.unmarked, self.excused = Counter[Unmarked](), 0
        self._decisions = decisions
        self._shapes = shared_tables(Counter(one.decision.shape for one in decisions))
        self._tables: dict[TableShape, MarkingTable] = {}
        self._seatings = Counter(_seating(one.decision) for one in decisions)
        self._own_table = lru_cache(OWN_TABLES_HELD)(_own_table)

    def marks(self) -> list[Counted]:
        """Return the mark of each decision that has one.

        An action that no table has is added where it was taken often enough to be a leak.
        """
        found: list[tuple[StoredDecision, Mark | Unmarked]] = []
        odd: dict[object, list[StoredDecision]] = {}
        for done, one in enumerate(self._decisions):
            if done % DECISIONS_BETWEEN_LOOKS == 0 or one.played_for[1:] != ((), ()):
                job.report("Marking the decisions before the flop", done / len(self._decisions))
            if (mark := self._mark(one, may_add_it=False)) is Unmarked.ODD_ACTION:
                line = tuple(step[:2] for step in one.decision.steps if step.action != "fold")
                odd.setdefault((self._shapes.get(one.decision.shape), line), []).append(one)
            else:
                found.append((one, mark))
        for alike in odd.values():
            found += [(one, self._mark(one, len(alike) >= FEWEST_FOR_A_LEAK)) for one in alike]
        self.unmarked.update(mark for _, mark in found if isinstance(mark, Unmarked))
        return [Counted(m, one.hand, one.place) for one, m in found if isinstance(m, Mark)]

    def _solved(self, shape: TableShape) -> MarkingTable:
        if shape not in self._tables:
            under = ", under ICM" if shape.played_for.prizes else ""
            job.report(f"Marking against a table of {shape}{under}.", None)
            self._tables[shape] = MarkingTable(shape.game, str(shape), table_of)
        return self._tables[shape]

    def _mark(self, one: StoredDecision, may_add_it: bool) -> Mark | Unmarked:
        decision, (_, prizes, likely_prizes) = one.decision, one.played_for
        is_quick = len(decision.stacks) <= ALWAYS_ITS_OWN_TABLE or self._is_common(decision)
        if prizes and is_quick and (own := self._under(prizes, decision)):
            return own.mark(decision, one.cell, may_add_it)
        mark: Mark | Unmarked = Unmarked.RARE_TABLE
        if shared := self._shapes.get(decision.shape):
            mark = self._solved(shared).mark(decision, one.cell, may_add_it)
        if isinstance(mark, Unmarked) and likely_prizes and is_quick:
            own = self._under((), decision)  # short and unequal stacks make other lines
            mark = own.mark(decision, one.cell, may_add_it) if own else mark
        if isinstance(mark, Unmarked) or not mark.loss or not (prizes or likely_prizes):
            return mark
        equal = self._shapes.get(decision.shape, decision.shape)._replace(
            players=decision.shape.players, played_for=PlayedFor(prizes=prizes or likely_prizes)
        )
        closer = self._under(prizes or likely_prizes, decision) or self._solved(equal)
        second = closer.mark(decision, one.cell, may_add_it)
        if isinstance(second, Unmarked):
            return mark
        if prizes:
            return second._replace(setting=mark.setting)
        self.excused += not second.loss
        return mark if second.loss else mark.excused()

    def _is_common(self, decision: PreflopDecision) -> bool:
        return self._seatings[_seating(decision)] >= WORTH_A_TABLE[0]

    def _under(self, prizes: tuple[float, ...], decision: PreflopDecision) -> MarkingTable | None:
        """Return the table with the hand's very stacks, unless that would take long to solve."""
        players = len(decision.stacks)
        folded = next((k for k, step in enumerate(decision.steps) if step.action != "fold"), -1)
        folded %= len(decision.steps)
        if players <= ALWAYS_ITS_OWN_TABLE or self._is_common(decision):
            folded = 0
        elif players - folded > AT_MOST_IN_PLAY:
            return None
        if players > len(TABLE_SEATS):
            return None
        rules = rules_of(*_seating(decision), PlayedFor(prizes=prizes))
        return self._own_table(rules, folded, str(decision.shape))


def _own_table(rules: TableRules, folded: int, name: str) -> MarkingTable:
    return MarkingTable(TableGame(rules, folded=folded), name, table_of)


def _seating(decision: PreflopDecision) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return the stacks and the antes. A stack that is not known is taken as a usual one."""
    stacks = (rounded_depth(s) if math.isinf(s) else max(round(s, 1), 0.1) for s in decision.stacks)
    return (*stacks,), decision.antes
