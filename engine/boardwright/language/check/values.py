"""Reads a table's cell or a YAML value as its declared type says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from boardwright import limits
from boardwright.diagnostics import Span, error
from boardwright.files.names import item_id, slug, squash
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence, entries, is_blank
from boardwright.files.text import refuse_lookalikes
from boardwright.language import types as t
from boardwright.language.check.literals import SCIENTIFIC, WHOLE, read_flag, read_whole
from boardwright.language.check.shapes import read_shape
from boardwright.language.check.signatures import read_number
from boardwright.language.symbols import AlreadyReported, SymbolTable

_NAME = r"[^\W\d].*?"
# `2 water`, `2x water` and `2 × water`; then `water x2`, `water: 2` and `water (2)`.
_COUNT_FIRST = re.compile(rf"(?P<count>-?[0-9][0-9.]*) *(?:[x×*] +|[×*])?(?P<name>{_NAME})")
_COUNT_LAST = re.compile(
    rf"(?P<name>{_NAME})(?: +x *| *[×*:] *| *\((?=[0-9]+\)))(?P<count>-?[0-9]+)\)?"
)
_TERMS = re.compile(r"[^+\s](?:[^+]*[^+\s])?")
_MEMBERS = re.compile(r"[^+,;|\s](?:[^+,;|\n]*[^+,;|\s])?")
_ALTERNATIVES = re.compile(r"[^/&\s](?:[^/&]*[^/&\s])?")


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
    if type == t.Collection(t.STEP):
        return read_shape(node)
    if t.is_collection(type):
        parts = _members(symbols, node, type.member)
        found = [value for part in parts for value in _several(symbols, part, type.member)]
        return tuple(found) if isinstance(type, t.Zone) else in_order(symbols, found, type.member)
    scalar = single(node, t.describe(type))
    if isinstance(type, t.Optional):
        return None if scalar.text.lower() == "none" else read_value(symbols, scalar, type.inner)
    if type == t.TEXT:
        return scalar.text.strip()
    text = scalar.text.strip()
    if isinstance(type, t.Int):
        return in_range(_sum(symbols, scalar), type, scalar.span)
    if type == t.BOOL:
        if text != "×":
            refuse_lookalikes(scalar)
        return read_flag(scalar)
    if type == t.STEP:
        refuse_lookalikes(scalar)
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
    name = scalar.text.strip()
    if member := _find(symbols, name, type):
        return member
    if str(type) in symbols.broken:
        raise AlreadyReported
    refuse_lookalikes(scalar)
    raise symbols.unknown(name, t.describe(type), scalar.span, symbols.members(type))


def _find(symbols: SymbolTable, name: str, type: t.Type) -> t.Word | t.Item | t.Seat | None:
    """A sheet has `Salt Marsh` for `salt_marsh`, and `101` for `card_101`."""
    members = symbols.members(type)
    if name in members:
        return members[name]
    if re.search(r"[+,;|]|\.\.|^-|\w\(", name):  # a list, a run or code, and no one name
        return None
    if name == "all" and isinstance(type, t.Kind):  # even if a card is called All
        return None
    alike = symbols.spelt_alike(type, name)
    if not alike and isinstance(type, t.Kind):
        return members.get(item_id(name, type.name) or "")
    for form in str.casefold, slug, squash:
        if len(same := [other for other in alike if form(other) == form(name)]) == 1:
            return members[same[0]]
    return None


def in_order(symbols: SymbolTable, members: Iterable[Any], type: t.Type) -> tuple[Any, ...]:
    """A set has its members in the order in which they are declared."""
    return tuple(sorted(set(members), key=lambda member: symbols.place_of(type, member.name)))


def _warn(symbols: SymbolTable, message: str, span: Span, hint: str) -> None:
    if len(symbols.report.diagnostics) < limits.DIAGNOSTICS // 2:
        symbols.report.warning("doubtful-value", message, span, hint)


def _sum(symbols: SymbolTable, scalar: Scalar) -> int:
    text = scalar.text.strip()
    if text.isascii() and text.isdigit():
        return read_number(text, scalar.span)
    refuse_lookalikes(scalar)
    if SCIENTIFIC.fullmatch(text):
        return read_whole(scalar)
    total = sum(read_whole(part) for part in _split(scalar, _TERMS))
    if text.endswith("+"):
        hint = "drop the `+`, or keep what it means in a field of its own"
        _warn(symbols, f"`{text}` is read as {total}", scalar.span, hint)
    return total


def in_range(number: int, type: t.Int, span: Span) -> int:
    if not type.low <= number <= type.high:
        message = f"{number} is outside {type.low}..{type.high}"
        raise error("out-of-range", message, span, "change the number, or widen the type")
    return number


def _piece(scalar: Scalar, match: re.Match[str], group: int | str = 0) -> Scalar:
    span = scalar.span_at(match.start(group), max(1, len(match[group])))
    return replace(scalar, text=match[group], span=span, runs=())


def _split(scalar: Scalar, pattern: re.Pattern[str]) -> list[Scalar]:
    return [_piece(scalar, match) for match in pattern.finditer(scalar.text)] or [scalar]


def _parts(node: Node) -> Iterator[Scalar]:
    """The members of a list, of `a + b` or of `a, b`."""
    for item in node.items if isinstance(node, Sequence) else [node]:
        yield from _split(single(item, "a name"), _MEMBERS)


def _members(symbols: SymbolTable, node: Node, type: t.Type) -> Iterator[Scalar]:
    """`a/b` and `a & b` are two, unless they are the name of one."""
    for part in _parts(node):
        is_one = not re.search("[/&]", part.text) or _find(symbols, part.text, type)
        yield from [part] if is_one else _split(part, _ALTERNATIVES)


def _several(symbols: SymbolTable, part: Scalar, type: t.Type) -> list[Any]:
    """`name`, `3 name` or `first..last`."""
    if match := re.fullmatch(r"(\w[\w ]*?) *\.\. *(\w[\w ]*)", part.text[:1000]):
        ends = [read_member(symbols, _piece(part, match, n), type) for n in (1, 2)]
        first, last = (symbols.place_of(type, end.name) for end in ends)
        symbols.fill(max(first, last), part.span)
        if first > last:
            hint = f"write `{match[2]}..{match[1]}`, or join the members with `+`"
            _warn(symbols, f"`{part.text}` runs backwards, so it is empty", part.span, hint)
        return list(islice(symbols.members(type).values(), first, last + 1))
    if part.text == "none" or (part.text.lower() == "none" and not _find(symbols, "none", type)):
        return []
    count, member = _counted(symbols, part, type)
    symbols.fill(in_range(count, t.Int(0, limits.PIECES), part.span), part.span)
    return [member] * count


def _counted(symbols: SymbolTable, part: Scalar, type: t.Type) -> tuple[int, Any]:
    members, text = symbols.members(type), part.text[:1000]
    if text in members:
        return 1, members[text]
    match = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if not match or (not _find(symbols, match["name"], type) and _find(symbols, text, type)):
        return 1, read_member(symbols, part, type)
    count = read_whole(_piece(part, match, "count"))
    return count, read_member(symbols, _piece(part, match, "name"), type)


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
    is_number = isinstance(node, Scalar) and WHOLE.fullmatch(node.text.strip())
    if is_number or not isinstance(type.value, t.Int):
        symbols.fill(_size(symbols, type), node.span)
        return dict.fromkeys(
            symbols.members(type.key).values(), read_value(symbols, node, type.value)
        )
    totals: dict[Any, Any] = {}
    for part in _parts(node):
        count, key = _counted(symbols, part, type.key)
        totals[key] = in_range(totals.get(key, 0) + count, type.value, part.span)
    return totals
