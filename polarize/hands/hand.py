"""A hand as it was played. Amounts are in big blinds, and players in their order on the flop."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from polarize.betting.line import Action, Line, Move
from polarize.betting.state import ROUNDING, BettingState
from polarize.core.cards import Cards

_ACTIONS = {move: Action(move) for move in Move}


class Act(NamedTuple):
    """One action in a played hand."""

    player: int
    move: Move
    total: float  # the player's on this street, afterwards


class Played(StrEnum):
    """What a hand was played for. The results of two kinds are never added together."""

    CASH = "cash"
    TOURNAMENT = "tournament"
    PLAY = "play"  # money


class Occasion(NamedTuple):
    """Where and when a hand was played, and for what."""

    site: str
    time: str | None = None  # as 2024-01-05 17:21:34, on the clock that the history uses
    game: Played = Played.CASH
    currency: str | None = None
    table_size: int | None = None  # in seats, full or not
    tournament: str | None = None  # its number
    table_number: int | None = None  # in that tournament
    has_own_number: bool = True  # or else other hands of the site may have the same


class Hand(NamedTuple):
    """A played hand that has been checked against the rules."""

    hand_id: str
    occasion: Occasion
    file: str
    names: tuple[str, ...]
    positions: tuple[str, ...]
    stacks: list[float]
    dealt: dict[int, Cards]
    shown: dict[int, Cards]  # only at the showdown, which is a biased sample
    straddled: bool  # or a bomb pot
    streets: list[list[Act]]  # from before the flop
    board: Cards
    pots: list[float]  # at the end of each street, without an uncalled bet
    behind: dict[int, float]  # the stack of each player who saw the flop
    heroes: tuple[int, ...]  # whose history it is
    big_blind: float  # in the site's own chips or money
    end: BettingState
    net: list[float] | None  # each player's winnings less their bets, if that is known
    paid_out: float  # the share of the pot that is left after rake
    side_payments: dict[int, float]  # the part of `net` that is not from the pot
    states: list[list[BettingState]]  # before each action of `streets`
    text: str  # from which it can be read again
    posted: list[float]  # each player's live blind or straddle
    bounties: list[float] | None  # on each head, in the prizes' money
    unowned: Cards  # dealt to whoever saved the history, where it does not say who that is
    is_run_twice: bool  # and then `board` is the first

    @property
    def antes(self) -> tuple[float, ...]:
        """With any dead blinds."""
        return self.end.stakes.antes

    @property
    def effective_stack(self) -> float:
        """The most that two players can still bet on the flop."""
        return sorted(self.behind.values())[-2]

    @property
    def line(self) -> Line | None:
        """The actions from the flop on, if two players saw it."""
        acts = [act for street in self.streets[1:] for act in street]
        return (
            Line([_ACTIONS[act.move] for act in acts]) if acts and len(self.behind) == 2 else None
        )

    @property
    def without_a_raise(self) -> tuple[int, ...]:
        """The steps before the flop at which no raise was legal."""
        states = self.states[0]
        # Only an all-in can take away the right to raise, and most hands have none.
        if not states or states[-1].price < min(self.end.stakes.stacks) * (1 - ROUNDING):
            return ()
        return tuple(step for step, state in enumerate(states) if state.legal.raise_to is None)

    def paid(self, player: int) -> float:
        """Return what a player has put in the pot, with no uncalled bet."""
        return self.antes[player] + min(self.end.put_in[player], self.end.called)

    def won(self, player: int) -> float:
        """Return what a player took from the pot, or 0 if that is not known."""
        beside = self.side_payments.get(player, 0.0)
        return self.net[player] + self.paid(player) - beside if self.net else 0.0

    def players(self, names: Collection[str]) -> list[int]:
        """Return those of these names, or with none those whose history it is."""
        if not names:
            return [*self.heroes]
        return [player for player, own in enumerate(self.names) if own in names]

    def known_cards(self, names: Collection[str]) -> dict[int, Cards]:
        """Return the cards of those `players`, where they are known."""
        known = self.shown | self.dealt
        return {player: known[player] for player in self.players(names) if player in known}

    def owned_by(self, names: Collection[str]) -> "Hand":
        """Give any `unowned` cards to the player of these names, if they can have been theirs."""
        if not (self.unowned and names and len(players := self.players(names)) == 1):
            return self
        if {*self.shown.get(players[0], self.unowned)} != {*self.unowned}:
            return self
        return self._replace(dealt={players[0]: self.unowned}, heroes=(*players,), unowned=())


class Skipped(NamedTuple):
    """A hand or a file that was not read, and why."""

    file: str
    hand_id: str | None  # None for a whole file
    reason: str
