"""Which field of which item a `reveal` tells about, where it shows less than the whole item."""

from __future__ import annotations

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb

_WORKED_OUT = n.Unary | n.Binary | n.Lookup | n.ListOf | n.BuiltinCall | n.FormulaCall


def fields_told(what: n.Expression) -> list[n.Printed]:
    """The fields that a value is worked out from, the nearest first: `c.suit`, in `c.suit.colour`,
    comes second. Those read in a loop, or inside a formula, are not among them."""
    if isinstance(what, n.Printed):
        return [] if what.field.code else [what, *fields_told(what.item)]
    if isinstance(what, _WORKED_OUT):
        parts = (part for part in n.children(what) if isinstance(part, n.Expression))
        return [field for part in parts for field in fields_told(part)]
    return []


def shows_items(what: n.Expression) -> bool:
    return isinstance(t.core(what.type), t.Kind)


def whole_field(what: n.Expression) -> n.Printed | None:
    """The field, if the value is all of one. Items are shown as a list of those that are there."""
    while shows_items(what) and isinstance(what, n.ListOf | n.Unary):
        parts = what.members if isinstance(what, n.ListOf) else [what.operand]
        if len(parts) != 1:
            return None
        (what,) = parts
    return what if isinstance(what, n.Printed) and not what.field.code else None


def subject_of(node: n.Node, hidden_kinds: set[t.Type]) -> n.Printed | None:
    """The field of an item, perhaps face down, that a statement gives a clue to."""
    if not isinstance(node, n.Command) or node.verb is not Verb.REVEAL:
        return None
    what = node.operands[0]
    if n.is_hidden_counter(what) or (shows_items(what) and not whole_field(what)):
        return None
    for field in fields_told(what):
        kind = field.item.type
        if isinstance(kind, t.Kind) and kind in hidden_kinds and field.field not in kind.back:
            return field
    return None
