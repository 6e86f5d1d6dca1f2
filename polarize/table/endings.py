"""The money at many ends of the betting at once, and what later bets would do to it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from polarize.betting.icm import BUST
from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.betting.state import ROUNDING, BettingState
from polarize.core.arrays import Floats, Ints, ratio

LATER_BETS = (0.5, 2.0, 8.0)  # in pots: what two players may each put in after the flop
BENDS = 2 * len(LATER_BETS)


class ChipWorth(NamedTuple):
    """What the chips at a table are worth."""

    began: tuple[float, ...]
    rake: Rake
    prizes: Prizes | None

    @property
    def before(self) -> Floats:
        """Each seat's prize equity before the hand. In a cash game the count starts from 0."""
        return self.worth(np.zeros((1, len(self.began))))[0]

    def worth(self, won: Floats, knockouts: Floats | None = None) -> Floats:
        """Turn chips won and bounties paid [outcomes, seats] into big blinds or prize equity."""
        if self.prizes is None:
            return won
        paid = np.zeros_like(won) if knockouts is None else knockouts
        return self.prizes.equities_of(self.began + won, self.began, paid)


class Endings(NamedTuple):
    """Each array is [endings, seats], but for the pots."""

    put_in: Floats  # with antes, and without an uncalled bet
    claims: Floats  # the most that a seat can win, after rake; 0 once it has folded
    behind: Floats
    pots: Floats  # before rake

    @classmethod
    def of(cls, states: Sequence[BettingState], rake: Rake) -> Self:
        claims = np.zeros((len(states), len(states[0].put_in)))
        for row, state in zip(claims, states, strict=True):
            for amount, seats in state.pots:
                row[[*seats]] += amount
        pots, stakes = claims.max(axis=1), states[0].stakes
        bets = np.minimum([state.put_in for state in states], [[state.called] for state in states])
        raked = _rake_of(pots, rake) * ((claims > 0).sum(axis=1) > 1)
        claims *= (1 - raked / pots)[:, None]
        return cls(bets + stakes.antes, claims, stakes.stacks - bets, pots)

    def at(self, places: Ints) -> "Endings":
        return Endings(*(one[places] for one in self))

    def won(self, strengths: Floats) -> Floats:
        """Return the chips won, where no two live hands are equal."""
        is_stronger = strengths[:, None, :] > strengths[:, :, None]
        taken_first = (self.claims[:, None, :] * is_stronger).max(axis=2)
        return np.maximum(self.claims - taken_first, 0) - self.put_in

    def worth(self, strengths: Floats, chip_worth: ChipWorth) -> Floats:
        won, prizes = self.won(strengths), chip_worth.prizes
        if not (prizes and prizes.bounties):
            return chip_worth.worth(won)
        # A head goes to the winner of the last pot that its owner was in.
        is_in_it = self.claims[:, None, :] >= self.claims[:, :, None]
        winners = np.where(is_in_it, strengths[:, None, :], -np.inf).argmax(axis=2)
        heads = (chip_worth.began + won <= BUST) * prizes.bounties[: won.shape[1]]
        knockouts = np.zeros_like(won)
        np.add.at(knockouts, (np.arange(len(won))[:, None], winners), prizes.bounty_paid * heads)
        return chip_worth.worth(won, knockouts)

    def after_a_bet(self, bets: Floats, rake: Rake) -> "Endings":
        """Let two seats each put in the same `bets` [endings, seats] more."""
        pots = self.pots + bets.sum(axis=1)
        added = bets.sum(axis=1) - (_rake_of(pots, rake) - _rake_of(self.pots, rake))
        claims = self.claims + (bets > 0) * added[:, None]
        return Endings(self.put_in + bets, claims, self.behind - bets, pots)


class LaterBets(NamedTuple):
    """What is at stake for the players on some flops, each against the deepest of the others."""

    spr: Floats  # [flops, players] the stack-to-pot ratio
    swing: Floats  # [flops, players] what winning the pot is worth beside losing it
    # [flops, players, BENDS] how much more a bet is worth than it would be for chips
    # alone, as a share of itself: first when it is won, and then when it is lost
    bends: Floats
    bystanders: Floats  # [flops, seats] the share of the players' losses that each other seat gains


def later_bets(endings: Endings, players: Ints, chip_worth: ChipWorth) -> LaterBets:
    """Return what is at stake after each ending, for the seats in its row of `players`."""
    (flops, size), seats = players.shape, np.eye(endings.claims.shape[1])
    behind = np.take_along_axis(endings.behind, players, axis=1)
    deepest = (behind[:, None, :] - 1e9 * np.eye(size)).argmax(axis=2)
    stacks = np.minimum(behind, np.take_along_axis(behind, deepest, axis=1))
    rivals, pots = np.take_along_axis(players, deepest, axis=1), endings.claims.max(axis=1)
    sizes = LATER_BETS if chip_worth.prizes or chip_worth.rake.share else ()

    # The axes are the bet, whether it is won or lost, the flop, the player and the seat.
    bets = np.minimum(np.multiply.outer((0, *sizes), pots)[..., None], stacks)[:, None]
    both = seats[players] + seats[rivals]
    strengths = 9 * (both + seats[np.array([players, rivals])]) + np.arange(len(seats))
    shape = len(bets), *strengths.shape
    places = np.broadcast_to(np.arange(flops)[:, None], shape[:-1]).ravel()
    put_in, strengths = (
        np.broadcast_to(one, shape).reshape(-1, len(seats))
        for one in (bets[..., None] * both, strengths)
    )
    after = endings.at(places).after_a_bet(put_in, chip_worth.rake)
    worth = after.worth(strengths, chip_worth).reshape(shape)

    own = (worth * seats[players]).sum(axis=-1)
    swing = own[0, 0] - own[0, 1]
    bends, bystanders = np.zeros((flops, size, BENDS)), np.zeros((flops, len(seats)))
    if sizes:
        for_chips = np.maximum(swing, ROUNDING * np.abs(own).max()) * bets[1:] / pots[:, None]
        bent = (own[1:] - own[0]) / for_chips - np.array([1, -1])[:, None, None]
        bends[:] = (bent / (1 + np.abs(bent))).transpose(2, 3, 1, 0).reshape(bends.shape)
        moved, plays = (worth[1:] - worth[0]).sum(axis=(0, 1, 3)), seats[players].sum(axis=1)
        lost = -(moved * plays).sum(axis=1, keepdims=True)
        bystanders = ratio(moved * (1 - plays), lost, missing=0.0).clip(0, 1)
    return LaterBets(stacks / endings.pots[:, None], swing, bends, bystanders)


def _rake_of(pots: Floats, rake: Rake) -> Floats:
    return np.minimum(rake.share * pots, np.inf if rake.cap is None else rake.cap)
