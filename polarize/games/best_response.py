"""How much each player could gain against a strategy.

This is the check on both solvers, so it shares no code with them: it works on whole matrices of
hand against hand.
"""

from typing import NamedTuple

import numpy as np

from polarize.betting.tree import IP, OOP, Kind, Node
from polarize.core.arrays import Floats, ratio
from polarize.games.game import Game, Outcome, Strategy


class Assessment(NamedTuple):
    """EVs are shares of the starting pot."""

    hand_ev: tuple[Floats, Floats]  # of each hand's best response
    best: tuple[float, float]  # of each player's

    @property
    def value(self) -> float:
        """OOP's EV, midway between what the two best responses allow."""
        return (self.best[OOP] + 1 - self.best[IP]) / 2

    @property
    def exploitability(self) -> float:
        return max((sum(self.best) - 1) / 2, 0.0)


def assess(game: Game, strategy: Strategy) -> Assessment:
    hand_ev, best = [], []
    for player in (OOP, IP):
        fits = (game.fits if player == OOP else game.fits.T).astype(float)
        gains = _best_gains(game, strategy, player, fits)
        hand_ev.append(0.5 + ratio(gains, fits @ game.players[1 - player].weight))
        best.append(0.5 + float(game.players[player].weight @ gains) / game.deals)
    return Assessment((hand_ev[OOP], hand_ev[IP]), (best[OOP], best[IP]))


def _best_gains(game: Game, strategy: Strategy, player: int, fits: Floats) -> Floats:
    """Return each hand's payoff above half the pot, summed over the other player's weight."""
    tree, other = game.tree, 1 - player
    first = tree.streets[0]
    reach = _reach(first, strategy[0][0], other, game.players[other].weight[None])
    gains = _at_the_ends(game, first, game.outcomes_on(0)[0], player, fits, reach)
    if lines := tree.chance_nodes:
        second, own_move, other_move = tree.streets[1], game.moves[player], game.moves[other]
        arriving = reach[lines] if other_move is None else reach[lines] @ other_move
        for outcome, frequency in zip(game.outcomes, strategy[1], strict=True):
            reach = _reach(second, frequency, other, arriving * game.survives(other, outcome))
            later = _choose(
                second, player, _at_the_ends(game, second, outcome, player, fits, reach)
            )
            later = later[: len(lines)] * outcome.chance * game.survives(player, outcome)
            gains[lines] += later if own_move is None else later @ own_move.T
    return _choose(first, player, gains)[0]


def _reach(nodes: list[Node], frequency: Floats, player: int, at_the_start: Floats) -> Floats:
    reach = np.zeros((len(nodes), at_the_start.shape[1]))
    reach[: len(at_the_start)] = at_the_start
    for place, node in enumerate(nodes):
        for child in node.children if node.kind is Kind.DECISION else ():
            taken = frequency[child, : reach.shape[1]] if node.player == player else 1
            reach[child] = reach[place] * taken
    return reach


def _at_the_ends(
    game: Game, nodes: list[Node], outcome: Outcome, player: int, fits: Floats, reach: Floats
) -> Floats:
    gains = np.zeros((len(nodes), len(fits)))
    folds = [place for place, node in enumerate(nodes) if node.kind is Kind.FOLD]
    signs = np.array([-1 if nodes[place].player == player else 1 for place in folds])
    gains[folds] = signs[:, None] * (reach[folds] @ fits.T)
    if showdowns := [place for place, node in enumerate(nodes) if node.kind is Kind.SHOWDOWN]:
        edge = (2 * outcome.shares() - 1) * game.fits
        gains[showdowns] = reach[showdowns] @ edge.T if player == OOP else -reach[showdowns] @ edge
    return gains * np.array([game.tree.stake(node) for node in nodes])[:, None]


def _choose(nodes: list[Node], player: int, gains: Floats) -> Floats:
    for place, node in reversed(list(enumerate(nodes))):
        if node.kind is Kind.DECISION:
            options = gains[node.children.start : node.children.stop]
            gains[place] = options.max(axis=0) if node.player == player else options.sum(axis=0)
    return gains
