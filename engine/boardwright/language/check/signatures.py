"""Reads types, and the keys that declare a name with parameters."""

from __future__ import annotations

from dataclasses import dataclass

from lark import Token

from boardwright.diagnostics import Span, error, misspelling, suggest
from boardwright.files.names import KEYWORDS
from boardwright.files.nodes import Scalar
from boardwright.language import types as t
from boardwright.language.symbols import SymbolTable, Syntax, check_name, span_in
from boardwright.language.syntax.parser import parse
from boardwright.language.tree import Local

_BUILT_IN: dict[str, t.Type] = {
    "int": t.INT,
    "bool": t.BOOL,
    "text": t.TEXT,
    "Player": t.PLAYER,
    "Step": t.STEP,
    "effect": t.Code(),
}


def read_number(text: str, span: Span) -> int:
    if len(text) > 20 or abs(int(text)) > t.INT_MAX:
        hint = f"numbers go from -{t.INT_MAX:,} to {t.INT_MAX:,}"
        raise error("out-of-range", "this number is too large", span, hint)
    return int(text)


def read_type(symbols: SymbolTable, code: Scalar, may_be_code: bool = False) -> t.Type:
    if not code.text.strip():
        raise error("bad-type", "a type is needed here", code.span, "write one, such as `int`")
    type = _type(symbols, code, parse(code, "type"))
    if isinstance(t.core(type), t.Code) and not may_be_code:
        raise error(
            "bad-type", "only a printed field can hold code", code.span, "put it under `fields`"
        )
    return type


def named_type(symbols: SymbolTable, name: str, span: Span) -> t.Type:
    known = _BUILT_IN | symbols.enums | symbols.kinds
    if name not in known:
        foreign = {
            "string": "text",
            "str": "text",
            "number": "int",
            "integer": "int",
            "boolean": "bool",
            "yes": "true",
            "no": "false",
        }
        if name in foreign:
            raise error("unknown-name", f"`{name}` is not a type", span, f"write `{foreign[name]}`")
        raise symbols.unknown(name, "a type", span, known)
    return known[name]


def key_type(symbols: SymbolTable, name: str, span: Span) -> t.Type:
    type = named_type(symbols, name, span)
    if not isinstance(type, t.Enum | t.Kind) and type != t.PLAYER:
        hint = "use an enum, a kind of component or `Player`"
        raise error("bad-type", f"`{name}` has no fixed list of values", span, hint)
    return type


def _type(symbols: SymbolTable, code: Scalar, tree: Syntax) -> t.Type:
    span, parts = span_in(code, tree), tree.children
    match tree.data:
        case "named_type":
            return named_type(symbols, str(parts[0]), span)
        case "range_type":
            low, high = (read_number("".join(part.children), span) for part in parts)
            if low > high:
                raise error(
                    "bad-type", "this range holds no number", span, f"write `{high}..{low}`"
                )
            return t.Int(low, high)
        case "optional_type":
            inner = _type(symbols, code, parts[0])
            return inner if isinstance(inner, t.Code) else t.Optional(inner)
        case "per_type":
            key = key_type(symbols, str(parts[1]), span_in(code, parts[1]))
            return t.Per(_type(symbols, code, parts[0]), key)
        case "set_type":
            if parts[0] == "zone":
                message = "only a parameter of an effect or a formula can be `zone of`"
                hint = f"declare a zone as `{{zone: {parts[1]}}}`, or write `set of {parts[1]}`"
                raise error("bad-type", message, span, hint)
            if parts[0] != "set":
                raise symbols.unknown(str(parts[0]), "a type", span_in(code, parts[0]), ["set"])
            if parts[1] == "Step" and "Step" not in symbols.enums | symbols.kinds:
                return t.Collection(t.STEP)
            return t.Collection(key_type(symbols, str(parts[1]), span_in(code, parts[1])))
    word, parameters, result = parts
    if word not in ("effect", "formula"):
        raise symbols.unknown(str(word), "a type", span_in(code, word), ["effect", "formula"])
    gives = named_type(symbols, str(result), span_in(code, result)) if result else None
    if (word == "formula") != (gives is not None) or isinstance(gives, t.Code):
        hint = "write `effect(s Slot)`, or `formula(s Slot) bool` with the type of its result"
        raise error("bad-type", "a formula has a result, and an effect has none", span, hint)
    named = tuple((local.name, local.type) for local in _parameters(symbols, code, parameters))
    return t.Code(named, gives)


def _zone_type(symbols: SymbolTable, code: Scalar, tree: Syntax) -> t.Type:
    name, span = str(tree.children[1]), span_in(code, tree.children[1])
    if not isinstance(kind := named_type(symbols, name, span), t.Kind):
        raise error("bad-type", f"a zone cannot hold `{name}`", span, "name a kind of component")
    return t.Zone(kind)


def _parameters(
    symbols: SymbolTable, code: Scalar, tree: Syntax | None, zones: bool = False
) -> list[Local]:
    found: dict[str, Local] = {}
    for parameter in tree.children if tree else []:
        token, type_tree = parameter.children
        span, second = span_in(code, token), str(type_tree.children[0])
        types = _BUILT_IN | symbols.enums | symbols.kinds
        if (
            token in types
            and second.isidentifier()
            and not misspelling(second, types)
            and second not in types
        ):
            hint = f"write `{second} {token}`"
            raise error("syntax", "a parameter's name comes before its type", span, hint)
        is_zone = zones and type_tree.data == "set_type" and second == "zone"
        type = (_zone_type if is_zone else _type)(symbols, code, type_tree)
        name = check_name(str(token), span)
        if isinstance(type, t.Per | t.Code):
            message, hint = f"a parameter cannot be {t.describe(type)}", "pass what holds it"
            if isinstance(type, t.Per):
                hint += f", or pass one {type.key} at a time: `for k in {type.key} do …`"
            raise error("bad-type", message, span_in(code, type_tree), hint)
        if name in found:
            raise error("duplicate", f"two parameters are called `{name}`", span, "rename one")
        found[name] = Local(name, type, span)
    return list(found.values())


@dataclass(frozen=True)
class Key:
    name: str
    span: Span
    parameters: list[Local]
    hears: str


def read_key(symbols: SymbolTable, key: Scalar, reaction: bool = False, zones: bool = False) -> Key:
    """`name`, `name(a Type, b Type)`, or for a reaction, `name by others`. With `zones`, a
    parameter may be one."""
    if key.text.isidentifier() or not key.text:
        return Key(check_name(key.text, key.span, KEYWORDS), key.span, [], "owner")
    name, parameters, by, whom = parse(key, "key").children
    if isinstance(by, Token):
        if not reaction:
            hint = "a name is one word; join words with `_`"
            raise error("syntax", f"`{by}` cannot stand here", span_in(key, by), hint)
        for word, known in (by, ["by"]), (whom, ["others", "anyone"]):
            if word not in known:
                hint = f"{suggest(str(word), known)}"
                raise error("syntax", f"`{word}` cannot stand here", span_in(key, word), hint)
    return Key(
        str(name),
        span_in(key, name),
        _parameters(symbols, key, parameters, zones),
        str(whom or "owner"),
    )
