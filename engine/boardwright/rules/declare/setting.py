"""Declares what is settled before the components: seats, enums and options."""

from __future__ import annotations

import re
from collections.abc import Mapping as Settings

from boardwright import limits
from boardwright.diagnostics import Note, Span, error, hints, misspelling, suggest
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    child,
    is_blank,
    text_of,
)
from boardwright.files.text import refuse_lookalikes
from boardwright.files.variants.edits import original
from boardwright.language import types as t
from boardwright.language.check.signatures import read_type
from boardwright.language.check.values import read_value, single
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.rules.declare.edits import constant, read_edited
from boardwright.rules.declare.settings import given


def _names(node: Node) -> list[Scalar]:
    if not isinstance(node, Sequence) or not node.items:
        raise error(
            "wrong-shape", "this should be a list of names", node.span, "write `[red, blue]`"
        )
    seen: dict[str, Scalar] = {}
    for word in (single(item, "a name") for item in node.items):
        if first := seen.get(check_name(word.text, word.span)):
            note = Note("first here", first.span)
            raise error("duplicate", f"`{word.text}` is listed twice", word.span, "drop one", note)
        seen[word.text] = word
    return list(seen.values())


def player_counts(root: Mapping) -> list[int]:
    node = root.get("players")
    if node is None:
        hint = "add `players: 2..4`, or `extends: …` if this is a variant"
        raise error("missing-key", "the game does not say how many play", root.span, hint)
    if isinstance(node, Sequence) and not any(text_of(item).isdigit() for item in node.items):
        low = high = len(_names(node))
    else:
        if isinstance(node, Scalar):
            refuse_lookalikes(node)
        parts = re.fullmatch(r"([0-9]{1,9})(?: *\.\. *([0-9]{1,9}))?", text_of(node))
        if not parts or not 1 <= int(parts[1]) <= int(parts[2] or parts[1]):
            hint = "write `2`, `2..5` or `[black, white]`"
            raise error("bad-value", "this is not a number of players", node.span, hint)
        low, high = int(parts[1]), int(parts[2] or parts[1])
    _check_seats(high, node.span)
    return list(range(low, high + 1))


def declare_players(symbols: SymbolTable, root: Mapping, players: int | None) -> list[int]:
    """Seats the players, and gives the counts that the game allows. The default is the lowest."""
    counts, node = player_counts(root), root.entries["players"].value
    count = counts[0] if players is None else players
    if not isinstance(count, int) or count not in counts:
        allowed = f"{counts[0]} to " * (len(counts) > 1) + str(counts[-1])
        message = f"this game is for {allowed} players, not {count}"
        raise error("player-count", message, node.span, f"ask for {allowed}")
    names = [word.text for word in _names(node)] if isinstance(node, Sequence) else []
    symbols.seats = [t.Seat(names[i] if names else f"p{i}", i) for i in range(count)]
    return counts


def _check_seats(count: int, span: Span) -> None:
    if not 0 <= count <= limits.SEATS:
        raise error("limit", f"a game can have up to {limits.SEATS} seats", span, "use fewer")


def declare_neutrals(symbols: SymbolTable, node: Node | None) -> None:
    if node and not is_blank(node):
        count, players = constant(symbols, node, t.INT), len(symbols.seats)
        _check_seats(count + players if count >= 0 else -1, node.span)
        symbols.seats += [t.Seat(f"neutral{i}", players + i, True) for i in range(count)]


def type_name(symbols: SymbolTable, key: Scalar) -> str:
    name = check_name(key.text, key.span, ("Player", "Step"))
    if name[0].islower():
        hint = f"write `{name[0].upper()}{name[1:]}`"
        symbols.report.error("bad-name", "a kind or an enum begins with a capital", key.span, hint)
        symbols.broken.add(name[0].upper() + name[1:])
    if name in symbols.enums:
        note = Note("the enum is here", symbols.enums[name].span)
        raise error("duplicate", f"`{name}` is already an enum", key.span, "rename one", note)
    return name


def declare_enum(symbols: SymbolTable, entry: Entry) -> None:
    enum = t.Enum(type_name(symbols, entry.key), entry.key.span)
    enum.words = [t.Word(enum, word.text, i) for i, word in enumerate(_names(entry.value))]
    symbols.enums[enum.name] = enum


def needs_components(symbols: SymbolTable, entry: Entry) -> bool:
    """Whether an option's type names a kind, so that it must wait for the items."""
    return any(word in symbols.kinds for word in text_of(child(entry.value, "type")).split())


def declare_option(symbols: SymbolTable, entry: Entry, settings: Settings[str, str]) -> None:
    name, node = check_name(entry.key.text, entry.key.span), entry.value
    start = (node.get("default") if isinstance(node, Mapping) else node) or Scalar("", node.span)
    declared = child(node, "type")
    type = (
        read_type(symbols, single(declared, "a type"))
        if declared
        else _guess(symbols, original(start))
    )
    value = default = read_edited(symbols, start, type)
    if name in settings:
        value = read_value(symbols, given(name, settings[name])[1], type)
    if isinstance(type, t.Per):
        raise error(
            "bad-type", "an option cannot be a `per` value", node.span, "use several options"
        )
    doc = text_of(child(node, "doc"))
    symbols.options[name] = t.Option(name, type, entry.key.span, value, default, doc)


def _guess(symbols: SymbolTable, start: Node) -> t.Type:
    text = text_of(start)
    enums = [enum for enum in symbols.enums.values() if text in symbols.members(enum)]
    if re.fullmatch(r"[-+]?\d[\d.,]*( *\+.*)?", text):
        return t.INT
    if text.lower() in ("true", "false", "yes", "no"):
        return t.BOOL
    if len(enums) == 1:
        return enums[0]
    known = [
        "true",
        "false",
        *(word.name for enum in symbols.enums.values() for word in enum.words),
    ]
    hint = hints(
        misspelling(text, known) and suggest(text, known),
        "write a number, `true`, `false` or an enum's word, or else `{type: …, default: …}`",
    )
    raise error("bad-type", "this default does not tell the option's type", start.span, hint)
