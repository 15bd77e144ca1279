"""How a card changes a formula, in words."""

from __future__ import annotations

from boardwright.display.phrasing import expressions as say
from boardwright.display.phrasing.speaker import Speaker
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.looks import slots_of


def modifier_in_words(s: Speaker, formula: n.Formula, modifier: n.Formula) -> str:
    *parameters, usual = modifier.parameters
    uses = [node.local for node in n.walk(modifier.value) if isinstance(node, n.LocalValue)]
    unused = [p for p in parameters if p not in uses and p not in s.names]
    s = s.knowing({p: f"any {s.local_noun(p)}" for p in unused})
    s = s.knowing({usual: "the usual rule" if usual.type == t.BOOL else "its usual value"})

    def is_usual(node: n.Expression) -> bool:
        return isinstance(node, n.LocalValue) and node.local is usual

    def only_if(s: Speaker, test: n.Expression, holds: bool, result: n.Expression | None) -> str:
        """`b in b1..b4` is said where the formula speaks of `b`, if nothing else does."""
        if holds and isinstance(test, n.Binary) and test.op == "in":
            local = test.left.local if isinstance(test.left, n.LocalValue) else None
            if (
                local in parameters
                and local not in s.names
                and uses.count(local) == 1
                and is_said(local)
            ):
                return change(s.knowing({local: say.one_of(s, test.right, "any")}), result)
        return f"if {say.condition(s, test, holds)}: {change(s, result)}"

    def is_said(local: n.Local) -> bool:
        phrase = s.phrase(formula)
        return not phrase or any(slot.name == local.name for slot in slots_of(phrase))

    def given(s: Speaker) -> list[str]:
        return [s.local(parameter) for parameter in parameters]

    def change(s: Speaker, node: n.Expression | None) -> str:
        """With no `node`, the formula comes to hold."""
        what = say.formula(s, formula, given(s))
        match node:
            case None:
                return what
            case n.Constant(value=bool(holds)):
                return say.formula(s, formula, given(s), holds)
            case n.Conditional() if is_usual(node.otherwise):
                return only_if(s, node.condition, True, node.then)
            case n.Conditional() if is_usual(node.then):
                return only_if(s, node.condition, False, node.otherwise)
            case n.Binary(op="or") if is_usual(node.left):
                return only_if(s, node.right, True, None)
            case n.Binary(op="+" | "-") if is_usual(node.left):
                return f"{'+' if node.op == '+' else '−'}{say.operand(s, node.right)} to {what}"
            case n.BuiltinCall(
                function=Builtin.MIN | Builtin.MAX,
                arguments=[n.ListOf(members=[n.Constant() as bound, n.Binary() as inner])],
            ):
                limit = "at least" if node.function is Builtin.MAX else "at most"
                return f"{change(s, inner)}, but it is {limit} {say.value(s, bound)}"
        if node.type == t.BOOL:
            return f"{what} just when {say.condition(s, node)}"
        return f"{what} becomes {say.value(s, node)}"

    return change(s, modifier.value)
