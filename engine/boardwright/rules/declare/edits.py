"""Works out what a variant or a setting makes of an old value, such as `2 * value - egg`."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from boardwright import limits
from boardwright.diagnostics import error
from boardwright.files.nodes import Node, Scalar, entries
from boardwright.files.variants.edits import ADDED, CODE, OLD, is_edit
from boardwright.files.variants.splice import says_value, substitute
from boardwright.language import types as t
from boardwright.language.check.expressions import Expressions
from boardwright.language.check.values import (
    default,
    in_order,
    in_range,
    read_member,
    read_value,
    single,
)
from boardwright.language.constants import evaluate
from boardwright.language.symbols import SymbolTable
from boardwright.language.syntax.parser import parse

# A name that is not a function's, with any count before it.
_TERM = re.compile(r"(?<![\w.])(?:([0-9]+) *)?([^\W\d]\w*)\b(?! *\()")


def constant(symbols: SymbolTable, node: Node, type: t.Type) -> Any:
    code = single(node, t.describe(type))
    if not code.text.strip():
        raise error("bad-value", f"{t.describe(type)} is needed here", code.span, "fill it in")
    return evaluate(
        Expressions(symbols, code, [], True).typed(parse(code, "formula").children[0], type)
    )


def read_edited(symbols: SymbolTable, node: Node, type: t.Type) -> t.Value:
    """A value, or an edit of one."""
    if not is_edit(node):
        if isinstance(type, t.Per) and any(is_edit(entry.value) for entry in entries(node)):
            return _change_entries(symbols, {}, node, type)
        return read_value(symbols, node, type)
    old: Any = read_edited(symbols, node.entries[OLD].value, type)
    if code := node.get(CODE):
        return _compute(symbols, old, single(code, "an expression"), type)
    if added := node.get(ADDED):
        more: Any = read_value(symbols, added, type)
        counts = Counter[Any](old)
        counts.update(more)
        return _from_counts(symbols, counts, type, added)
    if not isinstance(type, t.Per):
        return read_value(symbols, node, type)  # says what is wrong with its shape
    return _change_entries(symbols, old, node, type)


def _change_entries(symbols: SymbolTable, old: Any, node: Node, type: t.Per) -> t.Value:
    changed = dict(old)
    for entry in (entry for entry in entries(node) if entry.key.text != OLD):
        key, new = read_member(symbols, entry.key, type.key), entry.value
        if isinstance(new, Scalar) and says_value(new):
            was = changed.get(key, default(symbols, type.value))
            changed[key] = _compute(symbols, was, new, type.value)
        else:
            changed[key] = read_edited(symbols, new, type.value)
    return changed


def _compute(symbols: SymbolTable, old: Any, code: Scalar, type: t.Type) -> t.Value:
    plain = t.required(type)
    if t.is_collection(type) or (isinstance(type, t.Per) and isinstance(type.value, t.Int)):
        return _from_counts(symbols, _count_each(symbols, old, code, type), type, code)
    if old is None or not (isinstance(plain, t.Int) or plain == t.BOOL):
        what = "`none`" if old is None else t.describe(type)
        message = f"`value` is {what} here, so nothing can be worked out from it"
        raise error("bad-value", message, code.span, "write the new value in full")
    was = f"({str(old).lower()})"
    code = substitute(code, _TERM, lambda match: _times(match, was) if match[2] == OLD else None)
    result = constant(symbols, code, t.widened(plain))
    return in_range(result, plain, code.span) if isinstance(plain, t.Int) else result


def _times(term: re.Match[str], factor: str) -> str:
    return f"({term[1]} * {factor})" if term[1] else factor


def _count_each(symbols: SymbolTable, old: Any, code: Scalar, type: t.Type) -> Counter[Any]:
    """The code is worked out once for each member, where that member is 1 and the others 0."""
    of = type.key if isinstance(type, t.Per) else t.member_of(type)
    members, was, named = symbols.members(of), Counter(old), {}
    for term in _TERM.finditer(code.text):
        if term[2] != OLD and term[2] not in symbols.options and term[2] not in ("if", "else"):
            span = code.span_at(term.start(2), len(term[2]))
            named[term[2]] = read_member(symbols, replace(code, text=term[2], span=span), of)

    def count(member: object) -> int:
        def number(term: re.Match[str]) -> str | None:
            if term[2] == OLD:
                return _times(term, f"({was[member]})")
            return _times(term, str(int(named[term[2]] is member))) if term[2] in named else None

        symbols.fill(len(code.text), code.span)
        result: int = constant(symbols, substitute(code, _TERM, number), t.INT)
        return result

    counts = Counter({member: count(member) for member in [*was, *named.values()]})
    if others := count(None):
        symbols.fill(len(members), code.span)
        counts.update({member: others for member in members.values() if member not in counts})
    return counts


def _from_counts(symbols: SymbolTable, counts: Counter[Any], type: t.Type, node: Node) -> t.Value:
    if isinstance(type, t.Per) and isinstance(type.value, t.Int):
        return {key: in_range(count, type.value, node.span) for key, count in counts.items()}
    if isinstance(type, t.Zone):
        symbols.fill(in_range((+counts).total(), t.Int(0, limits.PIECES), node.span), node.span)
        return tuple(counts.elements())
    if isinstance(type, t.Collection):
        return in_order(symbols, +counts, type.member)
    raise error(
        "wrong-shape", f"nothing can be added to {t.describe(type)}", node.span, "write it in full"
    )
