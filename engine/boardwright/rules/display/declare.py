"""Checks the `display` section against rules that have no error."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from boardwright import limits
from boardwright.diagnostics import error, suggest
from boardwright.files.document import Document
from boardwright.files.nodes import Entry, Node, Scalar, Sequence, child, entries
from boardwright.files.nodes import Mapping as NodeMap
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.display import pictures
from boardwright.rules.display.colours import read_colour
from boardwright.rules.display.layouts import read_layout
from boardwright.rules.display.reader import Reader, scalars
from boardwright.rules.looks import (
    Blank,
    Code,
    Display,
    Entitled,
    Named,
    Phrase,
    Picture,
    Slot,
    Thing,
)
from boardwright.rules.model import Rules

_THING = "a kind, an item, a word, a seat, a field or state"
_WITH_PHRASE = Code | t.Field | t.Item
_WITH_LABEL = Thing | n.Effect | n.Formula | t.Enum | t.Option | Entitled


def declare_display(rules: Rules, document: Document, settings: Collection[str]) -> Display:
    if not entries(root := document.root.get("display")):
        return Display()
    reader = Reader(rules, document, settings)
    display = reader.display
    for key, node in _given(child(root, "phrases")):
        with reader.attempt(key):
            _declare_phrase(reader, key, node)
    for key, node in _given(child(root, "labels")):
        with reader.attempt(key):
            things = reader.things(key, _WITH_LABEL, "anything that the rules name")
            display.labels |= dict.fromkeys(things, _text(node))
    for key, node in _given(child(root, "colours")):
        with reader.attempt(key):
            things = reader.things(key, Thing, _THING)
            display.colours |= dict.fromkeys(things, read_colour(node))
    for key, node in _given(child(root, "icons")):
        with reader.attempt(key):
            for thing in reader.things(key, Thing, _THING):
                display.icons[thing] = _icon(reader, node, thing)
    for key, node in _given(child(root, "pictures")):
        with reader.attempt(key):
            for thing in reader.things(key, Thing, _THING):
                display.pictures[thing] = _picture(reader, node, thing)
    for name in scalars(child(root, "hidden")):
        with reader.attempt(name):
            wanted = t.Kind | t.Field | t.Variable | t.Word
            display.hidden.update(reader.things(name, wanted, "a kind, a field, a word or state"))
    for entry in entries(child(root, "layout")):
        with reader.attempt(entry.key):
            read_layout(reader, entry)
    return display


def less_idle(node: Node, display: Display) -> Node:
    """A `display` section that can stand in a file of its own."""
    if isinstance(node, Sequence):
        return replace(node, items=[item for item in node.items if item not in display.idle])
    if not isinstance(node, NodeMap):
        return node
    kept = {key: entry for key, entry in node.entries.items() if entry.key not in display.idle}
    return NodeMap(
        node.span, {k: Entry(e.key, less_idle(e.value, display)) for k, e in kept.items()}
    )


def _given(section: Node | None) -> Iterator[tuple[Scalar, Scalar]]:
    for entry in entries(section):
        if isinstance(entry.value, Scalar):
            yield entry.key, entry.value


def _text(node: Scalar) -> str:
    if not node.text.strip():
        raise error("bad-value", "some words are needed here", node.span, "or delete the entry")
    if len(node.text) > limits.PHRASE_CHARACTERS:
        message = f"this is over the limit of {limits.PHRASE_CHARACTERS} characters"
        raise error("limit", message, node.span, "say it in fewer words")
    return " ".join(node.text.split())


def _declare_phrase(reader: Reader, key: Scalar, node: Scalar) -> None:
    display, names, changes = reader.display, reader.names, reader.changes_since(node)

    def keep(thing: Named, phrase: Phrase, is_outdated: bool) -> None:
        if is_outdated:
            display.idle.append(key)
        else:
            display.phrases[thing] = phrase

    head, dot, last = key.text.partition(".")
    if dot and not names.find(key.text, _WITH_PHRASE) and names.find(head, n.Effect):
        if key.text not in names.questions:
            message = f"`{head}` picks nothing called `{last}`, or in a step of that name"
            hint = suggest(key.text, names.questions) or "delete this entry"
            raise error("unknown-name", message, key.span, hint)
        for effect, pick in names.questions[key.text]:
            keep(pick, _phrase(reader, node, _slots(reader, effect)), effect in changes.code)
        return
    what = "an effect, a formula, an action, an event, a field or an item"
    for thing in reader.things(key, _WITH_PHRASE, what):
        phrase = _phrase(reader, node, _slots(reader, thing))
        keep(thing, phrase, changes.outdate(thing, phrase))


def _slots(reader: Reader, thing: Code | t.Field | t.Item) -> Mapping[str, Slot]:
    """What a phrase may have in braces."""
    own: dict[str, Slot]
    if isinstance(thing, t.Item):
        own = {**thing.kind.fields}
    elif isinstance(thing, t.Field):
        kinds = reader.symbols.kinds.values()
        own = {**next(k.fields for k in kinds if k.fields.get(thing.name) is thing)}
    else:
        own = {local.name: local for local in thing.parameters}
    if isinstance(thing, n.Event):
        own.setdefault("actor", n.Local("actor", t.PLAYER, thing.span))
    return {**reader.symbols.options, **own}


def _phrase(reader: Reader, node: Scalar, slots: Mapping[str, Slot]) -> Phrase:
    _text(node)
    parts: list[str | Blank] = []
    for part in re.finditer(r"\{(?:one of )?(\w+)\}|[^{}]+|[{}]", node.text):
        if part[0] in "{}":
            message = "braces in a phrase hold one name, such as `{n}`"
            hint = (
                f"write one of {', '.join(f'`{{{x}}}`' for x in slots)}" if slots else "delete them"
            )
            raise error("bad-phrase", message, node.span_at(part.start()), hint)
        if part[1]:
            what = "a parameter, a field or an option that this phrase can use"
            slot = reader.member(node, part.start(1), part[1], slots, what)
            parts.append(Blank(slot, part[0].startswith("{one of ")))
        else:
            parts.append(re.sub(r"\s+", " ", part[0]))
    return tuple(parts)


def _icon(reader: Reader, node: Scalar, thing: Named) -> str | Picture:
    text = _text(node)
    if re.search(r"\w\.[a-zA-Z]{3,4}$", text):
        return _picture(reader, node, thing)
    if len(text) > limits.ICON_CHARACTERS:
        message = f"this icon is over the limit of {limits.ICON_CHARACTERS} characters"
        raise error("limit", message, node.span, "write a sign such as `♞`, or name a picture")
    return text


def _picture(reader: Reader, node: Scalar, thing: Named) -> Picture:
    folder = reader.folder_of(node)
    picture = pictures.read_picture(node, folder)
    kind = thing if isinstance(thing, t.Kind) else None
    for match in pictures.PLACEHOLDER.finditer(node.text):
        if not kind:
            hint = "give one file here, or give the pattern for a whole kind"
            message = f"only a kind's pictures can have `{match[0]}` in their path"
            raise error("bad-picture", message, node.span_at(match.start(), len(match[0])), hint)
        if match[1] != "id":
            fields: dict[str, Any] = kind.fields
            reader.member(node, match.start(1), match[1], fields, f"`id` or a field of {kind}")
    if folder and reader.is_own(node):
        pictures.check_exists(picture, node, kind, reader.report)
    return picture
