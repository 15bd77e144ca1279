"""What the names in reach stand for, while one piece of code is lowered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from boardwright.compiler import ir
from boardwright.compiler.lower.forms import Source
from boardwright.language import tree as n


@dataclass(frozen=True)
class Env:
    """`knowers` has the mask of the seats that know a local, for those worked out from a secret.
    `stop` is what that statement does, and `open` the picks and logs whose blocks it leaves.
    With a `stand_in`, one reading of a field is of that piece instead."""

    actor: ir.Expr | None = None
    values: Mapping[n.Local, ir.Expr] = field(default_factory=dict)
    collections: Mapping[n.Local, Source] = field(default_factory=dict)
    knowers: Mapping[n.Local, ir.Expr] = field(default_factory=dict)
    stop: ir.Stmt | None = None
    open: tuple[int, ...] = ()
    stand_in: tuple[n.Printed, ir.Expr] | None = None

    @property
    def me(self) -> ir.Expr:
        assert self.actor is not None, "the checker refuses `me` where nobody acts"
        return self.actor

    @property
    def anyone(self) -> ir.Expr:
        """`me` for a callee, which does not read it if nobody acts."""
        return ir.expr(1) if self.actor is None else self.actor

    def acting(self, me: ir.Expr) -> Env:
        return replace(self, actor=me)

    def bind(self, local: n.Local, value: ir.Expr | Source) -> Env:
        if isinstance(value, Source):
            return replace(self, collections={**self.collections, local: value})
        return replace(self, values={**self.values, local: value})

    def known_to(self, local: n.Local, mask: ir.Expr) -> Env:
        return replace(self, knowers={**self.knowers, local: mask})


@dataclass(frozen=True)
class Pick:
    """A pick already made: its number among a block's entries, and the value picked."""

    number: ir.Expr
    value: ir.Expr

    def after(self, skipped: ir.Operand) -> Pick:
        return Pick(self.number - skipped, self.value)
