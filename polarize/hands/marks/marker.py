"""Review played hands one after another, each from the ranges of its own table."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from polarize.betting.preset_spots import NEAR_THE_STACK, SPOTS, STACK
from polarize.betting.rules import SEATS
from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.board import Board
from polarize.core.errors import InputError, listing, located
from polarize.equity.narrowing import narrowed
from polarize.files.cache import key_of
from polarize.hands.hand import Hand
from polarize.hands.marks.at_a_table import game_of
from polarize.hands.marks.mark import postflop_mark
from polarize.hands.marks.payoffs import HandPayoffs, payouts_of
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.postflop import ReviewMethod, solved_decisions
from polarize.hands.marks.stored import marks_text
from polarize.hands.marks.unsolved import unsolved_decisions
from polarize.hands.review import ReviewedHand
from polarize.hands.statistics.choices import nearest_presets, spot_of
from polarize.hands.store.selection import Selection
from polarize.hands.store.tables import HandStore
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.solved import SolvedSpot
from polarize.solver.soundness import warn_of_unanswered_raises
from polarize.spots import solves
from polarize.spots.arguments import SpotArguments
from polarize.spots.keys import recipe_record
from polarize.spots.locks import LOOSE_KINDS
from polarize.spots.ranges import as_range
from polarize.spots.record import betting_record
from polarize.spots.tables.solves import table_of
from polarize.spots.tree_options import refuse_unused
from polarize.table.solved import class_range

LATER_ACCURACY = 0.0005  # turns and rivers are quick to solve


class Reviewer:
    """Reviews hands with one call's options, which are all checked before the first solve."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        real = {name: given.get(name) for name in ("pot", "stack")}
        refuse_unused(real, "comes from each hand in a review. Leave it out.")
        arguments = SpotArguments(given)
        if arguments.has_locks:
            problem = "A review takes no `lock`, `only` or `always`. Leave it out."
            raise InputError(problem, arguments=("lock", *LOOSE_KINDS))
        self._given = {s: arguments.recipes[s] for s in range(2) if arguments.sets(SEATS[s])}
        self.goal = arguments.goal()
        is_whole = given.get("oop") is None and given.get("ip") is None
        if None not in (given.get("oop"), given.get("ip")) and str(given.get("spot")) in SPOTS:
            refuse_unused(
                {"spot": True}, "only gives ranges here, and both are given. Leave it out."
            )
        self._preset = SPOTS.get(str(given.get("spot")).strip().lower()) if is_whole else None
        self.method = ReviewMethod(cache(arguments.betting), self._solve)
        rake = self.method.rules(3).rake
        self._rake = rake if arguments.sets("rake") else None
        self._cap = None if self._rake else rake.cap
        self.payouts = payouts_of(given.get("payouts"), self._rake)
        # A cap alone goes with the rate that the hands paid.
        SpotArguments({**given, "rake_cap": self._rake and rake.cap}).refuse_idle_arguments(3)

    def payoffs_in(self, selection: Selection) -> HandPayoffs:
        return HandPayoffs(selection, self._rake, self._cap, self.payouts)

    @property
    def has_both_ranges(self) -> bool:
        return len(self._given) == 2

    def method_name(self, job_name: str, played_for: PlayedFor) -> str:
        """Name all that these options decide of a mark, for a store to keep it under."""
        trees = [betting_record(self.method.rules(streets)) for streets in (1, 2, 3)]
        ranges = {SEATS[seat]: recipe_record(recipe) for seat, recipe in self._given.items()}
        effort = self.goal.accuracy, self.goal.iterations
        return key_of("marks", job_name, trees, ranges, played_for, *effort).path.stem

    def review(self, hand: Hand, name: str | None, played_for: PlayedFor) -> Iterator[ReviewedHand]:
        heroes, spot, seats = hand.deciders(name), spot_of(hand), sorted(hand.behind)
        with located(f"In the hand {hand.hand_id}"):
            ranges, doubts = self._ranges(hand, played_for)
            are_presets = any(held.format == "preset" for held in ranges.values())
            fit = spot is not None or self.has_both_ranges or not are_presets
            covered = len(seats) == len(ranges) == 2 and fit
            if covered:
                both = [ranges[player] for player in seats]
                decisions = list(solved_decisions(hand, heroes, both, self.method, played_for))
            else:
                decisions = list(unsolved_decisions(hand, heroes, ranges))
        for player, cards in heroes.items():
            own = tuple(decision for decision in decisions if decision.player == player)
            notes = [
                *(self._doubts(hand, ranges) if covered else _why_no_more(hand, player, ranges))
            ]
            notes += doubts
            if len(seats) > 2 and self._given:
                notes.append("The ranges that were given are for two players, and are not used.")
            if len(own) < sum(act.player == player for acts in hand.streets[1:] for act in acts):
                notes.append("The marks stop where the other range has no hand left.")
            yield ReviewedHand(hand, player, cards, spot, ranges, own, tuple(notes), played_for)

    def at_its_table(self, hand: Hand, played_for: PlayedFor) -> tuple[dict[int, Range], list[str]]:
        """Return the ranges that the hand's own table brings to the flop, and any doubts."""
        if not (found := game_of(hand, played_for)):
            return {}, []
        game, line = found
        solved = table_of(game)
        here, seats = solved.node(solved.path(line)), game.rules.seats
        behind = sorted(game.rules.began[player] for player in hand.behind)
        depth = f"{len(seats)} seats at {behind[-2]:g} bb"
        ranges = {
            p: class_range(here.ranges[p], f"{seats[p]} of {depth}") for p in sorted(hand.behind)
        }
        return ranges, [
            f'The table hardly ever plays "{step}" there, so that range is a guess.'
            for step in here.guessed
            if seats.index(step.seat) in ranges
        ]

    def _ranges(self, hand: Hand, played_for: PlayedFor) -> tuple[dict[int, Range], list[str]]:
        are_given = len(hand.behind) == 2 and self.has_both_ranges
        found, notes = ({}, []) if are_given else self.at_its_table(hand, played_for)
        presets = {} if found else nearest_presets(hand)
        found = found or {p: as_range(presets[p]) for p in sorted(hand.behind) if p in presets}
        return self.ranges_on_the_flop(hand, found), notes

    def ranges_on_the_flop(self, hand: Hand, usual: Mapping[int, Range]) -> dict[int, Range]:
        """Any that were given take the place of the usual ones."""
        known = {player: Recipe(held) for player, held in usual.items()}
        if len(hand.behind) == 2:
            seats = sorted(hand.behind)
            if self._preset and self._preset.seats == tuple(hand.positions[p] for p in seats[::-1]):
                seats.reverse()  # at a table of two, the small blind is in position
            known |= {seats[seat]: recipe for seat, recipe in self._given.items()}
        ranges = narrowed([*known.values()], Board(hand.board[:3]))
        return dict(zip(known, ranges, strict=True))

    def _doubts(self, hand: Hand, ranges: Mapping[int, Range]) -> Iterator[str]:
        if not any(held.format == "preset" for held in ranges.values()):
            return
        stack = min(hand.stacks[player] for player in hand.behind)
        if not NEAR_THE_STACK[0] <= stack <= NEAR_THE_STACK[1]:
            yield f"The shorter stack was {stack:.0f} bb, and the presets are for {STACK}."
        if len(hand.names) == 2:
            yield "The table was heads-up, where real ranges are far wider than the presets."

    def _solve(self, spot: Spot) -> SolvedSpot:
        goal = self.goal
        if len(spot.board) > 3:
            goal = goal._replace(accuracy=min(goal.accuracy / 10, LATER_ACCURACY))
        solved, _ = solves.solved(spot, goal)
        solves.warn_unless_reached(self.goal, solved.exploitability)
        warn_of_unanswered_raises([solved.start])
        return solved


