"""All that a game has declared, as the checker looks it up."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from lark import Token

from boardwright import limits
from boardwright.diagnostics import Report, RulesError, Span, TooManyErrors, error, suggest
from boardwright.files.names import NAME, RESERVED, squash
from boardwright.files.nodes import Scalar
from boardwright.files.text import find_lookalike, odd_character
from boardwright.language.tree import Effect, Event, Expression, Formula, Local, Menu
from boardwright.language.types import (
    PLAYER,
    Enum,
    Field,
    Item,
    Kind,
    Option,
    Seat,
    Type,
    Value,
    Variable,
    Word,
)

# A Lark tree. The grammar fixes which children are trees and which tokens; Lark's types cannot.
Syntax: TypeAlias = Any


class AlreadyReported(Exception):
    """Raised on meeting something whose declaration had an error, so one mistake gives one."""


@dataclass(eq=False)
class Signature:
    """A formula, whose result type is known only once `define` has checked its body."""

    span: Span
    parameters: list[Local]
    define: Callable[[], Formula]


class _Index:
    """The members of a type, for a table that looks them up in every row."""

    def __init__(self, members: Mapping[str, Word | Item | Seat]) -> None:
        self.members = dict(members)
        self.places = {name: place for place, name in enumerate(members)}

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.members:
            found.setdefault(squash(name), []).append(name)
        return found


@dataclass(eq=False)
class SymbolTable:
    report: Report
    start_player: Variable
    seats: list[Seat] = field(default_factory=list)
    options: dict[str, Option] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    table: dict[str, Variable] = field(default_factory=dict)
    player: dict[str, Variable] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    menus: dict[str, Menu] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    formulas: dict[str, Signature] = field(default_factory=dict)
    starts: dict[Variable, Expression] = field(default_factory=dict)
    refills: dict[Variable, Effect] = field(default_factory=dict)  # each zone's `when_empty`
    broken: set[str] = field(default_factory=set)
    values_filled: int = 0
    # For a field and a cell's text: its value, and how many values that stands for.
    values_read: dict[tuple[Field, str], tuple[Value, int]] = field(default_factory=dict)
    unread_keys: list[str] = field(default_factory=list)
    indexes: dict[Type, _Index] = field(default_factory=dict, repr=False)

    @contextmanager
    def attempt(self, *names: str) -> Iterator[None]:
        """Reports an error and goes on. What `names` declare is then passed over in silence."""
        try:
            yield
        except (RulesError, AlreadyReported) as problem:
            self.broken.update(names)
            if isinstance(problem, RulesError):
                self.report.add(*problem.diagnostics)
                self.report.stop_if_flooded()

    def unknown(self, name: str, what: str, span: Span, known: Iterable[str]) -> Exception:
        """`what` finishes the sentence "`name` is not …"."""
        if name in self.broken or any(key.startswith(name) for key in self.unread_keys):
            return AlreadyReported()
        hint = self.other_name(name) or suggest(name, known) or "declare it first"
        return error("unknown-name", f"`{name}` is not {what}", span, hint)

    def other_name(self, name: str) -> str | None:
        """A hint, for an edge or a corner that is named after the wrong one of its cells."""
        found = (kind.other_names[name] for kind in self.kinds.values() if name in kind.other_names)
        return next((f"that is called `{own}`" for own in found), None)

    def fill(self, count: int, span: Span) -> None:
        """Counts the values that a short cell such as `b1..b12` stands for."""
        self.values_filled += count
        if self.values_filled > limits.TABLE_CELLS:
            message = f"the items' fields are over the limit of {limits.TABLE_CELLS:,} numbers"
            self.report.error("limit", message, span, "use fewer items, sets or `per` fields")
            raise TooManyErrors

    def declares(self, name: str) -> bool:
        return any(name in names for names in (self.kinds, self.enums, self.table, self.options))

    def members(self, type: Type | None) -> Mapping[str, Word | Item | Seat]:
        """The values of an enum, a kind or `Player`, by name."""
        if isinstance(type, Enum):
            if type not in self.indexes:
                self.indexes[type] = _Index({word.name: word for word in type.words})
            return self.indexes[type].members
        if isinstance(type, Kind):
            return type.items
        return {seat.name: seat for seat in self.seats} if type == PLAYER else {}

    def _index(self, type: Type) -> _Index:
        members = self.members(type)
        if type == PLAYER:  # a rule test renames the seats
            return _Index(members)
        if type not in self.indexes or len(self.indexes[type].members) != len(members):
            self.indexes[type] = _Index(members)
        return self.indexes[type]

    def place_of(self, type: Type, name: str) -> int:
        """Where a member stands in the order of declaration."""
        return self._index(type).places[name]

    def spelt_alike(self, type: Type, text: str) -> list[str]:
        """The members whose names differ from `text` only in case, spaces and punctuation."""
        return self._index(type).spellings.get(squash(text), [])

    @cached_property
    def words(self) -> dict[str, list[Word | Item]]:
        """Every enum word and item by name. It is read only once all are declared."""
        found: dict[str, list[Word | Item]] = {}
        for word in (word for enum in self.enums.values() for word in enum.words):
            found.setdefault(word.name, []).append(word)
        for item in (item for kind in self.kinds.values() for item in kind.items.values()):
            found.setdefault(item.name, []).append(item)
        return found


def span_in(code: Scalar, node: Syntax | Token) -> Span:
    place = node if isinstance(node, Token) else node.meta
    start, end = getattr(place, "start_pos", 0), getattr(place, "end_pos", 1)
    return code.span_at(start, max(1, len(code.text[start:end].split("\n")[0].rstrip())))


def check_name(name: str, span: Span, reserved: Iterable[str] = RESERVED) -> str:
    if (at := find_lookalike(name)) is not None:
        raise odd_character(name[at], Span(span.source, span.line, span.column + at))
    if not NAME.fullmatch(name):
        mended = re.sub(r"^(?=\d)", "n", re.sub(r"\W+", "_", name).strip("_"))[:40] or "my_name"
        hint = f"use letters, digits and `_`, starting with a letter: `{mended}`"
        raise error("bad-name", f"`{name[:60]}` cannot be a name", span, hint)
    if name in reserved:
        message = f"`{name}` has a meaning of its own in the language"
        raise error("bad-name", message, span, f"choose another name, such as `{name}_`")
    return name
