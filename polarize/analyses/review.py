"""`review_hands`."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from polarize.arguments.histories import Histories, HistoryPaths, hands_to_review
from polarize.arguments.ranges import RangeLike
from polarize.arguments.tree_options import TreeOptions
from polarize.core import checks
from polarize.core.errors import printable
from polarize.core.signatures import spelled_out
from polarize.histories.review import Review
from polarize.running.reviewing import Reviewer, one_by_one


@spelled_out
def review_hands(
    paths: HistoryPaths,
    *,
    hand_id: str | Iterable[str] | None = None,
    player: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    **options: Unpack[TreeOptions],
) -> Review:
    """Mark a player's decisions after the flop, with tables `decisions`, `options` and `hands`.

    Each hand is solved from the ranges of a table like its own, or from `oop` and `ip`, with its
    real pot, stack and sizes. The other arguments shape the tree, as in `solve`.
    """
    reviewer = Reviewer({"oop": oop, "ip": ip, **options})
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    player = player and printable(player)  # as the names in the hands are
    histories = Histories(paths, player)
    chosen, others = hands_to_review(histories, ids, player)
    reviewed, undone = one_by_one(chosen, lambda hand: [*reviewer.review(hand, player)])
    reviewed.sort(key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else histories.skipped
    return Review(reviewed, reviewer.method.rules(3), others, skipped, undone)
