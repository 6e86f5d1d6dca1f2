"""The exact solver: a linear program in sequence form.

A player's plan x gives, for each hand and each of their actions, the weight that plays that way.
It obeys E x = e: what arrives at a decision leaves by its actions. OOP's payoff is xᵀ A y, and the
best x maximizes fᵀv subject to Fᵀv ≤ Aᵀx, whose dual solution is IP's plan y.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from polarize.betting.line import Move
from polarize.betting.rules import IP, OOP
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Flags, Floats, ratio
from polarize.theory.matrix_game import RankedGame, Strategy

Matrix = Any  # a scipy sparse array

ZERO = 1e-9
_OPTIONS = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


class _Plans(NamedTuple):
    """One player's variables. The first is the constant 1."""

    actions: dict[Node, slice]  # of the action that leads to each node
    arriving: dict[Node, Matrix]  # [hands, variables] the weight that comes to each node
    flow: Matrix
    start: Floats
    taste: Floats  # larger for plans that play like thresholds


def solve_exactly(game: RankedGame, thresholds: bool = True) -> Strategy:
    """Return an equilibrium; with `thresholds`, the one most like betting the ends of a range."""
    oop, ip = _plans(game, OOP), _plans(game, IP)
    payoff = _payoffs(game, oop, ip)
    found = _program(oop, ip, payoff, np.append(np.zeros(len(oop.taste)), ip.start))
    if found.x is None:
        raise ArithmeticError(found.message)
    x, y = found.x[: len(oop.taste)], -found.ineqlin.marginals
    if thresholds:
        # Every equilibrium uses only the actions that are best against this one, and keeps the
        # other player indifferent among those that this one uses.
        x, y = (
            _tidiest(oop, ip, payoff, x, found.lower.marginals[: len(x)] > ZERO, y > ZERO),
            _tidiest(ip, oop, -payoff.T, y, found.ineqlin.residual > ZERO, x > ZERO),
        )
    return _frequencies(game, (oop, ip), (x, y))


def _tidiest(
    own: _Plans, other: _Plans, payoff: Matrix, plan: Floats, worse: Flags, used: Flags
) -> Floats:
    found = _program(
        own, other, payoff, np.append(own.taste, np.zeros(len(other.start))), worse, used
    )
    return plan if found.x is None else found.x[: len(plan)]


def _program(
    own: _Plans,
    other: _Plans,
    payoff: Matrix,
    gain: Floats,
    never: Flags | None = None,
    tight: Flags | None = None,
) -> Any:
    guarantees = sparse.hstack([-payoff.T, other.flow.T], format="csr")
    flow = sparse.hstack([own.flow, sparse.csr_array((len(own.start), len(other.start)))])
    tight = np.zeros(guarantees.shape[0], dtype=bool) if tight is None else tight
    bounds = np.tile([-np.inf, np.inf], (len(gain), 1))
    bounds[: len(own.taste), 0] = 0
    bounds[np.flatnonzero(never if never is not None else []), 1] = 0
    return linprog(
        -gain,
        guarantees[~tight],
        np.zeros(np.count_nonzero(~tight)),
        sparse.vstack([flow, guarantees[tight]]),
        np.append(own.start, np.zeros(np.count_nonzero(tight))),
        bounds,
        method="highs-ds",
        options=_OPTIONS,
    )


def _plans(game: RankedGame, player: int) -> _Plans:
    hands, tree = game.players[player], game.tree
    n, nodes = len(hands.weight), [node for street in tree.streets for node in street]
    own = [node for node in nodes if node.kind is NodeKind.DECISION and node.player == player]
    taken = [child for node in own for child in tree.children(node)]
    actions = {child: slice(1 + n * k, 1 + n * (k + 1)) for k, child in enumerate(taken)}
    size = 1 + n * len(taken)
    every = sparse.eye_array(size, format="csr")
    arriving = {nodes[0]: sparse.csr_array(hands.weight[:, None]) @ every[:1]}
    flow, move = [every[:1]], game.moves[player]
    for node in (node for node in nodes if node.children):
        here, children = arriving[node], tree.children(node)
        if node.kind is NodeKind.CHANCE and move is not None:
            here = sparse.csr_array(move.T) @ here
        arriving |= {c: every[actions[c]] if c in actions else here for c in children}
        if children[0] in actions:
            flow.append(sum(arriving[child] for child in children) - here)
    matrix = sparse.vstack(flow, format="csr")
    start = np.append(1.0, np.zeros(matrix.shape[0] - 1))
    return _Plans(actions, arriving, matrix, start, _taste(game, player, actions, size))


def _taste(game: RankedGame, player: int, actions: dict[Node, slice], size: int) -> Floats:
    """Favour calls by strong hands, and bets by hands far from the middle, early ones first."""
    shares = game.shares if player == OOP else 1 - game.shares.T
    lead = np.average(shares, axis=1, weights=game.players[1 - player].weight) - 0.5
    taste = np.zeros(size)
    for node, variables in actions.items():
        liking = {Move.CALL: lead, Move.BET: lead**2 - 0.2499}.get(node.line[-1].move, 0)
        # Or else the wish to call later with the best hands would keep them from betting now.
        urgency = 10.0 ** (4 - len(node.line))
        taste[variables] = urgency * liking
    return taste


def _payoffs(game: RankedGame, oop: _Plans, ip: _Plans) -> Matrix:
    payoff = sparse.csr_array((len(oop.taste), len(ip.taste)))
    edge = 2 * game.shares - 1
    for node in (node for nodes in game.tree.streets for node in nodes if not node.children):
        wins = (
            edge if node.kind is NodeKind.SHOWDOWN else np.full_like(edge, 1 if node.player else -1)
        )
        block = sparse.csr_array(wins * game.tree.stake(node))
        payoff = payoff + oop.arriving[node].T @ block @ ip.arriving[node]
    return payoff


def _frequencies(
    game: RankedGame, plans: tuple[_Plans, _Plans], weights: tuple[Floats, Floats]
) -> Strategy:
    strategy = tuple(np.zeros((len(nodes), game.width)) for nodes in game.tree.streets)
    for nodes, rows in zip(game.tree.streets, strategy, strict=True):
        for node in (node for node in nodes if node.kind is NodeKind.DECISION):
            actions, plan = plans[node.player].actions, weights[node.player]
            played = np.array([plan[actions[child]] for child in game.tree.children(node)])
            played[played < np.maximum(ZERO * played.sum(axis=0), 0)] = 0
            shares = ratio(played, played.sum(axis=0), missing=1 / len(played))
            rows[node.children, : played.shape[1]] = shares
    return strategy
