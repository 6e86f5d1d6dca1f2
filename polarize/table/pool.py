"""Real players before the flop, known by how often they do things and never by their cards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.equity.class_odds import RAW_EQUITY, SHARE_OF_DEALS
from polarize.ranges.presets import POSITIONS
from polarize.table.nodes import CALL, PreflopNode
from polarize.table.rules import TableLine, TableRules

# How often a player calls and raises, where neither the solution nor a profile says.
USUAL = {
    "first in": (0.12, 0.2),
    "vs limps": (0.15, 0.12),
    "vs an open": (0.12, 0.06),
    "vs an open and a call": (0.12, 0.05),
    "cold vs a 3-bet": (0.025, 0.02),
    "cold vs an all-in": (0.06, 0.02),
    "limper vs a raise": (0.65, 0.05),
    "caller vs a raise": (0.45, 0.04),
    "vs a 3-bet": (0.4, 0.12),
    "vs a 4-bet": (0.35, 0.2),
    "vs an all-in": (0.35, 0.05),
}
USUAL_IN_A_BLIND = {
    ("sb", "first in"): (0.15, 0.35),
    ("sb", "vs limps"): (0.4, 0.1),
    ("bb", "vs limps"): (0.0, 0.15),
    ("bb", "vs an open"): (0.3, 0.08),
    ("bb", "vs an open and a call"): (0.25, 0.06),
}
HEADS_UP = {"sb": "heads-up sb", "bb": "heads-up bb"}
AS_GOOD_AS_ALL_IN = 0.6  # of the effective stack
ROUNDING = 1.2  # a ratio of odds
HALF_BELIEVED = 20  # decisions, at which their own counts weigh as much as like ones'

# An action's log-odds are a × asinh(its gain over folding / b) + c × raw equity + a bias. Here are
# a, b and c for a fold, a call and a raise, as they best fit a pool whose cards were all shown.
UNRAISED = np.array([(0, 1, 0), (1.3, 0.07, 2), (1.5, 0.05, 2)])
AGAINST_A_RAISE = np.array([(0, 1, 0), (2.7, 0.23, 6), (3.7, 0.23, 5.5)])


class PoolSpot(NamedTuple):
    """A kind of decision that a profile counts."""

    seat: str
    facing: str  # a key of USUAL
    opener: str = ""  # against an open alone

    def __str__(self) -> str:
        return f"{self.seat}, {self.facing}" + (f" by {self.opener}" if self.opener else "")

    @classmethod
    def of(
        cls, seat: str, own: str, raises: int, entered: int, raiser: str, is_all_in: bool
    ) -> "PoolSpot":
        """`own` is the seat's last action, and `entered` counts the others who have come in."""
        if is_all_in:
            return cls(seat, "vs an all-in" if own else "cold vs an all-in")
        if own == "raise":
            return cls(seat, "vs a 3-bet" if raises == 2 else "vs a 4-bet")
        if own:
            return cls(seat, "limper vs a raise" if raises == 1 else "caller vs a raise")
        if raises != 1:
            return cls(seat, "cold vs a 3-bet" if raises else "vs limps" if entered else "first in")
        return (
            cls(seat, "vs an open", raiser) if entered == 1 else cls(seat, "vs an open and a call")
        )

    @classmethod
    def at(cls, node: PreflopNode, rules: TableRules) -> "PoolSpot":
        state, seat = node.state, node.state.actor
        at_stake = min(state.stakes.stacks[seat], state.stakes.stacks[node.raiser])
        return cls.of(
            position_of(seat, rules),
            node.last_action_of(rules.seats[seat]),
            node.raises,
            len(node.entered) - (seat in node.entered),
            position_of(node.raiser, rules),
            node.raises > 0 and state.price >= AS_GOOD_AS_ALL_IN * at_stake,
        )

    @property
    def usual(self) -> tuple[float, float, float]:
        blind = self.seat.removeprefix("heads-up "), self.facing
        calls, raises = USUAL_IN_A_BLIND.get(blind, USUAL[self.facing])
        return 1 - calls - raises, calls, raises


def position_of(seat: int, rules: TableRules) -> str:
    """Return a seat's name in a profile. A straddle plays as a big blind, and that as a small."""
    name = rules.seats[seat]
    if len(rules.seats) == 2:
        return HEADS_UP[name]
    if seat == rules.last_blind:
        return "bb"
    return "sb" if name == "bb" else name if name in POSITIONS else "utg"


class PoolLean(NamedTuple):
    """The share of a seat's hands that take a line's last action, or a change in it."""

    line: TableLine  # with its folds
    share: float
    is_a_change: bool


class Pool(NamedTuple):
    """The players at a table, where they do not play its solution."""

    rules: TableRules  # of that solution, which may lack some of their actions
    counts: Mapping[PoolSpot, Sequence[int]] = {}  # of folds, calls and raises
    leans: tuple[PoolLean, ...] = ()
    name: str = ""
    is_rounded: bool = False  # so that a few more counts seldom change its shares

    def shares(self, spot: PoolSpot) -> Floats:
        """Return how often it folds, calls and raises. Few counts lean on those of like spots."""
        own, shares = np.array(spot.usual), np.array(spot.usual)
        alike = [other for other in self.counts if other.facing == spot.facing]
        in_the_seat = [other for other in alike if other.seat == spot.seat]
        elsewhere = [one for one in alike if one.seat != spot.seat and one.usual == spot.usual]
        for spots in (elsewhere, [one for one in in_the_seat if one != spot], {spot} & {*alike}):
            counts = sum((np.array(self.counts[one]) for one in spots), start=0 * own)
            shares = (counts + HALF_BELIEVED * shares) / (counts.sum() + HALF_BELIEVED)
        if self.is_rounded:
            odds = ROUNDING ** np.round(np.log(shares / shares[0] + 1e-9) / np.log(ROUNDING))
            return odds / odds.sum()
        return shares


def by_taste(tastes: Floats, gains: Floats, held: Floats, shares: Floats) -> Floats:
    """Return [actions, 169] frequencies with which a range takes each action a share of the time.

    People do what pays more often than what does not, and overrate high cards. `tastes` has a row
    for each action, `gains` are their EVs over folding, and `held` is the range by class.
    """
    slope, scale, for_equity = tastes.T[:, :, None]
    liking = slope * np.arcsinh(gains / scale) + for_equity * (RAW_EQUITY - 0.5)
    return biased(np.exp(liking - liking.max(axis=0)), held, shares)


def biased(odds: Floats, held: Floats, shares: Floats) -> Floats:
    """Scale each action's `odds` [actions, 169] until a range takes it a share of the time."""
    deals = (held + 1e-12) * SHARE_OF_DEALS
    biases, deals = np.array(shares), deals / deals.sum()
    for _ in range(2000):
        totals = biases @ odds
        found = biases * (odds @ (deals / totals))
        if np.abs(found - shares).max() < 1e-5:
            break
        biases *= shares / np.maximum(found, 1e-300)
    return biases[:, None] * odds / (biases @ odds)


def likely_shares(node: PreflopNode, rules: TableRules, pool: Pool | None) -> Sequence[float]:
    """Guess how often the actor folds, calls and raises, so that a tree has the lines it needs."""
    spot = PoolSpot.at(node, rules)
    shares = [*(pool.shares(spot) if pool and pool.counts else spot.usual)]
    if spot.facing == "cold vs an all-in":  # a short stack's is called far more often
        shares[CALL] = min(max(shares[CALL], 1.5 / node.state.price), 0.4)
    return shares
