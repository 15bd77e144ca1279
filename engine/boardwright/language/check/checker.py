"""What the checking of a built-in's call needs of the code around it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.symbols import SymbolTable, Syntax


class Checker(Protocol):
    symbols: SymbolTable
    locals: dict[str, n.Local]

    def span(self, node: Syntax) -> Span: ...
    def text(self, tree: Syntax) -> str: ...
    def nested(self) -> AbstractContextManager[None]: ...
    def is_declared(self, name: str) -> bool: ...
    def value(self, tree: Syntax, expected: t.Type | None = None) -> n.Expression: ...
    def typed(self, tree: Syntax, wanted: t.Type) -> n.Expression: ...
    def pair(self, left: n.Expression, right: n.Expression) -> list[n.Expression]: ...
    def together(self, trees: list[Syntax], expected: t.Type | None) -> list[n.Expression]: ...
    def member(self, whole: Syntax, part: Syntax) -> n.Expression: ...
    def binder(self, tree: Syntax, expected: t.Type | None = None) -> n.Binder: ...
    def query(self, tree: Syntax, expected: t.Type | None, as_test: bool = False) -> n.Query: ...
    def possible(self, span: Span, given: list[Syntax]) -> n.Expression: ...
    def arguments(
        self, name: str, span: Span, given: list[Syntax], wanted: Sequence[tuple[str, t.Type]]
    ) -> list[n.Expression]: ...


def counted(
    function: Builtin, span: Span, given: list[Syntax], least: int, most: int | None
) -> list[Syntax]:
    """The arguments, with None for each that is left out."""
    if not least <= len(given) <= (most or len(given)):
        needs = {None: f"at least {least}", least: f"{least}"}.get(most, f"{least} or {most}")
        message = (
            f"`{function.name.lower()}` takes {needs} values in brackets, but has {len(given)}"
        )
        raise error("argument-count", message, span, f"write it like `{function.value.example}`")
    return [*given, *[None] * ((most or 0) - len(given))]
