"""A solved table as a result: its seats, and the tables of one node."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.cards import CLASS_NAMES, CLASSES
from polarize.core.result import Columns, Result
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.lines import address_of, question_text
from polarize.table.rules import TableRules, line_text
from polarize.table.solved import WORTH_A_CHANGE, SolvedTable, TableNode, class_range

WORTH_A_LOOK = 1e-3  # of the deals, for a change against a pool

_ACTION_COLUMNS = ["action", "line", "amount", "share", "combos", "range", "pool_share"]
_STRATEGY_COLUMNS = [
    *("hand_class", "action", "frequency", "ev", "equity_ev", "flop_ev", "weight"),
    *("ev_error", "pool_frequency"),
]
_CHANGE_COLUMNS = ["decision", "hand_class", "was", "now", "gain", "gain_a_hand"]


@dataclass(frozen=True, repr=False, eq=False)
class TableTables(Result):
    """The tables of one node at a solved table."""

    here: TableNode
    hand: int | None = None  # a class to look at closely
    is_overview: bool = False  # whether no line or seat was asked for

    table_names = ("seats", "actions", "strategy", "first_in", "changes")

    @property
    def solved(self) -> SolvedTable:
        return self.here.solved

    @property
    def rules(self) -> TableRules:
        return self.solved.rules

    @property
    def setting(self) -> str:
        rules = self.rules
        stacks = [f"{stack:g}" for stack in rules.stacks]
        parts = [
            f"{len(stacks)} seats",
            f"{stacks[0]} bb" if len(set(stacks)) == 1 else f"stacks {', '.join(stacks)}",
            "antes" if rules.each_ante or rules.bb_ante else "",
            f"rake {100 * rules.rake.share:g}%" if rules.rake.share else "",
            "straddle" if rules.straddle else "",
            "ICM" if rules.tournament else "",
            "bounties" if rules.bounties else "",
            "push or fold" if rules.push_fold else "modelled flops",
            "with locks" if self.solved.game.locks else "",
            "against a pool" if self.solved.game.pool else "",
        ]
        return "  ·  ".join(filter(None, parts))

    def _summarize(self) -> Columns:
        node, solved = self.here.node, self.solved
        return {
            "unit": self.rules.unit,
            "line": line_text(node.line),
            "to_act": None if node.is_over else self.rules.seats[node.state.actor],
            "pot": node.state.pot_for(),
            "reach": self.here.reach,
            "exploitability": solved.exploitability,
            "converged": solved.converged,
            "iterations": solved.iterations,
            "big_blind_worth": self.rules.big_blind_worth,
            "flop_error": solved.model_error,
        }

    @cached_property
    def seats(self) -> pd.DataFrame:
        rules, solved = self.rules, self.solved
        order = [rules.seats.index(seat) for seat in rules.order_of_play]
        gain = solved.gains
        return pd.DataFrame(
            {
                "seat": rules.order_of_play,
                "stack": rules.stacks,
                "ev": solved.seat_evs[order],
                "icm": solved.before[order] if rules.tournament else np.nan,
                "gain": np.nan if gain is None else gain[order],
            }
        )

    @cached_property
    def actions(self) -> pd.DataFrame:
        return pd.DataFrame(_actions(self.here), columns=_ACTION_COLUMNS)

    @cached_property
    def strategy(self) -> pd.DataFrame:
        here = self.here
        if not here.options:
            return pd.DataFrame(columns=_STRATEGY_COLUMNS)
        choices, frequency, ev, from_the_flop, error = here.play
        columns = [
            CLASS_NAMES.repeat(len(choices)),
            [step.label for step, _ in choices] * CLASSES,
            *(one.T.ravel() for one in (frequency, ev, ev - from_the_flop, from_the_flop)),
            here.ranges[here.seat].repeat(len(choices)),
            error.T.ravel(),
            here.unadapted.frequency.T.ravel() if self.solved.game.pool else np.nan,
        ]
        return pd.DataFrame(dict(zip(_STRATEGY_COLUMNS, columns, strict=True)))

    @cached_property
    def first_in_nodes(self) -> list[TableNode]:
        """Each seat's decision when all before it have folded."""
        nodes = [self.solved.node(self.solved.path(()))]
        while nodes[-1].options and nodes[-1].options[0].line[-1].action == "fold":
            nodes.append(nodes[-1].after(0))
        return [node.for_its_actor for node in nodes if node.options]

    @cached_property
    def first_in(self) -> pd.DataFrame:
        rows = [
            (self.rules.seats[node.seat], *row)
            for node in self.first_in_nodes
            for row in _actions(node)[1:]
        ]
        return pd.DataFrame(rows, columns=["seat", *_ACTION_COLUMNS])

    @cached_property
    def changes(self) -> pd.DataFrame:
        """Where locks or a pool make a class play otherwise, with what that gains against them."""
        solved, nodes = self.solved, list[TableNode]()
        if solved.game.pool:
            heroes = range(len(self.rules.seats)) if self.is_overview else [solved.hero]
            for start in (replace(solved, hero=hero).start for hero in heroes):
                nodes += (one for one in played_from(start, WORTH_A_LOOK) if one.is_adapting)
        elif solved.unlocked:
            nodes += played_from(solved.start)
        if nodes and self.here.options and self.here.node not in (one.node for one in nodes):
            nodes.append(self.here)
        rows = [row for node in nodes for row in _changes(node)]
        table = pd.DataFrame(rows, columns=_CHANGE_COLUMNS)
        return table.sort_values("gain_a_hand", ascending=False, ignore_index=True)


def played_from(start: TableNode, least_reach: float = 0.0) -> Iterator[TableNode]:
    """Yield every node that the solution keeps, the earlier first."""
    nodes = [start]
    for node in nodes:  # which grows as it goes
        if node.options and node.is_kept and node.reach >= least_reach:
            nodes += map(node.after, range(len(node.options)))
            if node.node.line in node.plays:
                yield node


def _actions(here: TableNode) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for k, after in enumerate(here.options):
        held = class_range(here.ranges[here.seat] * here.play.frequency[k])
        line, amount = address_of(after.line), after.state.put_in[here.seat]
        pools = here.pool_shares[k] if here.solved.game.pool else np.nan
        label = after.line[-1].label
        rows.append((label, line, amount, here.shares[k], held.combos, str(held), pools))
    return rows


def _changes(here: TableNode) -> Iterator[tuple[str, str, str, str, float, float]]:
    was = here.solved.pool_play.solution(here.node, here.options)
    if was is None or here.is_locked:
        return
    now, labels = here.play, [step.label for step, _ in here.play.choices]
    gain = ((now.frequency - was) * now.ev).sum(axis=0)
    deals = here.ranges[here.seat] * SHARE_OF_DEALS * here.met
    before, after = was.argmax(axis=0), now.frequency.argmax(axis=0)
    matters = gain > WORTH_A_CHANGE * here.solved.rules.big_blind_worth
    name = question_text(here.node, here.solved.rules)
    for cell in np.flatnonzero((before != after) & matters & (here.ranges[here.seat] > 0.05)):
        change = labels[before[cell]], labels[after[cell]]
        yield name, CLASS_NAMES[cell], *change, gain[cell], gain[cell] * deals[cell]
