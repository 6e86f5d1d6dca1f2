"""A vector register of float32, with the ways in and out of memory that the solver needs.

It has sixteen lanes on a processor with AVX-512, and else eight, which LLVM lowers to one AVX2
register or two of SSE or NEON. Vectors have +, −, × and /. Every position counts an array's
elements, and none is checked.
"""

import operator
import platform
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils, codegen
from numba.extending import intrinsic, models, overload, register_model

from polarize.core.arrays import Floats, Ints

_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
WIDTH = 16 if "+avx512bw" in _FEATURES else 8

# A packed number is a positive float in 16 bits: 6 of exponent and 10 of fraction. They are the
# middle bits of a float32 from 2⁻⁶³ up to 2, so packing is a shift.
SMALLEST, LARGEST = 2.0**-63, 1.998
DROPPED_BITS = 13
_TOP_BITS = 0x2000_0000

_I32 = ir.IntType(32)
_FLOATS, _FOUR = (ir.VectorType(ir.FloatType(), count) for count in (WIDTH, 4))
_INTS, _PACKED = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (32, 16))


class _Vector(types.Type):
    """numba's type for the floats of one register."""

    def __init__(self) -> None:
        super().__init__("Vector")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    """Tells numba how a vector is held."""

    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, _FLOATS)


_VECTOR = _Vector()
_ROWS = types.UniTuple(types.intp, WIDTH)


