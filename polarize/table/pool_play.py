"""Which hands real players take each action with, by the EVs of a solved table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Floats
from polarize.core.cards import CLASSES
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.nodes import CALL, FOLD, RAISE, PreflopNode, next_nodes
from polarize.table.play import Play
from polarize.table.pool import AGAINST_A_RAISE, UNRAISED, Pool, PoolSpot, biased, by_taste
from polarize.table.rules import TableLine, TableRules

KINDS = [FOLD, CALL, RAISE]
RAISES = ("raise", "allin")
BESIDE_THE_SOLUTION = 0.1  # what taste counts for under a lean, which so moves few other hands


class _Likeness(NamedTuple):
    """What makes the same hands good at two decisions."""

    raises: float
    faces_an_all_in: float
    has_raised: float
    is_the_last_blind: float
    others_in: float
    seat: float
    raiser: float


_WEIGHTS = _Likeness(10, 6, 4, 2, 0.5, 0.3, 0.2)


class PoolPlay:
    """`plays` are those of the solution, which starts at `start`.

    A table with no `pool` may still have `people`, by whose frequencies its guesses go.
    """

    def __init__(
        self,
        rules: TableRules,
        start: PreflopNode,
        plays: Mapping[TableLine, Play],
        pool: Pool | None,
        people: Pool | None = None,
    ) -> None:
        self._rules, self._start, self._plays, self._pool = rules, start, plays, pool
        self._people = pool or people
        self._known: dict[object, Floats] = {}

    def shares(self, node: PreflopNode) -> Floats:
        """Return how often the actor folds, calls and raises, by a profile or else as is usual."""
        spot = PoolSpot.at(node, self._rules)
        if spot not in self._known:
            self._known[spot] = self._people.shares(spot) if self._people else np.array(spot.usual)
        shares = self._known[spot].copy()
        if not node.state.legal.to_call:
            shares[[FOLD, CALL]] = shares[FOLD] + shares[CALL], 0
        return shares

    def taking(self, node: PreflopNode, kind: int, share: float, held: Floats) -> Floats:
        """Return each class's frequency of one kind of action, which a `share` of `held` takes."""
        shares = self.shares(node)
        shares[kind] = 0
        shares *= (1 - share) / shares.sum()
        shares[kind] = share
        return self._by_taste(node, KINDS, held, shares)[kind]

    def frequency(self, node: PreflopNode, options: Sequence[PreflopNode], held: Floats) -> Floats:
        """Return [options, 169] for the pool. With no count or lean, it plays the solution.

        After a lean has changed a seat's range, it goes on as often as the solution does.
        """
        assert self._pool
        leans = [lean for lean in self._pool.leans if lean.line[:-1] == node.line]
        solved, kinds = self.solution(node, options), [node.kind_of(one) for one in options]
        seat = self._rules.seats[node.state.actor]
        before = [node.line[:place] for place, step in enumerate(node.line) if step.seat == seat]
        has_leaned = any(lean.line[:-1] in before for lean in self._pool.leans)
        if solved is not None and not (leans or has_leaned or self._pool.counts):
            return solved
        shares: Floats = np.zeros(len(options))
        if solved is not None:
            shares = solved @ self._deals(node, before)
        if solved is None or self._pool.counts:
            shares = _spread(self.shares(node), np.array(kinds), shares)
        places = {one.line: place for place, one in enumerate(options)}
        leaning = {
            places[line]: share + is_a_change * shares[places[line]]
            for line, share, is_a_change in leans
        }
        shares = _leaned(shares, leaning) if leans else shares
        by_taste = self._by_taste(node, kinds, held, shares)
        if solved is None or self._pool.counts:
            return by_taste
        return biased(solved + BESIDE_THE_SOLUTION * (by_taste + 1e-9), held, shares)

    def bears_on(self, line: TableLine) -> bool:
        """Whether the pool makes a decision other than it is in the solution.

        Leans alone leave most lines as they are, and the rare ones to be solved.
        """
        assert self._pool
        is_kept = line in self._plays
        for lean in self._pool.leans:
            decision, taken = lean.line[:-1], line[: len(lean.line)]
            if line == decision or (taken == lean.line and taken not in self._plays):
                return True
            is_before, is_after = decision[: len(line)] == line, taken[:-1] == decision
            if is_before and (lean.line[len(line)].action != "fold" or not is_kept):
                return True
            if is_after and taken[-1].action != "fold" and is_kept:
                return True
        return bool(self._pool.counts)

    def solution(self, node: PreflopNode, options: Sequence[PreflopNode]) -> Floats | None:
        """Return the solution's frequencies of these options, if it has them all but for limps."""
        if play := self._plays.get(node.line):
            rows = {step: row for (step, _), row in zip(play.choices, play.frequency, strict=True)}
            found = np.array([rows.pop(one.line[-1], np.zeros(CLASSES)) for one in options])
            return None if rows else found
        return None

    def its_own(self, node: PreflopNode, options: Sequence[PreflopNode]) -> Flags:
        """Return which options only the pool has, such as an open limp.

        A hero who took one would be paid off for the pool's weak range, which could not last.
        """
        if not self._pool or (node.entered and node.line not in self._rules.added_at):
            return np.zeros(len(options), bool)
        usual = [one.line for one in next_nodes(node, self._pool.rules)]
        return np.array([one.line not in usual for one in options])

    def _deals(self, node: PreflopNode, before: list[TableLine]) -> Floats:
        """Return each class's share of the solution's range, after the actor's turns `before`."""
        deals = SHARE_OF_DEALS
        for line in filter(self._plays.__contains__, before):
            steps = [step for step, _ in self._plays[line].choices]
            deals = deals * self._plays[line].frequency[steps.index(node.line[len(line)])]
        return (deals + 1e-12) / (deals + 1e-12).sum()

    def _by_taste(
        self, node: PreflopNode, kinds: list[int], held: Floats, shares: Floats
    ) -> Floats:
        like = self._most_like(node)
        key = like, node.raises, *kinds, held.tobytes(), shares.tobytes()
        if key not in self._known:
            tastes = (AGAINST_A_RAISE if node.raises else UNRAISED)[kinds]
            self._known[key] = by_taste(tastes, self._gains(like)[kinds], held, shares)
        return self._known[key]

    def _gains(self, line: TableLine | None) -> Floats:
        """Return what each kind of action gains over folding, as a share of the price.

        A call stands in for a raise that the decision lacks, and a raise for a call.
        """
        if line is None:
            return np.zeros((len(KINDS), CLASSES))
        play = self._plays[line]
        (step, total), worth = play.choices[1], self._rules.big_blind_worth
        is_a_call, is_raised = step.action == "call", any(s.action in RAISES for s in line)
        gains = (play.ev - play.ev[0]) / worth / (total if is_raised else self._rules.blind)
        raising = gains[2:] if is_a_call and len(gains) > 2 else gains[1:]
        return np.array([gains[0], gains[1], raising.max(axis=0)])

    def _most_like(self, node: PreflopNode) -> TableLine | None:
        """Return the simplest decision of the solution's that is like a node."""
        lines, likenesses = self._decisions
        if node.line in self._plays and len(self._plays[node.line].choices) > 1:
            return node.line
        gaps = np.abs(likenesses - self._likeness(node)) @ _WEIGHTS
        return lines[gaps.argmin()] if lines else None

    @cached_property
    def _decisions(self) -> tuple[list[TableLine], Floats]:
        nodes, found = [self._start], dict[_Likeness, TableLine]()
        for node in nodes:  # which grows as it goes
            if (play := self._plays.get(node.line)) and len(node.entered) <= 2:
                nodes += [node.after(*choice) for choice in play.choices]
                if len(play.choices) > 1:
                    found.setdefault(self._likeness(node), node.line)
        return [*found.values()], np.reshape([*found], (-1, len(_WEIGHTS)))

    def _likeness(self, node: PreflopNode) -> _Likeness:
        rules, seat = self._rules, node.state.actor
        own = node.last_action_of(rules.seats[seat])
        return _Likeness(
            node.raises,
            "all-in" in PoolSpot.at(node, rules).facing,
            own == "raise",
            seat == rules.last_blind or own == "call",  # each has a price, and a weak range
            len(node.entered) - (seat in node.entered),
            rules.turn_of(seat),
            rules.turn_of(node.raiser) if node.raises else 0,
        )


def _spread(by_kind: Floats, kinds: Floats, solved: Floats) -> Floats:
    """Share out each kind of action among the options, as the solution does or else to the first.

    A raise that is no option becomes a call, and a call a fold.
    """
    shares, left = np.zeros(len(kinds)), 0.0
    for kind in KINDS[::-1]:
        left += by_kind[kind]
        if len(own := np.flatnonzero(kinds == kind)):
            parts = solved[own] + 1e-3 * (own == own[0])
            shares[own], left = left * parts / parts.sum(), 0.0
    return shares


def _leaned(shares: Floats, leaning: Mapping[int, float]) -> Floats:
    """Folding gives or takes the difference, as far as it can and is not itself leaned on."""
    found, is_free = shares.copy(), ~np.isin(range(len(shares)), [*leaning])
    found[[*leaning]] = np.clip([*leaning.values()], 0, 1)
    if is_free[0]:
        found[0] = max(1 - found[1:].sum(), 0)
    if is_free.any():
        others = found[is_free] + 1e-9
        found[is_free] = others * max(1 - found[~is_free].sum(), 0) / others.sum()
    return found / found.sum()
