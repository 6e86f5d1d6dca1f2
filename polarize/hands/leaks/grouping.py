"""Group what a player loses into habits that a sentence can mend, and say which are leaks.

At each decision, every action but the best loses something. The player is charged that loss for
taking the action, and credited it as often as the solution takes it. So each of the sums below
comes to nothing, on average, for a player who follows the solution.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.hands.marks.mark import Counted, Facing, Mark
from polarize.hands.statistics.rates import Z

FEWEST_FOR_A_LEAK = 4  # decisions
LEAST_COST = 0.05  # BB/100, which is not worth changing a habit for
BY_CHANCE = 3.1  # standard errors of mixing as the solution does: once in 1,000
NOISE = 0.25  # of a decision's margin: what a sound choice typically seems to lose
MOST_MARGINS = 15
GATHERS, BEYOND_ITS_SHARE = 0.8, 0.2  # of a habit's cost, in one part; and over its chances there

FACETS = ("street", "players", "seat", "role", "kind", "suits", "pairing")
_BOLDNESS = {"fold": 0, "check": 1, "limp": 1, "call": 1, "bet": 2, "raise": 2, "allin": 3}
_LIKE = {Facing.FOURBET: Facing.THREEBET, Facing.RAISE: Facing.BET}


class PlayerLeak(NamedTuple):
    """One habit, in one direction."""

    facing: Facing
    did: str
    best: str  # of the better actions, the one that would gain most
    where: Mapping[str, object]  # the facets to which it is narrowed
    is_the_rest: bool  # whether it is all that lies outside those
    decisions: list[Counted]  # that lose by it, the costliest first
    spots: list[Counted]  # all the decisions in that situation
    frequency: float  # with which the player did that there, rightly or not
    solution_frequency: float  # with the very same hands
    cost: float  # in BB/100, and then its 95% interval
    low: float
    high: float


def leaks_among(marks: Iterable[Counted], hands: int) -> list[PlayerLeak]:
    """Return the costliest first. `hands` is how many the player was dealt."""
    alike = defaultdict[int, list[Counted]](list)  # many decisions have the very same mark
    for one in marks:
        alike[id(one.mark)].append(one)
    groups = [*alike.values()]
    each = (row for place, group in enumerate(groups) for row in _rows(place, group))
    table, found = pd.DataFrame(each, columns=_COLUMNS), list[PlayerLeak]()
    for _, situation in table.groupby("facing"):
        chances = situation[situation.is_the_first]
        for did, side in {*zip(situation.did, situation.side, strict=True)}:
            if not side:
                continue
            own = situation[situation.did == did]
            own = own.assign(**{name: own[name] * (own.side == side) for name in _SUMS})
            where = _narrowed(own, chances)
            for is_the_rest in (False, True) if where else (False,):
                rows, among = (one[_is_in(one, where) != is_the_rest] for one in (own, chances))
                if _is_a_leak(rows, hands):
                    found.append(_leak(rows, among, where, is_the_rest, groups, hands))
    return sorted(found, key=lambda leak: (-leak.cost, leak.facing, leak.did, leak.best))


def cost_interval(marks: Sequence[Counted], hands: int) -> tuple[float, float, float]:
    """Return what some decisions lose beyond the solution's mix, in BB/100, and its interval."""
    losses = np.array([one.weight * one.mark.beyond_the_mix for one in marks])
    return _interval(float(losses.sum()), float(losses @ losses), hands)


def _interval(lost: float, squares: float, hands: int) -> tuple[float, float, float]:
    """Mistakes come at random, so their sum is skewed. The interval is even in its logarithm."""
    cost, reach = 100 * max(lost, 0) / hands, 100 * Z * math.sqrt(squares) / hands
    if reach >= Z * cost:
        return cost, 0.0, cost + Z * reach
    return cost, cost / math.exp(reach / cost), cost * math.exp(reach / cost)


_SUMS = ("cost", "squares", "variance", "noise", "count", "tempered")
_COLUMNS = (
    *("group", "facing", "did", "best", "side", *FACETS),
    *("is_the_first", "weight", "taken", "usual", *_SUMS),
)


