"""Two 64-bit integers in one vector register, so that one equity sweep does the work of two.

numba vectorizes long loops by itself, but not a sweep, whose steps depend on one another. Lanes
have +, − and ×.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

_VECTOR = ir.VectorType(ir.IntType(64), 2)


class _Lanes(types.Type):
    """numba's type for two integers in one register."""

    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    """Tells numba how lanes are held."""

    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)


_LANES = _Lanes()


@intrinsic
def lane(_: Any, lanes: Any, which: Any) -> Any:
    """lane(lanes, 0) is the first number."""
    return types.int64(_LANES, types.int32), lambda c, builder, s, v: builder.extract_element(*v)


@intrinsic
def load(_: Any, array: Any, slot: Any) -> Any:
    """load(array, slot) reads a contiguous array of int64 as if it were a row of lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _LANES(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, slot: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=8)

    return types.void(array, types.intp, _LANES), generate


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    start = context.make_array(array)(context, builder, values[0]).data
    return builder.gep(builder.bitcast(start, _VECTOR.as_pointer()), [values[1]])


def _define(symbol: Callable[..., Any]) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda c, builder, s, v: getattr(builder, symbol.__name__)(*v)

    @overload(symbol)
    def choose(left: Any, right: Any) -> Any:
        def operate(left: Any, right: Any) -> Any:
            return apply(left, right)

        return operate if left == right == _LANES else None


for _symbol in (operator.add, operator.sub, operator.mul):
    _define(_symbol)
