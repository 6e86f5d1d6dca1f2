"""Mark decisions before the flop against a solved table."""

from collections.abc import Callable, Sequence
from enum import StrEnum

import numpy as np

from polarize.betting.line import Move
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES
from polarize.hands.marks.mark import Alternative, Circumstances, Mark
from polarize.hands.marks.preflop_decisions import PreflopDecision, RealAction
from polarize.solver.margins import is_a_mistake, preflop_margin
from polarize.table.lines import address_of, with_the_line
from polarize.table.nodes import PreflopNode
from polarize.table.rules import TableStep
from polarize.table.solved import HARDLY_COMES, SolvedTable, TableGame, TableNode

UNLIKE = 1.7  # times the table's size, or its inverse: the raise of another game
MARGIN_FOR_A_SIZE = 0.15  # of each big blind by which the price is not the table's

_RAISES = {"open": "open", "threebet": "3-bet", "fourbet": "4-bet", "fivebet": "5-bet"}


class Unmarked(StrEnum):
    """Why a decision has no mark. Each follows a count of them."""

    ODD_BLINDS = "after a straddle, or with a blind missing"
    RARE_TABLE = "at a kind of table that was seldom played"
    OFF_THE_TREE = "after a limp, or another line that the table hardly plays"
    ODD_SIZE = "after a raise of a size far from the table's"
    ODD_ACTION = "with a rare action that the table lacks"


class MarkingTable:
    """One solved table, and the marks that it gives."""

    def __init__(
        self, game: TableGame, name: str, solve: Callable[[TableGame], SolvedTable]
    ) -> None:
        self.name, self._solve, self.solved = name, solve, solve(game)
        self._start = self.solved.start
        self._following: dict[tuple[TableNode, int], TableNode] = {}
        self._widened: dict[tuple[TableStep, ...], TableNode] = {}
        self._marks: dict[object, Mark] = {}

    def mark(
        self, decision: PreflopDecision, cell: int, may_add_it: bool = False
    ) -> Mark | Unmarked:
        """Return a decision's mark, or why it has none.

        An action that the table lacks, such as a limp, takes a solve of its own.
        """
        here = self._walked(decision.steps[:-1], decision.steps[0].behind)
        if isinstance(here, Unmarked):
            return here
        if not here.is_kept or _behind(here) != decision.steps[-1].behind:
            return Unmarked.OFF_THE_TREE
        if _option(here, decision.steps[-1]) is None and may_add_it:
            here = self._with(here, decision.steps[-1].action)
        if (taken := _option(here, decision.steps[-1])) is None:
            return Unmarked.ODD_ACTION
        key = here, cell, taken, round(decision.to_call, 1), round(decision.pot, 1)
        if key not in self._marks:
            self._marks[key] = _marked(here, cell, taken, decision, self.name)
        return self._marks[key]

    def _walked(self, steps: Sequence[RealAction], first: int) -> TableNode | Unmarked:
        here = self._start
        while _behind(here) > first:
            here = self._after(here, 0)
        for step in steps:
            if step.behind >= len(self.solved.rules.seats) and step.action == Move.FOLD:
                continue  # at a table of ten
            if not here.options or _behind(here) != step.behind:
                return Unmarked.OFF_THE_TREE
            taken = _option(here, step)
            if taken is None or not here.is_kept:
                return Unmarked.OFF_THE_TREE
            here = self._after(here, taken)
            is_like = 1 / UNLIKE <= step.total / here.node.state.price <= UNLIKE
            if step.action == Move.RAISE and not is_like:
                return Unmarked.ODD_SIZE
        return here

    def _after(self, here: TableNode, taken: int) -> TableNode:
        if (here, taken) not in self._following:
            self._following[here, taken] = here.after(taken)
        return self._following[here, taken]

    def _with(self, here: TableNode, action: str) -> TableNode:
        rules, line = self.solved.rules, here.node.line
        played = (*line, TableStep(rules.seats[here.seat], action))
        if played not in self._widened:
            folded = next(k for k, step in enumerate(played) if step.action != Move.FOLD)
            solved = self._solve(TableGame(with_the_line(rules, played), folded=folded))
            self._widened[played] = solved.node(solved.path(line))
        return self._widened[played]