def _rows(place: int, group: list[Counted]) -> Iterator[tuple[object, ...]]:
    """Yield a row for each action."""
    mark, count = group[0].mark, len(group)
    weight, squared = (sum([one.weight**power for one in group]) for power in (1, 2))
    setting = mark.setting
    facing = _LIKE.get(setting.facing, setting.facing)
    players = "multiway" if setting.players > 2 else "heads-up"
    facets = setting.street, players, setting.seat, setting.role, setting.kind
    for k, (option, loss) in enumerate(zip(mark.options, mark.losses, strict=True)):
        is_taken, share = k == mark.taken, option.frequency
        charge = loss * (is_taken - share)
        yield (
            *(place, facing, option.action, mark.advice(option), _side(mark, k) if loss else ""),
            *(*facets, *(setting.texture[:2] or ("", ""))),
            *(k == 0, weight, weight * is_taken, weight * share),
            *(weight * charge, squared * charge**2, squared * share * (1 - share) * loss**2),
            *(weight * is_taken * min(loss, NOISE * mark.margin), count * is_taken),
            weight * tempered(loss, mark) * (is_taken - share),
        )


def _side(mark: Mark, option: int) -> str:
    own, best = _BOLDNESS[mark.options[option].action], _BOLDNESS[mark.best.action]
    if mark.options[option].action == "limp":  # which one sentence mends, whatever is best
        return "limp"
    return "size" if min(own, best) >= 2 else "timid" if best > own else "loose"


def tempered(loss: float, mark: Mark) -> float:
    """One slip of the mouse with kings should not say where a habit lies."""
    return min(loss, MOST_MARGINS * mark.margin)


def _is_in(rows: pd.DataFrame, where: Mapping[str, object]) -> "pd.Series[bool]":
    return (rows[[*where]] == [*where.values()]).all(axis=1)


def _narrowed(rows: pd.DataFrame, chances: pd.DataFrame) -> dict[str, object]:
    """Narrow a habit while most of its cost lies in a part that has far fewer of its chances."""
    where, whole = dict[str, object](), rows.tempered.sum()
    for facet in FACETS if whole > 0 else ():
        costs = rows.groupby(facet).tempered.sum()
        value = costs.idxmax()
        part, among = (one[one[facet] == value] for one in (rows, chances))
        usual = among.weight.sum() / chances.weight.sum()
        count, all_counts = part["count"].sum(), rows["count"].sum()
        is_no_luck = count - usual * all_counts > Z * math.sqrt(
            all_counts * usual * max(1 - usual, 0)
        )
        gathers = costs[value] >= max(GATHERS * whole, (usual + BEYOND_ITS_SHARE) * costs.sum())
        if gathers and is_no_luck and count >= FEWEST_FOR_A_LEAK:
            where[facet], rows, chances = value, part, among
    return where


def _is_a_leak(rows: pd.DataFrame, hands: int) -> bool:
    cost, _, variance, noise, count, _ = (rows[name].sum() for name in _SUMS)
    is_worth_mending = count >= FEWEST_FOR_A_LEAK and 100 * cost / hands >= LEAST_COST
    return is_worth_mending and cost - noise > BY_CHANCE * math.sqrt(variance) + 1e-9


def _leak(
    rows: pd.DataFrame,
    chances: pd.DataFrame,
    where: Mapping[str, object],
    is_the_rest: bool,
    groups: Sequence[list[Counted]],
    hands: int,
) -> PlayerLeak:
    own = [one for place in rows.group[rows["count"] > 0] for one in groups[place]]
    best, weight = rows.groupby("best").tempered.sum().idxmax(), chances.weight.sum()
    return PlayerLeak(
        Facing(rows.facing.iloc[0]),
        rows.did.iloc[0],
        best,
        where,
        is_the_rest,
        sorted(own, key=lambda one: (-one.mark.ev_lost, one.hand)),
        [one for place in chances.group for one in groups[place]],
        rows.taken.sum() / weight,
        rows.usual.sum() / weight,
        *_interval(rows.cost.sum(), rows.squares.sum(), hands),
    )
