"""Declares a game's own figures for the lab."""

from __future__ import annotations

from boardwright.diagnostics import error
from boardwright.files.nodes import Node, entries
from boardwright.language import types as t
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.rules.declare.code import check_expression
from boardwright.rules.model import Measure


def declare_metrics(symbols: SymbolTable, node: Node | None) -> list[Measure]:
    metrics = []
    for entry in entries(node):
        with symbols.attempt():
            name = check_name(entry.key.text, entry.key.span, ())
            value = check_expression(symbols, entry.value, None)
            if isinstance(t.required(value.type), t.Int):
                value = check_expression(symbols, entry.value, t.INT)
            elif value.type != t.BOOL:
                message = f"a metric is a number or a condition, not {t.describe(value.type)}"
                hint = "write `count(…)`, `sum(…)` or a comparison"
                raise error("bad-type", message, value.span, hint)
            metrics.append(Measure(name, entry.key.span, value))
    return metrics
