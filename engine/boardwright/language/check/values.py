"""Reads a table's cell or a YAML value as its declared type says."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from boardwright import limits
from boardwright.diagnostics import Span, error, suggest
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence, entries, is_blank
from boardwright.files.text import refuse_lookalikes
from boardwright.language import types as t
from boardwright.language.check.signatures import read_number
from boardwright.language.symbols import AlreadyReported, SymbolTable

_FLAGS = dict.fromkeys(["true", "yes", "y", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "0"], False
)
_WHOLE = re.compile(r"([-+]?[0-9]+)([.,]0{1,2})?")


def default(symbols: SymbolTable, type: t.Type) -> t.Value:
    """What a value is until something says otherwise."""
    if isinstance(type, t.Int):
        return type.default
    if t.is_collection(type):
        return ()
    if isinstance(type, t.Per):
        return {}
    plain: dict[t.Type, t.Value] = {t.BOOL: False, t.TEXT: "", t.STEP: t.Step(0, 0)}
    return plain.get(type, next(iter(symbols.members(type).values()), None))


def read_value(symbols: SymbolTable, node: Node, type: t.Type) -> t.Value:
    if is_blank(node):
        return default(symbols, type)
    if isinstance(type, t.Per):
        return _per(symbols, node, type)
    if t.is_collection(type):
        found = [value for part in _parts(node) for value in _several(symbols, part, type.member)]
        return tuple(found if isinstance(type, t.Zone) else dict.fromkeys(found))
    scalar = single(node, t.describe(type))
    if isinstance(type, t.Optional):
        return None if scalar.text.lower() == "none" else read_value(symbols, scalar, type.inner)
    if type == t.TEXT:
        return scalar.text.strip()
    text = scalar.text.strip()
    refuse_lookalikes(scalar)
    if isinstance(type, t.Int):
        return _in_range(sum(_number(part) for part in _parts(scalar)), type, scalar.span)
    if type == t.BOOL:
        if (flag := _FLAGS.get(text.lower().removesuffix(".0"))) is None:
            raise error(
                "bad-value",
                f"`{text}` is not true or false",
                scalar.span,
                suggest(text, ["true", "false"]),
            )
        return flag
    if type == t.STEP:
        if not (match := re.fullmatch(r"step\( *(-?[0-9]{1,2}) *, *(-?[0-9]{1,2}) *\)", text)):
            raise error("bad-value", f"`{text}` is not a step", scalar.span, "write `step(0, 1)`")
        return t.Step(int(match[1]), int(match[2]))
    return read_member(symbols, scalar, type)


def single(node: Node, wanted: str) -> Scalar:
    if not isinstance(node, Scalar):
        found = "a list" if isinstance(node, Sequence) else "`name: value` entries"
        hint = "code that starts with `[` or holds `: ` goes in quotes; check the indents too"
        raise error("wrong-shape", f"this should be {wanted}, not {found}", node.span, hint)
    return node


def read_member(symbols: SymbolTable, scalar: Scalar, type: t.Type) -> t.Word | t.Item | t.Seat:
    members, name = symbols.members(type), scalar.text.strip()
    if name not in members and not symbols.declares(name):  # spreadsheets like to add capitals
        same = [other for other in members if other.casefold() == name.casefold()]
        name = same[0] if len(same) == 1 else name
    if name not in members:
        if str(type) in symbols.broken:
            raise AlreadyReported
        refuse_lookalikes(scalar)
        raise symbols.unknown(name, t.describe(type), scalar.span, members)
    return members[name]


def _number(scalar: Scalar) -> int:
    if not (match := _WHOLE.fullmatch(scalar.text)):
        hint = "write digits only, such as `3` or `-12`"
        raise error("bad-value", f"`{scalar.text}` is not a whole number", scalar.span, hint)
    return read_number(match[1], scalar.span)


def _in_range(number: int, type: t.Int, span: Span) -> int:
    if not type.low <= number <= type.high:
        message = f"{number} is outside {type.low}..{type.high}"
        raise error("out-of-range", message, span, "change the number, or widen the type")
    return number


def _piece(scalar: Scalar, match: re.Match[str], group: int = 0) -> Scalar:
    span = scalar.span_at(match.start(group), max(1, len(match[group])))
    return replace(scalar, text=match[group], span=span, runs=())


def _parts(node: Node) -> Iterator[Scalar]:
    """The members of a list, or of `a + b`."""
    for item in node.items if isinstance(node, Sequence) else [node]:
        scalar = single(item, "a name")
        found = list(re.finditer(r"[^+\s](?:[^+]*[^+\s])?", scalar.text))
        yield from [_piece(scalar, match) for match in found] or [scalar]


def _several(symbols: SymbolTable, part: Scalar, type: t.Type) -> list[Any]:
    """`name`, `3 name` or `first..last`."""
    if match := re.fullmatch(r"(\w+) *\.\. *(\w+)", part.text):
        members: list[Any] = list(symbols.members(type).values())
        first, last = (
            members.index(read_member(symbols, _piece(part, match, n), type)) for n in (1, 2)
        )
        symbols.fill(max(first, last), part.span)
        return members[first : last + 1]
    if part.text == "none":
        return []
    count, name = _counted(part)
    symbols.fill(_in_range(count, t.Int(0, limits.PIECES), part.span), part.span)
    return [read_member(symbols, name, type)] * count


def _counted(part: Scalar) -> tuple[int, Scalar]:
    if "," in part.text:
        raise error(
            "bad-value", "members are joined by `+`", part.span, "write `a + b`, not `a, b`"
        )
    if match := re.fullmatch(r"(-?[0-9][0-9.]*) *([^\W\d].*)", part.text):
        return _number(_piece(part, match, 1)), _piece(part, match, 2)
    return 1, part


def _size(symbols: SymbolTable, type: t.Type) -> int:
    return (
        len(symbols.members(type.key)) * _size(symbols, type.value)
        if isinstance(type, t.Per)
        else 1
    )


def _per(symbols: SymbolTable, node: Node, type: t.Per) -> t.Value:
    if isinstance(node, Mapping):
        return {
            read_member(symbols, entry.key, type.key): read_value(symbols, entry.value, type.value)
            for entry in entries(node)
        }
    is_number = isinstance(node, Scalar) and _WHOLE.fullmatch(node.text.strip())
    if is_number or not isinstance(type.value, t.Int):
        symbols.fill(_size(symbols, type), node.span)
        return dict.fromkeys(
            symbols.members(type.key).values(), read_value(symbols, node, type.value)
        )
    totals: dict[Any, Any] = {}
    for part in _parts(node):
        count, name = _counted(part)
        key = read_member(symbols, name, type.key)
        totals[key] = _in_range(totals.get(key, 0) + count, type.value, part.span)
    return totals
