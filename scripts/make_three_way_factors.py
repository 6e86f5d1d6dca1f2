"""Fill polarize/equity/three_way_factors.npz. It takes about five minutes.

For each class, this samples boards and finds the chance that it beats both of any two other
classes. What that adds to the product of the two plain equities is a 169 x 169 matrix, of which
the largest eigenvectors are kept. The same boards show what each rank on them adds to a class,
and sampled deals what it wins against three or more.
"""

import numpy as np
from scipy.stats import rankdata

from polarize import range_equity
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES
from polarize.equity.class_odds import (
    FACTORS,
    FACTORS_FILE,
    FITS,
    RAW_EQUITY,
    SHARE_OF_DEALS,
    class_means,
    pair_odds,
)
from polarize.equity.preflop_table import STORED_COMBOS, pair_fits
from polarize.ranges.presets import top_share
from polarize.strength.tables import strengths

BOARDS = 20_000
CROWDS_RANGE = 0.25
IN_CLASS = np.eye(CLASSES)[CLASS_OF]


def beyond_the_product(hero: int, strength: Ints, rng: np.random.Generator) -> Floats:
    strength = strength[strength[:, hero] > 0]
    own = strength[:, hero, None]
    dealt = ((strength > 0) & (pair_fits()[hero] > 0)).astype(np.float32)
    # One draw settles all of a board's ties, so a three-way tie is worth the mean of u², a third.
    tie_break = rng.random((len(strength), 1), np.float32)
    beats = dealt * ((strength < own) + tie_break * (strength == own))
    both, deals = (IN_CLASS.T @ (x.T @ x * pair_fits()) @ IN_CLASS for x in (beats, dealt))
    one = ratio(beats.sum(axis=0) @ IN_CLASS, dealt.sum(axis=0) @ IN_CLASS)
    return np.nan_to_num(ratio(both, deals) - np.outer(one, one))


def with_card_removal(cell: int, beyond: Floats, importance: Floats) -> Floats:
    """Two rivals hold like cards less often than if they were dealt apart.

    Such pairs of classes count for less, which moves their equity towards the hero's usual one.
    """
    beside = IN_CLASS * pair_fits()[STORED_COMBOS[cell], :, None]
    combos, equity = beside.sum(axis=0), ratio(pair_odds().wins[cell], FITS[cell], missing=0.0)
    likelihood = ratio(beside.T @ pair_fits() @ beside, np.outer(combos, combos), missing=0.0)
    likelihood *= 1225 / 1128  # so that its mean is 1
    product, weights = np.outer(equity, equity), importance * combos / IN_CLASS.sum(axis=0)
    usual = np.average(product + beyond, weights=np.outer(weights, weights) * likelihood)
    return usual + likelihood * (product + beyond - usual) - product


def largest_factors(matrix: Floats, importance: Floats) -> tuple[Floats, Floats]:
    scale = np.sqrt(importance)
    values, vectors = np.linalg.eigh(matrix * np.outer(scale, scale))
    kept = np.argsort(-np.abs(values))[:FACTORS]
    return (vectors[:, kept] * np.sqrt(np.abs(values[kept]))).T / scale, np.sign(values[kept])


def gains_by_rank(boards: Ints, strength: Ints) -> Floats:
    """Return [169, 13]. A combo's equity on a board is taken as its place among all of them."""
    is_live = strength > 0
    places = rankdata(strength, axis=1) - (~is_live).sum(axis=1, keepdims=True) - 0.5
    equity = is_live * places / is_live.sum(axis=1, keepdims=True)
    ranks = np.eye(13)[boards // 4].sum(axis=1)
    won, dealt = (IN_CLASS.T @ one.T @ ranks for one in (equity, is_live))
    return won / dealt - won.sum(axis=1, keepdims=True) / dealt.sum(axis=1, keepdims=True)


def beyond_a_beta(factors: Floats, signs: Floats) -> Floats:
    """Return [rivals, 169]: what a class wins against like ranges beyond the kernels' guess.

    They take the board's luck as a beta distribution, which has too few boards that make the nuts.
    """
    weights = class_means(top_share(CROWDS_RANGE))
    met, mean = FITS @ weights, pair_odds().wins @ weights / (FITS @ weights)
    variance = (signs * ((factors * FITS[:, None]) @ weights) ** 2).sum(axis=1) / met**2
    luck, guess, found = variance / (mean * (1 - mean)), 1.0, np.zeros((9, CLASSES))
    for beaten in range(8):
        guess *= (mean * (1 - luck) + beaten * luck) / (1 - luck + beaten * luck)
        if beaten >= 2:
            rivals = [f"{CROWDS_RANGE:.0%}"] * (beaten + 1)
            real = [range_equity([hand, *rivals], samples=BOARDS, seed=0) for hand in CLASS_NAMES]
            found[beaten + 1] = [one.players.equity[0] for one in real] - guess
    return found


def main() -> None:
    rng = np.random.default_rng(0)
    boards = [tuple(rng.choice(52, 5, replace=False).tolist()) for _ in range(BOARDS)]
    strength = np.array([strengths(board) for board in boards], np.int16)
    # The hands that go all-in three ways are mostly strong ones, so those are fitted best.
    importance = SHARE_OF_DEALS * np.exp(12 * RAW_EQUITY)
    matrices = [beyond_the_product(hero, strength, rng) for hero in STORED_COMBOS]
    matrices = [with_card_removal(cell, m, importance) for cell, m in enumerate(matrices)]
    factors, signs = zip(*(largest_factors(m, importance) for m in matrices), strict=True)
    figures = {
        "factors": np.array(factors),
        "by_rank": gains_by_rank(np.array(boards), strength),
        "in_crowds": beyond_a_beta(np.array(factors), np.array(signs)),
    }
    halves = {name: np.float16(one) for name, one in figures.items()}
    np.savez_compressed(FACTORS_FILE, signs=np.int8(signs), **halves)


if __name__ == "__main__":
    main()
