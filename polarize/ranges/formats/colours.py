"""A grid whose ranges are painted: each fill is one."""

import colorsys
import re
from collections import Counter
from functools import partial

import numpy as np

from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.files.sheets import Row
from polarize.ranges.formats.contents import Entry
from polarize.ranges.text import number_of
from polarize.ranges.tokens import hands_of

_SHAPES = np.array([name[2:] for name in CLASS_NAMES])  # "" for a pair, "s" or "o"
_HUES = {
    15: "red",
    42: "orange",
    70: "yellow",
    170: "green",
    255: "blue",
    330: "purple",
    361: "red",
}


def painted(cells: list[str], sheet: list[Row]) -> list[Entry]:
    fills = np.array([getattr(cell, "colour", "") for cell in cells])
    if not any(fills):
        return []
    legend = _legend(sheet)
    shading = _shading(fills) - set(legend)
    return [
        Entry(
            legend.get(fill) or f"{_hue(fill)} {fill}".strip(),
            partial(np.asarray, (fills == fill)[CLASS_OF], float),
            aliases=(_hue(fill), f"FF{fill}", f"#{fill}"),
        )
        for fill in dict.fromkeys(fills.tolist())
        if fill and fill not in shading
    ]


def _shading(fills: np.ndarray) -> set[str]:
    """Return the fills that only tell pairs, suited and offsuit hands apart."""
    own = {}
    for shape in ("", "s", "o"):
        elsewhere = {"", *fills[shape != _SHAPES]}
        counts = Counter(fill for fill in fills[shape == _SHAPES] if fill not in elsewhere)
        own[shape] = max(counts, key=counts.__getitem__, default="")
    if own["s"] and own["o"] and all(fills):
        return set(own.values())
    whole = {fill for shape, fill in own.items() if (fills[shape == _SHAPES] == fill).all()}
    return whole if len(set(fills) - {""}) > 1 else set()


def _legend(sheet: list[Row]) -> dict[str, str]:
    """Name each fill by the words in a cell of that fill, or beside an empty one."""
    legend: dict[str, str] = {}
    for _, cells in sheet:
        for cell, beside in zip(cells, [*cells[1:], ""], strict=True):
            words = cell or ("" if hasattr(beside, "colour") else beside)
            is_name = len(words) > 1 and not hands_of(words) and number_of(words) is None
            if hasattr(cell, "colour") and is_name:
                legend.setdefault(cell.colour, str(words).strip("=: "))
    return legend


def _hue(fill: str) -> str:
    if not re.fullmatch("[0-9A-F]{6}", fill):
        return ""
    hue, saturation, _ = colorsys.rgb_to_hsv(*(part / 255 for part in bytes.fromhex(fill)))
    return (
        next(name for end, name in _HUES.items() if 360 * hue < end)
        if saturation > 0.08
        else "grey"
    )
