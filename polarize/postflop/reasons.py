"""The figures behind each action of one hand. "They" are the other range, less what it blocks."""

from typing import NamedTuple

import numpy as np

from polarize.betting.line import Move
from polarize.betting.spot import RARE
from polarize.board.index import spread
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import COMBOS, HIGH, LOW, unblocked
from polarize.equity import heads_up
from polarize.solver.solved import SolvedNode
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds

AHEAD = 0.65  # the equity that an out must give
LEAP = 0.2  # and how much of that it must add


class ActionReasons(NamedTuple):
    """One action of the hand. A figure that means nothing for it is NaN."""

    name: str
    move: Move
    frequency: float
    ev: float
    cost: float  # what it puts in now
    folds: float = np.nan
    equity_on: float = np.nan
    denied: float = np.nan
    blockers: float = np.nan
    attacked: float = np.nan  # the share of them that answer it with a bet or a raise
    outs: int = 0  # the next cards that put the hand well ahead of those that go on


class HandReasons(NamedTuple):
    """All that is said of one hand at one decision."""

    category: str
    draw: str
    equity: float
    volatility: float  # NaN on a river
    pot: float
    actions: tuple[ActionReasons, ...]
    range_frequencies: Floats
    closes: bool  # whether a check or a call ends the betting for good
    is_out_of_range: bool


class _Duels(NamedTuple):
    """One hand against each other combo: [next cards, 1326] runouts that are met, and won."""

    met: Floats
    won: Floats

    def equity(self, others: Floats) -> float:
        return float(ratio(self.won.sum(axis=0) @ others, self.met.sum(axis=0) @ others))

    def by_card(self, others: Floats) -> tuple[Floats, Floats]:
        """Return the hand's equity after each card that can come, and that card's weight."""
        met = self.met @ others
        return (self.won @ others)[met > 0] / met[met > 0], met[met > 0]

    def outs(self, others: Floats) -> int:
        after, _ = self.by_card(others)
        return int(np.count_nonzero(after >= max(AHEAD, self.equity(others) + LEAP)))


def reasons_of(here: SolvedNode, combo: int) -> HandReasons | None:
    """Return the figures behind a hand's actions.

    There are none if nobody acts, or if the hand blocks all of the other range.
    """
    player, whole = here.node.player, here.arrived[1 - here.node.player]
    whole = ratio(whole, whole.max(), missing=0.0)
    they = whole * unblocked([HIGH[combo], LOW[combo]])
    if not here.options or not they.any():
        return None
    duels = _duels(here, combo, they)
    actions = []
    for place, (name, after) in enumerate(zip(here.action_names, here.options, strict=True)):
        move, cost = after.node.line[-1].move, after.node.put_in[player] - here.node.put_in[player]
        frequency, ev = here.frequencies[place, combo], here.action_evs[place, combo]
        action = ActionReasons(name, move, float(frequency), float(ev), cost)
        actions.append(
            action if move is Move.FOLD else _answered(action, after, duels, whole, they)
        )
    equity, (by_card, chance) = duels.equity(they), duels.by_card(they)
    swing = spread(np.array(equity), np.average((by_card - equity) ** 2, weights=chance))
    passive, found = here.options[here.node.passive_actions - 1], kinds(here.board)
    is_last = len(here.board) == 5 or not here.solved.spot.tree.behind(passive.node)
    return HandReasons(
        CATEGORIES[found.category[combo]],
        DRAWS[found.draw[combo]],
        equity,
        float(swing) if len(here.board) < 5 else np.nan,
        here.pot,
        tuple(actions),
        here.frequencies @ here.probability[player],
        is_last and not passive.options,
        is_out_of_range(here, combo),
    )


def is_out_of_range(here: SolvedNode, combo: int) -> bool:
    """Whether a hand hardly comes here.

    A hand that hardly comes to a decision is hardly trained there: only its EVs count.
    """
    player = here.node.player
    return bool(here.weights[player, combo] < RARE * here.whole.start.weights[player, combo])


def _duels(here: SolvedNode, combo: int, they: Floats) -> _Duels:
    found = heads_up.showdowns(np.array([np.arange(COMBOS) == combo, they > 0]) * 1.0, here.board)
    met, lost = np.zeros((2, len(found.met), COMBOS))
    met[:, found.combos], lost[:, found.combos] = found.met[:, :, 1], found.won[:, :, 1]
    return _Duels(met, met - lost)


def _answered(
    action: ActionReasons, after: SolvedNode, duels: _Duels, whole: Floats, they: Floats
) -> ActionReasons:
    attacked = np.nan
    if after.options:
        wagers = after.frequencies[after.node.passive_actions :].sum(axis=0)
        attacked = float(they @ wagers / they.sum())
    if action.move in (Move.CHECK, Move.CALL):
        return action._replace(
            equity_on=duels.equity(they), attacked=attacked, outs=duels.outs(they)
        )
    folding = after.frequencies[0]
    folds, going_on = float(they @ folding / they.sum()), they * (1 - folding)
    return action._replace(
        folds=folds,
        equity_on=duels.equity(going_on),
        denied=folds * (1 - duels.equity(they * folding)) if folds else 0.0,
        blockers=folds - float(whole @ folding / whole.sum()),
        attacked=attacked,
        outs=duels.outs(going_on),
    )