def aligned(count: int, dtype: type = np.float32) -> Any:
    """Return zeros that start a cache line, so that no vector lies across two."""
    room: Any = np.zeros(count + 64, dtype)
    return room[-room.ctypes.data % 64 // room.itemsize :][:count]


def packed(values: Floats) -> Ints:
    bits = np.clip(values, SMALLEST, LARGEST).astype(np.float32).view(np.uint32)
    return ((bits + (1 << DROPPED_BITS - 1)) >> DROPPED_BITS).astype(np.uint16)


def unpacked(numbers: Any) -> Floats:
    if numbers.dtype != np.uint16:
        return numbers
    return (numbers.astype(np.uint32) << DROPPED_BITS | _TOP_BITS).view(np.float32)


@intrinsic
def every(_: Any, number: Any) -> Any:
    """every(x) has x in every lane."""
    return _VECTOR(types.float32), lambda c, builder, s, values: _spread(builder, values[0])


@intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda c, builder, s, values: _pick(builder, ">", *values)


@intrinsic
def sum_of_lanes(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (total,) = values
        while (half := total.type.count // 2) >= 1:
            halves = (_shuffle(builder, total, total, *range(k, k + half)) for k in (0, half))
            total = builder.fadd(*halves)
        return builder.extract_element(total, _I32(0))

    return types.float32(_VECTOR), generate


@intrinsic
def cell(_: Any, table: Any, at: Any) -> Any:
    """cell(table, at) is table.flat[at], for a contiguous table that no kernel changes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = context.get_value_type(table.dtype)
        found = builder.load(_address(context, builder, table, *values, kind))
        found.set_metadata("invariant.load", builder.module.add_metadata([]))
        return context.cast(builder, found, table.dtype, types.intp)

    return types.intp(table, types.intp), generate


@intrinsic
def read(_: Any, array: Any, at: Any) -> Any:
    """read(array, at) loads a vector. An array of uint16 holds them packed."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if array.dtype == types.float32:
            return builder.load(_address(context, builder, array, *values, _FLOATS), align=4)
        stored = builder.load(_address(context, builder, array, *values, _PACKED), align=2)
        bits = builder.shl(builder.zext(stored, _INTS), _INTS(DROPPED_BITS))
        return builder.bitcast(builder.or_(bits, _INTS(_TOP_BITS)), _FLOATS)

    return _VECTOR(array, types.intp), generate


@intrinsic
def read_one(_: Any, array: Any, at: Any) -> Any:
    """read_one(array, at) loads one number into every lane."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, array, *values, ir.FloatType())
        return _spread(builder, builder.load(address))

    return _VECTOR(array, types.intp), generate


@intrinsic
def write(_: Any, array: Any, at: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, *values[:2], _FLOATS), align=4)

    return types.void(array, types.intp, _VECTOR), generate


@intrinsic
def write_positive(_: Any, array: Any, at: Any, vector: Any, dither: Any) -> Any:
    """Store at least SMALLEST. Packing rounds down, after adding `dither` to the dropped bits."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kept = _pick(builder, ">", values[2], _FLOATS(SMALLEST))
        if array.dtype == types.uint16:
            bits = builder.bitcast(_pick(builder, "<", kept, _FLOATS(LARGEST)), _INTS)
            rounded = builder.add(bits, _spread(builder, values[3]))
            kept = builder.trunc(builder.lshr(rounded, _INTS(DROPPED_BITS)), _PACKED)
        builder.store(kept, _address(context, builder, array, *values[:2], kept.type), align=2)

    return types.void(array, types.intp, _VECTOR, types.int32), generate


@intrinsic
def row_starts(_: Any, rows: Any, width: Any) -> Any:
    """row_starts(rows, width) is where each of WIDTH rows begins, as `read_columns` takes it."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = context.get_value_type(rows.dtype)
        places = (_address(context, builder, rows, values[0], _I32(k), kind) for k in range(WIDTH))
        found = (context.cast(builder, builder.load(at), rows.dtype, types.intp) for at in places)
        return context.make_tuple(builder, _ROWS, [builder.mul(row, values[1]) for row in found])

    return _ROWS(rows, types.intp), generate


@intrinsic
def read_columns(_: Any, array: Any, rows: Any, at: Any) -> Any:
    """Load four numbers from each of WIDTH rows, as four vectors with a lane for each row."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        fours = [
            builder.load(address, align=4)
            for address in _row_addresses(context, builder, array, *values)
        ]
        joined = [_joined(builder, fours[k::4]) for k in range(4)]
        return context.make_tuple(builder, signature.return_type, _transposed(builder, *joined))

    return types.UniTuple(_VECTOR, 4)(array, _ROWS, types.intp), generate


@intrinsic
def write_columns(_: Any, array: Any, rows: Any, at: Any, columns: Any) -> Any:
    """The reverse of `read_columns`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        joined = _transposed(builder, *cgutils.unpack_tuple(builder, values[3]))
        for row, address in enumerate(_row_addresses(context, builder, array, *values[:3])):
            both, start = joined[row % 4], row // 4 * 4
            builder.store(_shuffle(builder, both, both, *range(start, start + 4)), address, align=4)

    return types.void(array, _ROWS, types.intp, types.UniTuple(_VECTOR, 4)), generate


@intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Ask for a cache line ahead of its use. A position beyond the array does no harm."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, *values, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", address, _I32(0), _I32(2), _I32(1))

    return types.void(array, types.intp), generate


@intrinsic
def flush_denormals(_: Any, flush: Any) -> Any:
    """Have this thread take tiny results as 0, or stop doing so. x86 is very slow with them."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if platform.machine().lower() in ("x86_64", "amd64"):
            state = cgutils.alloca_once(builder, _I32)
            address = builder.bitcast(state, ir.IntType(8).as_pointer())
            _call(builder, "llvm.x86.sse.stmxcsr", address)
            others = builder.and_(builder.load(state), _I32(~0x8040))
            builder.store(
                builder.or_(others, builder.select(values[0], _I32(0x8040), _I32(0))), state
            )
            _call(builder, "llvm.x86.sse.ldmxcsr", address)

    return types.void(types.boolean), generate


def _call(builder: Any, name: str, *arguments: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _address(context: Any, builder: Any, kind: Any, *place: Any) -> Any:
    array, at, content = place
    start = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(start, [at]), content.as_pointer())


def _row_addresses(context: Any, builder: Any, kind: Any, array: Any, rows: Any, at: Any) -> Any:
    starts = cgutils.unpack_tuple(builder, rows)
    return [_address(context, builder, kind, array, builder.add(s, at), _FOUR) for s in starts]


def _shuffle(builder: Any, a: Any, b: Any, *picks: int) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(_I32, len(picks))(list(picks)))


def _joined(builder: Any, parts: list[Any]) -> Any:
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [_shuffle(builder, *parts[k : k + 2], *both) for k in range(0, len(parts), 2)]
    return parts[0]


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.VectorType(number.type, WIDTH)(None), number, _I32(0))
    return _shuffle(builder, first, first, *[0] * WIDTH)


def _pick(builder: Any, comparison: str, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _transposed(builder: Any, a: Any, b: Any, c: Any, d: Any) -> list[Any]:
    """Transpose each four lanes of four vectors as a 4 x 4 block."""

    def within_blocks(x: Any, y: Any, *picks: int) -> Any:
        return _shuffle(builder, x, y, *(at + pick for at in range(0, WIDTH, 4) for pick in picks))

    low, high = (
        [within_blocks(*pair, k, k + WIDTH, k + 1, k + WIDTH + 1) for pair in ((a, b), (c, d))]
        for k in (0, 2)
    )
    return [
        within_blocks(*pair, k, k + 1, k + WIDTH, k + WIDTH + 1)
        for pair in (low, high)
        for k in (0, 2)
    ]


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*values, flags=["contract"])

        return _VECTOR(_VECTOR, _VECTOR), generate

    @overload(symbol)
    def choose(left: Any, right: Any) -> Any:
        def operate(left: Any, right: Any) -> Any:
            return apply(left, right)

        return operate if left == right == _VECTOR else None


for _pair in zip(
    (operator.add, operator.sub, operator.mul, operator.truediv),
    ("fadd", "fsub", "fmul", "fdiv"),
    strict=True,
):
    _define(*_pair)
