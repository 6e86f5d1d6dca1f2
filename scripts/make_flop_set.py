"""Choose the 25 flops that stand for all, and print them for polarize/atlas/flop_set.py.

The flops are clustered by their texture and by the figures of some presets on them. A cluster's
size is its weight. Its flop lies near its middle, and makes the set's means match those of all.
"""

import numpy as np
import pandas as pd
from scipy.cluster.vq import kmeans2

import polarize

COUNT, TRIES = 25, 200
FITTED = [("btn-open", "bb-call"), ("utg-open", "bb-call"), ("btn-open", "bb-threebet")]
HELD_OUT = [("co-open", "bb-call"), ("sb-open", "bb-threebet"), ("hj-open", "btn-open")]
FIGURES = "equity|nut_share|polarization|polarizability"
NEARNESS = 0.0005  # what a flop's distance from its cluster counts, beside the means' error


def features_of(atlases: list[pd.DataFrame]) -> np.ndarray:
    boards = atlases[0]
    ranks = [["23456789TJQKA".index(rank) for rank in flop[::2]] for flop in boards.board]
    textures = pd.get_dummies(boards[["suits"]]), boards.pairing == "unpaired", boards.straights
    figures = (atlas.filter(regex=FIGURES) for atlas in atlases)
    tables = [np.column_stack([ranks, *textures]), np.column_stack(list(figures))]
    scaled = [(t - t.mean(axis=0)) / t.std(axis=0) / t.shape[1] ** 0.5 for t in tables]
    return np.column_stack(scaled)


def one_set(features: np.ndarray, counts: np.ndarray, seed: int) -> tuple[float, dict[int, int]]:
    middles, cluster = kmeans2(features.repeat(counts // 4, axis=0), COUNT, minit="++", seed=seed)
    cluster = cluster[np.cumsum(counts // 4) - 1]
    sizes, mean = np.bincount(cluster, counts), np.average(features, axis=0, weights=counts)
    shares, distance = sizes / sizes.sum(), ((features - middles[cluster]) ** 2).sum(axis=1)
    members = [np.flatnonzero(cluster == k) for k in range(COUNT)]
    chosen = [own[distance[own].argmin()] for own in members]
    for k in list(range(COUNT)) * 10:
        others = shares @ features[chosen] - shares[k] * features[chosen[k]]
        error = ((others + shares[k] * features[members[k]] - mean) ** 2).sum(axis=1)
        chosen[k] = members[k][(error + NEARNESS * distance[members[k]]).argmin()]
    cost = ((shares @ features[chosen] - mean) ** 2).sum() + NEARNESS * distance[chosen].sum()
    return cost, dict(sorted(zip(chosen, sizes.astype(int).tolist(), strict=True)))


if __name__ == "__main__":
    atlases = [polarize.board_atlas(*pair).boards for pair in FITTED]
    features, counts = features_of(atlases), atlases[0].weight.to_numpy()
    _, best = min((one_set(features, counts, seed) for seed in range(TRIES)), key=lambda s: s[0])
    print("FLOP_SET =", {atlases[0].board[row]: count for row, count in best.items()})
    for pair in HELD_OUT:
        figures = polarize.board_atlas(*pair).boards.filter(regex="equity|polarizability")
        few = np.average(figures.iloc[list(best)], axis=0, weights=list(best.values()))
        misses = few - np.average(figures, axis=0, weights=counts)
        print("#", *pair, dict(zip(figures, misses.round(4).tolist(), strict=True)))
