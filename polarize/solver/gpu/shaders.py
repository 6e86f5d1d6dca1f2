"""The shaders' text: the files beside this one, after the constants that they share with Python."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from polarize.jit.vectors import DROPPED_BITS, LARGEST, SMALLEST
from polarize.solver import rows, traversals
from polarize.solver.gpu.hands import QUAD
from polarize.solver.gpu.steps import StepKind

MOST_THREADS = 256  # WebGPU's default
MOST_HANDS = 1176  # that a flop leaves
ORDER_THREADS = 64


def order_shader() -> str:
    return _text("hands", "order")


class Needs(NamedTuple):
    """What a street's shader must be able to do. The rest is left out, which spares registers."""

    is_packed: bool
    has_exits: bool
    has_bounds: bool
    has_extras: bool  # care with blockers, and keeping every value
    has_uneven_splits: bool


@cache
def street_shader(quads: int, stack_rows: int, actions: int, needs: Needs) -> str:
    """Return a street's shader.

    The sizes are rounded up, so that most games share a few shaders.
    """
    held = -(-quads // MOST_THREADS)
    threads = _rounded_up(-(-quads // held), 32 if quads > 16 else 8)
    listed = 3 * min(QUAD * held * threads, MOST_HANDS) + 1
    shared = ("TRAIN", "RESPOND", "FOLLOW", "TREMBLE", "LITTLE", "LEAST_TOTAL")
    constants = {
        "THREADS": threads,
        "GROUP": 16 if threads > 64 else 4,
        "QUADS": held,
        "CHUNK": -(-listed // threads) | 1,  # odd, so that threads use different banks
        "ROWS": _rounded_up(stack_rows, 16),
        "ACTIONS": _rounded_up(actions, 4),
        **{name.upper(): is_needed for name, is_needed in needs._asdict().items()},
        **{kind.name: kind.value for kind in StepKind},
        **{name: getattr(traversals, name) for name in shared},
        **{"REGRET": rows.REGRET, "AVERAGE": rows.AVERAGE},
        **{"SMALLEST": SMALLEST, "LARGEST": LARGEST, "DROPPED_BITS": DROPPED_BITS},
    }
    lines = (f"const {name} = {_literal(value)};\n" for name, value in constants.items())
    return "".join(lines) + _text("hands", "street", "endings", "bounded")


def _literal(value: float) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value}u" if isinstance(value, int) else f"{value}f"


def _rounded_up(count: int, unit: int) -> int:
    return max(count + -count % unit, unit)


@cache
def _text(*names: str) -> str:
    return "".join(Path(__file__).with_name(f"{name}.wgsl").read_text("utf-8") for name in names)
