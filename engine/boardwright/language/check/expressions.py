"""Checks expressions. `expected` is the plain type that settles a bare word such as `blue`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from lark import Tree

from boardwright.diagnostics import RulesError, Span, error, misspelling
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import BUILT_INS, Builtin
from boardwright.language.check import conversions as to
from boardwright.language.check.calls import BORROWED, call_built_in
from boardwright.language.check.maps import missing_part
from boardwright.language.check.scope import Scope
from boardwright.language.check.signatures import read_number
from boardwright.language.symbols import AlreadyReported, Syntax
from boardwright.language.syntax.errors import bare_code
from boardwright.language.syntax.parser import parse

Parameters = Sequence[tuple[str, t.Type]]


def signature(parameters: list[n.Local]) -> Parameters:
    return [(local.name, local.type) for local in parameters]


class Expressions(Scope):
    def check_all(self) -> None:
        self.value(parse(self.code, "formula").children[0])

    def value(self, tree: Syntax, expected: t.Type | None = None) -> n.Expression:
        span, parts = self.span(tree), tree.children
        expected = t.core(expected) if expected else None
        match tree.data:
            case "literal":
                return self.literal(str(parts[0]), span)
            case "call":
                return self.call(tree, expected)
            case "member":
                return self.member(parts[0], parts[1])
            case "index":
                return self.index(parts[0], parts[1], span, expected)
            case "list":
                if not parts:
                    return n.ListOf(span, t.Collection(t.NOTHING), [])
                type, members = to.unify([to.single(v) for v in self.together(parts, expected)])
                return n.ListOf(span, t.Collection(type), members)
            case "negative":
                operand = to.present(self.value(parts[0]))
                if operand.type == t.STEP:
                    return n.Unary(span, t.STEP, "-", operand)
                return n.Unary(span, t.INT, "-", to.convert(operand, t.INT))
            case "not_":
                return n.Unary(span, t.BOOL, "not", self.condition(parts[0]))
            case "and_":
                return self.logical("and", tree, *map(self.value, parts))
            case "or_":
                return self.either(tree, *self.together(parts, expected))
            case "conditional":
                branches = self.together([parts[0], parts[2]], expected)
                condition = self.condition(parts[1])
                type, (then, otherwise) = to.unify(branches)
                return n.Conditional(span, type, condition, then, otherwise)
            case "membership":
                return self.membership(parts, span)
            case "not_in":
                return n.Unary(span, t.BOOL, "not", self.membership(parts, span))
            case "range":
                return self.range(span, *self.together(parts, expected))
            case "binary":
                return self.binary(parts[1].children[0].value, [parts[0], parts[2]], span, expected)
        return self.query(tree, expected)

    def typed(self, tree: Syntax, wanted: t.Type) -> n.Expression:
        return to.convert(self.value(tree, wanted), wanted)

    def condition(self, tree: Syntax) -> n.Expression:
        return to.condition(self.value(tree))

    def together(self, trees: list[Syntax], expected: t.Type | None) -> list[n.Expression]:
        """Values of one type. A bare word takes its meaning from the others."""
        found: dict[int, n.Expression] = {}
        for index in sorted(range(len(trees)), key=lambda i: self.is_bare(trees[i])):
            value = found[index] = self.value(trees[index], expected)
            if t.core(value.type) not in (t.NOTHING, t.BOOL):
                expected = value.type
        return [found[index] for index in range(len(trees))]

    def is_bare(self, tree: Syntax) -> int:
        """0 if the value has a type by itself, 1 for a word with one meaning, else 2."""
        if tree.data in ("list", "range"):
            return min(map(self.is_bare, tree.children), default=2)
        name = str(tree.children[0])
        if tree.data != "call" or len(tree.children) > 1 or self.is_declared(name):
            return 0
        if name == "me" or name in self.symbols.kinds or name in self.symbols.enums:
            return 0
        return 1 if len(self.symbols.words.get(name, [])) == 1 else 2

    def literal(self, text: str, span: Span) -> n.Expression:
        if text == "none":
            return n.Constant(span, t.NOTHING, None)
        if text in ("true", "false"):
            return n.Constant(span, t.BOOL, text == "true")
        if text.startswith('"'):
            return n.Constant(span, t.TEXT, text[1:-1])
        return n.Constant(span, t.INT, read_number(text, span))

    def either(self, tree: Syntax, left: n.Expression, right: n.Expression) -> n.Expression:
        span = self.span(tree)
        inner = t.required(left.type)
        if inner != left.type and inner != t.BOOL and t.alike(inner, t.required(right.type)):
            type = t.INT if isinstance(inner, t.Int) else inner
            is_optional = isinstance(right.type, t.Optional)
            return n.Binary(
                span, t.Optional(type) if is_optional else type, "fallback", left, right
            )
        return self.logical("or", tree, left, right)

    def logical(self, op: n.Operator, tree: Syntax, *sides: n.Expression) -> n.Expression:
        """A collection becomes a condition at the `and` or `or`, where a later error can point."""
        left, right = map(to.condition, sides)
        if t.is_collection(sides[1].type):
            start, end = tree.children[0].meta.end_pos, tree.children[1].meta.start_pos
            if word := re.search(op, bare_code(self.code.text[start:end])):
                right = replace(right, span=self.code.span_at(start + word.start(), len(op)))
        return n.Binary(self.span(tree), t.BOOL, op, left, right)

    def pair(self, left: n.Expression, right: n.Expression) -> list[n.Expression]:
        """Two values, or two collections, that can be compared."""
        if t.is_collection(left.type) and t.is_collection(right.type):
            return to.unify([left, right])[1]
        if right.type == t.NOTHING:
            left, right = right, left
        return [self.comparable(left, right, to.single(right).type), right]

    def comparable(self, left: n.Expression, right: n.Expression, other: t.Type) -> n.Expression:
        """`left`, once it is known that it can equal a value of the type `other`."""
        if left.type == t.NOTHING and other != t.NOTHING:
            return n.Constant(left.span, t.optional(other), None)
        if not t.alike(t.required(to.single(left).type), t.required(other)) or other == t.NOTHING:
            message = f"{t.describe(left.type)} can never equal {t.describe(other)}"
            hint = "compare two things of one type"
            if t.TEXT in (left.type, other):
                hint += ": an enum's word or an item's id takes no quotes"
            raise error("wrong-type", message, right.span, hint)
        return left

    def membership(self, parts: list[Syntax], span: Span) -> n.Expression:
        member, values = self.together(parts, None)
        member = self.comparable(member, values, t.member_of(to.collection(values).type))
        return n.Binary(span, t.BOOL, "in", member, values)

    def range(self, span: Span, low: n.Expression, high: n.Expression) -> n.Expression:
        low = to.present(low)
        type = low.type if isinstance(low.type, t.Enum | t.Kind) else t.INT
        return n.Binary(
            span, t.Collection(type), "..", to.convert(low, type), to.convert(high, type)
        )

    def binary(
        self, op: n.Operator, sides: list[Syntax], span: Span, expected: t.Type | None
    ) -> n.Expression:
        is_test = op in ("==", "!=", "<", "<=", ">", ">=")
        left, right = self.together(sides, None if is_test else expected)
        if op in ("==", "!="):
            left, right = self.pair(left, right)
            if not t.is_collection(left.type):
                return n.Binary(span, t.BOOL, op, left, right)
            same = n.BuiltinCall(span, t.BOOL, Builtin.SAME, [left, right])
            return same if op == "==" else n.Unary(span, t.BOOL, "not", same)
        if op in "+-" and t.is_collection(left.type):
            type, (left, right) = to.unify([left, right])
            joined = t.Collection(t.member_of(type))
            return n.Binary(span, joined, "union" if op == "+" else "without", left, right)
        if not is_test and t.STEP in (t.required(left.type), t.required(right.type)):
            hint = "write `offset(cell, way, 2)` to go by one, or `[step(0, 1), step(1, 0)]`"
            raise error("wrong-type", "steps cannot be added or multiplied", span, hint)
        plain = t.required(left.type)
        type = plain if is_test and isinstance(plain, t.Enum) else t.INT
        left, right = to.convert(left, type), to.convert(right, type)
        return n.Binary(span, t.BOOL if is_test else t.INT, op, left, right)

    def index(
        self, whole: Syntax, key: Syntax, span: Span, expected: t.Type | None
    ) -> n.Expression:
        holder = self.value(whole, expected)
        if isinstance(holder.type, t.Per):
            entry = n.Lookup(span, holder.type.value, holder, self.typed(key, holder.type.key))
            return self.use_code(entry, [], "this entry")
        if not t.is_collection(holder.type):
            raise to.mismatch(holder, "a collection or a `per` value", "drop the square brackets")
        return n.Nth(span, t.member_of(to.collection(holder).type), holder, self.typed(key, t.INT))

    def binder(self, tree: Syntax, expected: t.Type | None = None) -> n.Binder:
        """Binds the name in the present scope, even if its source has an error."""
        name, source_tree, reach, where = tree.children
        try:
            source = to.collection(self.value(source_tree, expected))
        except (RulesError, AlreadyReported):
            self.locals.setdefault(str(name), n.Local(str(name), t.UNKNOWN, self.span(name)))
            raise
        binder = n.Binder(self.span(name), self.bind(name, t.member_of(source.type)), source)
        if reach:
            word, limit = reach.children
            if getattr(source, "function", None) not in (Builtin.RAYS, Builtin.REGION):
                hint = "use `where` to leave out members"
                message = f"`{word}` can only follow `rays(…)` or `region(…)`"
                raise error("syntax", message, self.span(word), hint)
            binder.reach, binder.until = self.condition(limit), word == "until"
        if where:
            binder.condition = self.condition(where.children[0])
        return binder

    def query(self, tree: Syntax, expected: t.Type | None, as_test: bool = False) -> n.Query:
        span = self.span(tree)
        with self.nested():
            if tree.data == "mapped":
                binders = [self.binder(binder) for binder in tree.children[1].children]
                value = self.value(tree.children[0], expected)
                value = to.condition(value) if as_test else to.storable(to.single(value))
                return n.Query(span, t.Collection(value.type), binders, value)
            (name, source), clauses = tree.children[0].children, tree.children[1:]
            if name.data != "call" or len(name.children) > 1:
                hint = "write `card in me.hand where …`, with a name of your own choosing"
                raise error("syntax", "a new name must stand before `in`", self.span(name), hint)
            parts = [name.children[0], source, *[None, *clauses][-2:]]
            binder = self.binder(Tree("binder", parts), expected)
        local = binder.local
        return n.Query(
            span, t.Collection(local.type), [binder], n.LocalValue(span, local.type, local)
        )

    def arguments(
        self, name: str, span: Span, given: list[Syntax], wanted: Parameters
    ) -> list[n.Expression]:
        if len(given) != len(wanted):
            shape = ", ".join(f"{parameter} {type}" for parameter, type in wanted)
            hint = f"it is declared with `({shape})`" if wanted else "write it without brackets"
            needs = {0: "no values", 1: "1 value"}.get(len(wanted), f"{len(wanted)} values")
            message = f"`{name}` takes {needs} in brackets, but has {len(given) or 'none'}"
            raise error("argument-count", message, span, hint)
        return [self.typed(tree, type) for tree, (_, type) in zip(given, wanted, strict=True)]

    def call(self, tree: Syntax, expected: t.Type | None) -> n.Expression:
        token, *given = tree.children
        name, span, symbols = str(token), self.span(tree), self.symbols
        if not given:
            return self.lookup(name, span, expected)
        if name in symbols.formulas:
            return self.call_formula(name, span, [], given)
        if name in symbols.kinds:
            return self.grid_item(symbols.kinds[name], span, given, None)
        if name in BUILT_INS and name not in symbols.broken:
            return call_built_in(self, name, span, given, expected)
        if name in symbols.effects:
            hint = "call it on a line of its own, or move the sum into a formula"
            raise error("wrong-type", f"`{name}` is an effect, so it has no value", span, hint)
        if name in BORROWED and not misspelling(name, symbols.formulas):
            raise error("unknown-name", f"`{name}` is not a formula", span, BORROWED[name])
        known = [*symbols.formulas, *BUILT_INS, *symbols.kinds]
        raise symbols.unknown(name, "a formula", self.span(token), known)

    def possible(self, span: Span, given: list[Syntax]) -> n.Expression:
        hint = "use it in an action, an effect or a `do`; for a `log`, name it with `let` first"
        raise error(
            "no-player", "`possible` asks what `me` can do, so it cannot stand here", span, hint
        )

    def call_formula(
        self, name: str, span: Span, first: list[n.Expression], given: list[Syntax]
    ) -> n.Expression:
        declared = self.symbols.formulas[name]
        wanted = signature(declared.parameters)
        arguments = [to.convert(value, wanted[0][1]) for value in first]
        arguments += self.arguments(name, span, given, wanted[len(first) :])
        formula = declared.define()
        return n.FormulaCall(span, formula.result, formula, arguments)

    def grid_item(
        self, kind: t.Kind, span: Span, given: list[Syntax], owner: n.Expression | None
    ) -> n.Expression:
        if kind.name in self.symbols.broken:
            raise AlreadyReported
        if not kind.axes:
            hint = f"name an item, such as `{next(iter(kind.items), 'my_item')}`"
            raise error("wrong-type", f"`{kind}` has no grid to look an item up in", span, hint)
        if kind.per_player and not owner:
            hint = f"say whose: `me.{kind.per_player}(…)`"
            raise error("wrong-type", f"each player has their own `{kind}` grid", span, hint)
        axes = [(axis.field.name, axis.field.type) for axis in kind.axes]
        return n.GridItem(span, kind, kind, self.arguments(kind.name, span, given, axes), owner)

    def member(self, whole: Syntax, part: Syntax) -> n.Expression:
        token, *given = part.children
        name, span, symbols = str(token), self.span(token), self.symbols
        if whole.data == "call" and not self.is_declared(left := str(whole.children[0])):
            named = (
                t.PLAYER if left == "Player" else symbols.enums.get(left) or symbols.kinds.get(left)
            )
            if named and len(whole.children) == 1:
                if not (word := symbols.members(named).get(name)):
                    raise symbols.unknown(name, t.describe(named), span, symbols.members(named))
                self.arguments(name, span, given, [])
                return n.Constant(span, named, word)
        owner = self.value(whole)
        holder = to.present(owner)
        parts = self.parts_of(holder, span)
        if (found := parts.get(name) or self.own_item(holder, name, span)) is None:
            return self.formula_of(owner, name, span, given, list(parts))
        if isinstance(found, n.Pieces) and given:
            return self.grid_item(found.kind, span, given, holder)
        return self.use_code(found, given, name)

    def parts_of(self, holder: n.Expression, span: Span) -> dict[str, n.Expression]:
        parts: dict[str, n.Expression] = {}
        state: dict[str, t.Variable] = {}
        if isinstance(holder.type, t.Kind):
            state = holder.type.state
            for name, field in holder.type.fields.items():
                parts[name] = n.Printed(span, field.type, field, holder)
        elif holder.type == t.PLAYER:
            state = self.symbols.player
            parts["seat"] = n.BuiltinCall(
                span, t.Int(0, len(self.symbols.seats) - 1), Builtin.SEAT, [holder]
            )
            for kind in self.symbols.kinds.values():
                if kind.per_player:
                    parts[kind.per_player] = n.Pieces(span, t.Collection(kind), kind, holder)
        return parts | {name: n.StateValue(span, v.type, v, holder) for name, v in state.items()}

    def own_item(self, holder: n.Expression, name: str, span: Span) -> n.Expression | None:
        for kind in self.symbols.kinds.values() if holder.type == t.PLAYER else []:
            if kind.per_player and name in kind.items:
                return n.OwnItem(span, kind, kind.items[name], holder)
        return None

    def formula_of(
        self, owner: n.Expression, name: str, span: Span, given: list[Syntax], parts: list[str]
    ) -> n.Expression:
        def accepts(parameters: list[n.Local]) -> bool:
            return bool(parameters) and t.alike(t.core(parameters[0].type), t.core(owner.type))

        fitting = [key for key, f in self.symbols.formulas.items() if accepts(f.parameters)]
        if name in fitting:
            return self.call_formula(name, span, [owner], given)
        if not t.is_single(owner.type):
            hint = f"say which member, with `choose` or as in `sum(x.{name} for x in …)`"
            if name in BUILT_INS or name in BORROWED:
                hint = BORROWED.get(name, f"write `{name}(…)` round it")
            raise to.mismatch(owner, f"one thing with a `{name}`", hint)
        if str(t.core(owner.type)) in self.symbols.broken:
            raise AlreadyReported
        what = f"something that {t.describe(t.required(owner.type))} has"
        hint = missing_part(self.symbols, t.core(owner.type), name) or ""
        if hint and not misspelling(name, parts + fitting):
            raise error("unknown-name", f"`{name}` is not {what}", span, hint)
        if t.core(owner.type) == t.PLAYER:
            parts += [key for k in self.symbols.kinds.values() if k.per_player for key in k.items]
        raise self.symbols.unknown(name, what, span, parts + fitting)

    def use_code(self, value: n.Expression, given: list[Syntax], name: str) -> n.Expression:
        """Calls a formula field. Without its arguments, it can still be tested for being blank."""
        code = value.type
        if isinstance(code, t.Code) and code.result and (given or not code.parameters):
            arguments = self.arguments(name, value.span, given, code.parameters)
            return n.CodeCall(value.span, code.result, value, arguments)
        self.arguments(name, value.span, given, [])
        return value
