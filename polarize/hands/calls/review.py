"""`review_hands`."""

from collections.abc import Iterable
from itertools import chain
from typing import Unpack

import numpy as np

from polarize.core import checks
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import hands_to_review, selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.review import Review
from polarize.hands.reviewing import marked_in_turn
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
    marker, given = read_marking({"oop": oop, "ip": ip, "payouts": payouts, **options})
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    reading = selected(paths, {"player": player, "db": db})
    chosen, others = hands_to_review(reading, ids)
    found = marked_in_turn(chosen, reading.selection, marker, HandPayoffs(reading.selection, given))
    costliest = sorted(chain(*found.values()), key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else reading.skipped
    return Review(costliest, marker, given, others, skipped, len(chosen) - len(found))