def _why_no_more(hand: Hand, player: int, ranges: Mapping[int, Range]) -> Iterator[str]:
    if len(hand.behind) > 2:
        yield f"{len(hand.behind)} players saw the flop, and the solver is for two."
    else:
        yield "No table or preset fits the play before the flop, so solving it needs both ranges."
    others = [p for p in hand.behind if p != player]
    if unknown := [hand.positions[p].upper() for p in others if p not in ranges]:
        yield f"No range is known for {listing(unknown)}."
    if len(unknown) < len(others):
        yield "Equity is against the ranges as they were before the flop."


def keep_reviews(
    store: HandStore, reviewer: Reviewer, hands: Mapping[int, Hand], reviewed: list[ReviewedHand]
) -> None:
    rows = {id(hand): row for row, hand in hands.items()}
    method = cache(partial(reviewer.method_name, "review"))
    marks = [
        (rows[id(one.hand)], one.player, method(one.played_for), marks_text(solved))
        for one in reviewed
        if (solved := [postflop_mark(one.hand, one.cards, d) for d in one.decisions if d.options])
    ]
    store.keep_reviews(marks)


def one_by_one(
    hands: list[int], review: Callable[[int], list[ReviewedHand]]
) -> tuple[list[ReviewedHand], int]:
    """Return the reviews, and how many hands were left if the job was stopped."""
    if len(hands) == 1:
        return review(hands[0]), 0
    whole, started, reviewed = job.current(), time.monotonic(), []

    def overall(done: int, progress: job.Progress) -> None:
        each = (time.monotonic() - started) / max(done, 1)
        left = f", about {job.duration(each * (len(hands) - done))} left" if done else ""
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
