"""The one way from a played hand to its marks."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from polarize.betting.rules import POSTFLOP, SEATS, Betting
from polarize.core.board import Board
from polarize.core.cards import CLASS_OF, COMBO_OF, Cards
from polarize.core.errors import InputError, located
from polarize.equity.narrowing import narrowed
from polarize.files.cache import key_of
from polarize.hands.hand import Hand
from polarize.hands.marks.at_a_table import table_for
from polarize.hands.marks.hand_game import HandGame
from polarize.hands.marks.mark import Mark, Unmarked, Why, lost_in, mistakes_among
from polarize.hands.marks.marking_tables import MarkingTables
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.postflop import ReviewedDecision, Streets, turns_after_the_flop
from polarize.hands.marks.preflop import PreflopMark, Turn, plain_mark, turns_in
from polarize.hands.marks.unsolved import usual_ranges
from polarize.hands.seating import Lineup, seats_of
from polarize.hands.store.rows import preflop_acts, preflop_text
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.solver.solved import SolvedNode
from polarize.spots.record import betting_record, recipe_record
from polarize.table.solved import class_range
from polarize.table.words import guesses

MARKS_FORMAT = 2  # of those that a store keeps


class MarkedHand(NamedTuple):
    """One player's part in one hand, with each decision beside the solution."""

    hand: Hand
    player: int
    cards: Cards
    played_for: PlayedFor
    preflop: tuple[tuple[Turn, PreflopMark | Why], ...] = ()
    ranges: Mapping[int, Range] = {}  # that were assumed on the flop, by player
    decisions: tuple[ReviewedDecision, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def after_the_flop(self) -> list[Mark | Unmarked]:
        """As a store keeps them, and leaks add them up."""
        return [
            one.mark if isinstance(one.mark, Mark) else Unmarked(POSTFLOP[one.street - 1], one.mark)
            for one in self.decisions
        ]

    @property
    def all_decisions(self) -> list[Mark | Unmarked]:
        return [*(plain_mark(one) for _, one in self.preflop), *self.after_the_flop]

    @property
    def unmarked(self) -> list[Unmarked]:
        return [one for one in self.all_decisions if isinstance(one, Unmarked)]

    @property
    def mistakes(self) -> list[Mark]:
        return mistakes_among(self.all_decisions)

    @property
    def ev_lost(self) -> float:
        return lost_in(self.all_decisions)


class FlopRanges(NamedTuple):
    """Those of the players who see a flop."""

    ranges: dict[int, Range]
    guessed: frozenset[int] = frozenset()  # so roughly that their marks get wider margins
    notes: tuple[str, ...] = ()


class Marker(NamedTuple):
    """How hands are marked. It holds plain values, so that any machine can use it."""

    rules: tuple[Betting, ...]  # for one, two and three streets; each hand has its pot and stack
    goal: Goal
    given: Mapping[int, Recipe]  # by seat, in place of the table's ranges
    preset_seats: tuple[str, ...]  # the positions that they are for, if a preset gave both
    tables: MarkingTables

    @property
    def against(self) -> str:
        return "pool" if self.tables.opponents.throughout else "solution"

    def from_the_flop(
        self, hand: Hand, names: Collection[str], played_for: PlayedFor, explains: bool = False
    ) -> list[MarkedHand]:
        """Mark the play of those with these names, or else of each whose history it is.

        A hand that cannot be solved keeps the marks that it has, and says why it has no more.
        """
        heroes, found, flop = hand.known_cards(names), list[ReviewedDecision](), FlopRanges({})
        game = HandGame(hand, played_for, self.rules, self.goal)
        turns = turns_after_the_flop(hand, heroes)
        try:
            with located(f"In the hand {hand.hand_id}"):
                if turns:
                    flop = self._ranges(hand, played_for)
                    streets = Streets(game, heroes, flop.ranges, flop.guessed, explains)
                    for decision in streets.decisions():
                        found.append(decision)
        except (InputError, ArithmeticError, LookupError, MemoryError, ValueError) as error:
            if "device" in getattr(error, "arguments", ()):  # which no hand could have
                raise
            flop = flop._replace(notes=(*flop.notes, f"It could not be solved: {error}"))
            found += [
                ReviewedDecision(*turn, hand.pots[turn[1] - 1], Why.FAILED, len(hand.behind) - 1)
                for turn in turns[len(found) :]
            ]
        return [
            MarkedHand(hand, p, cards, played_for, (), flop.ranges if own else {}, own, notes)
            for p, cards in heroes.items()
            for own in [tuple(decision for decision in found if decision.player == p)]
            for notes in [flop.notes if own else ()]
        ]

    def method_name(self, played_for: PlayedFor) -> str:
        """Return a name for what decides a hand's marks, for a store to keep them under.

        The pool's counts are left out, or each import would undo every mark.
        """
        trees = [betting_record(rules) for rules in self.rules]
        ranges = {SEATS[seat]: recipe_record(recipe) for seat, recipe in self.given.items()}
        effort = self.goal.accuracy, self.goal.iterations, self.goal.fast
        deciding = MARKS_FORMAT, trees, ranges, played_for, self.against
        return key_of("marks", "review", *deciding, *effort).path.stem

    def node_of(
        self, hand: Hand, names: Collection[str], played_for: PlayedFor, street: int, step: int
    ) -> tuple[SolvedNode, tuple[int, ...]]:
        """Return the node at which a decision is marked, and who sits in each of its seats."""
        flop = self._ranges(hand, played_for)
        game = HandGame(hand, played_for, self.rules, self.goal)
        streets = Streets(game, hand.known_cards(names), flop.ranges, flop.guessed, explains=False)
        mark = next(d.mark for d in streets.decisions() if (d.street, d.step) == (street, step))
        if not isinstance(mark, Mark):
            raise InputError(f"There is no solution {mark}.")
        return streets.last_marked

    def _ranges(self, hand: Hand, played_for: PlayedFor) -> FlopRanges:
        players = sorted(hand.behind)
        are_given = len(players) == len(self.given) == 2
        found = FlopRanges({}) if are_given else self._at_its_table(hand, played_for)
        if len(players) > 2:
            unused = ["The ranges that were given are for two players, and are not used."]
            return found._replace(notes=(*found.notes, *(unused if self.given else ())))
        if self.preset_seats == tuple(hand.positions[player] for player in players[::-1]):
            players.reverse()  # at a table of two, the small blind is in position
        known = {player: Recipe(held) for player, held in found.ranges.items()}
        known |= {players[seat]: recipe for seat, recipe in self.given.items()}
        ranges = dict(zip(known, narrowed([*known.values()], Board(hand.board[:3])), strict=True))
        given = {players[seat] for seat in self.given}
        return found._replace(ranges=dict(sorted(ranges.items())), guessed=found.guessed - given)

    def _at_its_table(self, hand: Hand, played_for: PlayedFor) -> FlopRanges:
        lineup, acts = Lineup.of(hand), preflop_acts(preflop_text(hand))
        depth = sorted(hand.stacks[player] for player in hand.behind)[-2]
        table = table_for(lineup, acts, depth, played_for) if acts else None
        end = table and table.walked(acts, lineup, None)
        if not (table and end and all(table.seats[p] in end.node.state.live for p in hand.behind)):
            note = "No table fits the play before the flop, so the ranges are rough guesses."
            return FlopRanges(usual_ranges(hand), frozenset(hand.behind), (note,))
        here, names = self.tables.of(end).node(end), seats_of(hand.positions)
        ranges = {
            p: class_range(here.ranges[table.seats[p]], f"{names[p]} of {table.name}")
            for p in sorted(hand.behind)
        }
        return FlopRanges(ranges, notes=tuple(guesses(here))[-1:] if here.guessed else ())


def turns_of(hand: Hand, player: int, cards: Cards, played_for: PlayedFor) -> list[Turn]:
    """Return those before the flop, with the amounts as a store has them."""
    acts, cell = preflop_acts(preflop_text(hand)), int(CLASS_OF[COMBO_OF[cards]])
    return [*turns_in(acts, Lineup.of(hand), player, cell, played_for)]
