"""A leak as a coach would say it: the situation, what is done, and which hands to change."""

from collections import defaultdict

import numpy as np

from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.hands.leaks.grouping import PlayerLeak, tempered
from polarize.hands.marks.mark import Facing
from polarize.ranges.range import Range
from polarize.reports.words import seat_label, to_do
from polarize.table.words import joined

MOST_OF_THE_COST = 0.9  # that the hands to change make up
WORTH_NAMING = 0.2  # of the cost, for a street, seat or kind of hand

_FACINGS = {
    Facing.FIRST_IN: "first in",
    Facing.LIMPS: "after a limp",
    Facing.OPEN: "against an open",
    Facing.THREEBET: "against a 3-bet or 4-bet",
    Facing.ALL_IN: "against an all-in before the flop",
    Facing.NO_BET: "with no bet to face",
    Facing.BET: "facing a bet or a raise",
}
_PLACES = {"oop": "out of position", "mid": "in the middle", "ip": "in position"}


def is_preflop(leak: PlayerLeak) -> bool:
    return leak.facing not in (Facing.NO_BET, Facing.BET)


def _part(facet: str, value: object, before_the_flop: bool) -> str:
    if facet == "seat":
        return _PLACES.get(str(value), f"as {seat_label(str(value))}")
    if facet == "role":
        if before_the_flop:
            return "having raised" if value == "raiser" else "not having raised"
        return "as the preflop raiser" if value == "raiser" else "without the preflop raise"
    forms = {"street": "on the {}", "players": "{}", "kind": "with {}"}
    return forms.get(facet, "on {} flops").format(value)


def situation(leak: PlayerLeak) -> str:
    before = is_preflop(leak)
    parts = [_part(facet, value, before) for facet, value in leak.where.items()]
    start = (
        [] if before or ("street" in leak.where and not leak.is_the_rest) else ["after the flop"]
    )
    if leak.is_the_rest:
        return ", ".join([*start, _FACINGS[leak.facing], f"other than {' '.join(parts)}"])
    own = [part for part, facet in zip(parts, leak.where, strict=True) if facet != "kind"]
    return ", ".join([*start, *own, _FACINGS[leak.facing]])


def habit_in_words(leak: PlayerLeak) -> str:
    kind = None if leak.is_the_rest else leak.where.get("kind")
    better = _by_cost(leak, "best")
    advice = " or ".join(to_do(action) for action, share in better if share >= WORTH_NAMING)
    where = situation(leak)
    hands = f"with {kind}, where you" if kind else "with hands that"
    return f"{where[0].upper()}{where[1:]}, you {to_do(leak.did)} {hands} should {advice}."


def where_it_gathers(leak: PlayerLeak) -> str:
    """Name the seats or streets, and the kinds of hand, that have most of the cost."""
    said = []
    for facet in ("seat" if is_preflop(leak) else "street", "kind"):
        values = [value for value, share in _by_cost(leak, facet) if share >= WORTH_NAMING][:2]
        if values and (facet not in leak.where or leak.is_the_rest):
            named = [*map(seat_label, values)] if facet == "seat" else values
            start = {"seat": "as", "street": "on the", "kind": "with"}[facet]
            said.append(f"{start} {joined(named)}")
    return f"It costs most {', and '.join(said)}." if said else ""


def holdings(leak: PlayerLeak) -> list[str]:
    """Return the hands to change, the costliest first."""
    names, shares = zip(*_by_cost(leak, "holding"), strict=True)
    return [*names[: np.searchsorted(np.cumsum(shares), MOST_OF_THE_COST) + 1]]


def range_text(leak: PlayerLeak) -> str:
    if not is_preflop(leak):
        return ",".join(holdings(leak))
    return str(Range(1.0 * np.isin(CLASS_NAMES, holdings(leak))[CLASS_OF]))


def _by_cost(leak: PlayerLeak, facet: str) -> list[tuple[str, float]]:
    costs = defaultdict[str, float](float)
    for mark, _, _, weight, _ in leak.decisions:
        value = mark.advice(mark.did) if facet == "best" else getattr(mark.setting, facet)
        costs[value] += (
            weight * tempered(mark.losses[mark.taken], mark) * (1 - mark.did.frequency) + 1e-12
        )
    whole = sum(costs.values())
    return [(value, cost / whole) for value, cost in sorted(costs.items(), key=lambda x: -x[1])]
