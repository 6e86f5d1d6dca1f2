"""The rules of no-limit betting, for two to nine seats.

Trees, the replay of a history and the preflop spots all play by this one state. Seats are numbered
in their order after the flop, so the button is last. Amounts count from the start of the hand, in
any one unit.
"""

import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

ROUNDING = 1e-9  # amounts that differ by this share are the same


class Stakes(NamedTuple):
    """What is settled before anyone bets."""

    stacks: tuple[float, ...]  # what each seat has to bet with, after its ante
    antes: tuple[float, ...]
    dead: float  # in the pot from no seat here, such as the pot that a tree starts with
    big_blind: float  # the least bet
    trims_antes: bool = True  # whether one who is short of the ante wins just that much of each


class LegalActions(NamedTuple):
    """What the seat to act may do. It may always check or call, and may fold if it owes chips."""

    to_call: float  # 0 is a check
    raise_to: tuple[float, float] | None  # the least and the most total, if it may bet or raise


class Pot(NamedTuple):
    """The main pot or a side pot, with the seats that can win it."""

    amount: float
    seats: tuple[int, ...]


class BettingState(NamedTuple):
    """One moment in the betting of a hand. An action returns the next state and changes nothing.

    The actions trust their caller, since a real history may bend a rule and still count. `legal`
    says what the rules allow.
    """

    stakes: Stakes
    put_in: tuple[float, ...]  # by each seat, antes aside
    live: tuple[int, ...]  # the seats that have not folded
    waiting: tuple[int, ...]  # those still to act on this street, in turn
    price: float  # the total that a call comes to
    earlier: float  # what the price was when this street began
    full_raise: float  # what the largest bet or raise on this street added
    yet_to_act: int  # while above 0, how many of the waiting have not acted on this street

    @classmethod
    def before_the_flop(
        cls,
        stacks: Sequence[float],
        blinds: Sequence[float],
        big_blind: float,
        antes: Sequence[float] | None = None,
        dead: float = 0.0,
    ) -> "BettingState":
        """Post each seat's ante and then its blind or straddle, as far as its stack goes.

        A big blind who is short still sets the price of a whole one.
        """
        paid = tuple(map(_within, antes, stacks)) if antes else (0.0,) * len(stacks)
        stakes = Stakes(tuple(map(operator.sub, stacks, paid)), paid, dead, big_blind)
        put_in, seats = tuple(map(_within, blinds, stakes.stacks)), tuple(range(len(stacks)))
        after_the_blinds = len(blinds) - blinds[::-1].index(max(blinds))
        in_turn = seats[after_the_blinds:] + seats[:after_the_blinds]
        waiting = _able_to_act(in_turn, stakes, put_in, seats)
        price = max(big_blind, *put_in)
        return cls(stakes, put_in, seats, waiting, price, 0.0, price, len(waiting))

    @classmethod
    def after_the_flop(
        cls, stacks: Sequence[float], pot: float, folded: Sequence[int] = ()
    ) -> "BettingState":
        """Start a street with a pot that earlier betting made. A bet may be of any size."""
        live = tuple(seat for seat in range(len(stacks)) if seat not in folded)
        nothing = (0.0,) * len(stacks)
        stakes = Stakes(tuple(stacks), nothing, pot, 0.0)
        return cls(stakes, nothing, live, (), 0.0, 0.0, 0.0, 0).next_street()

    @property
    def actor(self) -> int:
        return self.waiting[0]

    @property
    def least_raise(self) -> float:
        """The lowest total that the actor could bet or raise to: a full raise, or all-in."""
        return min(self.price + self.full_raise, self.stakes.stacks[self.actor])

    @property
    def legal(self) -> LegalActions:
        seat, stacks = self.actor, self.stakes.stacks
        to_call = min(self.price, stacks[seat]) - self.put_in[seat]
        deeper = [one for one in self.live if stacks[one] * (1 - ROUNDING) > self.price]
        # An all-in for less than a full raise gives a seat that has acted no new right to raise.
        faces_a_full_raise = to_call >= self.full_raise * (1 - ROUNDING)
        if seat in deeper and len(deeper) > 1 and (self.yet_to_act > 0 or faces_a_full_raise):
            return LegalActions(to_call, (self.least_raise, stacks[seat]))
        return LegalActions(to_call, None)

    def fold(self) -> "BettingState":
        stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act = self
        place = live.index(waiting[0])
        live, waiting = live[:place] + live[place + 1 :], waiting[1:]
        if len(waiting) == 1:
            waiting = _able_to_act(waiting, stakes, put_in, live)
        return BettingState(
            stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act - 1
        )

    def call(self) -> "BettingState":
        """Match the price, or go all-in for less. Where nothing is owed, this is a check."""
        stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act = self
        seat, waiting = waiting[0], waiting[1:]
        if put_in[seat] < price:
            put_in = _with_total(put_in, seat, price, stakes.stacks[seat])
            if len(waiting) == 1:
                waiting = _able_to_act(waiting, stakes, put_in, live)
        return BettingState(
            stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act - 1
        )

    def raise_to(self, total: float) -> "BettingState":
        """Bet or raise, to a total since the start of the hand."""
        stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act = self
        seat, place = waiting[0], live.index(waiting[0])
        put_in = _with_total(put_in, seat, total, stakes.stacks[seat])
        waiting = _able_to_act(live[place + 1 :] + live[:place], stakes, put_in, live)
        price, full_raise = max(price, put_in[seat]), max(full_raise, put_in[seat] - price)
        return BettingState(
            stakes, put_in, live, waiting, price, earlier, full_raise, yet_to_act - 1
        )

    def next_street(self) -> "BettingState":
        stakes, put_in, live, price = self.stakes, self.put_in, self.live, max(self.put_in)
        waiting = _able_to_act(live, stakes, put_in, live)
        return BettingState(
            stakes, put_in, live, waiting, price, price, stakes.big_blind, len(waiting)
        )

    def out_of_turn(self, seat: int) -> "BettingState":
        """Let a live seat act next, whoever's turn it is."""
        return self._replace(waiting=(seat, *(other for other in self.waiting if other != seat)))

    @property
    def called(self) -> float:
        """The most that two seats have both put in. Anything beyond it goes back, uncalled."""
        return sorted(self.put_in)[-2]

    @property
    def pot(self) -> float:
        """All that can be won, which leaves out an uncalled bet."""
        *_, called, most = sorted(self.put_in)
        return self.stakes.dead + sum(self.stakes.antes) + sum(self.put_in) - (most - called)

    def pot_for(self, seat: int | None = None) -> float:
        """Return the pot in the middle of the betting, without the chips that nobody can call.

        For a seat, that is what it can win of the chips that are in.
        """
        stacks = self.stakes.stacks
        most = [stacks[s] if s in self.live else chips for s, chips in enumerate(self.put_in)]
        limit = min(sorted(most)[-2], math.inf if seat is None else stacks[seat])
        bets = sum(min(chips, limit) for chips in self.put_in)
        return self.stakes.dead + sum(self.stakes.antes) + bets

    def behind(self, seat: int) -> float:
        """Return a seat's chips, with its uncalled bet back."""
        return self.stakes.stacks[seat] - min(self.put_in[seat], self.called)

    @property
    def pots(self) -> list[Pot]:
        """The main pot, and then each side pot."""
        stacks, antes, dead, _, trims_antes = self.stakes
        called = self.called

        def most_to_win(seat: int) -> float:
            if trims_antes and not stacks[seat]:  # all-in on the ante, and maybe for less
                return dead + sum(min(ante, antes[seat]) for ante in antes)
            cap = min(self.put_in[seat], called)
            return dead + sum(antes) + sum(min(chips, cap) for chips in self.put_in)

        claims = {seat: most_to_win(seat) for seat in self.live}
        levels = sorted(set(claims.values()))
        # The last pot also takes whatever folded seats put in beyond every live one.
        tops = [*levels[:-1], self.pot]
        return [
            Pot(top - below, tuple(seat for seat in self.live if claims[seat] >= level))
            for level, top, below in zip(levels, tops, [0.0, *tops], strict=False)
        ]


def _with_total(
    put_in: tuple[float, ...], seat: int, total: float, stack: float
) -> tuple[float, ...]:
    return (*put_in[:seat], _within(total, stack), *put_in[seat + 1 :])


def _within(chips: float, stack: float) -> float:
    """Return the chips, or the very stack if they are all of it but for rounding."""
    return stack if chips >= stack * (1 - ROUNDING) else chips


def _able_to_act(
    in_turn: tuple[int, ...], stakes: Stakes, put_in: tuple[float, ...], live: tuple[int, ...]
) -> tuple[int, ...]:
    """Keep the seats with chips. One that owes nothing and has nobody to bet against is done."""
    stacks = stakes.stacks
    seats = tuple([seat for seat in in_turn if put_in[seat] < stacks[seat]])
    if len(seats) != 1:
        return seats
    (last,) = seats
    for other in live:
        if other != last and stacks[other] * (1 - ROUNDING) > put_in[last]:
            return seats
    return ()
