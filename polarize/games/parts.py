"""The four parts of EV from "The Origins of EV" by Sigma, and a strategy as a table."""

from collections.abc import Iterator

import numpy as np

from polarize.betting.tree import SEATS, Kind
from polarize.core.arrays import Floats
from polarize.core.result import Columns
from polarize.games.game import Game, Strategy

UNREACHED = 1e-6  # below this share of its starting weight, a hand has not come to a node
PARTS = ("equity_ev", "polarization_ev", "position_ev", "polarizability_ev")


def decomposition(
    equity: float, still: float, swapped: float, real: float | None = None
) -> Columns:
    """Return both players' rows from OOP's figures.

    `still` is OOP's value when no hand can change, and `swapped` the OOP seat's value in that game
    with the other range in it. `real` is OOP's value with the card to come, if there is one.
    """
    polarization = ((still - swapped) - (equity - (1 - equity))) / 2
    position = (still - (1 - swapped)) / 2
    total = still if real is None else real
    gains = (polarization, position, np.nan if real is None else real - still)
    return {
        "player": np.array(SEATS, dtype=object),
        "total_ev": np.array([total, 1 - total]),
        "equity_ev": np.array([equity, 1 - equity]),
        **{
            name: np.array([gain, -gain]) + 0.0 for name, gain in zip(PARTS[1:], gains, strict=True)
        },
    }


def oop_equity(game: Game) -> float:
    """Return OOP's equity in a game with one outcome."""
    (outcome,) = game.outcomes
    oop, ip = game.players
    return float(oop.weight @ (outcome.shares() * game.fits) @ ip.weight) / game.deals


def reaches(
    game: Game, strategy: Strategy, outcome: int = 0
) -> dict[tuple[int, int], tuple[Floats, ...]]:
    """Return both players' weights at each (street, node), given one outcome of the chance step."""
    found = {(0, 0): tuple(hands.weight for hands in game.players)}
    for street, nodes in enumerate(game.tree.streets):
        for place, node in enumerate(nodes):
            here = found[street, place]
            if node.kind is Kind.CHANCE:
                found[1, node.children[0]] = tuple(
                    (weight if move is None else weight @ move)
                    * game.survives(player, game.outcomes[outcome])
                    for player, (weight, move) in enumerate(zip(here, game.moves, strict=True))
                )
                continue
            for child in node.children:
                taken = strategy[street][outcome if street else 0, child]
                found[street, child] = tuple(
                    weight * taken[: len(weight)] if player == node.player else weight
                    for player, weight in enumerate(here)
                )
    return found


def strategy_rows(
    game: Game, strategy: Strategy, places: list[tuple[int, int]], outcome: int = 0
) -> Iterator[Columns]:
    """Yield a block of rows for each decision, without the hands that never come to it."""
    weights = reaches(game, strategy, outcome)
    for street, place in places:
        nodes = game.tree.streets[street]
        node = nodes[place]
        if node.kind is not Kind.DECISION:
            continue
        reach = weights[street, place][node.player]
        hands = np.flatnonzero(reach > UNREACHED * game.players[node.player].weight)
        children = [nodes[child] for child in node.children]
        frequency = strategy[street][outcome if street else 0, node.children][:, hands]
        yield {
            "player": SEATS[node.player],
            "node": str(node.line),
            "hand": np.array(game.players[node.player].names, dtype=object)[hands].repeat(
                len(children)
            ),
            "action": np.tile(
                np.array([child.line[-1].move.value for child in children], dtype=object),
                len(hands),
            ),
            "line": np.tile(
                np.array([str(child.line) for child in children], dtype=object), len(hands)
            ),
            "size": np.tile([child.share for child in children], len(hands)),
            "frequency": frequency.T.ravel(),
            "reach": reach[hands].repeat(len(children)),
        }
