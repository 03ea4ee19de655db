"""Arithmetic on rows of float32, 16 at a time.

numba unrolls short loops without vectorising them, which makes training much slower, so these
few operations are spelled out for its compiler. A row's length is a multiple of LANES.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types

from tools.fast import compiled
from tools.fast.state import Array

LANES = 16
_FLOAT = ir.FloatType()
_VECTOR = ir.VectorType(_FLOAT, LANES)
_ZEROS = ir.Constant(_VECTOR, None)
_FAST = ["fast"]

intrinsic: Any = extending.intrinsic


def _places(context: Any, builder: Any, kinds: Any, rows: Any, at: Any) -> list[Any]:
    """Pointers to the LANES numbers from `at` in each row."""
    starts = (
        builder.gep(context.make_array(kind)(context, builder, row).data, [at])
        for kind, row in zip(kinds, rows, strict=False)
    )
    return [builder.bitcast(start, _VECTOR.as_pointer()) for start in starts]


def _accumulator(gated: bool) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        *rows, at, scale = values
        places = _places(context, builder, signature.args, rows, at)
        total, row, gate = (builder.load(place, align=4) for place in places)
        if gated:
            row = builder.select(builder.fcmp_ordered(">", gate, _ZEROS), row, _ZEROS)
        scales = _ZEROS
        for lane in range(LANES):
            scales = builder.insert_element(scales, scale, ir.IntType(32)(lane))
        total = builder.fadd(total, builder.fmul(scales, row, flags=_FAST), flags=_FAST)
        builder.store(total, places[0], align=4)

    def declare(_context: Any, total: Any, row: Any, gate: Any, _at: Any, _scale: Any) -> Any:
        return types.void(total, row, gate, types.intp, types.float32), generate

    return intrinsic(declare)


def _declare_dot(_context: Any, x: Any, y: Any, _at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        places = _places(context, builder, signature.args, values[:2], values[2])
        products = builder.fmul(*(builder.load(place, align=4) for place in places), flags=_FAST)
        kind = ir.FunctionType(_FLOAT, [_FLOAT, _VECTOR])
        total = builder.module.declare_intrinsic(f"llvm.vector.reduce.fadd.v{LANES}f32", fnty=kind)
        return builder.call(total, [_FLOAT(0), products], fastmath=_FAST)

    return types.float32(x, y, types.intp), generate


_add = _accumulator(gated=False)
_add_gated = _accumulator(gated=True)
_dot = intrinsic(_declare_dot)


@compiled
def add(total: Array, row: Array, scale: float) -> None:
    for at in range(0, len(total), LANES):
        _add(total, row, row, at, scale)


@compiled
def add_where_positive(total: Array, row: Array, gate: Array, scale: float) -> None:
    for at in range(0, len(total), LANES):
        _add_gated(total, row, gate, at, scale)


@compiled
def dot(x: Array, y: Array) -> float:
    total: float = _dot(x, y, 0)
    for at in range(LANES, len(x), LANES):
        total += _dot(x, y, at)
    return total
