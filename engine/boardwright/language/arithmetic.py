"""What each operator gives for numbers, and for ranges of them. Every stage takes it from here."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

Bounds: TypeAlias = tuple[int, int]

ANY = (-(2**63), 2**63 - 1)
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "min": min,
    "max": max,
}


def hull(parts: Iterable[Bounds]) -> Bounds:
    """The least range that holds them all."""
    lows, highs = zip(*(list(parts) or [(0, 0)]), strict=True)
    return min(lows), max(highs)


def interval(op: str, a: Bounds, b: Bounds) -> Bounds:
    """A range that holds every result."""
    if op == "+":
        return a[0] + b[0], a[1] + b[1]
    if op in ("-", "*", "min", "max") or (op == "//" and b[0] > 0):
        corners = [OPERATORS[op](x, y) for x in a for y in b]
        return min(corners), max(corners)
    if op == "//":
        return -max(map(abs, a)), max(map(abs, a))
    if op == "%":
        return min(0, b[0] + 1), max(0, b[1] - 1)
    if op in ("&", "|"):
        reach = 1 << max(x if x >= 0 else ~x for x in (*a, *b)).bit_length()
        return -reach if min(a[0], b[0]) < 0 else 0, reach - 1
    if op in ("<<", ">>") and 0 <= b[0] <= b[1] < 32:
        corners = [x << y if op == "<<" else x >> y for x in a for y in b]
        return max(ANY[0], min(corners)), min(ANY[1], max(corners))
    return (0, ANY[1]) if op == "hash" else ANY
