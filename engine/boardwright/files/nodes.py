"""Located data: what a YAML file or a table holds, with a position on every node."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from boardwright.diagnostics import Span


@dataclass(frozen=True, eq=False)
class Scalar:
    """Text that is not yet a number, a flag or code: the reader's expected type decides that.

    A YAML null or a blank cell has empty text. Each of `runs` says that the text from an offset
    on stands unbroken at a span, so a scalar may be folded, escaped or spliced from two files.
    """

    text: str
    span: Span
    quoted: bool = False
    from_table: bool = False
    runs: tuple[tuple[int, Span], ...] = ()

    def span_at(self, offset: int, length: int = 1) -> Span:
        runs = self.runs or ((0, self.span),)
        start, span = runs[max(0, bisect_right(runs, offset, key=lambda run: run[0]) - 1)]
        return replace(span, column=span.column + offset - start, length=length)


@dataclass(frozen=True, eq=False)
class Sequence:
    items: list[Node]
    span: Span


@dataclass(frozen=True, eq=False)
class Entry:
    key: Scalar
    value: Node


@dataclass(frozen=True, eq=False)
class Mapping:
    """Entries in order, by the whole text of their keys, such as `pay(f Fish)`."""

    span: Span
    entries: dict[str, Entry] = field(default_factory=dict)

    def get(self, key: str) -> Node | None:
        entry = self.entries.get(key)
        return entry.value if entry else None


Node: TypeAlias = Scalar | Sequence | Mapping
