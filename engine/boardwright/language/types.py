"""The types of the rules language, and the things that a game declares with them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeGuard

from boardwright.diagnostics import Span

INT_MAX = 2**31 - 1
INT_MIN = -INT_MAX  # The one value below is kept for `none`.


@dataclass(frozen=True)
class Int:
    """`int`, or a declared range. The compiler narrows the bounds of expressions itself."""

    low: int = INT_MIN
    high: int = INT_MAX

    @property
    def bounds(self) -> tuple[int, int]:
        return self.low, self.high

    @property
    def default(self) -> int:
        return 0 if self.low <= 0 <= self.high else self.low

    def __str__(self) -> str:
        return "int" if self == INT else f"{self.low}..{self.high}"


@dataclass(frozen=True)
class Simple:
    name: str

    def __str__(self) -> str:
        return self.name


INT = Int()
BOOL = Simple("bool")
TEXT = Simple("text")
PLAYER = Simple("Player")
STEP = Simple("Step")
# These two live only while checking: a bare `none` or `[]`, and whatever had an error.
NOTHING = Simple("none")
UNKNOWN = Simple("unknown")


@dataclass(eq=False)
class Enum:
    name: str
    span: Span
    words: list[Word] = field(default_factory=list, repr=False)

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class Kind:
    """A kind of component. With `per_player`, every seat has its own set of the items.
    `parts` has the kinds that are a grid's `edges` and `corners`."""

    name: str
    span: Span
    fields: dict[str, Field] = field(default_factory=dict, repr=False)
    state: dict[str, Variable] = field(default_factory=dict, repr=False)
    items: dict[str, Item] = field(default_factory=dict, repr=False)
    back: list[Field] = field(default_factory=list, repr=False)
    axes: list[Axis] = field(default_factory=list, repr=False)
    other_names: dict[str, str] = field(
        default_factory=dict, repr=False
    )  # to an edge's or corner's id
    per_player: str | None = None
    hexagons: bool = False
    radius: int | None = None
    parts: dict[str, Kind] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Optional:
    inner: Type

    def __str__(self) -> str:
        return f"optional {self.inner}"


@dataclass(frozen=True)
class Collection:
    """Any collection that is not a zone. Declared, it is `set of T`."""

    member: Type

    def __str__(self) -> str:
        return f"set of {self.member}"


@dataclass(frozen=True)
class Zone:
    member: Kind

    def __str__(self) -> str:
        return f"zone of {self.member}"


@dataclass(frozen=True)
class Per:
    """`T per K`. The key is an enum, a kind or `PLAYER`; copies of an item share an entry."""

    value: Type
    key: Type

    def __str__(self) -> str:
        return f"{self.value} per {self.key}"


@dataclass(frozen=True)
class Code:
    """A printed field that holds an effect, or a formula if it has a `result`."""

    parameters: tuple[tuple[str, Type], ...] = ()
    result: Type | None = None

    def __str__(self) -> str:
        return "formula" if self.result else "effect"


Type: TypeAlias = Int | Simple | Enum | Kind | Optional | Collection | Zone | Per | Code


@dataclass(frozen=True, eq=False)
class Word:
    enum: Enum
    name: str
    index: int


@dataclass(eq=False)
class Seat:
    """A player or, after the players, a neutral. Indexes count from 0."""

    name: str
    index: int
    neutral: bool = False


@dataclass(frozen=True)
class Step:
    """A direction on a grid, along its first and second axis."""

    first: int
    second: int


class NamedCode:
    """An effect or a formula of the typed tree, as the value of a field."""


@dataclass(eq=False)
class Field:
    """If it holds code, `code` lists each effect or formula that some item has in it."""

    name: str
    type: Type
    span: Span
    code: list[Any] = field(default_factory=list, repr=False)
    from_map: bool = False


@dataclass(eq=False)
class Axis:
    """One axis of a grid. It is also among its kind's fields."""

    field: Field
    values: list[Value]


