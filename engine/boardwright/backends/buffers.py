"""Operations for drivers on memory outside `M`, such as a NumPy array's: each in LLVM assembly and
in Python. An `address` counts bytes, and a `cell` lies in `M`."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LANES = 8
_POINTER = "%pointer = inttoptr i64 %address to ptr"
_CELLS = "%cells = getelementptr inbounds i32, ptr %M, i64 %cell"
_SCALES = """%scales.at = getelementptr inbounds i32, ptr %T, i64 %scales
%bends.at = getelementptr inbounds i32, ptr %T, i64 %bends"""
_STREAMING = "align 32, !nontemporal !{i32 1}"
_COPY = f"""{_POINTER}
{_CELLS}
%bytes = shl i64 %count, 2
call void @llvm.memcpy.p0.p0.i64(ptr %TO, ptr %FROM, i64 %bytes, i1 false)"""


def _poke(type: str) -> str:
    return f"{_POINTER}\n%cut = trunc i64 %value to {type}\nstore {type} %cut, ptr %pointer"


def _conversion(lanes: int, start: str, after: str, is_scaled: bool, store: str) -> str:
    """A loop that turns cells into floats, and clears them, for as long as `lanes` are left."""
    ints, floats, n = f"<{lanes} x i32>", f"<{lanes} x float>", lanes
    scaling = f"""%scale.at{n} = getelementptr inbounds float, ptr %scales.at, i64 %i{n}
%scale{n} = load {floats}, ptr %scale.at{n}, align 4
%bend.at{n} = getelementptr inbounds float, ptr %bends.at, i64 %i{n}
%bend{n} = load {floats}, ptr %bend.at{n}, align 4
%size{n} = call {floats} @llvm.fabs.v{n}f32({floats} %float{n})
%part{n} = fmul {floats} %size{n}, %bend{n}
%divisor{n} = fadd {floats} %part{n}, %scale{n}
%scaled{n} = fdiv {floats} %float{n}, %divisor{n}"""
    return f"""br label %head{n}
head{n}:
%i{n} = phi i64 [{start}], [%next{n}, %body{n}]
%next{n} = add i64 %i{n}, {n}
%fits{n} = icmp sle i64 %next{n}, %count
br i1 %fits{n}, label %body{n}, label %{after}
body{n}:
%from{n} = getelementptr inbounds i32, ptr %cells, i64 %i{n}
%whole{n} = load {ints}, ptr %from{n}, align 4
store {ints} zeroinitializer, ptr %from{n}, align 4
%float{n} = sitofp {ints} %whole{n} to {floats}
{scaling * is_scaled}
%to{n} = getelementptr inbounds float, ptr %pointer, i64 %i{n}
store {floats} %{"scaled" if is_scaled else "float"}{n}, ptr %to{n}, {store}
br label %head{n}
{after}:"""


def _floats(is_scaled: bool = False, store: str = "align 4") -> str:
    return f"""entry:
{_POINTER}
{_CELLS}
{_SCALES * is_scaled}
{_conversion(_LANES, "0, %entry", "rest", is_scaled, store)}
{_conversion(1, f"%i{_LANES}, %rest", "done", is_scaled, "align 4")}"""


_BODIES = {
    ("peek", "address"): f"""{_POINTER}
%found = load i32, ptr %pointer
%result = sext i32 %found to i64""",
    ("peek_wide", "address"): f"{_POINTER}\n%result = load i64, ptr %pointer, align 1",
    ("poke", "address value"): _poke("i32"),
    ("poke_byte", "address value"): _poke("i8"),
    ("poke_wide", "address value"): f"{_POINTER}\nstore i64 %value, ptr %pointer",
    ("clear_bytes", "address count"): f"""{_POINTER}
call void @llvm.memset.p0.i64(ptr %pointer, i8 0, i64 %count, i1 false)""",
    ("load_cells", "cell address count"): _COPY.replace("TO", "cells").replace("FROM", "pointer"),
    ("save_cells", "address cell count"): _COPY.replace("TO", "pointer").replace("FROM", "cells"),
    ("move_floats", "address cell count"): _floats(),
    ("stream_floats", "address cell count"): _floats(store=_STREAMING),
    ("prefetch", "address"): f"""{_POINTER}
call void @llvm.prefetch.p0(ptr %pointer, i32 0, i32 3, i32 1)""",
    ("move_scaled", "address cell count scales bends"): _floats(is_scaled=True),
    ("stream_scaled", "address cell count scales bends"): _floats(True, _STREAMING),
}


def _define(name: str, parameters: str, body: str) -> str:
    numbers = "".join(f", i64 %{parameter}" for parameter in parameters.split())
    end = f"ret i64 {'%result' if '%result' in body else 0}"
    return (
        f"define internal i64 @{name}(ptr %M, ptr %T{numbers}) alwaysinline {{\n{body}\n{end}\n}}"
    )


ARITIES = {name: len(parameters.split()) for name, parameters in _BODIES}
ASSEMBLY = "\n".join(
    [
        "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)",
        "declare void @llvm.prefetch.p0(ptr, i32, i32, i32)",
        *(f"declare <{n} x float> @llvm.fabs.v{n}f32(<{n} x float>)" for n in (1, _LANES)),
        *(_define(*head, body) for head, body in _BODIES.items()),
    ]
)


def in_numpy(memory: NDArray[np.int32], tables: NDArray[np.int32]) -> dict[str, Callable[..., Any]]:
    start = memory.ctypes.data

    def poke_as(type: Any) -> Callable[[int, int], None]:
        return lambda address, value: setattr(type.from_address(address), "value", value)

    def move_scaled(address: int, cell: int, count: int, *scaling: int) -> None:
        floats = memory[cell : cell + count].astype(np.float32)
        if scaling:
            scale, bend = (tables[at : at + count].view(np.float32) for at in scaling)
            floats /= abs(floats) * bend + scale
        memory[cell : cell + count] = 0
        ctypes.memmove(address, floats.ctypes.data, floats.nbytes)

    return {
        "peek": lambda address: ctypes.c_int32.from_address(address).value,
        "peek_wide": lambda address: ctypes.c_int64.from_address(address).value,
        "poke": poke_as(ctypes.c_int32),
        "poke_byte": poke_as(ctypes.c_int8),
        "poke_wide": poke_as(ctypes.c_int64),
        "clear_bytes": lambda address, count: ctypes.memset(address, 0, count),
        "load_cells": lambda cell, address, n: ctypes.memmove(start + 4 * cell, address, 4 * n),
        "save_cells": lambda address, cell, n: ctypes.memmove(address, start + 4 * cell, 4 * n),
        "move_floats": move_scaled,
        "stream_floats": move_scaled,
        "prefetch": lambda address: None,
        "move_scaled": move_scaled,
        "stream_scaled": move_scaled,
    }
