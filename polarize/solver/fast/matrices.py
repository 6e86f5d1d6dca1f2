"""Small matrix products, which pay a stand-in's endings and carry it from street to street.

A matrix is held in *panels*, [blocks, outer / PANEL, inner, PANEL], so that a product reads it as
one stream. Its blocks lie along the diagonal. numpy's own product would start threads of its own.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, cell, every, prefetch, read, read_one, write

# A product takes four rows through two vectors at once, which keeps the multipliers busy.
AT_ONCE, PANEL = 4, 2 * WIDTH

Row = tuple[int, int, float]  # a source, a target, and a factor


class Products(NamedTuple):
    """Some rows of one buffer that go through a matrix, each into a row of another."""

    sources: Ints
    targets: Ints
    times: Floats

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        sources, targets, times = np.array(rows).reshape(-1, 3).T
        return cls(sources.astype(np.int32), targets.astype(np.int32), times.astype(np.float32))


def in_fours(rows: Sequence[Row], spare: int) -> list[Row]:
    """Pad the rows of one product. `spare` is a target that nothing reads."""
    return [*rows, *[(0, spare, 0.0)] * (-len(rows) % AT_ONCE)]


def in_whole_panels(count: Any) -> Any:
    return count + -count % PANEL


def in_panels(matrix: Floats) -> Floats:
    """Return a view of [blocks, inner, outer], or of a single block, as panels."""
    *_, inner, outer = matrix.shape
    return matrix.reshape(-1, inner, outer // PANEL, PANEL).transpose(0, 2, 1, 3)


def product(rows: Floats, panels: Floats) -> Floats:
    """Return rows @ matrix. Any columns of `rows` beyond the matrix's inner size are left out."""
    (blocks, count, inner, _), straight = panels.shape, _straight(len(rows))
    found = np.empty((len(rows) + 1, blocks * count * PANEL), np.float32)
    source, entries = (np.ascontiguousarray(one, np.float32).ravel() for one in (rows, panels))
    shape = blocks, inner, count * PANEL
    multiply(straight, source, rows.shape[1], entries, shape, found.ravel(), False)
    return found[:-1]


@cache
def _straight(count: int) -> Products:
    return Products.of(in_fours([(row, row, 1) for row in range(count)], spare=count))


@inner_kernel
def multiply(
    rows: Products,
    source: Floats,
    width: int,
    panels: Floats,
    shape: tuple[int, int, int],
    target: Floats,
    adds: bool,
) -> None:
    """Set rows of `target` to times × rows of `source` @ matrix, or add that to them.

    `width` is that of `source`. `shape` is the blocks, and each block's inner and outer size.
    """
    (blocks, inner, outer), (sources, targets, times) = shape, rows
    for block in range(blocks):
        for column in range(block * outer, (block + 1) * outer, PANEL):
            for first in range(0, len(times), AT_ONCE):
                a, b = cell(sources, first) * width, cell(sources, first + 1) * width
                c, d = cell(sources, first + 2) * width, cell(sources, first + 3) * width
                of_a = of_b = of_c = of_d = every(0), every(0)
                # Between them, the first few rows ask for all of the next panel.
                ahead = (column + PANEL + first % PANEL) * inner
                for j in range(inner):
                    prefetch(panels, ahead + j * AT_ONCE)
                    at, k = column * inner + j * PANEL, block * inner + j
                    entries = read(panels, at), read(panels, at + WIDTH)
                    of_a = _added(of_a, read_one(source, a + k), entries)
                    of_b = _added(of_b, read_one(source, b + k), entries)
                    of_c = _added(of_c, read_one(source, c + k), entries)
                    of_d = _added(of_d, read_one(source, d + k), entries)
                for row, sums in enumerate((of_a, of_b, of_c, of_d)):
                    to = cell(targets, first + row) * blocks * outer + column
                    before = every(0), every(0)
                    if adds:
                        before = read(target, to), read(target, to + WIDTH)
                    left, right = _added(before, read_one(times, first + row), sums)
                    write(target, to, left)
                    write(target, to + WIDTH, right)


@inlined
def _added(sums: Any, times: Any, two: Any) -> Any:
    return sums[0] + times * two[0], sums[1] + times * two[1]
