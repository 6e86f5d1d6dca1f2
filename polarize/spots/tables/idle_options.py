"""Refuse a table's options that its game cannot follow."""

import math
from collections.abc import Collection, Iterator

from polarize.core import checks
from polarize.core.errors import does_nothing, listing
from polarize.spots.tables.options import STANDS_FOR
from polarize.table.nodes import LAST_SIZED_RAISE, PreflopNode, next_nodes, size_key
from polarize.table.rules import RaiseSizes, TableRules

_OF_THE_RAISES = (
    *RaiseSizes._fields,
    "limps",
    "open_limps",
    "cold_calls",
    "allin",
    "allin_threshold",
)
_RAISES = {
    "open_to": "open outside the small blind",
    "sb_open_to": "open by the small blind",
    "isolate_to": "raise over a limp, since nobody limps here or in the `line`",
    "fourbet_times": "4-bet that is short of all-in",
}


def check_all_are_followed(
    rules: TableRules, keys: Collection[str], given: Collection[str], may_be_limped: bool
) -> None:
    """`keys` are all that are set, and of those the call itself has `given` some.

    A table `may_be_limped` beside its own tree, by a line or by a pool.
    """
    checks.need_a_rake(*rules.rake, is_given="rake_cap" in given)
    for key, why in _idle(rules, keys, may_be_limped):
        does_nothing(f"`{key}` {why}", (key, *_OF_THE_RAISES), key in given)


def _idle(
    rules: TableRules, keys: Collection[str], may_be_limped: bool
) -> Iterator[tuple[str, str]]:
    seats = len(rules.seats)
    if "most_players" in keys and (rules.most_players or 0) > seats:
        yield "most_players", f"is {rules.most_players}, and the table has {seats} seats."
    if rules.push_fold:
        for key in filter(keys.__contains__, _OF_THE_RAISES):
            yield key, "does nothing in push or fold. Leave it out."
        return
    for key in ("cold_calls", "open_limps"):
        if key in keys and seats == 2:
            yield key, "does nothing heads-up. Leave it out."
    sized = [key for key in RaiseSizes._fields if key in keys]
    raised = _raises_in(rules) if sized else {}
    for key in sized:
        own, meant = getattr(rules.sizes, key), STANDS_FOR.get(seats, {}).get(key, (key,))
        if not (kinds := [kind for kind in meant if getattr(rules.sizes, kind) == own]):
            others = " and ".join(f"`{kind}`" for kind in meant)
            yield key, f"does nothing at this table beside {others}. Keep one."
        elif key == "isolate_to" and key not in raised and may_be_limped:
            continue
        elif not (found := sorted({size for kind in kinds for size in raised.get(kind, ())})):
            yield key, f"does nothing: this table has no {_RAISES.get(key, 'such 3-bet')}."
        elif lost := [size for size in own if not any(math.isclose(size, f) for f in found)]:
            lengths = listing(f"{size:.3g}" for size in found)
            yield key, f"cannot be {lost[0]:g} here, where it comes to {lengths}. {_why(rules)}"


def _why(rules: TableRules) -> str:
    return (
        f"A raise from {rules.allin_threshold:.0%} of the stack is all-in, unless "
        "`allin_threshold` says otherwise, and none is under the least raise."
    )


def _raises_in(rules: TableRules) -> dict[str, set[float]]:
    """Return the sizes that each kind of raise really has, where two players fight for the pot."""
    found: dict[str, set[float]] = {}
    nodes = [PreflopNode(rules.posted)]
    for node in nodes:  # which grows as it goes
        if node.is_over or node.raises >= LAST_SIZED_RAISE or len(node.entered) > 2:
            continue
        state, key = node.state, size_key(node, rules)
        options = next_nodes(node, rules)
        unit = state.price if key == "fourbet_times" else 1
        for after in options:
            if after.raises > node.raises and len(after.entered) <= 2:
                found.setdefault(key, set()).add(after.state.put_in[state.actor] / unit)
        nodes += options
    return found
