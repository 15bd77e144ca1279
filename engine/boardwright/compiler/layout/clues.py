"""A bit for each value of each field that the rules give clues to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from boardwright.compiler.layout.cells import CLUE_BITS
from boardwright.language import types as t
from boardwright.language.clues import subjects_of
from boardwright.rules.analysis.call_graph import CallGraph


class ClueValue(NamedTuple):
    """`item` is one that has this value."""

    bit: int
    value: Any
    item: t.Item


def _order(value: Any) -> tuple[int, Any]:
    """Numbers and words go in their own order, and all else as first printed."""
    place = value if isinstance(value, int) else getattr(value, "index", None)
    return (0, place) if isinstance(place, int) else (1, 0)


def _key(value: Any) -> Any:
    if isinstance(value, dict):
        return frozenset((key, _key(entry)) for key, entry in value.items())
    return frozenset(value) if type(value) is tuple else value


class Clues:
    """Each kind counts its bits from 0. A clue is the bits of the values that it rules out."""

    def __init__(self, call_graph: CallGraph, hidden_kinds: set[t.Type]) -> None:
        nodes = call_graph.all_nodes() if hidden_kinds else ()
        told = {found.field for node in nodes for found in subjects_of(node, hidden_kinds)}
        self.fields: dict[t.Kind, dict[t.Field, list[ClueValue]]] = {}
        self.widths: dict[t.Type, int] = {}
        self._bits: dict[tuple[t.Field, Any], int] = {}
        for kind in call_graph.rules.symbols.kinds.values() if told else ():
            for field in (field for field in kind.fields.values() if field in told):
                self._add(kind, field)
        self.words = -(-max(self.widths.values(), default=0) // CLUE_BITS)

    def _add(self, kind: t.Kind, field: t.Field) -> None:
        items = {_key(item.printed[field]): item for item in kind.items.values()}
        ordered = sorted(items.values(), key=lambda item: _order(item.printed[field]))
        first = self.widths.get(kind, 0)
        values = [ClueValue(b, item.printed[field], item) for b, item in enumerate(ordered, first)]
        self.fields.setdefault(kind, {})[field] = values
        self.widths[kind] = first + len(values)
        self._bits |= {(field, _key(each.value)): each.bit for each in values}

    def bit(self, item: t.Item, field: t.Field) -> int:
        return self._bits.get((field, _key(item.printed.get(field))), 0)

    def traits(self, item: t.Item) -> list[int]:
        return self.packed(self.bit(item, field) for field in self.fields.get(item.kind, ()))

    def packed(self, bits: Iterable[int]) -> list[int]:
        words = [0] * self.words
        for bit in bits:
            words[bit // CLUE_BITS] |= 1 << bit % CLUE_BITS
        return words

    def left(self, kind: t.Kind, words: Iterable[int]) -> dict[t.Field, list[Any]]:
        """The values that a clue leaves, for each field of which it rules some out."""
        out = sum(int(word) << CLUE_BITS * index for index, word in enumerate(words))
        return {
            field: [each.value for each in values if not out >> each.bit & 1]
            for field, values in self.fields.get(kind, {}).items()
            if any(out >> each.bit & 1 for each in values)
        }
