"""Several numbers in one vector register, so that one sweep does the work of several.

numba vectorizes long loops by itself, but not a sweep, whose steps depend on one another. Lanes
are four floats or two 64-bit integers, and have +, − and ×.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 4  # of floats

_VECTORS = {
    types.float64: ir.VectorType(ir.DoubleType(), LANES),
    types.int64: ir.VectorType(ir.IntType(64), 2),
}


class _Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTORS[lanes.dtype])


@intrinsic
def pack(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """pack(a, b, c, d) makes lanes of four floats."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = ir.Constant(_VECTORS[types.float64], ir.Undefined)
        for place, value in enumerate(values):
            vector = builder.insert_element(vector, value, ir.IntType(32)(place))
        return vector

    return _Lanes(types.float64)(*[types.float64] * LANES), generate


@intrinsic
def lane(_: Any, lanes: Any, which: Any) -> Any:
    """lane(lanes, 0) is the first number."""
    return lanes.dtype(lanes, types.int32), lambda c, builder, s, v: builder.extract_element(*v)


@intrinsic
def load(_: Any, array: Any, slot: Any) -> Any:
    """load(array, slot) reads a contiguous array as if it were a row of lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _Lanes(array.dtype)(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, slot: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=8)

    return types.void(array, types.intp, _Lanes(array.dtype)), generate


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    start = context.make_array(array)(context, builder, values[0]).data
    return builder.gep(builder.bitcast(start, _VECTORS[array.dtype].as_pointer()), [values[1]])


def _define(symbol: Callable[..., Any]) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        name = ("f" if left.dtype == types.float64 else "") + symbol.__name__
        return left(left, right), lambda c, builder, s, v: getattr(builder, name)(*v)

    @overload(symbol)
    def choose(left: Any, right: Any) -> Any:
        def operate(left: Any, right: Any) -> Any:
            return apply(left, right)

        return operate if isinstance(left, _Lanes) and left == right else None


for _symbol in (operator.add, operator.sub, operator.mul):
    _define(_symbol)
