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


def answer_of(what: n.Expression) -> n.Expression:
    """The value as it was written. An item is shown as a list of those that are there."""
    if shows_items(what):
        match what:
            case n.ListOf(members=[inner]) | n.Unary(op="present", operand=inner):
                return answer_of(inner)
    return what


def subjects_of(node: n.Node, hidden_kinds: set[t.Type]) -> list[n.Printed]:
    """The fields of items, perhaps face down, that a statement gives clues to. An item that is
    printed on such a one is not among them: `c.tile.weight` tells of `c`."""
    if not isinstance(node, n.Command) or node.verb is not Verb.REVEAL:
        return []
    what = answer_of(node.operands[0])
    if n.is_hidden_counter(what):
        return []
    is_worked_out = shows_items(what) and not isinstance(n.root_of(what), n.Printed)
    if is_worked_out and t.core(what.type) in hidden_kinds:
        return []

    def is_secret(field: n.Printed) -> bool:
        kind = field.item.type
        return isinstance(kind, t.Kind) and kind in hidden_kinds and field.field not in kind.back

    secrets = filter(is_secret, fields_told(what))
    found = [field for field in secrets if not any(map(is_secret, fields_told(field.item)))]
    # Places that follow from several cards do not say which gave which.
    return [] if is_worked_out and len(found) > 1 else found
