"""What the flops of one tree add to each seat's equity, as the ranges that come to them change.

The model knows pots of two and of three. For a larger pot it values each run of three neighbours,
and shrinks the terms, as each player's share shrinks.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import CLASSES
from polarize.jit.threads import in_threads, slices
from polarize.table.endings import Endings, LaterBets, later_bets
from polarize.table.flop_values import FlopModel, FlopPots
from polarize.table.nodes import PreflopNode
from polarize.table.rules import TableRules
from polarize.table.tree import TableTree

POT_KINDS = ("limped", "blind's call", "cold call", "3-bet", "4-bet", "three-way", "for prizes")
LIMPED, BLINDS_CALL, COLD_CALL, THREE_BET, FOUR_BET, THREE_WAY, FOR_PRIZES = POT_KINDS
ROUGHER = 2  # times a three-way pot's error, for one of four or more
POTS_AT_ONCE = 64


class _Parts(NamedTuple):
    """The pairs, or the threes, of players that the model is asked about."""

    places: Ints  # of their endings
    players: Ints  # [parts, players] seats
    later: LaterBets
    worth: Floats  # [parts, players] of a whole pot's term
    means: Floats  # [parts, players]


class FlopTerms:
    """`terms` has a row for each seat that sees a flop, in the game's unit."""

    def __init__(self, tree: TableTree, endings: Endings, rows: Ints, model: FlopModel) -> None:
        self._model, self._rows, self._rules = model, rows, tree.rules
        is_live = endings.claims > 0
        plays = is_live & (endings.behind > 0)
        plays &= plays.sum(axis=1, keepdims=True) > 1
        shows = is_live & (is_live.sum(axis=1, keepdims=True) > 1)
        self.are_played = bool(plays.any())
        self.term_of = (shows * np.cumsum(shows).reshape(shows.shape)).T.copy()
        self.terms = np.zeros((shows.sum() + 1, CLASSES), np.float32)
        self.to_bystanders, self.errors = np.zeros((2, *self.term_of.shape))
        self.totals, self._parts = np.zeros(len(rows)), list[_Parts]()
        for places, players, shares in _parts_of(plays, is_live.sum(axis=1)):
            later = later_bets(endings.at(places), players, tree.rules.chip_worth)
            worth = shares[:, None] * later.swing
            self._parts.append(_Parts(places, players, later, worth, np.zeros(players.shape)))
            errors = [[error_at(tree.endings[k].node, tree.rules, model)] for k in places.tolist()]
            self.errors[players, places[:, None]] = errors * later.swing

    def follow(self, reach: Floats, steps: Floats) -> None:
        """Move each ending's terms by its step towards those of the ranges in `reach`."""
        self.to_bystanders[:], self.totals[:] = 0, 0
        ends, seats = np.nonzero(self.term_of.T * steps[:, None])
        self.terms[self.term_of[seats, ends]] *= 1 - steps[ends, None]
        for parts in self._parts:
            due = np.flatnonzero(steps[parts.places])
            batches = [due[some] for some in slices(len(due), POTS_AT_ONCE)]
            valued = in_threads(partial(self._valued, parts, reach), batches)
            for some, (terms, means) in zip(batches, valued, strict=True):
                places = parts.places[some, None]
                parts.means[some] += steps[places] * (means - parts.means[some])
                terms *= (steps[places] * parts.worth[some])[..., None]
                np.add.at(self.terms, self.term_of[parts.players[some], places], terms)
            together = (parts.worth * parts.means).sum(axis=1)
            passed_on = -together[:, None] * parts.later.bystanders
            np.add.at(self.to_bystanders.T, parts.places, passed_on)
            if not self._rules.tournament or self._rules.tournament.others:  # else none can leave
                np.add.at(self.totals, parts.places, together + passed_on.sum(axis=1))

    def _valued(self, parts: _Parts, reach: Floats, some: Ints) -> tuple[Floats, Floats]:
        ranges = reach[self._rows[parts.places[some, None], parts.players[some]]]
        return self._model.terms(FlopPots(ranges, parts.later.spr[some], parts.later.bends[some]))


def _parts_of(plays: Flags, sizes: Ints) -> list[tuple[Ints, Ints, Floats]]:
    """Return the endings and the seats of the pairs and of the threes, and what each counts for."""
    found: dict[int, list[tuple[int, list[int], float]]] = {}
    for place in np.flatnonzero(plays.any(axis=1)).tolist():
        seats, size = np.flatnonzero(plays[place]).tolist(), int(sizes[place])
        if len(seats) == 2:  # beside any who are all-in
            found.setdefault(2, []).append((place, seats, 1 / (size - 1)))
            continue
        if size == 3:
            found.setdefault(3, []).append((place, seats, 1.0))
            continue
        for first in range(len(seats)):  # each player is in three runs
            run = sorted((2 * seats)[first : first + 3])
            found.setdefault(3, []).append((place, run, (3 / size) ** 0.5 / 3))
    columns = (zip(*parts, strict=True) for parts in found.values())
    return [(np.array(a), np.array(b), np.array(c)) for a, b, c in columns]


def kind_of_pot(node: PreflopNode, rules: TableRules) -> str:
    """Return what the betting has made of a pot, prizes aside."""
    if len(node.state.live) > 2:
        return THREE_WAY
    if node.raises == 1:
        return BLINDS_CALL if rules.last_blind in node.state.live else COLD_CALL
    return {0: LIMPED, 2: THREE_BET}.get(node.raises, FOUR_BET)


def error_at(node: PreflopNode, rules: TableRules, model: FlopModel) -> float:
    """Return the model's error in a class's share of the pot that a line has led to."""
    error = max(
        model.errors[kind_of_pot(node, rules)], model.errors[FOR_PRIZES] * bool(rules.prizes)
    )
    return error * (ROUGHER if len(node.state.live) > 3 else 1)
