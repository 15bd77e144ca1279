"""The built-in functions, each declared once. `compiler/lower/builtins.py` gives each its code."""

from __future__ import annotations

import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from boardwright import limits
from boardwright.language import types as t
from boardwright.language.arithmetic import Bounds, interval


class Shape(enum.Enum):
    """The signatures that a list of parameter types cannot express."""

    SIZE = "a collection; gives a number"
    NUMBERS = "a collection of numbers; gives a number"
    SEVERAL_NUMBERS = "a collection of numbers, or several numbers; gives a number"
    CONDITIONS = "a condition for each member; gives a condition"
    MEMBER = "a collection; gives a member or none"
    MEMBERS = "a collection; gives a collection of the same type"
    PAIR = "two values or two collections, of one type; gives a condition"
    ORDER = "a collection; gives its members in another order"
    RANKING = "a number for each member; gives some of the members"
    LINES = "a cell and some steps; gives cells"
    EFFECT = "an effect; gives a condition"
    OFFSET = "a cell, a step and perhaps a number; gives a cell or none"
    SPREAD = "some places, and perhaps ways; gives places"
    DISTANCE = "some places, some more, and perhaps ways; gives a number or none"
    TRAIL = "links or a number for each, and perhaps places; gives a number"
    TRANSFORM = "a step or a shape, any number of turns, and perhaps `hexagonal`; gives the like"
    OUTCOME = "an effect and a value; gives that value"
    POSITION = "a constant, and values or collections; gives a number"
    GOODS = "a number for each good, and a set of goods for each source; gives a number"
    PROPERTY = "written after a player and a dot"


class Fixed(NamedTuple):
    parameters: tuple[tuple[str, t.Type], ...]
    result: t.Type


class Argument(NamedTuple):
    """What is known before play: the range of a number or of a collection's members, and the most
    members that a collection has."""

    low: int
    high: int
    size: int


BoundsRule: TypeAlias = Callable[..., Bounds]


@dataclass(frozen=True, eq=False)
class Function:
    """`bounds` takes an `Argument` for each argument, and gives a range that holds the result; it
    is None if that is not a number. `size` likewise bounds the length of a result that is a
    collection which may repeat members. `fold` gives the result for constant arguments, with a
    sequence for a collection; with None, a call is never a constant."""

    example: str
    doc: str
    signature: Fixed | Shape
    bounds: BoundsRule | None
    fold: Callable[..., Any] | None
    size: Callable[..., int] | None = None


def _a_member(members: Argument) -> Bounds:
    return members.low, members.high


def _same(a: Any, b: Any) -> bool:
    return set(a) == set(b) if isinstance(a, tuple | list | range) else bool(a == b)


_PLAYER = (("p", t.PLAYER),)


