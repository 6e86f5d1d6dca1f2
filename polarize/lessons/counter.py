"""Solve a game, counter a villain in it, and give that as a result."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.spot import Arrival, Spot
from polarize.betting.tree import Node
from polarize.core.errors import InputError, quote, warn
from polarize.core.result import Columns
from polarize.lessons.countering import Response, best_response
from polarize.lessons.leans import Lean
from polarize.lessons.villain import LeanTally, Opponent
from polarize.postflop.explained import ExplainedNode
from polarize.solver.deals import renamings_of
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.restart import start_of
from polarize.solver.solved import RIVER_ACCURACY
from polarize.spots import solves
from polarize.spots.nodes import NodeRequest
from polarize.strength.kinds import PLAIN_KINDS

LEAST_LISTED = 1e-5  # of the pot, for a change's gain
LEAST_MOVED = 0.001  # of a range
NEAR_ENOUGH = 0.01  # to the frequency that a lean asks for


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Countered(ExplainedNode):
    """The hero's best response to a frozen villain, seen from one node.

    The tables are `changes`, `leans` and `moves`, and then those of a solution.
    """

    villain: Opponent
    response: Response

    table_names = ("changes", "leans", "moves", *ExplainedNode.table_names)

    @property
    def start(self) -> Node:
        return start_of(self.here.whole.spot.tree)

    def _summarize(self) -> Columns:
        response, hero, spot = self.response, self.villain.hero, self.here.whole.spot
        ev, solution_ev, value, punished = (
            float(spot.ev_at(self.start, hero, won))
            for won in (response.ev, response.solution_ev, response.value, response.punished)
        )
        return {
            "hero_seat": spot.seats[hero],
            "ev": ev,
            "solution_ev": solution_ev,
            "value": value,
            "gain": ev - solution_ev,
            "risk": value - punished,
            "error": 2
            * response.played.exploitability
            * spot.pot_worth(spot.tree.streets[0][0], hero),
            **super()._summarize(),
        }

    @cached_property
    def changes(self) -> pd.DataFrame:
        tree = (spot := self.here.whole.spot).tree
        rows = [
            (str(node.line), PLAIN_KINDS[kind], names[was], names[now], gains[kind, was, now])
            for node, gains in self.response.gains.items()
            for names in [[*map(tree.action_name, tree.children(node))]]
            for kind, was, now in np.argwhere(gains > LEAST_LISTED * tree.betting.pot)
        ]
        table = pd.DataFrame(rows, columns=["line", "kind", "was", "now", "gain"])
        table["gain"] *= spot.exchange.per_chip[self.villain.hero]
        return table.sort_values("gain", ascending=False, ignore_index=True)

    @cached_property
    def leans(self) -> pd.DataFrame:
        rows = [
            (str(lean), tally.deals, tally.was / tally.deals, tally.now / tally.deals)
            for lean in self.villain.leans
            if (tally := self.response.tallies[lean]).deals
        ]
        return pd.DataFrame(rows, columns=["lean", "reach", "was", "now"])

    @cached_property
    def moves(self) -> pd.DataFrame:
        rows = [
            (str(lean), PLAIN_KINDS[kind], tally.moved[kind] / tally.deals)
            for lean in self.villain.leans
            for tally in [self.response.tallies[lean]]
            for kind in np.argsort(-np.abs(tally.moved), kind="stable")
            if abs(tally.moved[kind]) > LEAST_MOVED * tally.deals
        ]
        return pd.DataFrame(rows, columns=["lean", "kind", "share"])


def countered(
    spot: Spot, goal: Goal, villain: Opponent, wanted: NodeRequest, arrival: Arrival | None
) -> Countered:
    if goal.is_fast_on(spot.board):
        _keep_to_the_flop(villain, wanted)
    if len(spot.board) == 5:
        goal = goal._replace(accuracy=min(goal.accuracy, RIVER_ACCURACY[len(spot.ranges)]))
    # A villain's lock may tell apart suits that the solution does not.
    symmetry = set(renamings_of(spot)) <= set(renamings_of(villain.locked))
    solve = Solve(Game(spot, symmetry=symmetry), goal)
    if solve.memory > solves.WORTH_ANNOUNCING:
        solves.announce(solve)
    found = solve.run()
    solves.warn_unless_reached(goal, found.exploitability)
    response = best_response(solve, found, villain, wanted.cards, _check)
    here = wanted.solved_in(response.played)
    return Countered(here, wanted.hand, arrival, villain=villain, response=response)


def _keep_to_the_flop(villain: Opponent, wanted: NodeRequest) -> None:
    if villain.last_street or wanted.cards:
        asked = "these habits reach" if villain.last_street else "that node is"
        raise InputError(
            f"A counter on a fast flop changes only the flop's play, and {asked} beyond it. Keep "
            'to the flop, as in "oop flop fold +15", or counter a turn with `after`. With `fast` '
            "turned off every street is solved whole, if that fits in memory.",
            arguments=("fast", "after"),
        )


def _check(lean: Lean, tally: LeanTally) -> None:
    if lean.is_rough:
        return
    if tally.deals < 1e-4:
        warn(f"Hardly any deal comes to the decisions of the lean {quote(lean)}.")
        return
    was, wanted, now = (total / tally.deals for total in (tally.was, tally.wanted, tally.now))
    if not -NEAR_ENOUGH / 2 <= wanted <= 1 + NEAR_ENOUGH / 2:
        limit, room = ("past 100%", 1 - was) if wanted > 1 else ("below 0%", -was)
        raise InputError(
            f"The lean {quote(lean)} goes {limit}, since the solution does that {was:.0%} of the "
            f"time. Write {int(100 * room):+d} at most, or just {int(wanted > 1):.0%}."
        )
    if abs(now - wanted) > NEAR_ENOUGH:
        warn(
            f"The lean {quote(lean)} comes to {now:.0%}, not {wanted:.0%}: at some decisions there "
            "is no room for it, or another lean or a lock is in the way."
        )
