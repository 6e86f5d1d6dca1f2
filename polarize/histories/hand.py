"""A hand as it was played. Amounts are in big blinds, and players in their order on the flop."""

from typing import NamedTuple

from polarize.betting.line import Action, Line, Move
from polarize.core.cards import Cards

ANONYMOUS_SITE = "GGPoker"  # each copy of its hands has other names for the players
_ACTIONS = {move: Action(move) for move in Move}


class Act(NamedTuple):
    """One action in a played hand."""

    player: int
    move: Move
    total: float  # the player's on this street, afterwards


class Hand(NamedTuple):
    """A played hand that has been checked against the rules."""

    hand_id: str
    site: str  # that gave it that number; empty if it goes by its file
    file: str
    names: tuple[str, ...]
    positions: tuple[str, ...]
    stacks: list[float]
    dealt: dict[int, Cards]
    shown: dict[int, Cards]  # only at the showdown, which is a biased sample
    straddled: bool
    streets: list[list[Act]]  # from before the flop
    board: Cards
    pots: list[float]  # at the end of each street, without an uncalled bet
    behind: dict[int, float]  # the stack of each player who saw the flop
    antes: tuple[float, ...]  # with any dead blinds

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

    def players(self, name: str | None) -> list[int]:
        """Return the one of that name, or else all whose cards were dealt face up."""
        if name is None:
            return sorted(self.dealt)
        return [player for player, own in enumerate(self.names) if own == name]

    def deciders(self, name: str | None) -> dict[int, Cards]:
        """Return the cards of those `players` who have a decision after the flop, where known."""
        known, acting = (
            self.shown | self.dealt,
            {a.player for acts in self.streets[1:] for a in acts},
        )
        return {p: known[p] for p in self.players(name) if p in known and p in acting}


class Skipped(NamedTuple):
    """A hand or a file that was not read, and why."""

    file: str
    hand_id: str | None  # None for a whole file
    reason: str
