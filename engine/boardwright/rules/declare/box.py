"""Checks that the box holds every piece that starts in a zone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from boardwright.diagnostics import Span
from boardwright.language import types as t
from boardwright.language.symbols import SymbolTable


def check_starting_pieces(symbols: SymbolTable, variables: list[t.Variable]) -> None:
    """Pieces are taken in the order of `variables`. A seat takes its own, if the kind has such."""
    taken: Counter[tuple[t.Item, int]] = Counter()
    lacking: set[t.Item] = set()
    for variable in (variable for variable in variables if variable.is_zone):
        for start, owner, times, span in _starts(symbols, variable):
            for item, count in _needed(symbols, start, variable.type).items():
                count *= times
                for pool in (
                    [owner] if owner and item.kind.per_player else _owners(symbols, item.kind)
                ):
                    got = min(count, item.copies - taken[item, pool])
                    taken[item, pool] += got
                    count -= got
                if count and item not in lacking:
                    lacking.add(item)
                    message = f"there are too few `{item.name}` to start where the rules say"
                    hint = f"the box holds {item.copies}: raise its `copies`"
                    symbols.report.error("out-of-range", message, span, hint)
                    symbols.report.stop_if_flooded()


def _owners(symbols: SymbolTable, kind: t.Kind) -> range:
    """Seats count from 1, and 0 is the table."""
    return range(1, len(symbols.seats) + 1) if kind.per_player else range(1)


def _starts(symbols: SymbolTable, variable: t.Variable) -> Iterator[tuple[Any, int, int, Span]]:
    """What each holder starts with, its owner, how many such holders there are, and who says so."""
    if not isinstance(kind := variable.holder, t.Kind):
        for owner in range(1, len(symbols.seats) + 1) if variable.holder else [0]:
            yield variable.start, owner, 1, variable.span
        return
    for owner in _owners(symbols, kind):
        for item in kind.items.values():
            if variable in item.start:
                yield item.start[variable], owner, item.copies, item.span
            else:
                yield variable.start, owner, item.copies, variable.span


def _needed(symbols: SymbolTable, start: Any, type: t.Type) -> Counter[t.Item]:
    if not isinstance(type, t.Per):
        return Counter(start or ())
    sets = len(_owners(symbols, type.key)) if isinstance(type.key, t.Kind) else 1
    needed: Counter[t.Item] = Counter()
    for entry in (start or {}).values():
        needed.update({item: sets * n for item, n in _needed(symbols, entry, type.value).items()})
    return needed
