"""Warnings about what is declared and never used."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardwright import limits
from boardwright.diagnostics import Report, misspelling
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph


def check_unused(call_graph: CallGraph, report: Report, used_early: set[str]) -> None:
    """`used_early` names the options that shape grids, copies and neutrals."""
    rules = call_graph.rules
    # What only unused code uses is not reported, so that one mistake gives one warning.
    used: set[Any] = set()
    for unit, nodes in call_graph.nodes.items():
        for node in nodes:
            for part in "effect", "formula", "option", "variable", "event", "menu":
                if (target := getattr(node, part, None)) is not unit:
                    used.add(target)
            if isinstance(node, n.Run | n.CodeCall):
                used.add(n.field_of(node.code))
    named: list[n.Effect | n.Formula] = [*rules.symbols.effects.values(), *rules.formulas.values()]
    used |= {code for code in named if code.instances}
    used |= {option for option in rules.symbols.options.values() if option.name in used_early}
    used |= {v for v in rules.variables if v.is_zone and (v.start or v in rules.symbols.starts)}

    doubted = {(d.file, d.line, d.column) for d in report.diagnostics if d.code == "similar-name"}

    def warn(code: str, what: str, declared: Iterable[Any], fault: str, mend: str) -> None:
        things = list(declared)
        for thing in things:
            place = thing.span.source.name, thing.span.line, thing.span.column
            if thing not in used and place not in doubted:
                if len(report.diagnostics) >= limits.DIAGNOSTICS:
                    return
                others = [other.name for other in things if other in used]
                meant = misspelling(thing.name, others, loosely=True)
                hint = mend.format(thing.name) + ", or delete it"
                hint = f"did you mean `{meant}`? If not, {hint}" if meant else hint
                report.warning(code, f"{what} `{thing.name}` {fault}", thing.span, hint)

    warn(
        "unused",
        "the effect",
        rules.symbols.effects.values(),
        "is never called",
        "write `{}` where it happens",
    )
    warn("unused", "the formula", rules.formulas.values(), "is never used", "use `{}` in a rule")
    warn(
        "unused",
        "the option",
        rules.symbols.options.values(),
        "changes nothing",
        "use `{}` in a rule",
    )
    warn("unused", "the state", rules.variables[1:], "is never used", "use `{}` in a rule")
    fields = [
        field
        for kind in rules.symbols.kinds.values()
        for field in kind.fields.values()
        if field.code
    ]
    warn(
        "unused",
        "the code in the field",
        fields,
        "never runs",
        "write `run item.{}` where it happens",
    )
    warn(
        "never-emitted",
        "the event",
        rules.symbols.events.values(),
        "is never emitted",
        "write `emit {}`",
    )
    warn(
        "never-offered",
        "the menu",
        rules.symbols.menus.values(),
        "is never offered",
        "write `offer {}`",
    )
    for tiebreak in rules.tiebreaks[:1] if rules.wins else ():
        message = "`wins` alone says who wins, so the tie-breaks do nothing"
        hint = "make them part of `wins`, or drop them (in a variant, `tiebreaks: remove`)"
        report.warning("unused", message, tiebreak.span, hint)
    active = {t.core(variable.type) for variable in rules.variables if variable.active}
    listeners = [r.item for event in rules.symbols.events.values() for r in event.reactions]
    listeners += [item for formula in rules.formulas.values() for item, _ in formula.modifiers]
    listeners += [item for menu in rules.symbols.menus.values() for item, _ in menu.added]
    for kind, item in {item.kind: item for item in reversed(listeners)}.items():
        if kind not in active:
            message = f"no zone of {kind} is active, so `when`, `modify` and `actions` do nothing"
            report.warning(
                "never-active", message, item.span, "add `active: true` to the zone where they work"
            )
