"""A range as hand tokens: class by class, or joined into the shortest text."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

import numpy as np

from polarize.core.arrays import Flags, Floats
from polarize.core.cards import (
    ACE,
    CLASS_COMBOS,
    CLASS_NAMES,
    CLASSES,
    COMBO_NAMES,
    RANKS,
    class_index,
)
from polarize.core.errors import listing

Weighted = list[tuple[str, float]]


def shortest_text(weights: Floats) -> str:
    return with_colons(spans(weights, tightest=True)) or "none"


def digits(weight: float, shift: int = 0) -> str:
    """Return the fewest digits that read back as this float, with no exponent."""
    return f"{Decimal(repr(float(weight))).scaleb(shift).normalize():f}"


def with_colons(tokens: Weighted) -> str:
    return ",".join(token if w == 1 else f"{token}:{digits(w)}" for token, w in tokens)


def _whole_class_weights(weights: Floats) -> list[float]:
    """Return each class's weight, or 0 where its combos differ."""
    lists = (weights[combos].tolist() for combos in CLASS_COMBOS)
    return [same[0] if len(set(same)) == 1 else 0.0 for same in lists]


def _single_combos(weights: Floats, cell: int) -> Weighted:
    return [(COMBO_NAMES[c], float(weights[c])) for c in CLASS_COMBOS[cell][::-1] if weights[c]]


def by_class(weights: Floats) -> Weighted:
    return [
        token
        for cell, weight in enumerate(_whole_class_weights(weights))
        for token in ([(CLASS_NAMES[cell], weight)] if weight else _single_combos(weights, cell))
    ]


def spans(weights: Floats, tightest: bool = False) -> Weighted:
    """Join classes into spans. `tightest` also uses forms that not every tool knows."""
    if tightest and weights.min() == weights.max() > 0:
        return [("random", float(weights[0]))]
    whole = _whole_class_weights(weights)
    pairs = [(RANKS[rank] * 2, whole[class_index(rank, rank, False)]) for rank in range(13)]
    tokens = list(_runs(pairs[::-1]))
    for high in range(ACE, 0, -1):
        names = [RANKS[high] + RANKS[low] for low in reversed(range(high))]
        suited, offsuit = (
            np.array([whole[class_index(high, low, suiting)] for low in reversed(range(high))])
            for suiting in (True, False)
        )
        both = np.where(suited == offsuit, suited, 0.0)
        ways = [[("s", suited), ("o", offsuit)]]
        if tightest:
            ways.append([("", both), ("s", suited - both), ("o", offsuit - both)])
        written = (
            [
                token
                for suffix, row in way
                for token in _runs([(n + suffix, w) for n, w in zip(names, row, strict=True)])
            ]
            for way in ways
        )
        tokens += min(written, key=lambda way: len(with_colons(way)))
    if tightest:
        tokens = _join_diagonals(tokens)
    return tokens + [
        token
        for cell in range(CLASSES)
        if not whole[cell]
        for token in _single_combos(weights, cell)
    ]


def _runs(row: Weighted) -> Iterator[tuple[str, float]]:
    """Yield each stretch of equal weight in a row of classes that starts with the best."""
    for weight, stretch in groupby(row, key=lambda token: token[1]):
        names = [name for name, _ in stretch]
        if weight and len(names) == 1:
            yield names[0], float(weight)
        elif weight:
            from_top = names[0] == row[0][0]
            yield f"{names[-1]}+" if from_top else f"{names[0]}-{names[-1]}", float(weight)


def _join_diagonals(tokens: Weighted) -> Weighted:
    """Turn T9s,98s,87s into T9s-87s."""
    step_down = str.maketrans(RANKS, "?" + RANKS[:-1])
    left = dict(tokens)
    joined = []
    for name, weight in tokens:
        if name not in left:
            continue
        chain = [name]
        lone_class = name[0] != name[1] and not {"+", "-"} & set(name)
        while lone_class and left.get(lower := chain[-1].translate(step_down)) == weight:
            chain.append(lower)
        if len(chain) > 2:
            name = f"{name}-{chain[-1]}"
            for taken in chain:
                del left[taken]
        joined.append((name, weight))
    return joined


def hands_named(chosen: Flags) -> str:
    """Name some combos in a message, and count the rest if they are many."""
    return listing(shortest_text(chosen * 1.0).split(","))
