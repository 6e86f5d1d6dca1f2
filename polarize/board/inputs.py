"""The players' ranges on a board: as given, or as they arrive after a line."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from polarize.betting.rules import seats_of
from polarize.betting.spot import Arrival
from polarize.betting.tree import Node, Tree, would_donk
from polarize.board.expected import Seating
from polarize.board.index import WITH_A_THIRD
from polarize.core import checks, defaults, job
from polarize.core.board import Board
from polarize.core.cards import Cards
from polarize.core.errors import InputError, quote
from polarize.equity.narrowing import narrowed
from polarize.ranges.range import Range
from polarize.spots.ranges import RangeLike, as_recipe
from polarize.spots.tree_options import refuse_unused

if TYPE_CHECKING:
    from polarize.spots.after import Check


STAKES = ("spot", "pot", "stack")  # the options that mean something with no solve


class Players(NamedTuple):
    """The ranges as they were given, and the hero's seat."""

    hero: RangeLike | None
    villain: RangeLike | None
    hero_seat: str
    third: RangeLike | None = None

    @property
    def seat(self) -> int:
        """The hero's, of two players."""
        return seats_of(2).index(self.seats(2)[0])

    def seats(self, players: int) -> list[str]:
        """Return the hero's seat, the villain's, and any third's."""
        own = checks.choice("a seat", self.hero_seat, seats_of(players))
        return [own, *(seat for seat in ("oop", "ip", "mid")[:players] if seat != own)]

    def by_seat(self, spot: object = None) -> dict[str, RangeLike | None]:
        """Return the given ranges by their seats, of which a `spot` may have three."""
        players = 2 if self.third is None else 3
        if spot is not None and players == 2:
            from polarize.spots.arguments import SpotArguments

            with job.Job(on_warning=lambda _: None).running():  # it is read again
                players = len(SpotArguments({"spot": spot}).seats)
        return dict(zip(self.seats(players), (self.hero, self.villain, self.third), strict=False))

    def named(self, by_seat: Sequence[Any], folded: Sequence[int] = ()) -> dict[str, Any]:
        """Return something of each seat, by who sits there. One who has folded is left out."""
        places = [seats_of(len(by_seat)).index(seat) for seat in self.seats(len(by_seat))]
        if places[0] in folded:
            raise InputError(
                f"On that line the hero, {quote(self.hero_seat)}, has folded. Set `hero_seat` to "
                "a player who is still in the hand.",
                arguments=["hero_seat"],
            )
        still_in = (by_seat[place] for place in places if place not in folded)
        return dict(zip(WITH_A_THIRD, still_in, strict=False))

    def need_two(self, job: str, spot: object) -> None:
        if len(self.by_seat(spot)) > 2:
            problem = f"{job} is for two players, and the `spot` has three."
            raise InputError(f"{problem} Choose a heads-up one.", arguments=["spot"])

    def unsolved(self, spot: object = None) -> dict[str, RangeLike]:
        """Return each range as given, or else that of its seat in a `spot` or by default."""
        if spot is not None:
            from polarize.spots.arguments import SpotArguments

            return self.named(SpotArguments({"spot": spot, **self.by_seat(spot)}).recipes)
        given = self.by_seat()
        usual = {seat: defaults.OOP if seat == "oop" else defaults.IP for seat in given}
        if "mid" in given and given["mid"] is None:
            raise InputError(
                "The seat mid has no range by default. Give the `hero` one.", arguments=["hero"]
            )
        held = (usual[seat] if own is None else own for seat, own in given.items())
        return dict(zip(WITH_A_THIRD, held, strict=False))

    def seating(self, options: Mapping[str, Any], arrival: Arrival | None = None) -> Seating | None:
        """Return the hero's seat and depth.

        There is none in the middle of a street, or with nothing behind, or for three.
        """
        if len(arrival.spot.ranges if arrival else self.by_seat(options.get("spot"))) > 2:
            return None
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
            refuse_beside_a_solution(
                {
                    **dict(zip(WITH_A_THIRD, (self.hero, self.villain, self.third), strict=True)),
                    **options,
                }
            )
        given = {} if solution is not None else self.by_seat(options.get("spot"))
        arguments = SpotArguments({**given, **options})

        def check_the_seats(tree: Tree, node: Node) -> None:
            check(tree, node)
            seats = range(len(node.put_in))
            self.named(seats, [seat for seat in seats if seat not in node.state.live])

        here = node_after(board, after, solution, arguments, check_the_seats)
        return self.named(here.ranges, here.folded), here.arrival
