"""Mark the hands of a store one after another, and keep their marks there."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial

from polarize.core import job
from polarize.hands.hand import Hand
from polarize.hands.marks.marker import MarkedHand, Marker
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.stored import marks_text
from polarize.hands.store.selection import Selection


def marked_in_turn(
    hands: Mapping[int, Hand], selection: Selection, marker: Marker, payoffs: HandPayoffs
) -> dict[int, list[MarkedHand]]:
    """Return each hand's marks by its key. If the job is stopped, those that are done."""
    whole, started, found = job.current(), time.monotonic(), dict[int, list[MarkedHand]]()

    def overall(done: int, progress: job.Progress) -> None:
        each = (time.monotonic() - started) / max(done, 1)
        left = f", about {job.duration(each * (len(hands) - done))} left" if done else ""
        if whole.on_progress:
            share = (done + (progress.done or 0)) / len(hands)
            task = f"Reviewing hand {done + 1:,} of {len(hands):,}{left}"
            whole.on_progress(job.Progress(task, share))

    for done, (key, hand) in enumerate(hands.items()):
        one_of_many = replace(whole, on_progress=partial(overall, done), on_measure=None)
        try:
            with (one_of_many if len(hands) > 1 else whole).running():
                job.stop_if_cancelled()
                found[key] = marker.marked(hand, selection.player, payoffs.of_hand(key, hand))
        except job.Cancelled:
            if not found:
                raise
            break
    if selection.store.file is not None:
        method = cache(marker.method_name)
        selection.store.keep_reviews(
            (key, one.player, method(one.played_for), marks_text(marks))
            for key, players in found.items()
            for one in players
            if (marks := one.marks)
        )
    return found
