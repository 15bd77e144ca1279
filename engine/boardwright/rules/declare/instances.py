"""Writes out each effect and formula that takes a zone, once for each declared zone that is passed.

An instance names that zone itself, and takes only what says which of its places is meant: the
holder and the key. So every analysis knows who sees the zone, as if the rules had named it."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from boardwright import limits
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import named_code, nodes_of, roots_of
from boardwright.rules.analysis.taint import naming
from boardwright.rules.model import Rules

_Code = TypeVar("_Code", n.Effect, n.Formula)


def make_instances(rules: Rules) -> None:
    named: list[n.Effect | n.Formula] = [*rules.symbols.effects.values(), *rules.formulas.values()]
    if not any(map(n.takes_zones, named)):
        return
    made: dict[Hashable, Any] = {}
    pending = [nodes_of(unit) for unit in (*roots_of(rules), *named_code(rules))]

    def instance(code: _Code, call: n.Call | n.FormulaCall) -> _Code:
        key = code, *(_shape(zone, code) for zone in _zones(code, call.arguments))
        if key not in made:
            if len(made) == limits.INSTANCES:
                message = f"zones are passed in over {limits.INSTANCES:,} combinations"
                raise error("limit", message, call.span, "give this fewer zone parameters")
            made[key] = _written_out(code, call.arguments)
            code.instances.append(made[key])
            pending.append(nodes_of(made[key]))
        call.arguments = [*_flattened(code, call.arguments)]
        found: _Code = made[key]
        return found

    for nodes in pending:
        for node in n.walk(*nodes):
            if isinstance(node, n.Call) and n.takes_zones(node.effect):
                node.written = node.effect, node.arguments
                node.effect = instance(node.effect, node)
            elif isinstance(node, n.FormulaCall) and n.takes_zones(node.formula):
                node.written = node.formula, node.arguments
                node.formula = instance(node.formula, node)


def _zones(code: n.Effect | n.Formula, arguments: list[n.Expression]) -> list[n.Expression]:
    pairs = zip(code.parameters, arguments, strict=True)
    return [argument for local, argument in pairs if isinstance(local.type, t.Zone)]


def _flattened(code: n.Effect | n.Formula, arguments: list[n.Expression]) -> Iterator[n.Expression]:
    for local, argument in zip(code.parameters, arguments, strict=True):
        yield from naming(argument) if isinstance(local.type, t.Zone) else [argument]


def _shape(zone: n.Expression, code: n.Effect | n.Formula) -> tuple[t.Variable, bool]:
    """The declared zone, and whether it is that of the player who acts in the code."""
    root = n.root_of(zone)
    assert isinstance(root, n.StateValue)
    return root.variable, isinstance(root.holder, n.Me) and isinstance(code, n.Effect)


def _written_out(code: _Code, arguments: list[n.Expression]) -> _Code:
    copier, parameters = _Copier(), []
    for local, argument in zip(code.parameters, arguments, strict=True):
        if isinstance(local.type, t.Zone):
            parts = [n.Local(local.name, t.widened(x.type), local.span) for x in naming(argument)]
            copier.zones[local] = argument, parts, _shape(argument, code)[1]
            parameters += parts
        else:
            parameters.append(copier.copy(local, True))
    zones = ", ".join(_name_of(*_shape(zone, code)) for zone in _zones(code, arguments))
    made = replace(code, title=f"{code.title} for {zones}", parameters=parameters, instances=[])
    if isinstance(made, n.Effect):
        made.body = copier.copy(made.body, True)
    else:
        made.value = copier.copy(made.value, True)
    return made


def _name_of(zone: t.Variable, is_own: bool) -> str:
    """Coverage and prompts tell instances apart by their titles, so no two may be alike."""
    holder = "me" if is_own else zone.holder
    return f"`{holder}.{zone.name}`" if holder else f"`{zone.name}`"


class _Copier:
    """`zones` has, for each zone parameter: the zone that was passed, the parameters that take its
    holder and key, and whether the holder is `me`."""

    def __init__(self) -> None:
        self.locals: dict[n.Local, n.Local] = {}
        self.zones: dict[n.Local, tuple[n.Expression, list[n.Local], bool]] = {}

    def copy(self, part: Any, same_actor: bool) -> Any:
        if isinstance(part, list):
            return [self.copy(member, same_actor) for member in part]
        if isinstance(part, n.Local):
            if part not in self.locals:
                self.locals[part] = replace(part)
            return self.locals[part]
        if isinstance(part, n.LocalValue) and part.local in self.zones:
            zone, parameters, is_own = self.zones[part.local]
            names: list[n.Expression] = [n.LocalValue(part.span, p.type, p) for p in parameters]
            if is_own and same_actor:  # so that a pick from one's own hand is known to be one
                names[0] = n.Me(part.span, t.PLAYER)
            return _named_by(zone, names, part)
        if not isinstance(part, n.Node):
            return part
        same_actor &= not isinstance(part, n.As | n.Each | n.Together)
        made = copy.copy(part)
        vars(made).update({key: self.copy(value, same_actor) for key, value in vars(part).items()})
        if isinstance(made, n.Let):
            made.local.value = made.value
        return made


def _named_by(zone: n.Expression, names: list[n.Expression], use: n.Node) -> n.Expression:
    """The same declared zone, with other things that `naming` would find."""
    if isinstance(zone, n.Lookup):
        return replace(zone, span=use.span, per=_named_by(zone.per, names[:-1], use), key=names[-1])
    assert isinstance(zone, n.StateValue)
    return replace(zone, span=use.span, holder=names[0] if names else None)
