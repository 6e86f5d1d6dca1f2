"""The hero's and the villain's ranges on a board: as given, or as they arrive after a line."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from polarize.betting.rules import SEATS
from polarize.betting.spot import Arrival
from polarize.betting.tree import would_donk
from polarize.board.expected import Seating
from polarize.core import checks, defaults
from polarize.core.board import Board
from polarize.core.cards import Cards
from polarize.equity.narrowing import narrowed
from polarize.ranges.range import Range
from polarize.spots.ranges import RangeLike, as_recipe
from polarize.spots.tree_options import refuse_unused

if TYPE_CHECKING:
    from polarize.spots.after import Check


STAKES = ("spot", "pot", "stack")  # the options that mean something with no solve


class Players(NamedTuple):
    """The hero's and the villain's ranges as they were given, and the hero's seat."""

    hero: RangeLike | None
    villain: RangeLike | None
    hero_seat: str

    @property
    def seat(self) -> int:
        return SEATS.index(checks.choice("a seat", self.hero_seat, SEATS))

    def by_seat(self) -> dict[str, RangeLike | None]:
        return {SEATS[self.seat]: self.hero, SEATS[1 - self.seat]: self.villain}

    def named(self, by_seat: tuple[Any, Any]) -> dict[str, Any]:
        return {"hero": by_seat[self.seat], "villain": by_seat[1 - self.seat]}

    def unsolved(self, spot: object = None) -> dict[str, RangeLike]:
        """Return each range as given, or else that of its seat in a `spot` or by default."""
        if spot is not None:
            from polarize.spots.arguments import SpotArguments

            return self.named(SpotArguments({"spot": spot, **self.by_seat()}).recipes)
        usual = self.named((defaults.OOP, defaults.IP))
        given = {"hero": self.hero, "villain": self.villain}
        return {name: usual[name] if held is None else held for name, held in given.items()}

    def seating(self, options: Mapping[str, Any], arrival: Arrival | None = None) -> Seating | None:
        """Return the hero's seat and depth.

        There is none in the middle of a street, or with nothing behind.
        """
        if arrival:
            line, betting = arrival.line, arrival.spot.tree.betting
            may_lead = betting.donk or not would_donk(line)
            is_a_start = not line.streets[-1] and arrival.stack > 0
            return Seating(self.seat, arrival.stack / arrival.pot, may_lead) if is_a_start else None
        stakes = {key: options[key] for key in STAKES if options.get(key) is not None}
        if not stakes:
            return Seating(self.seat, defaults.STACK / defaults.POT)
        from polarize.spots.arguments import SpotArguments

        betting = SpotArguments(stakes).betting(3)
        return Seating(self.seat, betting.stack / betting.pot)

    def on(
        self,
        board: Board,
        after: str | None,
        solution: Any,
        options: Mapping[str, Any],
        check: "Check" = lambda tree, node: None,
        dead: Cards = (),
    ) -> tuple[dict[str, Range], Arrival | None]:
        if after is None:
            unused = {**options, "solution": solution, **dict.fromkeys(STAKES)}
            refuse_unused(unused, "is for the flop's solve. Add `after`, or leave it out.", "after")
            ranges = self.unsolved(options.get("spot"))
            found = narrowed([as_recipe(source) for source in ranges.values()], board, dead)
            return dict(zip(ranges, found, strict=True)), None
        # Most calls never solve, and need not import the solver.
        from polarize.spots.after import node_after, refuse_beside_a_solution
        from polarize.spots.arguments import SpotArguments

        if solution is not None:
            refuse_beside_a_solution({"hero": self.hero, "villain": self.villain, **options})
        arguments = SpotArguments({**self.by_seat(), **options})
        here = node_after(board, after, solution, arguments, check)
        return self.named(here.ranges), here.arrival