class Builtin(enum.Enum):
    COUNT = Function("count(xs)", "How many", Shape.SIZE, lambda xs: (0, xs.size), len)
    SUM = Function(
        "sum(xs)",
        "The total of numbers, or of an `int per`",
        Shape.NUMBERS,
        lambda xs: interval("*", _a_member(xs), (0, xs.size)),
        sum,
    )
    MIN = Function("min(xs)", "The least number", Shape.SEVERAL_NUMBERS, _a_member, min)
    MAX = Function("max(xs)", "The greatest number", Shape.SEVERAL_NUMBERS, _a_member, max)
    ANY = Function("any(c for x in xs)", "Whether it holds for one", Shape.CONDITIONS, None, any)
    ALL = Function("all(c for x in xs)", "Whether it holds for all", Shape.CONDITIONS, None, all)
    FIRST = Function(
        "first(xs)", "The first member", Shape.MEMBER, _a_member, lambda xs: xs[0] if xs else None
    )
    TOP = Function(
        "top(xs)", "The last member", Shape.MEMBER, _a_member, lambda xs: xs[-1] if xs else None
    )
    ONLY = Function(
        "only(xs)",
        "The member, if there is exactly one",
        Shape.MEMBER,
        _a_member,
        lambda xs: xs[0] if len(xs) == 1 else None,
    )
    SAME = Function("same(a, b)", "Whether they are one item, in any copy", Shape.PAIR, None, _same)
    DISTINCT = Function(
        "distinct(xs)",
        "Each different member once, with an item in place of its copies",
        Shape.MEMBERS,
        _a_member,
        lambda xs: tuple(dict.fromkeys(xs)),
        lambda xs: xs.size,
    )
    MOST = Function(
        "most(p.coins for p in players)",
        "All the members that tie for the greatest value",
        Shape.RANKING,
        _a_member,
        None,
        lambda members: members.size,
    )
    REVERSED = Function(
        "reversed(xs)",
        "The members from the last to the first",
        Shape.ORDER,
        _a_member,
        lambda xs: xs[::-1],
        lambda members: members.size,
    )
    PLAYERS_FROM = Function(
        "players_from(p)",
        "All players in turn order, beginning with one",
        Fixed(_PLAYER, t.Collection(t.PLAYER)),
        None,
        None,
    )
    NEXT = Function("next(p)", "The next player", Fixed(_PLAYER, t.PLAYER), None, None)
    PREVIOUS = Function("previous(p)", "The player before", Fixed(_PLAYER, t.PLAYER), None, None)
    SEAT = Function(
        "p.seat",
        "The seat's number, from 0",
        Shape.PROPERTY,
        lambda _: (0, t.INT_MAX),
        lambda seat: seat.index,
    )
    ABS = Function(
        "abs(n)",
        "The size of a number without its sign",
        Fixed((("n", t.INT),), t.INT),
        lambda n: (0, max(-n.low, n.high)),
        abs,
    )
    STEP = Function(
        "step(1, 0)",
        "A direction on a grid",
        Fixed((("first", t.INT), ("second", t.INT)), t.STEP),
        None,
        None,
    )
    RAYS = Function(
        "rays(cell, straight)",
        "The cells in a line to the edge, in each direction",
        Shape.LINES,
        None,
        None,
        lambda cell, ways: cell.size * ways.size,
    )
    OFFSET = Function(
        "offset(cell, way, 2)", "The cell so many steps on, or none", Shape.OFFSET, None, None
    )
    NEIGHBOURS = Function(
        "neighbours(cell, around)", "The places one step away", Shape.SPREAD, None, None
    )
    REGION = Function(
        "region(cell, straight)", "All places that can be reached", Shape.SPREAD, None, None
    )
    DISTANCE = Function(
        "distance(here, there, Route)",
        "The fewest steps, or none if there is no way",
        Shape.DISTANCE,
        lambda *_: (0, limits.PIECES),
        None,
    )
    LONGEST_TRAIL = Function(
        "longest_trail(me.routes)",
        "The length of the longest walk that uses no link twice",
        Shape.TRAIL,
        lambda lengths, _: (0, max(0, lengths.high) * lengths.size),
        None,
    )
    TURNED = Function(
        "turned(shape, 1)",
        "A step or a shape, turned clockwise",
        Shape.TRANSFORM,
        None,
        None,
        lambda shape, *_: shape.size,
    )
    MIRRORED = Function(
        "mirrored(shape)",
        "A step or a shape, with left and right swapped",
        Shape.TRANSFORM,
        None,
        None,
        lambda shape, *_: shape.size,
    )
    AFTER = Function(
        "after(play(cell), me.is_safe)",
        "The value that there would be once an effect had run",
        Shape.OUTCOME,
        None,
        None,
    )
    REPETITIONS = Function(
        "repetitions(100, me, (c.stone for c in Cell))",
        "How many of the last turns began with these values as they are now",
        Shape.POSITION,
        lambda turns, *_: (0, turns.high),
        None,
    )
    SHORTFALL = Function(
        "shortfall(card.cost, (c.makes for c in me.city))",
        "How many goods are lacking, if each source gives one of its set",
        Shape.GOODS,
        lambda cost, _: (0, max(0, cost.high) * cost.size),
        None,
    )
    POSSIBLE = Function(
        "possible(pay(2))", "Whether an effect could be offered now", Shape.EFFECT, None, None
    )


BUILT_INS = {
    function.name.lower(): function
    for function in Builtin
    if function.value.signature is not Shape.PROPERTY
}
