"""The one way from a played hand to its marks after the flop."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from polarize.betting.preset_spots import NEAR_THE_STACK, STACK
from polarize.betting.rules import SEATS, Betting
from polarize.betting.spot import Spot
from polarize.betting.tree import build_tree
from polarize.core.board import Board
from polarize.core.cards import Cards
from polarize.core.errors import listing, located
from polarize.equity.narrowing import narrowed
from polarize.files.cache import key_of
from polarize.hands.hand import Hand
from polarize.hands.marks.at_a_table import game_of
from polarize.hands.marks.mark import Mark, postflop_mark
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.postflop import ReviewedDecision, solved_decisions
from polarize.hands.marks.unsolved import unsolved_decisions
from polarize.hands.statistics.choices import nearest_presets, spot_of
from polarize.ranges.filters import Recipe
from polarize.ranges.formats import from_text
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.spots.record import betting_record, recipe_record
from polarize.spots.tables.solves import table_of
from polarize.table.solved import class_range


class MarkedHand(NamedTuple):
    """One player's part in one hand, with each decision beside the solution."""

    hand: Hand
    player: int
    cards: Cards
    spot: str | None
    ranges: dict[int, Range]  # that were assumed, by player
    decisions: tuple[ReviewedDecision, ...]
    notes: tuple[str, ...]
    played_for: PlayedFor

    @property
    def marks(self) -> list[Mark]:
        """The decisions that were solved, as a store keeps them and leaks add them up."""
        return [postflop_mark(self.hand, self.cards, one) for one in self.decisions if one.options]

    @property
    def mistakes(self) -> list[ReviewedDecision]:
        return [decision for decision in self.decisions if decision.is_a_mistake]

    @property
    def ev_lost(self) -> float:
        """What the mistakes lost, or nan if the hand was not solved."""
        if not any(decision.options for decision in self.decisions):
            return np.nan
        return float(sum(mistake.ev_lost for mistake in self.mistakes))


class Marker(NamedTuple):
    """How hands are marked. It holds plain values, so that any machine can use it."""

    rules: tuple[Betting, ...]  # for one, two and three streets; each hand has its pot and stack
    goal: Goal
    given: Mapping[int, Recipe]  # by seat, in place of the table's ranges
    preset_seats: tuple[str, ...] = ()  # the positions that they are for, if a preset gave both

    def marked(self, hand: Hand, name: str | None, played_for: PlayedFor) -> list[MarkedHand]:
        """Return the marks of the player of that name, or else of each whose history it is."""
        heroes, spot, seats = hand.deciders(name), spot_of(hand), sorted(hand.behind)
        with located(f"In the hand {hand.hand_id}"):
            ranges, doubts = self._ranges(hand, played_for)
            are_presets = any(held.format == "preset" for held in ranges.values())
            fit = spot is not None or len(self.given) == 2 or not are_presets
            is_solved = len(seats) == len(ranges) == 2 and fit
            if is_solved:
                both = [ranges[player] for player in seats]
                found = [*solved_decisions(hand, heroes, both, self.rules, self.goal, played_for)]
            else:
                found = [*unsolved_decisions(hand, heroes, ranges)]
        marked = []
        for player, cards in heroes.items():
            own = tuple(decision for decision in found if decision.player == player)
            notes = [*(_doubts(hand, ranges) if is_solved else _why_no_more(hand, player, ranges))]
            notes += doubts
            if len(seats) > 2 and self.given:
                notes.append("The ranges that were given are for two players, and are not used.")
            if len(own) < sum(act.player == player for acts in hand.streets[1:] for act in acts):
                notes.append("The marks stop where the other range has no hand left.")
            marked.append(MarkedHand(hand, player, cards, spot, ranges, own, (*notes,), played_for))
        return marked

    def method_name(self, played_for: PlayedFor) -> str:
        """Return a name for all that decides a hand's marks, for a store to keep them under."""
        trees = [betting_record(rules) for rules in self.rules]
        ranges = {SEATS[seat]: recipe_record(recipe) for seat, recipe in self.given.items()}
        effort = self.goal.accuracy, self.goal.iterations, self.goal.fast
        return key_of("marks", "review", trees, ranges, played_for, *effort).path.stem

    def flop_of(self, hand: Hand, played_for: PlayedFor) -> Spot:
        """Return a heads-up hand's flop on the usual tree, whatever was really bet."""
        ranges, _ = self._ranges(hand, played_for)
        oop, ip = (ranges[player] for player in sorted(ranges))
        pot, stack = hand.pots[0], hand.effective_stack
        rules = self.rules[-1]._replace(pot=pot, stacks=(stack, stack), rake=played_for.rake)
        return Spot(Board(hand.board[:3]), (oop, ip), build_tree(rules))

    def _ranges(self, hand: Hand, played_for: PlayedFor) -> tuple[dict[int, Range], list[str]]:
        """Return the ranges on the flop that are known, by player, and any doubts about them."""
        seats = sorted(hand.behind)
        are_given = len(seats) == len(self.given) == 2
        found, doubts = ({}, []) if are_given else _at_its_table(hand, played_for)
        presets = {} if found else nearest_presets(hand)
        known = {player: Recipe(held) for player, held in found.items()}
        known |= {player: from_text(presets[player]) for player in seats if player in presets}
        if len(seats) == 2:
            if self.preset_seats == tuple(hand.positions[player] for player in seats[::-1]):
                seats.reverse()  # at a table of two, the small blind is in position
            known |= {seats[seat]: recipe for seat, recipe in self.given.items()}
        ranges = narrowed([*known.values()], Board(hand.board[:3]))
        return dict(zip(known, ranges, strict=True)), doubts


def _at_its_table(hand: Hand, played_for: PlayedFor) -> tuple[dict[int, Range], list[str]]:
    if not (found := game_of(hand, played_for)):
        return {}, []
    game, line = found
    solved = table_of(game)
    here, seats = solved.node(solved.path(line)), game.rules.seats
    behind = sorted(game.rules.began[player] for player in hand.behind)
    depth = f"{len(seats)} seats at {behind[-2]:g} bb"
    ranges = {p: class_range(here.ranges[p], f"{seats[p]} of {depth}") for p in sorted(hand.behind)}
    return ranges, [
        f'The table has no range for "{step}" there, so that is a guess: a usual player\'s.'
        for step in here.guessed
        if seats.index(step.seat) in ranges
    ]


def _doubts(hand: Hand, ranges: Mapping[int, Range]) -> Iterator[str]:
    if not any(held.format == "preset" for held in ranges.values()):
        return
    stack = min(hand.stacks[player] for player in hand.behind)
    if not NEAR_THE_STACK[0] <= stack <= NEAR_THE_STACK[1]:
        yield f"The shorter stack was {stack:.0f} bb, and the presets are for {STACK}."
    if len(hand.names) == 2:
        yield "The table was heads-up, where real ranges are far wider than the presets."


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
