"""`review_hands`."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, Unpack

import numpy as np

from polarize.analyses import solving
from polarize.analyses.history_files import Histories, HistoryPaths
from polarize.analyses.range_arguments import RangeLike, as_range
from polarize.analyses.spot_arguments import SpotArguments
from polarize.analyses.tree_options import TreeOptions, refuse_unused
from polarize.betting.preset_spots import NEAR_THE_STACK, SPOTS, STACK
from polarize.betting.rules import SEATS
from polarize.betting.spot import Spot
from polarize.core import checks, job
from polarize.core.board import Board
from polarize.core.errors import InputError, did_you_mean, listing, located, quote
from polarize.core.signatures import spelled_out
from polarize.equity.narrowing import narrowed
from polarize.histories.choices import nearest_presets, spot_of
from polarize.histories.hand import Hand
from polarize.histories.marking import Method, marks_of
from polarize.histories.review import Review, Reviewed
from polarize.histories.unsolved import equity_marks
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.solved import Solved

LATER_ACCURACY = 0.0005  # turns and rivers are quick to solve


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

    Each hand is solved from the presets of its spot, or from `oop` and `ip`, with its real pot,
    stack and sizes. The other arguments shape the tree, as in `solve`.
    """
    reviewer = Reviewer({"oop": oop, "ip": ip, **options})
    ids = {str(one).strip().lstrip("#") for one in checks.one_or_many(hand_id or ())}
    histories = Histories(paths, player)
    chosen, others = _chosen(histories, ids, player)
    reviewed, undone = _one_by_one(chosen, lambda hand: [*reviewer.review(hand, player)])
    reviewed.sort(key=lambda one: -np.nan_to_num(one.ev_lost, nan=-1))
    skipped = [] if ids else histories.skipped
    return Review(reviewed, reviewer.method.rules(3), others, skipped, undone)


