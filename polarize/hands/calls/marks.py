"""`review_hands` and `find_leaks`."""

from collections.abc import Iterable
from itertools import chain
from typing import Unpack

import numpy as np

from polarize.core import checks, defaults
from polarize.core.errors import InputError, quote
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.hands.inputs.filters import HandOptions
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import hands_to_review, of_one_game, selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.leaks.flop_sample import Effort
from polarize.hands.leaks.result import Leaks
from polarize.hands.leaks.search import LeakSearch
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.review import Review, marked_in_turn
from polarize.spots.ranges import RangeLike
from polarize.spots.tree_options import Amounts, TreeOptions, refuse_unused


@spelled_out
def review_hands(
    paths: HistoryPaths | None = None,
    *,
    hand_id: str | Iterable[str] | None = None,
    player: str | None = None,
    db: FilePath | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    payouts: Amounts | None = None,
    **options: Unpack[TreeOptions],
) -> Review:
    """Mark a player's decisions after the flop, with tables `decisions`, `options` and `hands`.

    Each hand is solved from the ranges of a table like its own, or from `oop` and `ip`, with its
    real pot, stack and sizes, and with the rake that its stake pays unless `rake` is given. A
    tournament's `payouts` go into that table. The other arguments shape the tree, as in `solve`.
    With `db`, the hands are those of that store, which gets any `paths` and keeps the marks.
    """
    marker, given = read_marking({"oop": oop, "ip": ip, "payouts": payouts, **options})
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    reading = selected(paths, {"player": player, "db": db})
    chosen, others = hands_to_review(reading, ids)
    found = marked_in_turn(chosen, reading.selection, marker, HandPayoffs(reading.selection, given))
    costliest = sorted(chain(*found.values()), key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else reading.skipped
    return Review(costliest, marker, given, others, skipped, len(chosen) - len(found))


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
