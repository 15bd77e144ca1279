"""Whether a value that is reckoned for each player must come out the same for all."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from boardwright.diagnostics import RulesError
from boardwright.language import tree as n
from boardwright.language.constants import evaluate


def is_same_for_all(values: Iterable[n.Expression]) -> bool:
    """It follows `me` into formulas, and skips what the number of seats rules out."""

    @cache
    def varies(node: n.Node, varying: frozenset[n.Local]) -> bool:
        if isinstance(node, n.Me | n.Possible | n.After):
            return True
        if isinstance(node, n.LocalValue):
            return node.local in varying
        if isinstance(node, n.FormulaCall) and not node.formula.modifiers:
            pairs = zip(node.formula.parameters, node.arguments, strict=True)
            passed = frozenset(local for local, given in pairs if varies(given, varying))
            return bool(passed) and varies(node.formula.value, passed)
        return any(varies(part, varying) for part in _deciding_parts(node))

    return not any(varies(value, frozenset()) for value in values)


def _deciding_parts(node: n.Node) -> Iterable[n.Node]:
    if isinstance(node, n.Conditional) and (holds := _fixed(node.condition)) is not None:
        return [node.then if holds else node.otherwise]
    if isinstance(node, n.Binary) and node.op in ("and", "or"):
        is_settled = (node.op == "or") in (_fixed(node.left), _fixed(node.right))
        return [] if is_settled else [node.left, node.right]
    return n.children(node)


def _fixed(condition: n.Expression) -> bool | None:
    """Options are left alone: reading one would tie the machine code to its value."""
    if any(isinstance(node, n.OptionValue) for node in n.walk(condition)):
        return None
    try:
        return bool(evaluate(condition))
    except RulesError:
        return None
