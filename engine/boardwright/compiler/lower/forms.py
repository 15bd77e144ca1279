"""The forms that a collection takes while it is lowered.

Most collections are never stored: their members flow straight into the code that uses them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from boardwright.compiler import ir
from boardwright.language import types as t

Visit: TypeAlias = Callable[[ir.Expr], None]


@dataclass
class _Source:
    """`capacity` is the most members it can have. If `distinct`, none comes twice."""

    member: t.Type
    capacity: int
    distinct: bool


@dataclass
class Listed(_Source):
    """Members that are constants or variables."""

    members: list[ir.Expr]


@dataclass
class Run(_Source):
    """Consecutive numbers. One that `is_full` always has `capacity` of them."""

    start: ir.Expr
    stop: ir.Expr
    is_full: bool = False


@dataclass
class Stored(_Source):
    """A length and then the members. A `lasting` one stays as it is through a pause."""

    memory: ir.Memory
    address: ir.Expr
    lasting: bool


@dataclass
class Flags(_Source):
    """A set in the state: a cell for each possible member."""

    address: ir.Expr


@dataclass
class Pile(_Source):
    """A zone. Reading a `hidden` one is a secret. A `shuffled` one has no order until asked."""

    zone: ir.Expr
    hidden: bool
    shuffled: bool


@dataclass
class Stream(_Source):
    produce: Callable[[Visit], None]


Source: TypeAlias = Listed | Run | Stored | Flags | Pile | Stream
