"""How much each player could gain against a strategy in a toy game.

This is the check on the linear program, so it shares no code with it.
"""

from typing import NamedTuple

import numpy as np

from polarize.betting.rules import IP, OOP
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats
from polarize.theory.matrix_game import RankedGame, Strategy


class Assessment(NamedTuple):
    """What best responses find against a toy game's strategy, in shares of the starting pot."""

    best: tuple[float, float]  # of each player's best response

    @property
    def value(self) -> float:
        """OOP's EV, midway between what the two best responses allow."""
        return (self.best[OOP] + 1 - self.best[IP]) / 2

    @property
    def exploitability(self) -> float:
        return max((sum(self.best) - 1) / 2, 0.0)


def assess(game: RankedGame, strategy: Strategy) -> Assessment:
    oop, ip = (
        0.5 + float(hands.weight @ _best_gains(game, strategy, player)) / game.deals
        for player, hands in enumerate(game.players)
    )
    return Assessment((oop, ip))


def _best_gains(game: RankedGame, strategy: Strategy, player: int) -> Floats:
    """Return each hand's payoff above half the pot, summed over the other player's weight."""
    tree, other = game.tree, 1 - player
    first = tree.streets[0]
    reach = _reach(first, strategy[0], other, game.players[other].weight[None])
    gains = _at_the_ends(game, first, player, reach)
    if lines := [node.place for node in first if node.kind is NodeKind.CHANCE]:
        second, own_move, other_move = tree.streets[1], game.moves[player], game.moves[other]
        arriving = reach[lines] if other_move is None else reach[lines] @ other_move
        reach = _reach(second, strategy[1], other, arriving)
        later = _choose(second, player, _at_the_ends(game, second, player, reach))[: len(lines)]
        gains[lines] = later if own_move is None else later @ own_move.T
    return _choose(first, player, gains)[0]


def _reach(nodes: list[Node], frequency: Floats, player: int, at_the_start: Floats) -> Floats:
    reach = np.zeros((len(nodes), at_the_start.shape[1]))
    reach[: len(at_the_start)] = at_the_start
    for place, node in enumerate(nodes):
        for child in node.children if node.kind is NodeKind.DECISION else ():
            taken = frequency[child, : reach.shape[1]] if node.player == player else 1
            reach[child] = reach[place] * taken
    return reach


def _at_the_ends(game: RankedGame, nodes: list[Node], player: int, reach: Floats) -> Floats:
    edge = 2 * game.shares - 1
    gains = reach @ edge.T if player == OOP else -reach @ edge
    for node in (node for node in nodes if node.kind is NodeKind.FOLD):
        gains[node.place] = reach[node.place].sum() * (-1 if node.player == player else 1)
    return gains * np.array([game.tree.stake(node) for node in nodes])[:, None]


def _choose(nodes: list[Node], player: int, gains: Floats) -> Floats:
    for place, node in reversed(list(enumerate(nodes))):
        if node.kind is NodeKind.DECISION:
            options = gains[node.children.start : node.children.stop]
            gains[place] = options.max(axis=0) if node.player == player else options.sum(axis=0)
    return gains
