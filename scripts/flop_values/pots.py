"""The pots to learn from: those that some tables play, with their ranges and stakes varied."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.icm import Tournament
from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.betting.rules import TREES, Betting, NamedTree
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.equity.class_odds import RAW_EQUITY, SHARE_OF_DEALS
from polarize.table.flop_values import CLASS_TRAITS, DEEPEST

SHALLOWEST = 0.15
# For three players. Larger bets make up for the later raises, in a third of the time.
LEAN_TREE = NamedTree(((0.4,), (1,), (1.25,)), (1, 0))
MADE_UP, RAKED, FOR_PRIZES = 0.22, 0.42, 0.24  # shares of the pots


class Pot(NamedTuple):
    """Some ranges before their flop, in the order of play."""

    line: str
    ranges: Floats  # [players, 169]
    pot: float
    stack: float
    importance: float = 0.0


def drawn(pots: Sequence[Pot], rng: np.random.Generator) -> tuple[Floats, Betting]:
    """Vary one of some pots, so that the model also knows ranges that a table might try."""
    importance = np.array([one.importance for one in pots])
    own, other = (pots[k] for k in rng.choice(len(pots), 2, p=importance / importance.sum()))
    players = len(own.ranges)
    if rng.random() < MADE_UP:
        own = _made_up(players, rng)
    mixed_in = np.maximum(rng.uniform(-0.6, 0.3, (players, 1)), 0)
    ranges = (1 - mixed_in) * _by_deals(own.ranges) + mixed_in * _by_deals(other.ranges)
    ranges = np.array([_varied(one / one.max(), rng) for one in ranges])
    if rng.random() < 0.1:
        ranges = rng.permutation(ranges)
    tree = LEAN_TREE if players == 3 else TREES[defaults.TREE]
    return ranges, _staked(tree.betting(3, players), own, rng)


def _varied(weights: Floats, rng: np.random.Generator) -> Floats:
    """A solved range that is narrow is also ragged, since its hands are nearly alike in worth."""
    tilt = CLASS_TRAITS @ rng.normal(0, rng.uniform(0, 1), CLASS_TRAITS.shape[1])
    is_narrow = weights @ SHARE_OF_DEALS < 0.15
    ragged = rng.normal(0, max(rng.uniform(-0.5, 2 if is_narrow else 1), 0), len(weights))
    weights = weights * np.exp(tilt + ragged)
    return np.minimum(weights / np.quantile(weights[weights > 0.05 * weights.max()], 0.7), 1)


def _by_deals(ranges: Floats) -> Floats:
    return ranges / (ranges @ SHARE_OF_DEALS)[:, None]


def _made_up(players: int, rng: np.random.Generator) -> Pot:
    """Ranges as people play them: the best hands by some taste, often without the very best."""
    is_limped = rng.random() < 0.5
    widths = np.exp(rng.uniform(np.log(0.12 if is_limped else 0.03), np.log(0.7), players))
    if is_limped:
        widths[rng.integers(2)] = 1  # the big blind's
    ranges = []
    for width in widths:
        taste = CLASS_TRAITS[:, 2:7] @ rng.normal((0.03, 0.04, 0.05, 0, 0.01), 0.03)
        order = np.argsort(-(RAW_EQUITY + taste))
        place = np.cumsum(SHARE_OF_DEALS[order])[np.argsort(order)]
        blur, raised = rng.uniform(2, 10), max(rng.uniform(-0.1, 0.3), 1e-3) * width
        within = 1 / (1 + (place / width) ** blur) if width < 1 else 1
        ranges.append(within * (1 - rng.uniform(0.5, 1) / (1 + (place / raised) ** blur)))
    pot = players + 0.5 if is_limped else players * min(0.7 / widths.mean() + 1, 20)
    return Pot("", np.array(ranges), pot, 100 - pot / players)


def _staked(betting: Betting, pot: Pot, rng: np.random.Generator) -> Betting:
    players, luck = len(pot.ranges), rng.random()
    depth = pot.stack * np.exp(rng.normal(0, 0.35))
    if luck < FOR_PRIZES:
        depth = min(depth, np.exp(rng.uniform(np.log(5), np.log(60))))
    is_uneven = luck < FOR_PRIZES or rng.random() < 0.3
    spread = np.exp(rng.normal(0.2, 0.5, players + 6) * is_uneven)
    stacks = np.clip(depth * spread, SHALLOWEST * pot.pot, DEEPEST * pot.pot).round(2).tolist()
    betting = betting._replace(pot=pot.pot, stacks=tuple(stacks[:players]))
    if luck < FOR_PRIZES:
        return betting._replace(prizes=_prizes(players, stacks[players:], rng))
    if luck < FOR_PRIZES + RAKED:
        cap = float(np.exp(rng.uniform(np.log(0.3), np.log(15))))
        return betting._replace(rake=Rake(float(rng.choice([0.03, 0.05, 0.05, 0.1])), cap))
    return betting


def _prizes(players: int, stacks: list[float], rng: np.random.Generator) -> Prizes:
    others = stacks[: rng.integers(1, len(stacks) + 1)]
    left = players + len(others)
    paid = rng.integers(max(left - 3, 2), left + 1)
    payouts = rng.uniform(0.5, 1 if paid < left else 0.8) ** np.arange(paid)
    heads = np.exp(rng.normal(-2.5, 0.8, left)) if rng.random() < 0.35 else np.zeros(0)
    return Prizes(Tournament(tuple(payouts.tolist()), tuple(others)), tuple(heads.tolist()))
