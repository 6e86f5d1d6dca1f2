"""Mark a player's decisions in the hands of a store: all before the flop, and a sample after it."""

from collections import Counter

import numpy as np

from polarize.arguments.solved_tables import table_of
from polarize.betting.payoffs import Rake
from polarize.core import job
from polarize.core.cards import CLASS_NAMES
from polarize.histories.faced import Faced, TableShape, decisions_in, shared_tables
from polarize.histories.hand import Hand
from polarize.histories.leaks import FEWEST_FOR_A_LEAK
from polarize.histories.marks import Counted
from polarize.histories.preflop_marks import MarkingTable, Unmarked
from polarize.preflop.table.solved import class_range
from polarize.running.flop_sample import Effort, FlopSampler, Sample
from polarize.running.flop_task import SampledHand
from polarize.running.reviewing import Reviewer
from polarize.storage.hand_selection import Selection

DECISIONS_BETWEEN_LOOKS = 2000
_CELLS = {name: cell for cell, name in enumerate(CLASS_NAMES)}


class LeakSearch:
    """Only hands that were dealt face up count, since those that are shown are a biased sample."""

    def __init__(self, selection: Selection, reviewer: Reviewer) -> None:
        self.selection, self.reviewer = selection, reviewer
        self.unmarked = Counter[Unmarked]()
        self.tables: dict[TableShape, MarkingTable] = {}
        self._faced: list[tuple[int, int, int, Faced]] = []  # each after its hand, place and class
        rows = selection.preflops()
        self.hands = len(rows)
        for done, (hand, place, hand_class, preflop, stacks, ante, is_usual) in enumerate(rows):
            _report("Reading the decisions", done, len(rows))
            faced = [*decisions_in(preflop, stacks, ante, place)]
            if is_usual:
                self._faced += [(hand, place, _CELLS[hand_class], one) for one in faced]
            elif faced:
                self.unmarked[Unmarked.ODD_BLINDS] += len(faced)
        self._shapes = shared_tables(Counter(faced.shape for *_, faced in self._faced))

    @property
    def rake(self) -> Rake:
        return self.reviewer.method.rules(3).rake

    def before_the_flop(self) -> list[Counted]:
        marks, odd = [], dict[object, list[tuple[int, int, int, Faced]]]()
        for done, (hand, place, cell, faced) in enumerate(self._faced):
            _report("Marking the decisions", done, len(self._faced))
            table = self._table(faced.shape)
            mark = table.mark(faced, cell) if table else Unmarked.RARE_TABLE
            if mark is Unmarked.ODD_ACTION:
                line = tuple(step[:2] for step in faced.steps if step.action != "fold")
                odd.setdefault((table, line), []).append((hand, place, cell, faced))
            elif isinstance(mark, Unmarked):
                self.unmarked[mark] += 1
            else:
                marks.append(Counted(mark, hand, place))
        for alike in odd.values():
            for hand, place, cell, faced in alike:
                table = self.tables[self._shapes[faced.shape]]
                mark = table.mark(faced, cell, may_add_it=len(alike) >= FEWEST_FOR_A_LEAK)
                if isinstance(mark, Unmarked):
                    self.unmarked[mark] += 1
                else:
                    marks.append(Counted(mark, hand, place))
        return marks

    def after_the_flop(self, effort: Effort) -> Sample:
        """A limped pot has ranges so wide that a single one could use up all the time."""
        pots = self.selection.heads_up_pots(limped_too=self.reviewer.has_both_ranges)
        method = self.reviewer.method_name("leaks")
        return FlopSampler(self.selection, self.task_of, method).sample(pots, effort)

    def task_of(self, hand: Hand) -> SampledHand | None:
        """There is none where the ranges are not known."""
        known = {}
        depth = min(hand.stacks[player] for player in hand.behind)
        shape = TableShape.of(len(hand.names), depth, sum(hand.antes))
        is_usual = not hand.straddled and "sb" in hand.positions
        if is_usual and not self.reviewer.has_both_ranges and (table := self._table(shape)):
            known = {player: class_range(row) for player, row in table.ranges_in(hand).items()}
        ranges = self.reviewer.ranges_on_the_flop(hand, known)
        if len(ranges) < 2:
            return None
        weights = np.array([ranges[player].weights for player in sorted(ranges)])
        rules = tuple(map(self.reviewer.method.rules, (1, 2, 3)))
        return SampledHand.of(hand, self.selection.player, weights, rules, self.reviewer.goal)

    def _table(self, shape: TableShape) -> MarkingTable | None:
        if shape not in self._shapes:
            near = (one for one in self._shapes.values() if one.stands_for(shape))
            if not (nearest := min(near, key=shape.distance, default=None)):
                return None
            self._shapes[shape] = nearest
        if (shape := self._shapes[shape]) not in self.tables:
            job.report(f"Marking against a table of {shape}.", None)
            self.tables[shape] = MarkingTable(shape, self.rake, table_of)
        return self.tables[shape]


def _report(task: str, done: int, count: int) -> None:
    if done % DECISIONS_BETWEEN_LOOKS == 0:
        job.report(f"{task} before the flop", done / count)
