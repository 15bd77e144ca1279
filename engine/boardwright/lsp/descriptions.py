"""What to say of a name: in a list of completions, under the pointer, and inside brackets."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from boardwright.diagnostics import Span
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, entries, text_of
from boardwright.language import types as t
from boardwright.language.builtins import Fixed
from boardwright.language.symbols import Signature
from boardwright.lsp.cursor import MARK, Cursor
from boardwright.lsp.names import Names, Symbol
from boardwright.lsp.parts import Code
from boardwright.lsp.rule_parts import UNREADABLE
from boardwright.lsp.text import indent_of
from boardwright.runtime.names import plain, text

_GIVEN: dict[str, tuple[t.Type | None, str]] = {
    "me": (t.PLAYER, "The player who is acting"),
    "players": (t.Collection(t.PLAYER), "All the players, in the order of their seats"),
    "neutrals": (t.Collection(t.PLAYER), "The seats that never decide"),
    "straight": (t.Collection(t.STEP), "The four directions along a grid"),
    "around": (t.Collection(t.STEP), "The eight directions on a grid"),
    "diagonal": (t.Collection(t.STEP), "The four diagonal directions on a grid"),
    "hexagonal": (t.Collection(t.STEP), "The six directions among hexagons"),
    "this": (None, "The item whose code this is"),
    "actor": (None, "The player who caused the event"),
    "value": (None, "What there was before this change"),
}
_SEEN_BY = {
    "owner": "Only its owner sees it",
    "others": "All but its owner see it",
    "nobody": "Nobody sees it",
}
_MOST_LISTED = 20


class Call(NamedTuple):
    """`parameters` has the start and end of each in `label`."""

    label: str
    parameters: list[tuple[int, int]]
    doc: str
    active: int = 0


def type_of(symbol: Symbol) -> t.Type | None:
    thing = symbol.thing
    if isinstance(thing, t.Word | t.Item | t.Seat):
        return t.type_of(thing)
    if isinstance(thing, Signature):
        try:
            return thing.define().result
        except UNREADABLE:
            return None
    if symbol.sort == "set" and thing:
        return t.Collection(thing)
    if symbol.sort == "builtin" and isinstance(signature := thing.value.signature, Fixed):
        return signature.result
    if symbol.sort == "given" and thing is None:
        return _GIVEN.get(symbol.name, (None,))[0]
    type: t.Type | None = getattr(thing, "type", None)
    return type


def _parameters(symbol: Symbol) -> list[str]:
    thing, type = symbol.thing, type_of(symbol)
    if symbol.sort == "builtin":
        if isinstance(signature := thing.value.signature, Fixed):
            return [f"{name} {wanted}" for name, wanted in signature.parameters]
        inside = thing.value.example.partition("(")[2][:-1]
        return re.split(r", (?![^()]*\))", inside) if inside else []
    if isinstance(thing, t.Kind):
        return [f"{axis.field.name} {axis.field.type}" for axis in thing.axes]
    if type and isinstance(code := t.core(type), t.Code):
        return [f"{name} {wanted}" for name, wanted in code.parameters]
    return [f"{local.name} {local.type}" for local in getattr(thing, "parameters", ())]


def summary(symbol: Symbol) -> str:
    """One line, such as `formula wealth(p Player): int`."""
    sort, type, parameters = symbol.sort, type_of(symbol), _parameters(symbol)
    if sort == "verb":
        return str(symbol.thing.value.example)
    if sort == "entry":
        sort = "phase" if symbol.space[1:] == ("phases",) else f"{'.'.join(symbol.space[1:])}:"
    is_part = sort in ("field", "variable") and symbol.space[1] != "table"
    name = f"{symbol.space[1]}.{symbol.name}" if is_part else symbol.name
    name += f"({', '.join(parameters)})" * bool(parameters and sort != "set")
    if isinstance(type, t.Code) and type.result:
        type = type.result
    sort = "zone" if getattr(symbol.thing, "is_zone", False) else sort
    head = "" if sort in ("given", "keyword", "key", "setting", "file") else f"{sort} "
    return head + name + (f": {type}" if type else "")


def doc(symbol: Symbol, names: Names) -> str:
    """Plain text: the manual's words, or the comments at the declaration."""
    thing = symbol.thing
    if symbol.sort in ("builtin", "verb"):
        return str(thing.value.doc)
    if symbol.sort == "key":
        return str(thing.get("description", ""))
    if symbol.sort == "given":
        return _GIVEN.get(symbol.name, (None, ""))[1]
    said = [getattr(thing, "doc", ""), _SEEN_BY.get(getattr(thing, "seen_by", ""), "")]
    if symbol.sort == "event":
        said.append(text_of(names.node_at("events", symbol.name)))
    span = thing.key.span if isinstance(thing, Entry) else getattr(thing, "span", None)
    if span and symbol.sort not in ("local", "parameter", "set"):
        said.insert(0, _comments(span))
    return "\n\n".join(filter(None, said))