def _behind(here: TableNode) -> int:
    rules = here.solved.rules
    return -1 if here.node.is_over else rules.order_of_play[::-1].index(rules.seats[here.seat])


def _option(here: TableNode, step: RealAction) -> int | None:
    actions = [after.line[-1].action for after in here.options]
    if step.action in actions:
        return actions.index(step.action)
    # Where the table's only raise is all-in, any raise counts as that.
    return actions.index("allin") if step.action == Move.RAISE and "allin" in actions else None


def _marked(here: TableNode, cell: int, taken: int, decision: PreflopDecision, table: str) -> Mark:
    state, names = here.node.state, [_name(here.node, after) for after in here.options]
    ev: Floats = np.zeros(1)
    frequency: Floats = np.ones(1)
    if len(names) > 1:
        ev = here.play.ev[:, cell] / here.solved.rules.worth_of_a_big_blind_to(here.seat)
        frequency = here.play.frequency[:, cell]
    margin = preflop_margin(sum(state.put_in) + sum(state.stakes.antes))
    if Move.CALL in names:
        price, antes, call = state.legal.to_call, sum(state.stakes.antes), names.index(Move.CALL)
        called = here.options[call].state.put_in
        pot = sum(min(chips, called[here.seat]) for chips in called)
        # A call keeps its share of the real pot. What it wins beyond half comes from the stacks
        # behind, which a larger pot does not add to. A raise takes half, and so keeps pace.
        shares = np.full(len(ev), 0.5)
        shares[call] = min((ev[call] - ev[0] + price) / (pot + antes), 0.5)
        ev[1:] += shares[1:] * (decision.pot - pot) - (decision.to_call - price)
        margin += MARGIN_FOR_A_SIZE * abs(decision.to_call - price)
    if here.ranges[here.seat, cell] < HARDLY_COMES:
        frequency = 1.0 * (ev == ev.max())
    options = tuple(
        Alternative(name, share, loss if is_a_mistake(loss, margin, share) else 0.0)
        for name, share, loss in zip(
            names, frequency.tolist(), (ev.max() - ev).tolist(), strict=True
        )
    )
    setting = Circumstances(*_spot(here), "preflop", _kind(CLASS_NAMES[cell]), table)
    line = address_of(here.node.line)
    return Mark(setting, options, taken, names[ev.argmax()], line, here.solved.game)


def _name(before: PreflopNode, after: PreflopNode) -> str:
    action = after.line[-1].action
    return "limp" if action == Move.CALL and not before.raises else action


def _spot(here: TableNode) -> tuple[str, str]:
    node, seats = here.node, here.solved.rules.seats
    seat = seats[here.seat]
    if not node.raises:
        name, story = ("vs-limp", "after a limp") if node.entered else ("first-in", "first in")
        return f"{seat}-{name}", f"as {seat.upper()}, {story}"
    raiser, (name, story) = seats[node.raiser], [*_RAISES.items()][min(node.raises, 4) - 1]
    if node.is_all_in(node.raiser):
        name, story = "allin", "all-in"
    if set(node.entered) - {here.seat, node.raiser}:
        name, story = f"{name}-multiway", f"{story}, with a third player in"
    return f"{seat}-vs-{raiser}-{name}", f"as {seat.upper()}, against {raiser.upper()}'s {story}"


def _kind(hand_class: str) -> str:
    high, low = ("23456789TJQKA".index(rank) + 2 for rank in hand_class[:2])
    if high == low:
        return "pairs from TT up" if high >= 10 else "pairs up to 99"
    suits = "suited" if hand_class.endswith("s") else "offsuit"
    if low >= 10:
        return f"{suits} broadways"
    if high == 14:
        return f"{suits} aces"
    return "suited connectors" if suits == "suited" and high - low <= 2 else f"other {suits} hands"
