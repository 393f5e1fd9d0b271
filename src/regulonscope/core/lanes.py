"""Vector operations for kernels, where numba would work on one value at a time.

They are spelled in LLVM's own language, so LLVM picks the instructions for any processor.
None checks that what it reads or writes lies within its array.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES = 64
CODES = 16  # entries in a table: as many as a byte shuffle takes
WORDS = 16  # of 64 bits, compared at once

Scores = NDArray[np.int16]
# LANES 16-bit scores or 32-bit floats, which add, subtract and multiply; exists in kernels only
Lanes = Any

_SCORES = ir.VectorType(ir.IntType(16), LANES)
_BYTES, _TABLE = (ir.VectorType(ir.IntType(8), size) for size in (LANES, CODES))
# By x86 feature: the lanes of its byte shuffle. Left to itself, LLVM misses that of AVX-512 on
# Skylake and Cascade Lake, and a scan takes over twenty times as long.
_SHUFFLES = {"+avx512bw": (64, "x86.avx512.pshuf.b.512"), "+avx2": (32, "x86.avx2.pshuf.b")}
_LOW_BITS = 0x1111111111111111  # of each hex digit


class _LanesType(types.Type):
    def __init__(self, dtype: Any, vector: Any) -> None:
        cast(Any, super()).__init__(f"Lanes({dtype})")
        self.dtype, self.vector = dtype, vector


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        cast(Any, super()).__init__(manager, kind, kind.vector)


_LANES = _LanesType(types.int16, _SCORES)
_FLOAT_LANES = _LanesType(types.float32, ir.VectorType(ir.FloatType(), LANES))
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic  # callers omit the first argument

lowest_bit = cast(Callable[[int], int], trailing_zeros)  # the place of the lowest 1


@_intrinsic
def load(_: Any, scores: Any, at: Any) -> Any:
    """scores[at + lane]"""
    kind = _lanes_of(scores.dtype)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        return _vector_at(builder, array, values[1], kind.vector)

    return kind(kind.dtype[::1], types.intp), lower


@_intrinsic
def store(_: Any, scores: Any, at: Any, lanes: Any) -> Any:
    """scores[at + lane] = lanes[lane]"""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        builder.store(values[2], _address(builder, array, values[1], lanes.vector), align=1)

    return types.none(lanes.dtype[::1], types.intp, lanes), lower


@_intrinsic
def each(_: Any, score: Any) -> Any:
    """One score in every lane."""
    kind = _lanes_of(score)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _everywhere(builder, values[0], kind.vector)

    return kind(kind.dtype), lower


@_intrinsic
def maximum(_: Any, first: Any, second: Any) -> Any:
    """The greater of the two in each lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        compare = builder.icmp_signed if first == _LANES else builder.fcmp_ordered
        return builder.select(compare(">", *values), *values)

    return first(first, first), lower


@_intrinsic
def running_maximum(_: Any, lanes: Any) -> Any:
    """max(lanes[0], ..., lanes[lane])"""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result, size = values[0], 1
        while size < LANES:  # in each run of 2 * size, the second half takes in the first's end
            ends = [lane // size * size - 1 if lane & size else lane for lane in range(LANES)]
            earlier = _pick(builder, ends, result)
            result, size = _call(builder, f"smax.v{LANES}i16", result, earlier), 2 * size
        return result

    return _LANES(_LANES), lower


@_intrinsic
def last_lane(_: Any, lanes: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(values[0], ir.IntType(32)(LANES - 1))

    return types.int16(_LANES), lower


@_intrinsic
def truncated(_: Any, floats: Any) -> Any:
    """As 16-bit scores, rounded towards zero. They must fit."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fptosi(values[0], _SCORES)

    return _LANES(_FLOAT_LANES), lower


@_intrinsic
def sum_lookups(_: Any, tables: Any, codes: Any, at: Any) -> Any:
    """min(255, the sum over rows r of tables[r, codes[at + lane + 2 * r]])"""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        tables, codes = (
            context.make_array(signature.args[n])(context, builder, values[n]) for n in (0, 1)
        )
        total = cgutils.alloca_once_value(builder, _BYTES(None))
        with cgutils.for_range(builder, builder.extract_value(tables.shape, 0)) as loop:
            row = loop.index
            table = _vector_at(builder, tables, builder.mul(row, row.type(CODES)), _TABLE)
            asked = _vector_at(
                builder, codes, builder.add(values[2], builder.add(row, row)), _BYTES
            )
            found = _look_up(context, builder, table, asked)
            builder.store(_call(builder, f"uadd.sat.v{LANES}i8", builder.load(total), found), total)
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
        unlike = builder.xor(
            _vector_at(builder, array, values[1], vector), _everywhere(builder, values[2], vector)
        )
        for shift in (2, 1):
            unlike = builder.or_(unlike, builder.lshr(unlike, vector([shift] * WORDS)))
        digits = _call(
            builder, f"ctpop.v{WORDS}i64", builder.and_(unlike, vector([_LOW_BITS] * WORDS))
        )
        near = builder.icmp_signed("<=", digits, _everywhere(builder, values[3], vector))
        return builder.zext(builder.bitcast(near, ir.IntType(WORDS)), ir.IntType(64))

    return types.int64(types.int64[::1], types.intp, types.int64, types.int64), lower


def _look_up(context: Any, builder: Any, table: Any, codes: Any) -> Any:
    """table[codes[lane]]"""
    features = context.codegen().magic_tuple()[-1].split(",")
    for width, name in (_SHUFFLES[each] for each in _SHUFFLES if each in features):
        tables = _pick(builder, [lane % CODES for lane in range(width)], table)
        parts = (_pick(builder, range(at, at + width), codes) for at in range(0, LANES, width))
        found = [_call(builder, name, tables, part) for part in parts]
        return _pick(builder, range(LANES), *found)
    result = _BYTES(None)
    for lane in map(ir.IntType(32), range(LANES)):
        entry = builder.extract_element(table, builder.extract_element(codes, lane))
        result = builder.insert_element(result, entry, lane)
    return result


def _pick(builder: Any, lanes: Sequence[int], *vectors: Any) -> Any:
    """These lanes of one vector, or of two end to end."""
    places = ir.VectorType(ir.IntType(32), len(lanes))(list(lanes))
    return builder.shuffle_vector(vectors[0], vectors[-1], places)


def _lanes_of(number: Any) -> Any:
    return _FLOAT_LANES if isinstance(number, types.Float) else _LANES


def _everywhere(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
    return _pick(builder, [0] * vector.count, first)


def _vector_at(builder: Any, array: Any, index: Any, vector: Any) -> Any:
    return builder.load(_address(builder, array, index, vector), align=1)


def _address(builder: Any, array: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    """One of LLVM's own functions, whose arguments and result have one type."""
    kind = vectors[0].type
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}")
    return builder.call(function, vectors)


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    """Lane by lane. Scores wrap round on overflow."""

    @type_callable(operation)
    def result_type(_: Any) -> Any:
        return lambda one, other: one if isinstance(one, _LanesType) and one == other else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        prefix = "" if signature.return_type == _LANES else "f"
        return getattr(builder, prefix + instruction)(*values)

    lower_builtin(operation, _LanesType, _LanesType)(lower)


for _name in ("add", "sub", "mul"):
    _define(getattr(operator, _name), _name)
    _define(getattr(operator, f"i{_name}"), _name)
