"""`review_hands`."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from polarize.core import checks
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import hands_to_review, selected
from polarize.hands.marks.marker import Reviewer, keep_reviews, one_by_one
from polarize.hands.review import Review, ReviewedHand
from polarize.spots.ranges import RangeLike
from polarize.spots.tables.options import Amounts
from polarize.spots.tree_options import TreeOptions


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
    reviewer = Reviewer({"oop": oop, "ip": ip, "payouts": payouts, **options})
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    reading = selected(paths, {"player": player, "db": db})
    chosen, others = hands_to_review(reading, ids)
    player, payoffs = reading.selection.player, reviewer.payoffs_in(reading.selection)

    def review(key: int) -> list[ReviewedHand]:
        return [*reviewer.review(chosen[key], player, payoffs.of_hand(key, chosen[key]))]

    reviewed, undone = one_by_one([*chosen], review)
    if db is not None:
        keep_reviews(reading.selection.store, reviewer, chosen, reviewed)
    reviewed.sort(key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else reading.skipped
    return Review(
        reviewed, reviewer.method.rules(3), others, skipped, *payoffs.what_was_given, undone
    )
