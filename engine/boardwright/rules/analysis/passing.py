"""Which kinds of component go from player to player, as the packs of a draft do."""

from __future__ import annotations

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.copies import shape_of


def passed_kinds(call_graph: CallGraph) -> list[str]:
    """Those of which one player's whole zone is moved to another's. A single card that is stolen
    or traded does not count, since most stay with whoever drew them."""
    passed: set[t.Type] = set()
    for node in call_graph.all_nodes():
        if isinstance(node, n.Command) and node.verb is Verb.MOVE:
            giver, taker = map(_owner, node.operands)
            if giver and taker and _are_others(giver, taker):
                passed.add(node.operands[-1].type)
    kinds = call_graph.rules.symbols.kinds
    return [name for name, kind in kinds.items() if t.Zone(kind) in passed]


def _owner(zone: n.Expression) -> n.Expression | None:
    root = n.root_of(zone)
    if isinstance(root, n.StateValue) and root.variable.is_zone:
        return root.holder if root.variable.holder == t.PLAYER else None
    return None


def _are_others(a: n.Expression, b: n.Expression) -> bool:
    if isinstance(a, n.LocalValue) and isinstance(b, n.LocalValue):
        return a.local is not b.local
    return shape_of(a) != shape_of(b)
