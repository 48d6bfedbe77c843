"""A float32 vector that lives in SIMD registers, for use inside compiled kernels.

numba vectorises neither a running sum nor a search, and a Gibbs draw is little else. These few
operations lower to LLVM's portable vector instructions, so they run on any CPU that numba supports.
Nothing here checks bounds.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from slda.core.arrays import FloatArray, IntArray

INDEX = ir.IntType(32)
CACHE_LINE = 64
REGISTER_LANES = 16

# numba passes an intrinsic's first argument itself, which its type hints do not say.
intrinsic: Callable[..., Callable[..., Any]] = extending.intrinsic


def width_for(count: int) -> int:
    """The lanes that hold `count` values. LLVM pads a vector to a power of two, so tables must too."""
    return max(4, 1 << (count - 1).bit_length())


def aligned(values: FloatArray | IntArray) -> FloatArray:
    """A float32 copy that starts on a cache line, so that no load or store straddles two."""
    spare = np.empty(values.size + CACHE_LINE // 4, dtype=np.float32)
    start = -spare.ctypes.data % CACHE_LINE // 4
    table = spare[start : start + values.size].reshape(values.shape)
    table[...] = values
    return table


class Lanes(types.Type):
    """The numba type of `width` float32 values."""

    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.width))


def _shuffle(builder: Any, first: Any, second: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(INDEX, len(picks)), list(picks)))


def _repeat(builder: Any, value: Any, vector_type: Any) -> Any:
    vector = builder.insert_element(vector_type(None), value, INDEX(0))
    return _shuffle(builder, vector, vector, [0] * vector_type.count)


def _row_address(context: Any, builder: Any, table_type: Any, table: Any, row: Any, vector_type: Any) -> Any:
    data = context.make_array(table_type)(context, builder, table).data
    return builder.gep(builder.bitcast(data, vector_type.as_pointer()), [row])


def _is_table(table: Any) -> bool:
    return isinstance(table, types.Array) and table.dtype == types.float32 and table.layout == "C"


@intrinsic
def pack(_: Any, values: Any) -> Any:
    """Lanes from a tuple of floats. A tuple's length is part of its type, so it fixes the width."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)(None)
        for lane, value in enumerate(cgutils.unpack_tuple(builder, arguments[0])):
            single = context.cast(builder, value, values.dtype, types.float32)
            vector = builder.insert_element(vector, single, INDEX(lane))
        return vector

    return Lanes(values.count)(values), emit


@intrinsic
def load(_: Any, table: Any, row: Any, like: Any) -> Any:
    """`table[row]`, where the rows are as wide as `like`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _row_address(context, builder, table, arguments[0], arguments[1], arguments[2].type)
        return builder.load(address, align=4)

    return (like(table, types.intp, like), emit) if _is_table(table) else None


@intrinsic
def store(_: Any, table: Any, row: Any, lanes: Any) -> Any:
    """`table[row] = lanes`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _row_address(context, builder, table, arguments[0], arguments[1], arguments[2].type)
        builder.store(arguments[2], address, align=4)
        return context.get_dummy_value()

    return (types.none(table, types.intp, lanes), emit) if _is_table(table) else None


def _running_sums(builder: Any, vector: Any) -> Any:
    """Sklansky's scan: each odd run of `span` lanes adds the last sum of the run before it."""
    width = vector.type.count
    for span in (2**level for level in range((width - 1).bit_length())):
        carries = [lane - lane % span - 1 if lane & span else width for lane in range(width)]
        vector = builder.fadd(vector, _shuffle(builder, vector, vector.type(None), carries))
    return vector


@intrinsic
def choose(_: Any, weights: Any, uniform: Any) -> Any:
    """Draw a lane in proportion to `weights`, by inverting their CDF at `uniform`.

    Sums across a register are dear and sums between registers cheap. So the weights are laid out as a
    grid, a register to a row, and the CDF runs down each column in turn.
    """
    columns = min(weights.width, REGISTER_LANES)
    rows = weights.width // columns

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, fraction = arguments
        grid = [_shuffle(builder, vector, vector, range(r * columns, (r + 1) * columns)) for r in range(rows)]
        down = list(accumulate(grid, builder.fadd))
        across = _running_sums(builder, down[-1])
        total = _shuffle(builder, across, across, [columns - 1] * columns)
        target = builder.fmul(total, _repeat(builder, fraction, total.type))
        before = _shuffle(builder, across, across.type(None), [columns, *range(columns - 1)])
        remainder = builder.fsub(target, before)

        def count_below(sums: Any, limit: Any) -> Any:
            bits = builder.bitcast(builder.fcmp_ordered("<", sums, limit), ir.IntType(columns))
            return builder.ctpop(builder.zext(bits, cgutils.intp_t))

        counts = [*(count_below(sums, remainder) for sums in down[:-1]), count_below(across, target)]
        passed, number = reduce(builder.add, counts), cgutils.intp_t
        row, column = builder.urem(passed, number(rows)), builder.udiv(passed, number(rows))
        return builder.add(builder.mul(row, number(columns)), column)

    return types.intp(weights, types.float32), emit


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    """Let `symbol` combine lanes with lanes, or with one float32."""

    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            first, second = arguments
            if right != left:
                second = _repeat(builder, second, first.type)
            return getattr(builder, instruction)(first, second)

        return left(left, right), emit

    @overload(symbol, strict=False)
    def select(left: Any, right: Any) -> Any:
        if isinstance(left, Lanes) and right in (left, types.float32):
            return lambda left, right: apply(left, right)
        return None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
