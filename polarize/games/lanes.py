"""Four floats that numba holds in one vector register, so that one sweep serves four nodes.

numba vectorizes long loops by itself, but not a sweep, whose steps depend on one another.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 4

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)


@intrinsic
def pack(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = ir.Constant(_VECTOR, ir.Undefined)
        for lane, value in enumerate(values):
            vector = builder.insert_element(vector, value, ir.IntType(32)(lane))
        return vector

    return _Lanes()(*[types.float64] * LANES), generate


@intrinsic
def lane(_: Any, lanes: Any, which: Any) -> Any:
    """lane(lanes, 0) is the first float."""
    return types.float64(lanes, types.int32), lambda c, builder, s, v: builder.extract_element(*v)


@intrinsic
def load(_: Any, room: Any, slot: Any) -> Any:
    """load(room, slot) reads room[4 * slot : 4 * slot + 4] of a flat float array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _Lanes()(room, types.intp), generate


@intrinsic
def store(_: Any, room: Any, slot: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=8)

    return types.void(room, types.intp, lanes), generate


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [values[1]])


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda c, builder, s, v: getattr(builder, instruction)(*v)

    @overload(symbol)
    def choose(left: Any, right: Any) -> Any:
        def operate(left: Any, right: Any) -> Any:
            return apply(left, right)

        return operate if isinstance(left, _Lanes) and isinstance(right, _Lanes) else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
