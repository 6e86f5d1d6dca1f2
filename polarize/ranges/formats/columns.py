"""What a table's column, or an object's key, says that it holds."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from polarize.files.sheets import Row
from polarize.ranges.formats.titles import SEAT_NAME


class Role(Enum):
    """What a table's column is for.

    Each has the pattern of its titles, and the first that is found in a title counts.
    """

    HAND = r"^(starting |hole |pocket )?(hands?|combo|holdings?|cards)( class| name)?$|^class$"
    FIGURE = (
        r"\b(evs?|eq|eqr|equity|combos|combinations|count|win|wins|tie|profit|realization"
        r"|volatility|(max|min) (bbs?|stack))\b|^(rank|id|index|no|bin|samples?|total|sum|share)$"
    )
    NOTE = r"\b(notes?|comments?|remarks?|description|source|date|author)\b"
    WEIGHT = (
        r"^(range |hand )?(weights?|frequency|freq|probability|prob|percent|percentage|pct|%)( %)?$"
    )
    LABEL = (
        r"^((hero|villain|effective|eff|table|num|number of|vs|open|bet|raise) )?(action|position"
        r"|pos|seats?|players?|spot|range|name|node|stacks?|depth|blinds|antes?"
        r"|level|street|scenario|situation|size|sizing|villain|hero|opponent|vs|chart|type)"
        r"( (size|depth|in))?( bbs?)?$"
    )
    ACTION = (
        r"\b(fold|check|call|limp|open|rfi|bet|[345] ?bet|threebet|fourbet|raise|shove|jam|push"
        r"|all ?in|squeeze|weight|frequency|freq)\b|%"
    )
    UNKNOWN = ""


@lru_cache(maxsize=2**12)
def role_of(title: str) -> Role:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).lower()
    words = " ".join(re.findall(r"[^\W_]+|%", spaced))
    if not words:
        return Role.FIGURE if title.strip() == "#" else Role.UNKNOWN
    role = next(role for role in Role if re.search(role.value, words))
    return Role.ACTION if role is Role.UNKNOWN and SEAT_NAME.search(title) else role


def filled_down(data: list[Row], columns: Sequence[int]) -> list[Row]:
    """Repeat each label in the blank cells below it, until a label to its left changes."""
    filled: list[Row] = []
    for line, written in data:
        cells, above = list(written), filled[-1][1] if filled else written
        for column in columns:
            cells[column] = cells[column] or above[column]
            if cells[column] != above[column]:
                break
        filled.append((line, cells))
    return filled
