"""Gives a compiled game other numbers by patching its tables, with no check and no lowering.

Such a game is for the lab. Its `values` and options are its own, but its items are its base's."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from boardwright.backends.machine import Machine
from boardwright.backends.python import PythonMachine
from boardwright.compiler.program import Program
from boardwright.diagnostics import Report
from boardwright.files.document import Document
from boardwright.language import types as t
from boardwright.rules.declare.settings import set_items
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Executor


def retuned(game: CompiledGame, settings: Mapping[str, str]) -> CompiledGame:
    """As `game.with_settings`. The rules are checked again only for what shapes them, such as
    `copies`, and for a value that may be wrong."""
    if isinstance(game, _Retuned):
        return retuned(game.base, game.numbers | dict(settings))
    if shaping := {k: text for k, text in settings.items() if _cells(game, k, text) is None}:
        rest = {name: text for name, text in settings.items() if name not in shaping}
        if not rest:
            return game.with_settings(shaping)
        return retuned(_reshaped(game, tuple(shaping.items())), rest)
    return _Retuned(game, dict(settings)) if settings else game


@lru_cache(maxsize=32)
def _reshaped(game: CompiledGame, settings: tuple[tuple[str, str], ...]) -> CompiledGame:
    return game.with_settings(dict(settings))


def _cells(game: CompiledGame, name: str, text: str) -> list[int] | None:
    """Where the tables hold a setting's number, or None if to write it there would not do."""
    symbols, program = game.rules.symbols, game.program
    if option := symbols.options.get(name):
        if option.is_folded or option in program.shaped_by or not _fits(text, option.type):
            return None
        return [program.table_starts[option]] if option in program.table_starts else []
    parts = name.split(".")
    kind = symbols.kinds.get(parts[0])
    if not (kind and len(parts) in (3, 4) and parts[1] in kind.items and parts[2] in kind.fields):
        return None
    item, field, codes = kind.items[parts[1]], kind.fields[parts[2]], program.layout.codes
    if field in (*kind.back, *(axis.field for axis in kind.axes), *program.shaped_by):
        return None
    type, offsets = field.type, [0]
    if parts[3:] and isinstance(type, t.Per):
        offsets = [at for at, key in enumerate(codes.keys(type.key)) if key.name == parts[3]]
        type = type.value
    elif parts[3:]:
        return None
    if not (offsets and _fits(text, type)):
        return None
    if field not in program.table_starts:
        return []
    start, size = program.table_starts[field], codes.size(field.type, 1)
    pieces = enumerate(map(codes.piece, codes.domain(kind)))
    return [start + size * row + at for row, p in pieces if p.item is item for at in offsets]


def _fits(text: str, type: t.Type) -> bool:
    is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,9}", text) is not None
    return is_number and isinstance(type, t.Int) and type.low <= int(text) <= type.high


class _Retuned(CompiledGame):
    def __init__(self, base: CompiledGame, numbers: dict[str, str]) -> None:
        self.base, self.numbers = base, numbers
        self.document, self.settings = base.document, base.settings | numbers
        self.players, self.actions = base.players, base.actions
        tables, symbols = list(base.program.tables), copy.copy(base.rules.symbols)
        symbols.options = dict(symbols.options)
        for name, text in numbers.items():
            for cell in _cells(base, name, text) or ():
                tables[cell] = int(text)
            if name in symbols.options:
                symbols.options[name] = replace(symbols.options[name], value=int(text))
        self.rules = replace(base.rules, symbols=symbols)
        self.program = replace(base.program, tables=tables)
        self.executor = _SharingExecutor(base.executor, self.program)

    @cached_property
    def as_played(self) -> Document:  # type: ignore[override]
        return replace(self.document, root=set_items(self.document.root, self.settings, Report()))

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        found = self.base.values(names)
        return found | {name: int(text) for name, text in self.numbers.items() if name in found}

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a worker, too, loads the rules only once."""
        return _Retuned, (self.base, self.numbers)


class _SharingExecutor(Executor):
    """Runs another's code on tables of its own."""

    def __init__(self, owner: Executor, program: Program) -> None:
        super().__init__(program, "python")
        self.owner, self.backend, self.tier = owner, owner.backend, owner.tier

    def select_tier(self, seconds_in_python: float) -> None:
        self.owner.select_tier(seconds_in_python)
        self.tier = self.owner.tier

    def new_machine(self, extra_cells: int = 0) -> Machine:
        if not self.is_native:
            return PythonMachine(self.program, self.owner.python_code, extra_cells)
        from boardwright.backends.jit import NativeMachine

        return NativeMachine(self.owner.native_codes[self.tier].on(self.program), extra_cells)
