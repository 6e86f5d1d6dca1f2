"""Read the options that say how hands are marked. All are checked before the first solve."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from polarize.betting.payoffs import Rake
from polarize.betting.preset_spots import SPOTS, TABLE_SEATS
from polarize.betting.rules import SEATS
from polarize.core import checks
from polarize.core.errors import InputError, quote
from polarize.hands.marks.marker import Marker
from polarize.hands.marks.marking_tables import MarkingTables, Opponents
from polarize.hands.marks.payoffs import GivenPayoffs
from polarize.hands.statistics.pool_counts import preflop_counts
from polarize.hands.store.selection import Filters, Selection
from polarize.spots.arguments import SpotArguments
from polarize.spots.locks import LOCK_KINDS
from polarize.spots.stakes import read_payouts
from polarize.spots.tree_options import Amounts, refuse_unused

OPPONENTS = ("solution", "pool")
LATEST_HANDS = 20_000  # from which the pool's frequencies are counted

MarkerFor = Callable[[Selection, str], Marker]  # for the hands of one kind of game


def read_marking(given: Mapping[str, Any]) -> tuple[MarkerFor, GivenPayoffs]:
    """Read a call's tree options, `oop`, `ip` and `against`, and its rake or `payouts`."""
    real = {name: given.get(name) for name in ("pot", "stack")}
    refuse_unused(real, "comes from each hand in a review. Leave it out.")
    against = checks.choice("whom to mark against", given.get("against") or OPPONENTS[0], OPPONENTS)
    tree = {**given, "payouts": None}  # which are those of each hand's table
    tree.pop("against", None)
    arguments = SpotArguments(tree).for_two("A review")
    if arguments.has_locks:
        problem = "A review takes no `lock`, `only` or `always`. Leave it out."
        raise InputError(problem, arguments=LOCK_KINDS)
    preset = SPOTS.get(str(given.get("spot")).strip().lower())
    own_ranges = [seat for seat in SEATS if given.get(seat) is not None]
    if preset and len(own_ranges) == 2:
        refuse_unused({"spot": True}, "only gives ranges here, and both are given. Leave it out.")
    rules = tuple(map(arguments.betting, (1, 2, 3)))
    marker = partial(
        Marker,
        rules,
        arguments.goal(fast=True),
        {seat: arguments.recipes[seat] for seat in range(2) if arguments.sets(SEATS[seat])},
        preset.seats if preset and not own_ranges else (),
    )

    def marker_for(selection: Selection, game: str) -> Marker:
        """No filter changes the pool, so that a hand has the same marks in any report."""
        whole = Selection(selection.store, Filters(game=game), selection.names)
        counts = preflop_counts(whole.bettings(whole.pool, LATEST_HANDS))
        return marker(MarkingTables(Opponents(counts, against == "pool")))

    stated = rules[-1].rake
    rake, cap = (stated, None) if arguments.sets("rake") else (None, stated.cap)
    # A cap alone goes with the rate that the hands paid.
    SpotArguments({**tree, "rake_cap": rake and rake.cap}).refuse_idle_arguments(3)
    return marker_for, GivenPayoffs(rake, cap, _payouts(given.get("payouts"), rake or Rake()))


def _payouts(given: Amounts | None, rake: Rake) -> tuple[float, ...]:
    payouts = () if given is None else read_payouts(given, rake)
    if len(payouts) > len(TABLE_SEATS) + 1:
        problem = f"{quote(given)} has more prizes than one table has players. Give its last ones."
        raise InputError(problem)
    return payouts
