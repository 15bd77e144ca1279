"""Values and conditions in words. Brackets keep whatever the words alone would leave open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from boardwright.display import english
from boardwright.display.english import of, says
from boardwright.display.phrasing.speaker import Several, Speaker
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin

_ARITHMETIC = {"+": "+", "-": "−", "*": "×"}
_COMPARISONS = {
    "==": ("is", "is not"),
    "!=": ("is not", "is"),
    "<": ("is less than", "is at least"),
    "<=": ("is at most", "is more than"),
    ">": ("is more than", "is at most"),
    ">=": ("is at least", "is less than"),
}
_BUILT_INS = {
    Builtin.SUM: "the total of {0}",
    Builtin.MIN: "the least of {0}",
    Builtin.MAX: "the greatest of {0}",
    Builtin.FIRST: "the first of {0}",
    Builtin.TOP: "the last of {0}",
    Builtin.ONLY: "the only one of {0}",
    Builtin.DISTINCT: "the different ones among {0}",
    Builtin.REVERSED: "{0} from last to first",
    Builtin.PLAYERS_FROM: "the players in turn from {0}",
    Builtin.NEXT: "the player after {0}",
    Builtin.PREVIOUS: "the player before {0}",
    Builtin.SEAT: "the seat number of {0}",
    Builtin.ABS: "the size of {0}",
    Builtin.STEP: "{0} east and {1} north",
    Builtin.RAYS: "the places in line from {0}",
    Builtin.NEIGHBOURS: "the neighbours of {0}",
    Builtin.REGION: "the places joined to {0}",
    Builtin.DISTANCE: "the distance from {0} to {1}",
    Builtin.LONGEST_TRAIL: "the longest trail along {0}",
    Builtin.MIRRORED: "{0} mirrored",
    Builtin.SHORTFALL: "the goods lacking for {0} when each source gives one of {1}",
}


def value(s: Speaker, node: n.Expression) -> str:
    match node:
        case n.Constant():
            return _constant(s, node)
        case n.Me():
            return s.me
        case n.LocalValue():
            return s.local(node.local)
        case n.OptionValue():
            return s.value(node.option.value)
        case n.StateValue():
            name = s.noun(node.variable)
            return of(operand(s, node.holder), name) if node.holder else f"the {name}"
        case n.Printed():
            return of(operand(s, node.item), s.noun(node.field))
        case n.Lookup():
            return _entry(s, node)
        case n.Nth():
            return f"entry {operand(s, node.index)} (from 0) of {operand(s, node.collection)}"
        case n.FormulaCall() if node.type != t.BOOL:
            code, passed = node.written or (node.formula, node.arguments)
            return formula(s, code, arguments(s, code, passed))
        case n.CodeCall():
            given = [operand(s, argument) for argument in node.arguments]
            return value(s, node.code) + f" for {english.series(given)}" * bool(given)
        case n.After() if node.type != t.BOOL:
            return f"{operand(s, node.value)} after {_attempt(s, node.attempt)}"
        case n.Unary(op="-"):
            return f"−{operand(s, node.operand)}"
        case n.Unary(op="present"):
            return value(s, node.operand)
        case n.Binary() if node.type != t.BOOL or node.op == "fallback":
            return _binary(s, node)
        case n.Conditional():
            is_chain = isinstance(node.otherwise, n.Conditional)
            rest = value(s, node.otherwise) if is_chain else operand(s, node.otherwise, 1)
            return f"{operand(s, node.then, 1)} if {condition(s, node.condition)}, otherwise {rest}"
        case n.ListOf():
            return english.series([operand(s, member) for member in node.members]) or "none"
        case n.Pieces():
            if node.owner:
                return of(operand(s, node.owner), english.spaced(node.kind.per_player or ""))
            return f"all {english.plural(s.noun(node.kind))}"
        case n.OwnItem():
            return of(operand(s, node.owner), s.value(node.item))
        case n.GridItem():
            axes = zip(node.kind.axes, node.coordinates, strict=True)
            place = english.series([f"{s.noun(a.field)} {operand(s, at)}" for a, at in axes])
            name = f"{s.noun(node.kind)} at {place}"
            return of(operand(s, node.owner), name) if node.owner else f"the {name}"
        case n.Query():
            if _is_filter(node):
                return f"the {binders(s, node.binders, many=True)[0]}"
            among, inner = binders(s, node.binders)
            return f"{operand(inner, node.value)} for each {among}"
        case n.BuiltinCall() if node.type != t.BOOL:
            return _built_in(s, node)
        case n.FormulaCall() | n.After() | n.Unary() | n.Binary() | n.BuiltinCall() | n.Possible():
            return f"whether {condition(s, node)}"
        case _:
            assert_never(node)


def _looseness(node: n.Expression) -> int:
    """0 for words that nothing after them could be read as part of."""
    match node:
        case n.Unary(op="present"):
            return _looseness(node.operand)
        case n.Binary(op="+" | "-" | "*" | "//" | "%" | ".." | "union" | "without"):
            return 1
        case n.Binary() | n.Conditional() | n.Query():
            return 2
        case n.BuiltinCall():
            is_pair = any(isinstance(a, n.ListOf) and a.members[1:] for a in node.arguments)
            return max([int(is_pair), *(2 * isinstance(a, n.Query) for a in node.arguments)])
    return 0


def operand(s: Speaker, node: n.Expression, looseness: int = 0) -> str:
    """In brackets if it is looser than that."""
    words = value(s, node)
    return f"({words})" if _looseness(node) > looseness else words


def counter(s: Speaker, node: n.Expression) -> tuple[str, str] | None:
    """Whose number it is and what it counts, for a player's own. The key of a `per` alone says it,
    where players have only one such store."""
    root = n.root_of(node)
    if not (isinstance(root, n.StateValue) and root.holder and root.variable.holder == t.PLAYER):
        return None
    if not isinstance(node, n.Lookup):
        return operand(s, root.holder), s.noun(root.variable)
    key = t.core(node.key.type)
    stores = [v.type.key for v in s.looks.symbols.player.values() if isinstance(v.type, t.Per)]
    is_clear = node.per is root and isinstance(key, t.Enum) and stores.count(key) == 1
    return (operand(s, root.holder), operand(s, node.key)) if is_clear else None


def _entry(s: Speaker, node: n.Lookup) -> str:
    per, key = node.per, operand(s, node.key)
    if isinstance(node.type, t.Int):
        if isinstance(node.key, n.Constant) and (own := counter(s, node)):
            return of(*own)
        is_on_item = isinstance(per, n.StateValue) and isinstance(per.variable.holder, t.Kind)
        if (
            is_on_item
            and isinstance(per, n.StateValue)
            and per.holder
            and node.key.type == t.PLAYER
        ):
            return f"{of(key, s.noun(per.variable))} on {operand(s, per.holder)}"
    return f"{value(s, per)} for {key}"


def one_of(s: Speaker, node: n.Expression, some: str = "one") -> str:
    """`some` is `one` or `any`."""
    if isinstance(node, n.ListOf):
        return english.series([operand(s, member) for member in node.members], "or")
    if isinstance(node, n.Binary) and node.op == "without" and not source(s, node.left):
        return f"{one_of(s, node.left, some)} except {operand(s, node.right)}"
    if not source(s, node):
        return f"any {'one ' * (some == 'one')}{s.type_noun(node.type)}"
    return f"{some} of {operand(s, node, 1)}"


def arguments(s: Speaker, code: n.Effect | n.Formula, given: Sequence[n.Expression]) -> list[str]:
    if s.phrase(code) is None:
        return [operand(s, argument) for argument in given]
    return [_in_phrase(s, argument) for argument in given]


def _in_phrase(s: Speaker, node: n.Expression) -> str:
    if isinstance(node, n.Constant) and isinstance(node.value, t.Item):
        return s.spoken_of(node.value)
    if t.is_single(node.type):
        return operand(s, node)
    words = Several(operand(s, node, 1))
    words.one = one_of(s, node)
    return words


def phrased(s: Speaker, code: n.Effect | n.Formula | n.Menu, given: Sequence[str]) -> str | None:
    if (phrase := s.phrase(code)) is None:
        return None
    return s.fill(phrase, {p.name: words for p, words in zip(code.parameters, given, strict=False)})


def formula(s: Speaker, code: n.Formula, given: Sequence[str], holds: bool = True) -> str:
    """By its phrase, or else by its name, said of its first argument."""
    if (words := phrased(s, code, given)) is not None:
        return words if holds else english.negated(words)
    name = s.noun(code)
    if not given:
        return _flag(None, name, holds) if code.result == t.BOOL else f"the {name}"
    rest = english.series(given[1:])
    if code.result == t.BOOL:
        return _flag(given[0], name, holds) + f" ({rest})" * bool(rest)
    return of(given[0], name) + f" ({rest})" * bool(rest)


def _constant(s: Speaker, node: n.Constant) -> str:
    members, type = node.value, t.member_of(node.type)
    if isinstance(members, tuple) and members[1:]:
        if type == t.PLAYER and members == tuple(x for x in s.looks.symbols.seats if not x.neutral):
            return "all players"
        if isinstance(type, t.Enum) and members == tuple(type.words):
            return f"all {english.plural(s.noun(type))}"
    return s.value(members)


def _binary(s: Speaker, node: n.Binary) -> str:
    op, inner = node.op, node.left
    goes_on = isinstance(inner, n.Binary) and inner.op in ("+", "-") and op in ("+", "-")
    left, right = operand(s, node.left, int(goes_on)), operand(s, node.right)
    if op in _ARITHMETIC:
        return f"{left} {_ARITHMETIC[op]} {right}"
    return {
        "//": f"{left} ÷ {right} rounded down",
        "%": f"the remainder of {left} ÷ {right}",
        "..": f"{left} to {right}",
        "union": f"{left} and {right}",
        "without": f"{left} except {right}",
        "fallback": f"{left} or, with none, {right}",
    }[op]


def _is_filter(node: n.Query) -> bool:
    own = node.binders[0].local
    is_own = isinstance(node.value, n.LocalValue) and node.value.local is own
    return is_own and len(node.binders) == 1


def _built_in(s: Speaker, node: n.BuiltinCall) -> str:
    function, first = node.function, node.arguments[0]
    if function is Builtin.COUNT:
        if isinstance(first, n.Query):
            many = binders(s, first.binders, many=True)[0]
            return f"the number of {many if _is_filter(first) else f'cases of a {many}'}"
        noun = english.plural(s.type_noun(first.type))
        return f"the number of {noun}{source(s, first)}"
    if function is Builtin.MOST and isinstance(first, n.Query):
        many, inner = binders(s, first.binders, many=True)
        return f"the {many} for which {operand(inner, first.value)} is greatest"
    if function is Builtin.TOP and isinstance(first.type, t.Zone):
        return f"the top {s.type_noun(first.type)} of {operand(s, first)}"
    given = [operand(s, a, 2 if len(node.arguments) == 1 else 1) for a in node.arguments]
    form = _BUILT_INS.get(function, f"the {english.spaced(function.name.lower())} of {{0}}")
    rest = english.series(given[form.count("{") :])
    return form.format(*given) + f" (by {rest})" * bool(rest)


def source(s: Speaker, node: n.Expression) -> str:
    """Where members come from, after a space. A whole kind or enum goes without saying."""
    words = operand(s, node, 1)
    if isinstance(node, n.Pieces | n.Constant) and words.startswith("all "):
        return ""
    if isinstance(node, n.Binary) and node.op == "..":
        return f" from {words}"
    is_place = isinstance(node.type, t.Zone) or isinstance(node, n.Pieces)
    return f" {'in' if is_place else 'among'} {words}"


def binders(
    s: Speaker, given: Sequence[n.Binder], many: bool = False, joint: str = "each"
) -> tuple[str, Speaker]:
    """Such as `slot in your mat where …`, and the speaker who knows the new names."""
    parts: list[str] = []
    for binder in given:
        noun, inner = s.meet(binder.local)
        words, among = (
            english.plural(noun) if many and not given[1:] else noun,
            source(s, binder.source),
        )
        kind = s.type_noun(binder.local.type)
        if kind == "number" and english.plural(noun) == noun and not many:
            words = f"number of {noun}"
        if noun == "player" and among == f" among all players except {english.YOU}":
            words, among = f"other {words}", ""
        words += among or f" ({kind})" * (kind not in noun and noun not in kind)
        if binder.reach:
            test = condition(inner, binder.reach)
            words += f" up to the first where {test}" if binder.until else f" as long as {test}"
        if binder.condition:
            words += f"{',' * bool(binder.reach)} where {condition(inner, binder.condition)}"
        lead = "" if not parts else f"each {words}" if joint == "each" else english.a(words)
        parts.append(lead or words)
        s = inner
    return ", and ".join(parts), s


def _attempt(s: Speaker, node: n.Call | n.Run | n.Nothing) -> str:
    if isinstance(node, n.Call):
        effect, passed = node.written or (node.effect, node.arguments)
        given = arguments(s, effect, passed)
        return phrased(s, effect, given) or by_name(s, effect, given)
    return f"use {value(s, node.code)}" if isinstance(node, n.Run) else "do nothing"


def by_name(s: Speaker, effect: n.Effect, given: Sequence[str]) -> str:
    return s.noun(effect) + f" ({', '.join(given)})" * bool(given)


def _marked(holder: str | None, name: str, holds: bool) -> str:
    """A flag in the state or a field, whose name is as often a noun as not."""
    is_noun = english.as_verb(name) != name and not english.is_adjective(name)
    return _flag(holder, f"is marked “{name}”" if holder and is_noun else name, holds)


def _flag(holder: str | None, name: str, holds: bool) -> str:
    return (
        says(holder, english.as_verb(name), holds) if holder else says(f"“{name}”", "holds", holds)
    )


def condition(s: Speaker, node: n.Expression, holds: bool = True) -> str:
    """A clause that says that the condition `holds`, or that it does not."""
    match node:
        case n.Unary(op="not"):
            return condition(s, node.operand, not holds)
        case n.Unary(op="truth") if t.required(node.operand.type) != t.BOOL:
            return _presence(s, node.operand, holds)
        case n.Unary():
            return condition(s, node.operand, holds)
        case n.Constant():
            return "always" if bool(node.value) == holds else "never"
        case n.OptionValue():
            return says(f"the option “{s.noun(node.option)}”", "is on", holds)
        case n.StateValue() if node.holder and node.variable in s.looks.display.icons:
            return _presence(s, node, holds)  # a token
        case n.StateValue():
            return _marked(
                operand(s, node.holder) if node.holder else None, s.noun(node.variable), holds
            )
        case n.Printed():
            return _marked(operand(s, node.item), s.noun(node.field), holds)
        case n.FormulaCall():
            code, passed = node.written or (node.formula, node.arguments)
            return formula(s, code, arguments(s, code, passed), holds)
        case n.Possible():
            return says(s.me, f"can {_attempt(s, node.attempt)}", holds)
        case n.After():
            return f"after “{_attempt(s, node.attempt)}”, {_clause(s, node.value, holds, '')}"
        case n.Binary(op="and" | "or"):
            joint = _joint(node, holds)
            return f" {joint} ".join(_clause(s, x, holds, joint) for x in (node.left, node.right))
        case n.Binary(op="in"):
            among = source(s, node.right) or f" among {operand(s, node.right)}"
            return says(operand(s, node.left), f"is{among}", holds)
        case n.Binary(op="==" | "!=") if node.left.type == node.right.type == t.BOOL:
            right = _clause(s, node.right, holds == (node.op == "=="), "")
            return f"{_clause(s, node.left, True, '')} exactly when {right}"
        case n.Binary() if node.op in _COMPARISONS:
            verb = _COMPARISONS[node.op][not holds]
            if has := _holding(s, node, verb.removeprefix("is").strip()):
                return has
            return says(operand(s, node.left, 1), f"{verb} {operand(s, node.right, 1)}")
        case n.Conditional():
            then, rest = (_clause(s, x, holds, "") for x in (node.then, node.otherwise))
            return f"{then} if {condition(s, node.condition)}, otherwise {rest}"
        case n.BuiltinCall(function=Builtin.ANY | Builtin.ALL, arguments=[n.Query() as query]):
            among, inner = binders(s, query.binders, joint="a")
            is_some = (node.function is Builtin.ANY) == holds
            test = _clause(inner, query.value, holds, "")
            return f"for {'some' if is_some else 'every'} {among}, {test}"
        case n.BuiltinCall(function=Builtin.SAME):
            first, second = (operand(s, argument) for argument in node.arguments)
            return says(first, f"is the same as {second}", holds)
        case n.BuiltinCall():
            return says(f"({_built_in(s, node)})", "holds", holds)
    return says(operand(s, node), "holds", holds)


def _holding(s: Speaker, node: n.Binary, bound: str) -> str | None:
    """A player's counter against a number, as in `you have at least 2 coins`."""
    own = counter(s, node.left) if isinstance(node.left.type, t.Int) else None
    number = operand(s, node.right)
    if not own or own[1].startswith(("the ", "this ")) or bound == "not" or not number.isdigit():
        return None
    if number == "0" and bound in ("", "at most"):
        return says(own[0], f"has no {own[1]}")
    return says(own[0], f"has {bound or 'exactly'} {english.amount(number, own[1])}")


