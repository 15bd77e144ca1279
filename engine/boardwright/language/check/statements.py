"""Checks blocks of statements. An error in one statement does not hide those in the next."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, TypeVar, assert_never

from lark import Token

from boardwright.diagnostics import RulesError, Span, error
from boardwright.files.names import KEYWORDS
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check import conversions as to
from boardwright.language.check.expressions import Expressions, signature
from boardwright.language.check.signatures import read_number
from boardwright.language.clues import fields_told, shows_items
from boardwright.language.symbols import AlreadyReported, Syntax
from boardwright.language.syntax.parser import parse
from boardwright.language.verbs import VERB_EXAMPLES, VERBS, CodeVerb, Role, Verb

_Named = TypeVar("_Named", n.Menu, n.Event)
_INNER = {
    "inner_if": "if_",
    "inner_choose": "choose",
    "inner_may_choose": "may_choose",
    "inner_may_block": "may_block",
}
_BORROWED = {
    "return": "write `stop` to leave a block",
    "break": "write `stop`, which leaves the whole effect or action",
    "pass": "write `nothing` to do nothing",
    "skip": "write `nothing` to do nothing",
}


def check_requires(block: n.Block, may_open: bool) -> None:
    """`require` belongs among the leading `let` and `log` lines of a block that can be offered."""
    for statement in block:
        if isinstance(statement, n.Require) and not may_open:
            message = (
                "`require` can only open an action, an effect, an item's code or a labelled block"
            )
            hint = "move it to the top, or use `where` or `if`"
            raise error("misplaced-require", message, statement.span, hint)
        may_open &= isinstance(statement, n.Let | n.Log | n.Require)


def _clue(what: n.Expression, fields: list[n.Printed]) -> n.Expression:
    if not t.is_single(what.type) and not isinstance(what, n.Printed):
        raise to.mismatch(what, "a field, or a test of one", "ask about one member, with `in`")
    for index, field in enumerate(fields):
        if any(field.item.type == earlier.item.type for earlier in fields[:index]):
            hint = "reveal each by itself, or name one in a `let` if it need not stay a secret"
            raise error("wrong-type", "a clue is about one field of one item", field.span, hint)
    return what


class Statements(Expressions):
    def check_all(self) -> None:
        self.block(parse(self.code, "block"))

    def block(self, tree: Syntax | None, labelled: bool = False) -> n.Block:
        """A `body`, an `else`, or a whole block, for which the caller checks the `require`s."""
        if tree is None:
            return []
        if tree.data == "else_" and tree.children[0].data == "body":
            return self.block(tree.children[0])
        block: n.Block = []
        with self.nested():
            for statement in tree.children:
                simples, otherwise = [statement], None
                if statement.data == "line":
                    *simples, otherwise = statement.children
                elif statement.data == "joined":
                    simples = statement.children
                for simple in simples:
                    with self.symbols.attempt():
                        if otherwise and (len(simples) > 1 or not _takes_else(simple)):
                            hint = "`else` follows `if` or a decision: check its indent"
                            raise error(
                                "syntax", "`else` cannot stand here", self.span(otherwise), hint
                            )
                        block.append(self.statement(simple, otherwise))
        if tree.data != "block":
            with self.symbols.attempt():
                check_requires(block, labelled)
        return block

    def head(self, check: Any, tree: Syntax | None) -> Any:
        """Checks a statement's first line. After an error, its block is still checked."""
        with self.symbols.attempt():
            return check(tree) if tree else None
        return None

    def statement(self, tree: Syntax, otherwise: Syntax | None = None) -> n.Statement:
        if tree.data in _INNER:
            tree = type(tree)(_INNER[tree.data], [*tree.children, None], tree.meta)
        span, parts = self.span(tree), tree.children
        match tree.data:
            case "let":
                return self.let(parts[0], parts[1], span)
            case "assign":
                return self.assign(parts[0], parts[1].children[0], parts[2], span)
            case "require":
                return n.Require(span, self.condition(parts[0]))
            case "stop":
                return n.Stop(span)
            case "call":
                return self.call_effect(tree)
            case "command":
                command = self.command(tree)
                if isinstance(command, n.Offer):
                    command.otherwise = self.otherwise(otherwise)
                return command
            case "if_":
                return n.If(span, self.head(self.condition, parts[0]), *map(self.block, parts[1:]))
            case "while_":
                return n.While(span, self.head(self.condition, parts[0]), self.block(parts[1]))
            case "repeat":
                return n.Repeat(span, self.head(self.number, parts[0]), self.block(parts[1]))
            case "each":
                where = parts[0] and parts[0].children[0]
                return n.Each(span, self.head(self.condition, where), self.block(parts[1]))
            case "as_":
                player = self.head(lambda tree: self.typed(tree, t.PLAYER), parts[0])
                return n.As(span, player, self.block(parts[1]))
            case "together":
                return n.Together(span, self.block(parts[0]))
            case "for_":
                with self.nested():
                    return n.For(span, self.binders(parts[0]), self.block(parts[1]))
            case "chance":
                with self.nested():
                    first, *rest = (self.head(self.pick, each) for each in parts[0].children)
                    body = self.block(parts[1])
                    for binder in reversed(rest):
                        body = [n.Chance(span, binder, body)]
                    return n.Chance(span, first, body)
            case "may":
                return self.may(tree, self.otherwise(otherwise))
            case "may_block":
                return n.Either(span, True, self.otherwise(parts[2]), [self.branch(*parts[:2])])
            case "either":
                branches = [self.branch(*branch.children) for branch in parts[:-1]]
                return n.Either(span, False, self.otherwise(parts[-1]), _distinct(branches))
        return self.choose(tree)

    def number(self, tree: Syntax) -> n.Expression:
        return self.typed(tree, t.INT)

    def otherwise(self, tree: Syntax | None) -> n.Block | None:
        return self.block(tree) if tree else None

    def binders(self, tree: Syntax) -> list[n.Binder]:
        return [self.head(self.binder, binder) for binder in tree.children]

    def pick(self, tree: Syntax) -> n.Binder:
        binder = self.binder(tree)
        type = binder.local.type
        if not isinstance(type, t.Int | t.Enum | t.Kind) and type not in (t.PLAYER, t.BOOL):
            hint = "pick among items, words, players or numbers, and leave out `none` with `where`"
            raise error(
                "wrong-type", f"nobody can pick {t.describe(type)}", binder.source.span, hint
            )
        return binder

    def let(self, name: Token, tree: Syntax, span: Span) -> n.Let:
        try:
            value = to.storable(self.value(tree))
        except (RulesError, AlreadyReported):
            self.locals.setdefault(str(name), n.Local(str(name), t.UNKNOWN, span))
            raise
        type = t.Collection(value.type.member) if isinstance(value.type, t.Zone) else value.type
        local = self.bind(name, type)
        local.value = value
        return n.Let(span, local, value)

    def assign(self, left: Syntax, op: Any, right: Syntax, span: Span) -> n.Assign:
        name = self.text(left)
        if op == "=" and name.isidentifier() and not self.is_known(name):
            self.locals[name] = n.Local(name, t.UNKNOWN, span)
            hint = f"write `let {name} = …` for a new name, or declare it under `table`"
            raise error("unknown-name", f"there is no state called `{name}`", self.span(left), hint)
        target = self.value(left)
        root = n.root_of(target)
        if not isinstance(root, n.StateValue):
            what, hint = {
                n.Printed: ("a printed field", "declare it under `state`, not `fields`"),
                n.LocalValue: ("a local", "use `let` with a new name, or keep it under `table`"),
                n.OptionValue: ("an option", "keep it under `table`"),
                n.FormulaCall: ("a formula", "change the state that it is worked out from"),
            }.get(
                type(root), ("not state", "assign to something under `table`, `player` or `state`")
            )
            raise error(
                "read-only",
                f"`{self.text(left)}` is {what}, so it cannot change",
                target.span,
                hint,
            )
        if isinstance(target.type, t.Zone):
            hint = f"write `move … to {self.text(left)}`"
            raise error("read-only", "a zone changes only by `move` and `draw`", target.span, hint)
        if isinstance(target.type, t.Per) or (
            op != "=" and not isinstance(target.type, t.Int | t.Collection)
        ):
            raise to.mismatch(target, "a number or a set", "use `=` to replace it")
        return n.Assign(span, target, op.value, self.typed(right, target.type))

    def call_effect(self, tree: Syntax) -> n.Call | n.Nothing:
        token, *given = tree.children
        name, span, symbols = str(token), self.span(tree), self.symbols
        if effect := symbols.effects.get(name):
            return n.Call(
                span, effect, self.arguments(name, span, given, signature(effect.parameters))
            )
        if name == "nothing" and not given:
            return n.Nothing(span)
        hints = _BORROWED | {
            v: f"write it like `{example}`" for v, example in VERB_EXAMPLES.items()
        }
        hints |= {menu: f"it is a menu: write `offer {menu}`" for menu in symbols.menus}
        hints |= {event: f"it is an event: write `emit {event}`" for event in symbols.events}
        hints["value"] = "`value` is for a variant that replaces code of its base"
        if name in hints and name not in symbols.broken:
            raise error("unknown-name", f"`{name}` is not an effect", span, hints[name])
        raise symbols.unknown(
            name,
            "an effect",
            self.span(token),
            [*symbols.effects, "nothing", "stop", "each", "together"],
        )

    def choose(self, tree: Syntax) -> n.Statement:
        picks, body, else_tree = tree.children
        span, optional = self.span(tree), tree.data == "may_choose"
        with self.nested():
            if picks.data == "several":
                amount = picks.children[0]
                ends = amount.children if amount.data == "range" else [amount]
                count, *most = (self.head(self.number, end) for end in ends)
                binder = self.head(self.pick, picks.children[1])
                decision: n.Decision = n.ChooseSeveral(
                    span, optional, None, count, binder, self.block(body), *most
                )
            else:
                binders = [self.head(self.pick, binder) for binder in picks.children]
                decision = n.Choose(span, optional, None, binders, self.block(body))
        decision.otherwise = self.otherwise(else_tree)
        return decision

    def branch(self, label: Token, body: Syntax) -> n.Branch:
        text, span = " ".join(label[1:-1].split()), self.span(label)
        if not text or text == "decline" or not text.isprintable():
            self.symbols.report.error(
                "bad-name", f"{label} cannot be a label", span, "say what the branch does"
            )
        return n.Branch(span, text, self.block(body, labelled=True))

    def may(self, tree: Syntax, otherwise: n.Block | None) -> n.Statement:
        span, first = self.span(tree), tree.children[0]
        if first.data == "command":
            command = self.command(first)
            if isinstance(command, n.Offer):
                return replace(command, optional=True, otherwise=otherwise)
            return n.Either(
                span, True, otherwise, [n.Branch(span, str(first.children[0]), [command])]
            )
        names = [str(benefit.children[1].children[0]) for benefit in tree.children]
        branches = []
        for name, benefit in zip(names, tree.children, strict=True):
            count, call = benefit.children
            label = name if names.count(name) == 1 else self.text(call)
            times = read_number(count, self.span(count)) if count else 1
            branches.append(n.Branch(self.span(call), label, [self.call_effect(call)], times))
        return n.MayRepeat(span, True, otherwise, _distinct(branches))

    def command(self, tree: Syntax) -> n.Statement:
        token, operand, *rest = tree.children
        name, span, symbols = str(token), self.span(tree), self.symbols
        if name not in VERB_EXAMPLES:
            if name in symbols.effects:
                hint = f"write `{name}({self.text(operand)})`"
                raise error(
                    "syntax", "an effect's arguments go in brackets", self.span(operand), hint
                )
            raise symbols.unknown(
                name, "a verb", self.span(token), [*VERB_EXAMPLES, *sorted(KEYWORDS)]
            )
        verb = VERBS[name]
        words, clauses = tuple(str(c.children[0]) for c in rest), [c.children[1] for c in rest]
        if (
            words not in verb.value.clauses
            or (verb in (CodeVerb.OFFER, CodeVerb.EMIT) and operand.data != "call")
            or (verb is CodeVerb.LOG and not self.text(operand).startswith('"'))
        ):
            hint = f"write it like `{verb.value.example}`"
            raise error("syntax", f"`{name}` is not used this way", span, hint)
        match verb:
            case Verb():
                return n.Command(span, verb, self.operands(verb, [operand, *clauses]), words)
            case CodeVerb.RUN:
                return self.run(operand, span)
            case CodeVerb.LOG:
                return n.Log(span, self.log(operand))
            case CodeVerb.OFFER:
                return n.Offer(span, False, None, *self.named(operand, symbols.menus, "a menu"))
            case CodeVerb.EMIT:
                return n.Emit(span, *self.named(operand, symbols.events, "an event"))
            case _:
                assert_never(verb)

    def named(
        self, tree: Syntax, known: dict[str, _Named], what: str
    ) -> tuple[_Named, list[n.Expression]]:
        name, *given = tree.children
        if (target := known.get(name)) is None:
            raise self.symbols.unknown(str(name), what, self.span(name), known)
        wanted = signature(target.parameters)
        return target, self.arguments(str(name), self.span(tree), given, wanted)

    def operands(self, verb: Verb, trees: list[Syntax]) -> list[n.Expression]:
        """Zones are checked first, since they say which kind of item the others must be."""
        given = list(zip(verb.value.roles, trees, strict=True))
        zones = {at: self.zone(tree) for at, (role, tree) in enumerate(given) if role is Role.ZONE}
        first = next(iter(zones.values()), None)

        def operand(at: int, role: Role, tree: Syntax) -> n.Expression:
            match role:
                case Role.ZONE:
                    if first and zones[at].type != first.type:
                        hint = "both zones must hold one kind"
                        raise to.mismatch(zones[at], t.describe(first.type), hint)
                    return zones[at]
                case Role.NUMBER:
                    return self.number(tree)
                case Role.PLAYERS:
                    return self.typed(tree, t.Collection(t.PLAYER))
                case Role.SECRET:
                    return self.secret(tree)
                case Role.PIECES:
                    what = self.value(tree, first.type if first else None)
                    if not isinstance(kind := t.core((first or what).type), t.Kind):
                        raise to.mismatch(what, role.value)
                    return to.convert(
                        what, t.Collection(kind) if t.is_collection(what.type) else kind
                    )
                case _:
                    assert_never(role)

        return [operand(at, role, tree) for at, (role, tree) in enumerate(given)]

    def zone(self, tree: Syntax) -> n.Expression:
        zone = self.value(tree)
        if not isinstance(zone.type, t.Zone):
            raise to.mismatch(zone, "a zone", "name state that is declared with `zone:`")
        return zone

    def secret(self, tree: Syntax) -> n.Expression:
        what = self.value(tree)
        if n.is_hidden_counter(what):
            return what
        if not shows_items(what) and (fields := fields_told(what)):
            return _clue(what, fields)
        if not shows_items(what) or isinstance(what.type, t.Per):
            hint = "a clue tests one field of one item, such as `card.rank < 3`. "
            hint += "To tell anything else about an item, print that on it as a field"
            raise to.mismatch(what, "an item, its field, a zone or hidden state", hint)
        return to.convert(what, t.Collection(t.core(what.type)))

    def possible(self, span: Span, given: list[Syntax]) -> n.Expression:
        tree = given[0]
        if len(given) > 1 or tree.data not in ("call", "member", "index"):
            hint = "write `possible(build)` or `possible(space.task)`"
            raise error("wrong-type", "`possible` asks about one effect", span, hint)
        attempt = self.call_effect(tree) if tree.data == "call" else self.run(tree, self.span(tree))
        return n.Possible(span, t.BOOL, attempt)

    def run(self, tree: Syntax, span: Span) -> n.Run:
        given: list[Syntax] = []
        if tree.data == "member":
            whole, part = tree.children
            name, *given = part.children
            code = self.member(whole, type(part)("call", [name]))
        elif tree.data == "call" and tree.children[0] in self.symbols.effects:
            hint = f"`run` is for an item's code: write just `{self.text(tree)}`"
            raise error("syntax", "an effect is called by its name alone", span, hint)
        else:
            code = self.value(tree)
        if not isinstance(code.type, t.Code) or code.type.result:
            raise to.mismatch(code, "an item's effect", "run a field of the type `effect`")
        return n.Run(span, code, self.arguments("run", code.span, given, code.type.parameters))

    def log(self, tree: Syntax) -> list[str | n.Expression]:
        token = tree.children[0]
        if not isinstance(token, Token):
            raise error(
                "syntax", "`log` takes one text", self.span(tree), "put values in `{…}` inside it"
            )
        parts: list[str | n.Expression] = []
        start, whole = (token.start_pos or 0) + 1, self.code
        for match in re.finditer(r"\{([^{}]*)\}|[^{}]+|.", token[1:-1]):
            if match[0] in "{}" or (match[1] is not None and not match[1].strip()):
                span = whole.span_at(start + match.start())
                raise error("syntax", "braces in a `log` must hold a value", span, "write `{me}`")
            if match[1] is None:
                parts.append(match[0])
                continue
            span = whole.span_at(start + match.start(1))
            inner = Expressions(
                self.symbols, replace(whole, text=match[1], span=span, runs=()), [], False
            )
            inner.locals = dict(self.locals)
            parts.append(to.storable(inner.value(parse(inner.code, "formula").children[0])))
        return parts


def _takes_else(simple: Syntax) -> bool:
    return bool(
        simple.data == "may" or (simple.data == "command" and simple.children[0] == "offer")
    )


def _distinct(branches: list[n.Branch]) -> list[n.Branch]:
    labels: set[str] = set()
    for branch in branches:
        if branch.label in labels:
            hint = "give each its own label, or write `may 2 …` for one thing twice"
            raise error("duplicate", f"two branches are called `{branch.label}`", branch.span, hint)
        labels.add(branch.label)
    return branches
