"""What the driver asks of the machine that does a solve's arithmetic."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, Self

from polarize.betting.tree import Node
from polarize.core.arrays import Flags, Floats
from polarize.core.errors import InputError
from polarize.solver.game import Game

CPU, GPU = "cpu", "gpu"


class DeviceError(InputError):
    """The graphics card is missing, too small or lost."""


class Discounts(NamedTuple):
    """How much of the past one iteration keeps."""

    iteration: int
    regret_kept: float
    average_kept: float
    # These two hold before the river, where regrets are few enough to keep their sign.
    negative_kept: float = 0.0
    lookahead: float = 0.0  # how far a decision's value goes to that of its updated strategy


class StreetSolution(NamedTuple):
    """One player's part of a solved street, with a column for each of their combos."""

    frequency: Floats  # [deals, the player's actions in the order of the nodes, combos]
    value: Floats  # [deals, nodes, combos] in big blinds, summed over the rivals' reach


class Backend(Protocol):
    """Holds one game's regrets and average strategy. It takes no memory until `allocate`."""

    device: str  # as the output names it

    def estimate(self) -> int:
        """Return the bytes that solving and reading will take."""

    def allocate(self) -> None: ...

    def step(self, discounts: Discounts) -> None:
        """Update each player in turn against the others."""

    def measure(self, player: int, best_response: bool) -> Floats:
        """Play the average strategy, or a best response to it that keeps the player's locks.

        Return each of the player's combos' payoff, summed over the rivals' ranges.
        """

    def give(self) -> list[tuple[StreetSolution, ...]]:
        """Return the average strategy and its values, on the streets that the game keeps."""

    def take(self, regrets: Mapping[Node, Floats]) -> None:
        """Replace some decisions' regrets, each [deals, actions, combos] in the unit of values."""

    def inherit(self, other: Self, same: Mapping[Node, Node]) -> None:
        """Give each decision the regrets of its twin in a game of the same hands."""

    def strategy(self, street: int, deals: range, player: int) -> Floats:
        """Return the average strategy on some deals, as in `StreetSolution.frequency`."""

    def impose(self, street: int, deals: range, player: int, frequency: Floats) -> None:
        """Replace that strategy. A locked decision keeps its lock."""

    def hold(self, street: int, deals: range, player: int, frequency: Floats, free: Flags) -> None:
        """Make steps with no discount keep a strategy, but learn its `free` [deals, rows] anew."""

    def values(
        self,
        street: int,
        deals: range,
        player: int,
        arriving: Sequence[Floats],
        best_response: bool,
    ) -> Floats:
        """Return values as in `StreetSolution`, given each rival's reach [lines, combos] so far."""


BackendMaker = Callable[[Game, float], Backend]  # given the accuracy that will be asked for


def first_rows_of(street: Sequence[Node]) -> dict[Node, int]:
    """Return where each decision's actions start in its player's `StreetSolution.frequency`."""
    rows, used = {}, Counter[int]()
    for node in street:
        if node.has_choice:
            rows[node] = used[node.player]
            used[node.player] += len(node.children)
    return rows