def _joint(node: n.Expression, holds: bool) -> str | None:
    """The word that joins a condition's parts, once any `not` is carried inwards."""
    if isinstance(node, n.Unary) and node.operand.type == t.BOOL:
        return _joint(node.operand, holds != (node.op == "not"))
    if isinstance(node, n.Binary) and node.op in ("and", "or"):
        return "and" if (node.op == "and") == holds else "or"
    if isinstance(node, n.Binary) and node.left.type == t.BOOL:
        return ","
    is_open = isinstance(node, n.BuiltinCall) and node.function in (Builtin.ANY, Builtin.ALL)
    return "," if is_open or isinstance(node, n.Conditional | n.After) else None


def _clause(s: Speaker, node: n.Expression, holds: bool, joint: str | None) -> str:
    words = condition(s, node, holds)
    return words if _joint(node, holds) in (None, joint) else f"({words})"


def _presence(s: Speaker, node: n.Expression, holds: bool) -> str:
    if t.is_collection(node.type):
        if isinstance(node.type, t.Zone):
            return says(operand(s, node), "is empty", not holds)
        return f"there {'is at least one' if holds else 'are none'} of {operand(s, node)}"
    holder, noun = None, None
    if isinstance(node, n.StateValue):
        holder, noun = node.holder, s.noun(node.variable)
    elif isinstance(node, n.Printed):
        holder, noun = node.item, s.noun(node.field)
    elif isinstance(node, n.FormulaCall) and len(node.arguments) == 1 and not node.written:
        holder, noun = node.arguments[0], None if s.phrase(node.formula) else s.noun(node.formula)
    if not noun:
        return says(operand(s, node), "is none", not holds)
    some = english.a(noun) if holds else f"no {noun}"
    return says(operand(s, holder), f"has {some}") if holder else f"there is {some}"
