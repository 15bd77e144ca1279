"""Located data: what a YAML file or a table holds, with a position on every node."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, TypeAlias

from boardwright.diagnostics import Span

_OFFSET = itemgetter(0)


@dataclass(frozen=True, eq=False, slots=True)
class Scalar:
    """Text that is not yet a number, a flag or code: the reader's expected type decides that.

    A YAML null or a blank cell has empty text. Each of `runs` says that the text from an offset
    on stands unbroken at a span, so a scalar may be folded, escaped or spliced from two files.
    Text in quotes, in a block or in a table is `quoted`; if YAML joined its lines it is `folded`.
    """

    text: str
    span: Span
    quoted: bool = False
    folded: bool = False
    runs: tuple[tuple[int, Span], ...] = ()

    def span_at(self, offset: int, length: int = 1) -> Span:
        runs = self.runs or ((0, self.span),)
        start, span = runs[max(0, bisect_right(runs, offset, key=_OFFSET) - 1)]
        return Span(span.source, span.line, max(1, span.column + offset - start), length)


@dataclass(frozen=True, eq=False, slots=True)
class Sequence:
    items: list[Node]
    span: Span


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    key: Scalar
    value: Node


@dataclass(frozen=True, eq=False, slots=True)
class Mapping:
    """Entries in order, by the whole text of their keys, such as `pay(c Card)`."""

    span: Span
    entries: dict[str, Entry] = field(default_factory=dict)

    def get(self, key: str) -> Node | None:
        entry = self.entries.get(key)
        return entry.value if entry else None

    def having(self, key: str, value: Node) -> Mapping:
        """A copy with one entry set."""
        name = self.entries[key].key if key in self.entries else Scalar(key, value.span)
        return Mapping(self.span, self.entries | {key: Entry(name, value)})


Node: TypeAlias = Scalar | Sequence | Mapping


def entries(node: Node | None) -> list[Entry]:
    """A map's entries. A section that is absent or blank has none."""
    return list(node.entries.values()) if isinstance(node, Mapping) else []


def child(node: Node | None, *keys: str) -> Node | None:
    for key in keys:
        node = node.get(key) if isinstance(node, Mapping) else None
    return node


def without(node: Mapping, keys: Container[str]) -> Mapping:
    return Mapping(node.span, {k: entry for k, entry in node.entries.items() if k not in keys})


def text_of(node: Node | None) -> str:
    return node.text.strip() if isinstance(node, Scalar) else ""


def is_blank(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and not node.text.strip())


def values_in(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    else:
        for inner in node.items if isinstance(node, Sequence) else (e.value for e in entries(node)):
            yield from values_in(inner)


def to_plain(node: Node) -> Any:
    """Dicts, lists and strings, with None for a blank."""
    if isinstance(node, Mapping):
        return {key: to_plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Sequence):
        return [to_plain(item) for item in node.items]
    return node.text or None