@dataclass(eq=False)
class Item:
    """A named component, of which the box holds `copies` pieces.

    `printed` has a value for every field. `start` holds only the state that this item sets;
    for a zone that is a tuple of items, each standing for its next unplaced copy.
    `cell` is its index along each axis, if the grid made it. An edge or a corner has a `point`.
    """

    kind: Kind
    name: str
    span: Span
    copies: int = 1
    printed: dict[Field, Value] = field(default_factory=dict, repr=False)
    start: dict[Variable, Value] = field(default_factory=dict, repr=False)
    cell: tuple[int, ...] | None = None
    point: tuple[int, int] | None = None


@dataclass(eq=False)
class Variable:
    """State that belongs to the table (no `holder`), to each seat (`PLAYER`) or to a kind.

    `start` is laid over the default: 0 (or a range's lowest number if 0 is outside it), false,
    `none`, empty or the first value. A zone's is a tuple of items, each standing for its next
    unplaced copy. Where the start is computed, it is in the symbol table's `starts`; a zone of the
    table then takes the members that are not yet placed.
    """

    name: str
    type: Type
    span: Span
    holder: Type | None = None
    seen_by: Literal["everyone", "owner", "others", "nobody"] = "everyone"
    start: Value = None
    active: bool = False

    @property
    def is_hidden(self) -> bool:
        return self.seen_by != "everyone"

    @property
    def is_private(self) -> bool:
        """Whether some players see it, and some do not."""
        return self.seen_by in ("owner", "others")

    @property
    def has_owner(self) -> bool:
        holder = self.holder
        return holder == PLAYER or (isinstance(holder, Kind) and holder.per_player is not None)

    @property
    def is_zone(self) -> bool:
        return isinstance(entry_type(self.type), Zone)


@dataclass(eq=False)
class Option:
    name: str
    type: Type
    span: Span
    value: Value
    default: Value
    doc: str = ""
    is_folded: bool = False  # whether something was worked out from its value before play


# A set is a tuple. A `per` is a dict, where a missing key has the default. Blank code is None.
Value: TypeAlias = (
    "int | bool | str | Word | Seat | Step | Item | NamedCode"
    " | tuple[Value, ...] | dict[Word | Seat | Item, Value] | None"
)


def required(type: Type) -> Type:
    return type.inner if isinstance(type, Optional) else type


def optional(type: Type) -> Type:
    return type if isinstance(type, Optional) else Optional(type)


def is_collection(type: Type) -> TypeGuard[Collection | Zone]:
    return isinstance(type, Collection | Zone)


def is_single(type: Type) -> bool:
    return not isinstance(type, Collection | Zone | Per | Code)


def member_of(type: Type) -> Type:
    """A collection's member type; any other type stands for itself."""
    return type.member if isinstance(type, Collection | Zone) else type


def entry_type(type: Type) -> Type:
    """The type inside any `per`."""
    return entry_type(type.value) if isinstance(type, Per) else type


def core(type: Type) -> Type:
    """The plain type inside any `per`, collection and `optional`."""
    return required(member_of(entry_type(type)))


def widened(type: Type) -> Type:
    """The type with any range of numbers made a plain `int`."""
    if isinstance(type, Optional):
        return Optional(widened(type.inner))
    if isinstance(type, Collection):
        return Collection(widened(type.member))
    return INT if isinstance(type, Int) else type


def alike(a: Type, b: Type) -> bool:
    return a == b or (isinstance(a, Int) and isinstance(b, Int))


def type_of(value: Word | Item | Seat) -> Type:
    return (
        value.enum if isinstance(value, Word) else value.kind if isinstance(value, Item) else PLAYER
    )


def one_by_one(type: Per) -> str:
    """The hint wherever a whole `per` value is used."""
    keys = "players" if type.key == PLAYER else type.key
    return f"look up one entry with `[…]`, or take them one by one: `for k in {keys} do …[k]`"


def describe(type: Type) -> str:
    """A type in a sentence."""
    if isinstance(type, Int):
        return "a number"
    if isinstance(type, Optional):
        return f"{describe(type.inner)} or none"
    if isinstance(type, Collection):
        return "a collection" + ("" if type.member == NOTHING else f" of {core(type)}")
    plain: dict[Type, str] = {BOOL: "true or false", TEXT: "text", NOTHING: "`none`"}
    return plain.get(type) or f"{'an' if str(type)[0] in 'aeioAEIO' else 'a'} {type}"
