"""A range in a report's words."""

from polarize.core.errors import shortened
from polarize.ranges.presets import ORDERING
from polarize.ranges.range import Range
from polarize.ranges.text import hand_share
from polarize.reports.blocks import Copyable
from polarize.reports.words import counted, percent

LONGEST_NAME = 160


def as_read(held: Range, combos: float | None = None) -> str:
    """Say what a range was read as: its name, its format and its combos."""
    name = shortened(held.name, LONGEST_NAME).replace(", ", ",").replace(",", ", ")  # to wrap
    kind = {
        "preset": "preset, a model-made approximation",
        "table": "solved with modelled flops",
        "top-percent": f"top classes by {ORDERING}",
    }
    is_typed = held.format in ("pio", "stove") and hand_share(held.name.partition("|")[0]) >= 0.5
    described = f" ({kind.get(held.format, held.format)})" if held.format and not is_typed else ""
    return f"{name}{described}, {counted(held.combos if combos is None else combos, 'combo')}"


def range_text(held: Range) -> str:
    """Return the shortest text, with spaces so that it wraps between tokens."""
    return Copyable((text := str(held)).replace(",", ", "), text)


def sized_range_text(held: Range) -> str:
    size = f"{counted(held.combos, 'combo')}, {percent(held.share)}"
    return Copyable(f"{range_text(held)} ({size})", str(held))
