"""Table look-ups for a whole vector of windows at once.

numba cannot vectorise a look-up, so this one is spelled in LLVM's own language. It names no
processor: LLVM turns the pattern into a byte shuffle where there is one.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from regulonscope.core.arrays import Bytes
from regulonscope.core.kernels import kernel

LANES = 64
CODES = 16


@kernel
def sum_lookups(tables: Bytes, codes: Bytes, step: int, count: int, sums: Bytes) -> None:
    """sums[x] = min(255, the sum over rows r of tables[r, codes[x + step * r]]), for x < count.

    The arrays are contiguous, and `codes` and `sums` have room for LANES more than that.
    """
    for first in range(0, count, LANES):
        _sum_lanes(tables, codes, step, first, sums)


def _lower(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    tables, codes, sums = (
        context.make_array(signature.args[n])(context, builder, arguments[n]) for n in (0, 1, 4)
    )
    step, first = arguments[2:4]
    lanes, table_row = (ir.VectorType(ir.IntType(8), size) for size in (LANES, CODES))
    saturating_add = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(lanes, [lanes, lanes]), f"llvm.uadd.sat.v{LANES}i8"
    )

    def vector_at(array: Any, index: Any, vector: Any) -> Any:
        return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())

    total = cgutils.alloca_once_value(builder, lanes(None))
    with cgutils.for_range(builder, builder.extract_value(tables.shape, 0)) as row:
        row_start = builder.mul(row.index, row.index.type(CODES))
        table = builder.load(vector_at(tables, row_start, table_row), align=1)
        code_start = builder.add(first, builder.mul(row.index, step))
        asked, found = builder.load(vector_at(codes, code_start, lanes), align=1), lanes(None)
        for lane in map(ir.IntType(32), range(LANES)):
            value = builder.extract_element(table, builder.extract_element(asked, lane))
            found = builder.insert_element(found, value, lane)
        builder.store(builder.call(saturating_add, [builder.load(total), found]), total)
    builder.store(builder.load(total), vector_at(sums, first, lanes), align=1)


def _type(context: Any, tables: Any, codes: Any, step: Any, first: Any, sums: Any) -> Any:
    flat, rows = types.uint8[::1], types.uint8[:, ::1]
    return types.void(rows, flat, types.intp, types.intp, flat), _lower


_sum_lanes: Any = intrinsic(_type)
