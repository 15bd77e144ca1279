"""Operations on vectors of 32-bit cells, for drivers: each in LLVM assembly and in NumPy.

They are written out because the vectoriser cannot see that stretches of one array do not overlap.
An argument is an address in `M`, but a `row` is one in `T`, where 16-bit numbers lie in pairs.
A vector's cells are touched only by these and by `copy`, so it can stay in registers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardwright.backends.llvm import region_tag

WIDTH = 32
CEILING = 2047  # of an activation
UNIT = 256  # the first activation is always this, which gives every row a bias

_APART = region_tag("list")
_V, _STEP = f"<{WIDTH} x i32>", "<16 x i32>"


def _all(number: int) -> str:
    return f"splat (i32 {number})"


def _load(name: str, shape: str = _V) -> str:
    return f"""%{name}.at = getelementptr inbounds i32, ptr %M, i64 %{name}
%{name}.v = load {shape}, ptr %{name}.at, align 4{_APART * (shape == _V)}"""


def _define(name: str, parameters: str, body: str) -> str:
    """A body that has no `ret` stores its `%result` at `target`."""
    numbers = "".join(f", i64 %{parameter}" for parameter in parameters.split())
    if "ret i64" not in body:
        body += f"""
%to = getelementptr inbounds i32, ptr %M, i64 %target
store {_V} %result, ptr %to, align 4{_APART}
ret i64 0"""
    return f"define internal i64 @{name}(ptr %M, ptr %T{numbers}) alwaysinline {{\n{body}\n}}"


_ROW = f"""%row.at = getelementptr inbounds i32, ptr %T, i64 %row
%row.short = load <{WIDTH} x i16>, ptr %row.at, align 4
%row.v = sext <{WIDTH} x i16> %row.short to {_V}"""
_CROSSING = f"""{_ROW}
%signed = mul {_V} %source.v, %row.v
%crosses = icmp slt {_V} %signed, zeroinitializer
%result = select <{WIDTH} x i1> %crosses, {_V} zeroinitializer, {_V} %target.v"""
_BODIES = {
    ("bend", "target row"): f"{_load('target')}\n{_CROSSING.replace('%source', '%target')}",
    ("keep_unbent", "target source row"): f"{_load('target')}\n{_load('source')}\n{_CROSSING}",
    ("set_row", "target row"): f"{_ROW}\n%result = add {_V} %row.v, zeroinitializer",
    ("add_row", "target row"): f"{_ROW}\n{_load('target')}\n%result = add {_V} %target.v, %row.v",
    ("take_row", "target row"): f"{_ROW}\n{_load('target')}\n%result = sub {_V} %target.v, %row.v",
    ("add_scaled", "target source factor"): f"""{_load("target")}
{_load("source")}
%short = trunc i64 %factor to i32
%first = insertelement {_V} poison, i32 %short, i32 0
%factors = shufflevector {_V} %first, {_V} poison, {_V} zeroinitializer
%product = mul {_V} %source.v, %factors
%rounded = add {_V} %product, {_all(128)}
%scaled = ashr {_V} %rounded, {_all(8)}
%result = add {_V} %target.v, %scaled""",
    ("add_signed", "target source is_added"): f"""{_load("target")}
{_load("source")}
%adds = icmp ne i64 %is_added, 0
%negative = sub {_V} zeroinitializer, %source.v
%signed = select i1 %adds, {_V} %source.v, {_V} %negative
%result = add {_V} %target.v, %signed""",
    ("activate", "target source"): f"""{_load("source")}
%scaled = ashr {_V} %source.v, {_all(4)}
%floored = call {_V} @llvm.smax.v{WIDTH}i32({_V} %scaled, {_V} zeroinitializer)
%capped = call {_V} @llvm.smin.v{WIDTH}i32({_V} %floored, {_V} {_all(CEILING)})
%result = insertelement {_V} %capped, i32 {UNIT}, i32 0""",
    ("keep_active", "target source"): f"""{_load("target")}
{_load("source")}
%less = sub {_V} %source.v, {_all(1)}
%active = icmp ult {_V} %less, {_all(CEILING - 1)}
%kept = select <{WIDTH} x i1> %active, {_V} %target.v, {_V} zeroinitializer
%result = insertelement {_V} %kept, i32 1, i32 0""",
    ("dot", "a b"): f"""{_load("a")}
{_load("b")}
%product = mul {_V} %a.v, %b.v
%scaled = ashr {_V} %product, {_all(4)}
%sum = call i32 @llvm.vector.reduce.add.v{WIDTH}i32({_V} %scaled)
%wide = sext i32 %sum to i64
ret i64 %wide""",
    ("differences", "a b"): f"""{_load("a", _STEP)}
{_load("b", _STEP)}
%differ = icmp ne {_STEP} %a.v, %b.v
%bits = bitcast <16 x i1> %differ to i16
%wide = zext i16 %bits to i64
ret i64 %wide""",
    ("lowest_bit", "bits"): "%at = call i64 @llvm.cttz.i64(i64 %bits, i1 true)\nret i64 %at",
}
ARITIES = {name: len(parameters.split()) for name, parameters in _BODIES}
ASSEMBLY = "\n".join(
    [
        f"declare {_V} @llvm.smax.v{WIDTH}i32({_V}, {_V})",
        f"declare {_V} @llvm.smin.v{WIDTH}i32({_V}, {_V})",
        f"declare i32 @llvm.vector.reduce.add.v{WIDTH}i32({_V})",
        *(_define(*head, body) for head, body in _BODIES.items()),
    ]
)


def in_numpy(memory: NDArray[np.int32], tables: NDArray[np.int32]) -> dict[str, Callable[..., Any]]:
    def cells(at: int) -> NDArray[np.int32]:
        return memory[at : at + WIDTH]

    def weights(row: int) -> NDArray[np.int16]:
        return tables[row : row + WIDTH // 2].view(np.int16)

    def add_signed(target: int, source: int, is_added: int) -> None:
        cells(target)[:] += cells(source) if is_added else -cells(source)

    def add_scaled(target: int, source: int, factor: int) -> None:
        cells(target)[:] += cells(source) * np.int32(factor) + 128 >> 8

    def activate(target: int, source: int) -> None:
        cells(target)[:] = np.clip(cells(source) >> 4, 0, CEILING)
        memory[target] = UNIT

    def keep_active(target: int, source: int) -> None:
        cells(target)[:] *= (cells(source) > 0) & (cells(source) < CEILING)
        memory[target] = 1

    def keep_unbent(target: int, source: int, row: int) -> None:
        cells(target)[cells(source) * weights(row) < 0] = 0

    return {
        "bend": lambda target, row: keep_unbent(target, target, row),
        "keep_unbent": keep_unbent,
        "set_row": lambda target, row: np.copyto(cells(target), weights(row)),
        "add_row": lambda target, row: np.add(cells(target), weights(row), cells(target)),
        "take_row": lambda target, row: np.subtract(cells(target), weights(row), cells(target)),
        "add_scaled": add_scaled,
        "add_signed": add_signed,
        "activate": activate,
        "keep_active": keep_active,
        "dot": lambda a, b: int((cells(a) * cells(b) >> 4).sum(dtype=np.int32)),
        "differences": lambda a, b: int.from_bytes(
            np.packbits(memory[a : a + 16] != memory[b : b + 16], bitorder="little"), "little"
        ),
        "lowest_bit": lambda bits: (bits & -bits).bit_length() - 1,
    }