def _comments(key: Span) -> str:
    lines, found = key.source.lines, list[str]()
    if key.line > len(lines) or indent_of(line := lines[key.line - 1]) != key.column - 1:
        return ""
    for above in reversed(lines[: key.line - 1]):
        if not above.startswith("#", key.column - 1) or not key.column - 1:
            break
        found.insert(0, above.strip(" #"))
    return " ".join([*found, re.sub(r'"[^"]*"', "", line).partition(" #")[2].strip()]).strip()


def details(symbol: Symbol, names: Names) -> list[str]:
    """Lines to show under the summary: a card's fields, an enum's words, a formula's code."""
    thing: Any = symbol.thing
    if isinstance(thing, t.Item):
        given = names.node_at("components", thing.kind.name, "items", thing.name)
        said = {entry.key.text: _written(entry.value) for entry in entries(given)}
        for field, value in thing.printed.items():
            if not isinstance(t.core(field.type), t.Code) and (value or value == 0):
                said[field.name] = text(plain(value))
        said |= {"copies": str(thing.copies)} if thing.copies != 1 else {}
        return [f"  {name}: {value}" for name, value in said.items()]
    if isinstance(thing, t.Kind):
        parts = [f"  {name}: {part.type}" for name, part in (thing.fields | thing.state).items()]
        return [*parts, f"  # {len(thing.items):,} items"]
    if isinstance(thing, t.Enum):
        words = [word.name for word in thing.words]
        return [f"  {', '.join(words[:_MOST_LISTED])}{', …' * (len(words) > _MOST_LISTED)}"]
    if isinstance(thing, t.Option):
        return [f"  default: {text(plain(thing.default))}"]
    if symbol.sort == "formula":
        return [f"  {_written(names.node_at('formulas', symbol.name))}"]
    return []


def _written(node: Node | None) -> str:
    if isinstance(node, Mapping):
        return "{" + ", ".join(f"{e.key.text}: {_written(e.value)}" for e in entries(node)) + "}"
    if node is None or isinstance(node, Scalar):
        return text_of(node).replace("\n", "\n    ")
    return f"[{', '.join(map(_written, node.items))}]"


def call_at(cursor: Cursor, names: Names) -> Call | None:
    """The innermost call whose brackets are open at the cursor, or else the statement's verb."""
    part = next((part for part in cursor.parts if isinstance(part, Code)), None)
    if not part:
        return None
    before = re.sub(r'"[^"\n]*"|#.*', '""', part.scalar.text.partition(MARK)[0])
    count = 1
    while count:
        before, count = re.subn(r"\([^()]*\)|\[[^][]*\]", "", before)
    while "(" in before:
        before, _, given = before.rpartition("(")
        if called := re.search(r"(\.|\b(?:offer|emit) +|)([^\W\d]\w*)$", before):
            lead = before[: called.start()].rpartition("\n")[2]
            is_statement = re.search(r"(^|;|\bdo|\bmay( .*)?|possible\() *$", lead)
            symbol = _callee(
                called[1].strip(), called[2], names, part.start == "block" and bool(is_statement)
            )
            if symbol:
                commas = re.split(r"\bfor\b|\[", given)[0].count(",")
                return _call(
                    symbol, names, commas + (called[1] == "." and symbol.sort == "formula")
                )
    verb = re.search(
        r"(?:^|;|\bdo|\bmay) *(\w+) [^;]*$", before.rpartition("\n")[2].rpartition(" do ")[2]
    )
    if verb and part.start == "block" and (symbol := names.of("verb").get(verb[1])):
        return Call(summary(symbol), [], doc(symbol, names))
    return None


def _callee(lead: str, name: str, names: Names, is_statement: bool) -> Symbol | None:
    spaces: list[tuple[str, ...]] = [("formula",), ("kind",), ("builtin",), ("effect",)]
    if lead == ".":
        spaces = [*(("field", kind) for kind in names.of("kind")), ("set",), ("formula",)]
    elif lead or is_statement:
        spaces.insert(0, ({"offer": "menu", "emit": "event"}.get(lead, "effect"),))
    found = (names.of(*space).get(name) for space in spaces)
    return next((symbol for symbol in found if symbol and _parameters(symbol)), None)


def _call(symbol: Symbol, names: Names, active: int) -> Call:
    label, places = f"{symbol.name}(", list[tuple[int, int]]()
    for parameter in _parameters(symbol):
        label += ", " * bool(places)
        places.append((len(label), len(label := label + parameter)))
    result = summary(symbol).rpartition("): ")[2] if "): " in summary(symbol) else ""
    label += f"): {result}" if result else ")"
    return Call(label, places, doc(symbol, names), min(active, len(places) - 1))
