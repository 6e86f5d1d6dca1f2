"""`find_leaks`."""

from typing import Unpack

from polarize.core import checks, defaults
from polarize.core.errors import InputError, quote
from polarize.core.signatures import spelled_out
from polarize.hands.flop_sample import Effort
from polarize.hands.found_leaks import Leaks
from polarize.hands.inputs.filters import HandOptions
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import of_one_game, selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.leak_search import LeakSearch
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.spots.ranges import RangeLike
from polarize.spots.tables.options import Amounts
from polarize.spots.tree_options import TreeOptions, refuse_unused


class LeakOptions(HandOptions, TreeOptions, total=False):
    """Which hands count, and the tree that their flops are solved on."""


@spelled_out
def find_leaks(
    paths: HistoryPaths | None = None,
    *,
    minutes: float = defaults.LEAK_MINUTES,
    seed: int = defaults.SEED,
    scheduler: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    payouts: Amounts | None = None,
    **options: Unpack[LeakOptions],
) -> Leaks:
    """Find where a player loses most, with the tables `leaks`, `mistakes` and `skipped`.

    Every decision before the flop is marked against a solved table. Heads-up flops are reviewed
    for so many `minutes`, in an order that `seed` draws, here or on a Dask `scheduler`. The hands
    are chosen as in `read_hands`, and the other arguments are those of `review_hands`.
    """
    seed = checks.whole("The seed", seed, 0, 2**63 - 1)
    effort = Effort(checks.number("The minutes", minutes), seed, scheduler)
    given = dict(options)
    of_the_hands = {key: given.pop(key, None) for key in HandOptions.__annotations__}
    if not effort.minutes and of_the_hands["db"] is None:  # a store may hold earlier reviews
        of_the_flops = {"oop": oop, "ip": ip, "scheduler": scheduler, **given}
        of_the_flops |= {"seed": None if seed == defaults.SEED else seed}
        of_the_flops |= dict.fromkeys(("rake", "rake_cap"))
        refuse_unused(of_the_flops, "is for flops, and with 0 `minutes` none is solved.", "minutes")
    marker, payoffs = read_marking({"oop": oop, "ip": ip, "payouts": payouts, **given})
    reading = selected(paths, of_the_hands)
    selection, other_hands = of_one_game(reading.selection, has_prizes=bool(payoffs.payouts))
    search = LeakSearch(selection, marker, HandPayoffs(selection, payoffs))
    if not search.hands:
        whose = "nobody's" if selection.player is None else f"none of {quote(selection.player)}'s"
        unread = "".join(f" {one.reason}" for one in reading.skipped[:1] if not selection.stored)
        raise InputError(
            f"Leaks need cards that are dealt face up, and in these hands {whose} are. Cards that "
            "are seen only at a showdown are a biased sample."
            if selection.stored
            else f"There is no hand to look at.{unread}"
        )
    preflop = search.preflop.marks()
    return Leaks(search, preflop, search.after_the_flop(effort), other_hands, reading.skipped)
