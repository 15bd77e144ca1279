"""Which types serve for which, with each conversion made explicit in the tree."""

from __future__ import annotations

from boardwright.diagnostics import Note, RulesError, error
from boardwright.language import tree as n
from boardwright.language import types as t


def mismatch(value: n.Expression, wanted: str, hint: str | None = None) -> RulesError:
    if problem := _made_a_condition(value, wanted):
        return problem
    if isinstance(value.type, t.Per):
        hint = t.one_by_one(value.type)
    elif isinstance(value.type, t.Code):
        hint = "give a formula its arguments in brackets; use `run` for an effect"
    elif value.type == t.Collection(t.STEP):
        hint = hint or "a shape cannot be one of several: pick or go through its numbers of turns"
    elif t.is_collection(value.type):
        hint = hint or "use `count(…)` for its size, or `first(…)` or `choose` for one member"
    message = f"this is {t.describe(value.type)}, but {wanted} is needed"
    declared = getattr(value, "option", None) or getattr(value, "variable", None)
    notes = [Note(f"`{declared.name}` is declared here", declared.span)] if declared else []
    return error("wrong-type", message, value.span, hint or f"write {wanted} here", *notes)


def _made_a_condition(use: n.Expression, wanted: str) -> RulesError | None:
    """Where `xs or ys` was meant to give one of the two, the mistake is the `or`, not its use."""
    value: n.Expression | None = use
    while isinstance(value, n.FormulaCall | n.LocalValue):
        value = value.formula.value if isinstance(value, n.FormulaCall) else value.local.value
    match value:
        case n.Binary(op="or" | "and" as op, right=n.Unary(op="truth") as test) if t.is_collection(
            test.operand.type
        ):
            message = f"this `{op}` gives true or false, not a collection"
            hint = {
                "or": "write `a if a else b` for the first that has members, or `a + b` for all",
                "and": "write `a + b` for all members, or `x in a where x in b` for shared ones",
            }[op]
            notes = [Note(f"{wanted} is needed here", use.span)] * (use is not value)
            return error("wrong-type", message, test.span, hint, *notes)
    return None


def condition(value: n.Expression) -> n.Expression:
    if value.type == t.BOOL:
        return value
    if isinstance(value.type, t.Optional | t.Collection | t.Zone | t.Code):
        return n.Unary(value.span, t.BOOL, "truth", value)
    example = "`… > 0`" if isinstance(value.type, t.Int) else "`… == …`"
    raise mismatch(value, "a condition", f"compare it with something: {example}")


def present(value: n.Expression) -> n.Expression:
    if isinstance(value.type, t.Optional):
        return n.Unary(value.span, value.type.inner, "present", value)
    return value


def single(value: n.Expression) -> n.Expression:
    if not t.is_single(value.type):
        raise mismatch(value, "a single value")
    return value


def storable(value: n.Expression) -> n.Expression:
    """A value that a local or a formula can hold."""
    if isinstance(value.type, t.Per | t.Code):
        raise mismatch(value, "a value or a collection")
    if t.core(value.type) == t.NOTHING:
        raise error("wrong-type", "this has no type", value.span, "use it where it is needed")
    return value


def collection(value: n.Expression) -> n.Expression:
    if not t.is_collection(value.type):
        hint = "write `1..n` for a run of numbers" if isinstance(value.type, t.Int) else None
        raise mismatch(value, "a collection", hint or "put a lone member in square brackets")
    return storable(value)


def mapped(values: n.Expression, op: str) -> n.Expression:
    """Each member made `present`, or taken for its `truth`."""
    local = n.Local("member", t.member_of(values.type), values.span)
    member = n.LocalValue(values.span, local.type, local)
    value = present(member) if op == "present" else condition(member)
    return n.Query(
        values.span, t.Collection(value.type), [n.Binder(values.span, local, values)], value
    )


def _named_zone(value: n.Expression, wanted: t.Zone) -> n.Expression:
    """Which declared zone is passed must be known before play, since secrecy follows from it."""
    if value.type != wanted:
        hint = f"name state that is declared with `zone: {wanted.member}`"
        raise mismatch(value, t.describe(wanted), hint)
    if not isinstance(n.root_of(value), n.StateValue | n.LocalValue):
        hint = (
            "write it like `deck`, `p.hand` or `stalls[pear]`; to pick one of two, use `if` lines"
        )
        raise error("wrong-type", "a zone is passed by its name", value.span, hint)
    return value


def convert(value: n.Expression, wanted: t.Type) -> n.Expression:
    found = value.type
    if wanted == t.BOOL:
        return condition(value)
    if isinstance(wanted, t.Zone):
        return _named_zone(value, wanted)
    if isinstance(wanted, t.Collection):
        member = t.member_of(found)
        if isinstance(found, t.Collection) and member == t.NOTHING:
            return n.ListOf(value.span, wanted, [])
        if t.alike(t.required(member), t.required(wanted.member)):
            if not t.is_collection(found):
                return n.ListOf(value.span, wanted, [convert(value, wanted.member)])
            loses_none = isinstance(member, t.Optional) and not isinstance(
                wanted.member, t.Optional
            )
            return mapped(value, "present") if loses_none else value
    elif isinstance(wanted, t.Optional):
        if found == t.NOTHING:
            return n.Constant(value.span, wanted, None)
        if t.alike(t.required(found), wanted.inner):
            return value
    elif t.alike(t.required(found), wanted):
        return present(value)
    hint = "only an `optional` type can be `none`" if found == t.NOTHING else None
    raise mismatch(value, t.describe(wanted), hint)


def unify(values: list[n.Expression]) -> tuple[t.Type, list[n.Expression]]:
    """The one type that all the values can have, and the values as that type."""
    types = [value.type for value in values]
    if isinstance(types[0], t.Zone) and len(set(types)) == 1:
        return types[0], values
    known = next((t.core(type) for type in types if t.core(type) != t.NOTHING), None)
    if known is None or any(isinstance(type, t.Per | t.Code) for type in types):
        for value in values:
            storable(value)
    common = t.INT if isinstance(known, t.Int) else known or t.NOTHING
    if any(type == t.NOTHING or isinstance(t.member_of(type), t.Optional) for type in types):
        common = t.Optional(common)
    if any(t.is_collection(type) for type in types):
        common = t.Collection(common)
    if common == t.BOOL:
        return common, [condition(value) for value in values]
    return common, [convert(value, common) for value in values]
