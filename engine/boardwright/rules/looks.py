"""What a game's `display` says, with every name resolved."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from boardwright.files.nodes import Scalar
from boardwright.language import tree as n
from boardwright.language import types as t

CARD_AREAS = ("left", "right", "side", "heading")


@dataclass(frozen=True)
class Entitled:
    """A phase, or a line of the score sheet."""

    section: str
    name: str


Value: TypeAlias = t.Item | t.Word | t.Seat
Thing: TypeAlias = Value | t.Kind | t.Field | t.Variable
Code: TypeAlias = n.Effect | n.Formula | n.Menu | n.Event
Named: TypeAlias = Thing | Code | t.Enum | t.Option | Entitled | n.Binder | n.Decision
Slot: TypeAlias = n.Local | t.Field | t.Option


class Blank(NamedTuple):
    """What stood in braces: `{boards}`, or `{one of boards}`."""

    slot: Slot
    is_one_of: bool = False


Phrase: TypeAlias = tuple[str | Blank, ...]


def slots_of(phrase: Phrase | None) -> list[Slot]:
    return [part.slot for part in phrase or () if isinstance(part, Blank)]


class Picture(NamedTuple):
    """`pattern` is a path with `{id}` or `{field}` in it, or else the one file's. Each of
    `folders` is tried in turn."""

    pattern: str
    folders: tuple[Path, ...]


@dataclass
class Layout:
    """`areas` has the fields in each part of a card. `shown_if` has a flag of the item's state, and
    the value that it must have. A gap in `rows` is None."""

    areas: dict[str, list[t.Field]] = field(default_factory=dict)
    colour: t.Field | None = None
    shown_if: dict[t.Field, tuple[str, bool]] = field(default_factory=dict)
    if_blank: dict[t.Field, str] = field(default_factory=dict)
    rows: list[list[str | None]] = field(default_factory=list)
    origin: str | None = None
    style: str | None = None
    letters: bool = False
    bands: dict[t.Value, Value] = field(default_factory=dict)
    sides: dict[str, Value] = field(default_factory=dict)


@dataclass
class Display:
    """`idle` has the names in a base's `display` of what its variant lacks or has changed."""

    phrases: dict[Named, Phrase] = field(default_factory=dict)
    labels: dict[Named, str] = field(default_factory=dict)
    colours: dict[Named, str] = field(default_factory=dict)
    icons: dict[Named, str | Picture] = field(default_factory=dict)
    pictures: dict[Named, Picture] = field(default_factory=dict)
    hidden: set[Named] = field(default_factory=set)
    layouts: dict[Named | str, Layout] = field(default_factory=dict)
    idle: list[Scalar] = field(default_factory=list)
