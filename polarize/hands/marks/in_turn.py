"""Mark some hands whole, one after another, as a review does."""

import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import nullcontext, suppress

from polarize.core import job
from polarize.hands.hand import Hand
from polarize.hands.marks.mark import Why, marks_text
from polarize.hands.marks.marker import MarkedHand, Marker, turns_of
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.preflop import PreflopMark, Turn, marks_of
from polarize.hands.store.selection import Selection

MOST_UNTOLD, WORTH_TELLING = 10, 5  # flops in a review; and big blinds


def marked_in_turn(
    hands: Mapping[int, Hand],
    selection: Selection,
    markers: Mapping[str, Marker],
    payoffs: HandPayoffs,
) -> tuple[list[MarkedHand], int]:
    """Mark all the play before the flop, and then the flops, the largest pots first.

    If the job is stopped, return the hands that are done, and how many are left.
    """
    played_for = {key: payoffs.of_hand(key, hand) for key, hand in hands.items()}
    preflop = _before_the_flop(hands, selection, markers, played_for)
    seats = selection.rows("SELECT hand, place, decides FROM seated WHERE mine AND cards NOT NULL")
    own, found = {row[:2] for row in seats}, list[MarkedHand]()
    flops = {key for key, _, decides in seats if decides} & hands.keys()
    started, done = time.monotonic(), 0
    for key in sorted(hands, key=lambda key: (key in flops, -hands[key].pots[-1])):
        hand, task = hands[key], f"Reviewing hand {done + 1:,} of {len(flops):,} with a flop"
        marker, each = markers[hand.occasion.game], (time.monotonic() - started) / max(done, 1)
        task += f", about {job.duration(each * (len(flops) - done))} left" if done else ""
        try:
            with job.as_a_part(task, done / len(flops)) if key in flops else nullcontext():
                marked = marker.from_the_flop(hand, selection.names, played_for[key], explains=True)
        except job.Cancelled:
            if not found:
                raise
            break
        marked = [one._replace(preflop=(*preflop[key, one.player],)) for one in marked]
        marked = [one for one in marked if (key, one.player) in own and one.all_decisions]
        found += marked
        if key in flops:
            done += 1
            _keep(key, marked, selection, marker)
            _tell(marked if len(flops) > MOST_UNTOLD else [])
    return found, len(flops) - done


def _before_the_flop(
    hands: Mapping[int, Hand],
    selection: Selection,
    markers: Mapping[str, Marker],
    played_for: Mapping[int, PlayedFor],
) -> dict[tuple[int, int], list[tuple[Turn, PreflopMark | Why]]]:
    found = defaultdict(list)
    for game, marker in markers.items():
        turns = [
            ((key, player), turn)
            for key, hand in hands.items()
            if hand.occasion.game == game
            for player, cards in hand.known_cards(selection.names).items()
            for turn in turns_of(hand, player, cards, played_for[key])
        ]
        marks = marks_of([turn for _, turn in turns], marker.tables)
        for (seat, turn), mark in zip(turns, marks, strict=True):
            found[seat].append((turn, mark))
    return found


def _keep(key: int, marked: list[MarkedHand], selection: Selection, marker: Marker) -> None:
    if selection.store.file is not None:
        selection.store.keep_reviews(
            (key, one.player, marker.method_name(one.played_for), marks_text(one.after_the_flop))
            for one in marked
            if one.decisions
        )


def _tell(marked: list[MarkedHand]) -> None:
    """Give a long review's large mistakes as they are found."""
    for one in marked:
        if one.ev_lost >= WORTH_TELLING:
            with suppress(job.Cancelled):  # which the next hand meets
                job.report(f"Hand {one.hand.hand_id}: mistakes lose {one.ev_lost:.1f} bb.", None)
