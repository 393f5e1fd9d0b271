"""Vector operations for kernels, where numba would work on one value at a time.

They are spelled in LLVM's own language and name no processor, so LLVM picks the instructions.
None checks that what it reads lies within its array.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 64
CODES = 16  # entries in a table: as many as a byte shuffle takes

WORDS = 16

Lanes = Any  # LANES 16-bit scores, which add, subtract and multiply; exists in kernels only

_SCORES = ir.VectorType(ir.IntType(16), LANES)
_BYTES, _TABLE = (ir.VectorType(ir.IntType(8), size) for size in (LANES, CODES))
_LOW_BITS = 0x1111111111111111  # of each hex digit


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        cast(Any, super()).__init__(manager, kind, _SCORES)


_LANES = _LanesType("Lanes")
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic  # callers omit the first argument

lowest_bit = cast(Callable[[int], int], trailing_zeros)  # the place of the lowest 1


@_intrinsic
def load(_: Any, scores: Any, at: Any) -> Any:
    """scores[at + lane]"""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        return _vector_at(builder, array, values[1], _SCORES)

    return _LANES(types.int16[::1], types.intp), lower


@_intrinsic
def each(_: Any, score: Any) -> Any:
    """One score in every lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _everywhere(builder, values[0], _SCORES)

    return _LANES(types.int16), lower


@_intrinsic
def sum_lookups(_: Any, tables: Any, codes: Any, at: Any) -> Any:
    """min(255, the sum over rows r of tables[r, codes[at + lane + 2 * r]])"""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        tables, codes = (
            context.make_array(signature.args[n])(context, builder, values[n]) for n in (0, 1)
        )
        saturating_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_BYTES, [_BYTES] * 2), f"llvm.uadd.sat.v{LANES}i8"
        )
        total = cgutils.alloca_once_value(builder, _BYTES(None))
        with cgutils.for_range(builder, builder.extract_value(tables.shape, 0)) as loop:
            row = loop.index
            table = _vector_at(builder, tables, builder.mul(row, row.type(CODES)), _TABLE)
            asked = _vector_at(
                builder, codes, builder.add(values[2], builder.add(row, row)), _BYTES
            )
            found = _BYTES(None)
            for lane in map(ir.IntType(32), range(LANES)):  # LLVM makes this one byte shuffle
                entry = builder.extract_element(table, builder.extract_element(asked, lane))
                found = builder.insert_element(found, entry, lane)
            builder.store(builder.call(saturating_add, [builder.load(total), found]), total)
        return builder.zext(builder.load(total), _SCORES)

    return _LANES(types.uint8[:, ::1], types.uint8[::1], types.intp), lower


@_intrinsic
def at_least(_: Any, first: Any, second: Any) -> Any:
    """An integer with a bit for each lane, from the lowest up: whether first >= second."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(builder.icmp_signed(">=", *values), ir.IntType(LANES))

    return types.int64(_LANES, _LANES), lower


@_intrinsic
def near_words(_: Any, words: Any, at: Any, word: Any, most: Any) -> Any:
    """A bit for each of WORDS words from `at` on: whether at most so many hex digits differ."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        vector = ir.VectorType(ir.IntType(64), WORDS)
        count_ones = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector]), f"llvm.ctpop.v{WORDS}i64"
        )
        unlike = builder.xor(
            _vector_at(builder, array, values[1], vector), _everywhere(builder, values[2], vector)
        )
        for shift in (2, 1):
            unlike = builder.or_(unlike, builder.lshr(unlike, vector([shift] * WORDS)))
        digits = builder.call(count_ones, [builder.and_(unlike, vector([_LOW_BITS] * WORDS))])
        near = builder.icmp_signed("<=", digits, _everywhere(builder, values[3], vector))
        return builder.zext(builder.bitcast(near, ir.IntType(WORDS)), ir.IntType(64))

    return types.int64(types.int64[::1], types.intp, types.int64, types.int64), lower


def _everywhere(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


def _vector_at(builder: Any, array: Any, index: Any, vector: Any) -> Any:
    address = builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())
    return builder.load(address, align=1)


def _define(operation: Callable[[Any, Any], Any]) -> None:
    """Lane by lane, wrapping round on overflow."""

    @type_callable(operation)
    def result_type(_: Any) -> Any:
        return lambda first, second: _LANES if first == second == _LANES else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, operation.__name__)(*values)

    lower_builtin(operation, _LANES, _LANES)(lower)


for _operation in (operator.add, operator.sub, operator.mul):
    _define(_operation)
