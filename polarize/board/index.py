"""The polarizability index and its kin, from one player's showdowns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from polarize.core.arrays import Floats, Ints, group_means, ratio
from polarize.equity.showdowns import Showdowns
from polarize.jit.compiling import kernel

PLAYERS = ("hero", "villain")
WITH_A_THIRD = (*PLAYERS, "third")
NO_ROOM = 1e-12
NUTS = 0.8
EDGE = 1e-9  # an equity this near a bin's upper edge belongs above it


def spread(mean: Floats, variance: Floats) -> Floats:
    """Return σ² / (m (1 − m)): 0 if all equities are equal, 1 if all are 0 or 1."""
    widest = mean * (1 - mean)
    return np.where(widest < NO_ROOM, 0.0, np.minimum(variance / np.maximum(widest, NO_ROOM), 1))


@dataclass(frozen=True)
class Profile:
    """One player's n combos now, and their [52, bins] cells after each next card."""

    weight: Floats
    probability: Floats
    equity: Floats
    bin: Ints
    variance: Floats  # of each hand's equity over the next card
    cell_probability: Floats  # P(card, bin); all 0 on a river
    cell_mean: Floats
    cell_variance: Floats

    @cached_property
    def live(self) -> Ints:
        """The places of the combos that can be dealt, aces first."""
        return np.flatnonzero(self.probability)[::-1]

    @cached_property
    def volatility(self) -> Floats:
        volatility = spread(self.equity, self.variance)
        return volatility if self.cell_probability.any() else volatility * np.nan

    @cached_property
    def cell_index(self) -> Floats:
        return spread(self.cell_mean, self.cell_variance)

    def figures(self) -> dict[str, float]:
        mean = np.minimum(self.probability @ self.equity, 1)
        index = (self.cell_probability * self.cell_index).sum()
        return {
            "combos": float(self.weight[self.live].sum()),
            "equity": float(mean),
            "nut_share": min(float(self.probability[self.equity >= NUTS - EDGE].sum()), 1.0),
            "polarization": float(spread(mean, self.probability @ (self.equity - mean) ** 2)),
            "polarizability": float(index) if self.cell_probability.any() else np.nan,
            "volatility": float(self.probability @ self.volatility),
        }

    def by_bin(self) -> dict[str, Floats]:
        bins = self.cell_mean.shape[1]
        probability = self.cell_probability.sum(axis=0)
        mean = group_means(self.bin, self.equity, self.probability, bins)
        variance = group_means(
            self.bin, (self.equity - mean[self.bin]) ** 2, self.probability, bins
        )
        return {
            "probability": probability,
            "mean": mean,
            "floor": spread(mean, variance),
            "polarizability": self._average(self.cell_index, axis=0),
        }

    def by_card(self) -> dict[str, Floats]:
        mean = self._average(self.cell_mean, axis=1)
        variance = self._average(self.cell_variance + (self.cell_mean - mean[:, None]) ** 2, axis=1)
        return {
            "probability": self.cell_probability.sum(axis=1),
            "equity": mean,
            "polarization": spread(mean, variance),
            "polarizability": self._average(self.cell_index, axis=1),
        }

    def _average(self, cells: Floats, axis: int) -> Floats:
        chance = self.cell_probability
        return ratio((chance * cells).sum(axis=axis), chance.sum(axis=axis))


def profile_of(found: Showdowns, player: int, bins: int) -> Profile:
    weight = found.weight[player]
    return Profile(weight, *_moments(weight, found.met, found.won, player, bins))


def nut_share_by_card(found: Showdowns, player: int) -> Floats:
    met, won = found.met[:, :, player], found.won[:, :, player]
    deals = found.weight[player] * met
    return np.minimum(
        ratio((deals * (won >= (NUTS - EDGE) * met)).sum(axis=1), deals.sum(axis=1)), 1
    )


def summary_figures(profiles: tuple[Profile, ...]) -> dict[str, float]:
    return {
        f"{player}_{name}": figure
        for player, profile in zip(WITH_A_THIRD, profiles, strict=False)
        for name, figure in profile.figures().items()
    }


@kernel
def _moments(
    weight: Floats, met: Floats, won: Floats, player: int, bins: int
) -> tuple[Floats, Floats, Ints, Floats, Floats, Floats, Floats]:
    """Return Profile's arrays. Variances take a second pass, which keeps a true 0 at 0."""
    cards, n = len(met), len(weight)
    meets, equity, probability, variance = np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(n)
    for card in range(cards):
        for i in range(n):
            meets[i] += met[card, i, player]
            equity[i] += won[card, i, player]
    deals = 0.0
    for i in range(n):
        deals += weight[i] * meets[i]
    bin_of = np.zeros(n, np.int64)
    for i in range(n):
        if weight[i] * meets[i] > 0:
            probability[i] = weight[i] * meets[i] / deals
            equity[i] = min(equity[i] / meets[i], 1.0)
            bin_of[i] = min(int(equity[i] * bins + EDGE), bins - 1)
        else:
            equity[i] = 0.0
    chance, mean, scatter = np.zeros((52, bins)), np.zeros((52, bins)), np.zeros((52, bins))
    for card in range(52 if cards == 52 else 0):
        for i in range(n):
            chance[card, bin_of[i]] += weight[i] * met[card, i, player]
            mean[card, bin_of[i]] += weight[i] * won[card, i, player]
        for b in range(bins):
            mean[card, b] = min(mean[card, b] / chance[card, b], 1.0) if chance[card, b] else 0.0
        for i in range(n):
            other_weight = met[card, i, player]
            if weight[i] * other_weight > 0:
                after = won[card, i, player] / other_weight
                scatter[card, bin_of[i]] += (
                    weight[i] * other_weight * (after - mean[card, bin_of[i]]) ** 2
                )
                variance[i] += other_weight * (after - equity[i]) ** 2
        for b in range(bins):
            if chance[card, b]:
                scatter[card, b] /= chance[card, b]
                chance[card, b] /= deals
    for i in range(n):
        variance[i] = variance[i] / meets[i] if probability[i] else 0.0
    return probability, equity, bin_of, variance, chance, mean, scatter
