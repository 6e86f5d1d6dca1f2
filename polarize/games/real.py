"""`decompose_ev`: where two real ranges' EV comes from, on a turn or a river."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize import checks
from polarize.arrays import Ints
from polarize.cards import (
    CARD_NAMES,
    COMBOS,
    Cards,
    cards_text,
    fitting,
    hand_columns,
    parse_board,
    parse_next_card,
    unblocked,
)
from polarize.equity.seating import cannot_come, no_deal, unblocked_weights
from polarize.errors import InputError, quote, unknown, warn
from polarize.games.best_response import Assessment, assess
from polarize.games.bets import BetLike, parse_bets
from polarize.games.cfr import MOST_ITERATIONS, solve_by_regret
from polarize.games.game import Game, Strategy
from polarize.games.parts import decomposition, oop_equity, reaches, strategy_rows
from polarize.games.spots import dealt_combos, frozen_game, real_game
from polarize.games.tree import SEATS, Betting, Node, Tree
from polarize.ranges.argument import RangeLike, as_range
from polarize.ranges.range import Range
from polarize.result import Columns, Result, stack
from polarize.strength.kinds import kinds

MOST_RAISES = 32
FILE_DIGITS = 4


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    board: Cards
    ranges: tuple[Range, ...]
    combos: tuple[Ints, Ints]
    game: Game
    frozen: Game  # on a river, the game itself
    frequencies: Strategy
    assessments: tuple[Assessment, ...]  # real, frozen, swapped
    accuracy: float
    focus: Node  # the node that a report shows
    card: int | None

    table_names = ("decomposition", "hands", "strategy")

    def _summarize(self) -> Columns:
        exploitability = max(each.exploitability for each in self.assessments)
        return {
            "board": cards_text(self.board),
            "unit": "pot",
            "pot": self.game.tree.betting.pot,
            "exploitability": exploitability,
            "error": 2 * exploitability,
            "converged": exploitability <= self.accuracy * (1 + 1e-6),
        }

    @cached_property
    def decomposition(self) -> pd.DataFrame:
        real, frozen, swapped = (each.value for each in self.assessments)
        with_card = real if len(self.board) == 4 else None
        return stack([decomposition(oop_equity(self.frozen), frozen, swapped, with_card)])

    @cached_property
    def hands(self) -> pd.DataFrame:
        return stack(map(self._hands, range(2)))

    @cached_property
    def strategy(self) -> pd.DataFrame:
        card = None if self.card is None else CARD_NAMES[self.card]
        blocks = (
            {**rows, "card": card if street else None}
            for street, places in enumerate(self._shown)
            for rows in strategy_rows(self.game, self.frequencies, places, self._outcome)
        )
        return stack(blocks)

    def ranges_after_actions(self) -> dict[tuple[str, str], Range]:
        """Return the range that takes each action in `strategy`, by player and line."""
        weights, found = reaches(self.game, self.frequencies, self._outcome), {}
        for street, place in (place for places in self._shown for place in places):
            nodes = self.game.tree.streets[street]
            node = nodes[place]
            for child in node.children if node.kind == "decision" else ():
                row = np.zeros(COMBOS)
                row[self.combos[node.player]] = weights[street, child][node.player]
                found[SEATS[node.player], nodes[child].name] = Range(row.round(FILE_DIGITS))
        return found

    @property
    def _outcome(self) -> int:
        cards = [outcome.card for outcome in self.game.outcomes]
        return 0 if self.card is None else cards.index(self.card)

    @cached_property
    def _shown(self) -> list[list[tuple[int, int]]]:
        """The first street's nodes, and with a card the river's after the turn that is in focus."""
        streets = self.game.tree.streets[: 1 if self.card is None else 2]
        return [
            [(s, p) for p, node in enumerate(nodes) if not s or node.line[0] == self.focus.line[0]]
            for s, nodes in enumerate(streets)
        ]

    def _hands(self, player: int) -> Columns:
        (real, frozen, _), game = self.assessments, self.frozen
        fits, shares = game.fits, game.outcomes[0].shares()
        fits, shares = (fits.T, 1 - shares.T) if player else (fits, shares)
        other = game.players[1 - player].weight
        met, ev = fits @ other, real.hand_ev[player]
        return {
            "player": SEATS[player],
            **hand_columns(self.combos[player]),
            **kinds(self.board).columns(self.combos[player]),
            "probability": game.players[player].weight * met / game.deals,
            "equity": np.clip((shares * fits) @ other / met, 0, 1),
            "ev": ev,
            "polarizability_ev": ev - frozen.hand_ev[player] if len(self.board) == 4 else np.nan,
        }


def decompose_ev(
    board: str,
    oop: RangeLike = "bb-call",
    ip: RangeLike = "btn-open",
    *,
    pot: float | str = 5.5,
    stack: float | str = 97.5,
    bet: BetLike | Iterable[BetLike] = 1,
    raises: int = 0,
    accuracy: float | str = 0.0005,
    iterations: int = MOST_ITERATIONS,
    line: str | None = None,
    card: str | None = None,
) -> Decomposition:
    """Split each range's EV into equity, polarization, position and polarizability.

    The tables are `decomposition`, `hands` and `strategy`, with EVs as shares of the pot. `line`
    and `card` add a river's nodes to `strategy`. `iterations` caps each solve.
    """
    cards = parse_board(board)
    if len(cards) == 3:
        raise InputError(f"{quote(board)} is a flop, and only turns and rivers are supported.")
    betting = Betting(
        parse_bets(bet),
        6 - len(cards),
        checks.whole("The number of raises", raises, 0, MOST_RAISES),
        checks.big_blinds("The pot", pot),
        checks.big_blinds("The stack", stack),
    )
    target = checks.positive("The accuracy", accuracy, high=1)
    iterations = checks.whole("The number of iterations", iterations, 1, 10**7)
    river = None if card is None else parse_next_card(card, cards)
    seats = {"OOP": as_range(oop, cards), "IP": as_range(ip, cards)}
    weights = unblocked_weights(seats, cards)
    combos = dealt_combos(weights)
    if not len(combos[0]):
        raise no_deal(seats, cards)
    game = real_game(cards, weights, betting)
    if river is not None and not _can_come(river, combos):
        raise cannot_come(card)
    focus = _find_node(game.tree, line, card)

    def solve(which: Game, name: str) -> tuple[Strategy, Assessment]:
        strategy, _ = solve_by_regret(which, target, iterations, f"Solving the {name} game")
        return strategy, assess(which, strategy)

    strategy, real = solve(game, "real")
    frozen = frozen_game(game, cards, weights) if len(cards) == 4 else game
    still = solve(frozen, "frozen")[1] if len(cards) == 4 else real
    found = (real, still, solve(frozen.swapped(), "swapped")[1])
    ranges = tuple(seats.values())
    result = Decomposition(
        cards, ranges, combos, game, frozen, strategy, found, target, focus, river
    )
    if not result.summary["converged"]:
        warn(
            f"The accuracy {target:g} was not reached in {iterations:,} iterations: the "
            f"exploitability is {result.summary['exploitability']:.2g}. Allow more iterations."
        )
    return result


def _can_come(card: int, combos: tuple[Ints, Ints]) -> bool:
    oop, ip = (held[unblocked([card])[held]] for held in combos)
    return bool(fitting(oop, ip).any())


def _find_node(tree: Tree, line: str | None, card: str | None) -> Node:
    """Return the decision that a line names. With a card alone, the turn was checked through."""
    decisions = {n.name: n for nodes in tree.streets for n in nodes if n.kind == "decision"}
    name = re.sub(r"[\s%]", "", str(line or "")).lower().rstrip("-") or ("xx" if card else "root")
    if name not in decisions:
        raise unknown(line, "a decision of this tree", decisions)
    on_the_river = len(decisions[name].line) == 2
    if on_the_river and card is None:
        raise InputError(f"The line {quote(line)} comes to the river. Give its card as well.")
    if card is not None and not on_the_river:
        raise InputError(f'The line {quote(line)} is still on the turn. Finish it, as in "xx".')
    return decisions[name]
