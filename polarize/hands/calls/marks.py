"""`review_hands` and `find_leaks`."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import numpy as np

from polarize.core import checks, defaults
from polarize.core.errors import InputError, quote
from polarize.core.signatures import spelled_out
from polarize.hands.inputs.filters import HandOptions
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import hands_to_review, of_one_game, selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.leaks.flop_sample import Effort
from polarize.hands.leaks.result import Leaks
from polarize.hands.leaks.search import LeakSearch
from polarize.hands.marks.in_turn import marked_in_turn
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.review import Review
from polarize.spots.ranges import RangeLike
from polarize.spots.tree_options import Amounts, TreeOptions, refuse_unused


class MarkOptions(HandOptions, TreeOptions, total=False):
    """Which hands count, and the tree that their flops are solved on."""


@spelled_out
def review_hands(
    paths: HistoryPaths | None = None,
    *,
    hand_id: str | Iterable[str] | None = None,
    against: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    payouts: Amounts | None = None,
    **options: Unpack[MarkOptions],
) -> Review:
    """Mark each of a player's decisions. The main tables are `preflop`, `decisions` and `hands`.

    A hand is marked in its own game: a table like its own, its real pot, stacks and sizes, the rake
    that its stake pays unless `rake` is given, and a tournament's `payouts`. `against` is
    "solution", or "pool" for the ranges of the people who were there; `oop` and `ip` replace the
    ranges on a flop. The hands are chosen as in `read_hands`, and the other arguments shape the
    tree, as in `solve`. With `db`, that store keeps the marks.
    """
    of_the_hands, given = _apart(options)
    marker_for, payoffs = read_marking(
        {"oop": oop, "ip": ip, "payouts": payouts, "against": against, **given}
    )
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    reading = selected(paths, of_the_hands, keeps_all_text=True)
    selection, (chosen, others) = reading.selection, hands_to_review(reading, ids)
    markers = {game: marker_for(selection, game) for game in sorted({*selection.games.game})}
    found, undone = marked_in_turn(chosen, selection, markers, HandPayoffs(selection, payoffs))
    costliest = sorted(found, key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else reading.skipped
    return Review(costliest, next(iter(markers.values())), payoffs, others, skipped, undone)


def _apart(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return those that choose the hands, and the others."""
    others = dict(options)
    return {key: others.pop(key, None) for key in HandOptions.__annotations__}, others


@spelled_out
def find_leaks(
    paths: HistoryPaths | None = None,
    *,
    minutes: float = defaults.LEAK_MINUTES,
    seed: int = defaults.SEED,
    scheduler: str | None = None,
    against: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    payouts: Amounts | None = None,
    **options: Unpack[MarkOptions],
) -> Leaks:
    """Find where a player loses most, with the tables `leaks`, `habits` and `mistakes`.

    Every decision before the flop is marked against a solved table. Flops are reviewed
    for so many `minutes`, in an order that `seed` draws, here or on a Dask `scheduler`. The hands
    are chosen as in `read_hands`, and the other arguments are those of `review_hands`.
    """
    seed = checks.whole("The seed", seed, 0, 2**63 - 1)
    effort = Effort(checks.number("The minutes", minutes), seed, scheduler)
    of_the_hands, given = _apart(options)
    if not effort.minutes and of_the_hands["db"] is None:  # a store may hold earlier reviews
        of_the_flops = {"oop": oop, "ip": ip, "scheduler": scheduler, **given}
        of_the_flops |= {"seed": None if seed == defaults.SEED else seed}
        of_the_flops |= dict.fromkeys(("rake", "rake_cap"))
        refuse_unused(of_the_flops, "is for flops, and with 0 `minutes` none is solved.", "minutes")
    marker_for, payoffs = read_marking(
        {"oop": oop, "ip": ip, "payouts": payouts, "against": against, **given}
    )
    reading = selected(paths, of_the_hands)
    selection, other_hands = of_one_game(reading.selection, has_prizes=bool(payoffs.payouts))
    marker = marker_for(selection, str(selection.filters.game))
    search = LeakSearch(selection, marker, HandPayoffs(selection, payoffs))
    if not search.hands:
        whose = f"none of {quote(selection.names[0])}'s" if selection.names else "nobody's"
        unread = "".join(f" {one.reason}" for one in reading.skipped[:1] if not selection.stored)
        raise InputError(
            f"Leaks need cards that are dealt face up, and in these hands {whose} are. Cards that "
            "are seen only at a showdown are a biased sample."
            if selection.stored
            else f"There is no hand to look at.{unread}"
        )
    preflop = search.before_the_flop()
    return Leaks(
        search, preflop, search.after_the_flop(effort, preflop), other_hands, reading.skipped
    )
