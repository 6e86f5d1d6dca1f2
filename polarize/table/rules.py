"""The rules of a preflop table: who sits there with what, and the sizes that they raise to."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.betting.preset_spots import TABLE_SEATS
from polarize.betting.prizes import Prizes
from polarize.betting.state import BettingState
from polarize.core import defaults
from polarize.table.endings import ChipWorth

DROPPED_FIRST = ("utg2", "utg1", "lj", "utg", "hj", "co", "btn")
BLINDS = {"sb": 0.5, "bb": 1.0}
SHORT_STACK = 50  # up to here, all-in is a choice at every decision


class RaiseSizes(NamedTuple):
    """The totals that a raise may be to, in big blinds. An empty one is left to the stacks."""

    open_to: tuple[float, ...] = ()
    sb_open_to: tuple[float, ...] = ()
    isolate_to: tuple[float, ...] = ()  # over a limp
    threebet_to: tuple[float, ...] = ()  # in position
    bb_threebet_to: tuple[float, ...] = ()  # in position, against the small blind
    oop_threebet_to: tuple[float, ...] = ()
    fourbet_times: tuple[float, ...] = ()  # the 3-bet


# By the deepest effective stack that each is for.
USUAL_SIZES = {
    25: RaiseSizes((2,), (2.5,), (3,), (5,), (6,), (6.5,), (2.3,)),
    SHORT_STACK: RaiseSizes((2.25,), (3,), (3.5,), (7,), (8,), (9,), (2.3,)),
    float("inf"): RaiseSizes((2.5,), (3,), (3.5,), (8.5,), (9,), (11,), (2.3,)),
}


class TableStep(NamedTuple):
    """One action before the flop, as a line names it."""

    seat: str
    action: str  # fold, check, call, raise or allin
    size: float | None = None  # of a raise, where there are several

    @property
    def label(self) -> str:
        return self.action if self.size is None else f"{self.action} {self.size:g}"

    def __str__(self) -> str:
        return f"{self.seat} {self.label}"


TableLine = tuple[TableStep, ...]


@dataclass(frozen=True)
class TableRules:
    """All that decides a table's tree and its payoffs."""

    stacks: tuple[float, ...]  # in the order of play, before anything is posted
    each_ante: float = 0.0
    bb_ante: float = 0.0
    rake: Rake = Rake()  # noqa: RUF009
    tournament: Tournament | None = None
    bounties: tuple[float, ...] = ()  # each seat's whole head, in the order of the stacks
    bounty_paid: float = defaults.BOUNTY_PAID
    straddle: float = 0.0  # which the first seat posts
    push_fold: bool = False
    limps: bool = True  # first in, by a blind
    open_limps: bool = False  # and by any other seat
    cold_calls: bool = True  # by any seat but the big blind
    sizes: RaiseSizes = RaiseSizes()  # noqa: RUF009
    allin: bool | None = None  # whether it is always a choice; None leaves it to the stacks
    allin_threshold: float = 1 / 3
    most_players: int | None = None  # that a call may make
    added: tuple[TableLine, ...] = ()  # each one's last action, which the tree would else lack
    bb_ante_first: bool = False  # as it was posted in saved tables of format 1

    @cached_property
    def order_of_play(self) -> tuple[str, ...]:
        return seats_at(len(self.stacks))

    @cached_property
    def seats(self) -> tuple[str, ...]:
        """In their order after the flop, which is how a betting state numbers them."""
        *others, small, big = self.order_of_play
        return (small, big, *others) if others else (big, small)

    @cached_property
    def began(self) -> tuple[float, ...]:
        """The stacks, by the seats' numbers."""
        return self._by_seat(self.stacks)

    def _by_seat(self, in_order: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(in_order[self.order_of_play.index(seat)] for seat in self.seats)

    @property
    def blind(self) -> float:
        """The largest, which the usual sizes are multiples of."""
        return self.straddle or BLINDS["bb"]

    @cached_property
    def last_blind(self) -> int:
        """The seat that acts last."""
        return self.seats.index(self.order_of_play[0 if self.straddle else -1])

    def turn_of(self, seat: int) -> int:
        """Return how many seats act before one."""
        return (seat - self.last_blind - 1) % len(self.seats)

    @cached_property
    def added_at(self) -> dict[TableLine, list[TableStep]]:
        found: dict[TableLine, list[TableStep]] = {}
        for line in dict.fromkeys(self.added):
            found.setdefault(line[:-1], []).append(line[-1])
        return found

    @cached_property
    def posted(self) -> BettingState:
        blinds = [BLINDS.get(seat, 0.0) for seat in self.seats]
        blinds[self.last_blind] = self.blind
        antes, big = [self.each_ante] * len(blinds), self.seats.index("bb")
        spare = self.began[big] - self.each_ante - (0 if self.bb_ante_first else BLINDS["bb"])
        antes[big] += min(self.bb_ante, max(spare, 0.0))
        return BettingState.before_the_flop(self.began, blinds, BLINDS["bb"], antes)

    @cached_property
    def most_in_a_pot(self) -> int:
        """Seats that the blinds or antes put all-in never keep two others from playing."""
        state = self.posted
        forced = sum(put >= has for put, has in zip(state.put_in, state.stakes.stacks, strict=True))
        return min(max(self.most_players or len(self.stacks), forced + 2), len(self.stacks))

    @cached_property
    def prizes(self) -> Prizes | None:
        """A player at another table carries this one's mean head."""
        if self.tournament is None:
            return None
        heads = self._by_seat(self.bounties) if self.bounties else ()
        others = (float(np.mean(heads)),) * len(self.tournament.others) if heads else ()
        return Prizes(self.tournament, heads + others, self.bounty_paid)

    @property
    def chip_worth(self) -> ChipWorth:
        return ChipWorth(self.began, self.rake, self.prizes)

    @property
    def unit(self) -> str:
        return "prize" if self.tournament else "bb"

    @cached_property
    def big_blind_worth(self) -> float:
        """What a big blind is worth on average, in the unit."""
        if self.prizes is None:
            return 1.0
        payouts, others = self.prizes.tournament
        return (sum(payouts) + sum(self.prizes.bounties)) / (sum(self.stacks) + sum(others))

    def worth_of_a_big_blind_to(self, seat: int) -> float:
        """Return what a seat gains by one, taken from all the others by their stacks."""
        return self._worths_of_a_big_blind[seat]

    @cached_property
    def _worths_of_a_big_blind(self) -> list[float]:
        if self.tournament is None:
            return [1.0] * len(self.seats)
        stacks, step = np.array(self.began), 1e-3
        moved = np.eye(len(stacks)) - stacks / stacks.sum()
        moved *= step / moved.diagonal()[:, None]
        before, *after = self.chip_worth.worth(np.vstack([0 * stacks, moved]))
        # One whose prize is safe would have every loss blown up.
        return np.maximum((after - before).diagonal() / step, self.big_blind_worth / 10).tolist()


def seats_at(players: int) -> tuple[str, ...]:
    dropped = DROPPED_FIRST[: len(TABLE_SEATS) - players]
    return tuple(seat for seat in TABLE_SEATS if seat not in dropped)


def line_text(line: TableLine) -> str:
    """Write a line as players do, with its folds left out."""
    return ", ".join(str(step) for step in line if step.action != "fold")