class Reviewer:
    """Everything is read and checked before the first solve."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        real = {name: given.get(name) for name in ("pot", "stack")}
        refuse_unused(real, "comes from each hand in a review. Leave it out.")
        arguments = SpotArguments(given)
        if given.get("lock") or arguments.sets("locks"):
            raise InputError("A review takes no `lock`. Leave it out.", arguments=["lock"])
        self._given = {s: arguments.recipes[s] for s in range(2) if arguments.sets(SEATS[s])}
        self._goal = arguments.goal()
        is_whole = given.get("oop") is None and given.get("ip") is None
        self._preset = SPOTS.get(str(given.get("spot")).strip().lower()) if is_whole else None
        self.method = Method(cache(arguments.betting), self._solve)
        self.method.rules(3)

    def review(self, hand: Hand, name: str | None) -> Iterator[Reviewed]:
        heroes, spot, seats = hand.deciders(name), spot_of(hand), sorted(hand.behind)
        with located(f"In the hand {hand.hand_id}"):
            ranges = self._ranges(hand)
            covered = len(seats) == 2 and (spot is not None or len(self._given) == 2)
            if covered:
                marks = list(marks_of(hand, heroes, [ranges[p] for p in seats], self.method))
            else:
                marks = list(equity_marks(hand, heroes, ranges))
        for player, cards in heroes.items():
            own = tuple(mark for mark in marks if mark.player == player)
            notes = (
                [*self._doubts(hand, ranges)] if covered else [*_why_no_more(hand, player, ranges)]
            )
            if len(own) < sum(act.player == player for acts in hand.streets[1:] for act in acts):
                notes.append("The marks stop where the other range has no hand left.")
            yield Reviewed(hand, player, cards, spot, ranges, own, tuple(notes))

    def _ranges(self, hand: Hand) -> dict[int, Range]:
        presets = nearest_presets(hand)
        known = {p: Recipe(as_range(presets[p])) for p in sorted(hand.behind) if p in presets}
        if len(hand.behind) == 2:
            seats = sorted(hand.behind)
            if self._preset and self._preset.seats == tuple(hand.positions[p] for p in seats[::-1]):
                seats.reverse()  # at a table of two, the small blind is in position
            known |= {seats[seat]: recipe for seat, recipe in self._given.items()}
        return dict(zip(known, narrowed([*known.values()], Board(hand.board[:3])), strict=True))

    def _doubts(self, hand: Hand, ranges: Mapping[int, Range]) -> Iterator[str]:
        if not any(held.format == "preset" for held in ranges.values()):
            return
        stack = min(hand.stacks[player] for player in hand.behind)
        if not NEAR_THE_STACK[0] <= stack <= NEAR_THE_STACK[1]:
            yield f"The shorter stack was {stack:.0f} bb, and the presets are for {STACK}."
        if len(hand.names) == 2:
            yield "The table was heads-up, where real ranges are far wider than the presets."

    def _solve(self, spot: Spot) -> Solved:
        goal = self._goal
        if len(spot.board) > 3:
            goal = goal._replace(accuracy=min(goal.accuracy, LATER_ACCURACY))
        solved, _ = solving.solved(spot, goal)
        solving.warn_unless_reached(self._goal, solved.exploitability)
        return solved


def _why_no_more(hand: Hand, player: int, ranges: Mapping[int, Range]) -> Iterator[str]:
    if len(hand.behind) > 2:
        yield f"{len(hand.behind)} players saw the flop, and the solver is for two."
    else:
        yield "No preset spot fits the play before the flop, so solving it needs both ranges."
    others = [p for p in hand.behind if p != player]
    if unknown := [hand.positions[p].upper() for p in others if p not in ranges]:
        yield f"No range is known for {listing(unknown)}."
    if len(unknown) < len(others):
        yield "Equity is against the nearest ranges, as they were before the flop."


def _chosen(histories: Histories, ids: set[str], player: str | None) -> tuple[list[Hand], int]:
    """Return the hands to review, and how many others were asked for."""
    chosen, asked, met = [], 0, set()
    for hand in histories:
        met.add(hand.hand_id)
        if not ids or hand.hand_id in ids:
            asked += 1
            chosen += [hand] if hand.deciders(player) else []
    reasons = {skipped.hand_id: skipped.reason for skipped in histories.skipped}
    for missing in sorted(ids - met):
        if missing in reasons:
            raise InputError(f"The hand {quote(missing)} cannot be read. {reasons[missing]}")
        advice = (
            did_you_mean(missing, sorted(met)[:5000]) or f"They have {listing(sorted(met), 4)}."
        )
        raise InputError(f"There is no hand {quote(missing)} in these files. {advice}")
    if not met:
        raise InputError(f"No hand can be read. {next(iter(reasons.values()))}")
    if not chosen:
        who = "a player whose cards are dealt" if player is None else quote(player)
        raise InputError(
            f"No decision after the flop is by {who}, with known cards. Pick other hands, or name "
            "a `player` who showed down.",
            arguments=["player"],
        )
    return chosen, asked - len(chosen)


def _one_by_one(
    hands: list[Hand], review: Callable[[Hand], list[Reviewed]]
) -> tuple[list[Reviewed], int]:
    """Return the reviews, and how many hands were left if the job was stopped."""
    if len(hands) == 1:
        return review(hands[0]), 0
    whole, started, reviewed = job.current(), time.monotonic(), []

    def overall(done: int, progress: job.Progress) -> None:
        each = (time.monotonic() - started) / max(done, 1)
        left = f", about {job.duration(each * (len(hands) - done))} left" * bool(done)
        if whole.on_progress:
            share = (done + (progress.done or 0)) / len(hands)
            whole.on_progress(
                job.Progress(f"Reviewing hand {done + 1:,} of {len(hands):,}{left}", share)
            )

    for done, hand in enumerate(hands):
        try:
            with replace(whole, on_progress=partial(overall, done), on_measure=None).running():
                job.report("", 0)
                reviewed += review(hand)
        except job.Cancelled:
            if not reviewed:
                raise
            return reviewed, len(hands) - done
    return reviewed, 0
