"""The names in reach while one piece of code is checked."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from lark import Token

from boardwright.diagnostics import Note, Report, Span, TooManyErrors, error, misspelling
from boardwright.files.nodes import Scalar
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.geometry import COMPASSES
from boardwright.language.symbols import AlreadyReported, SymbolTable, Syntax, check_name, span_in

VALUES = ("me", "players", "neutrals", "start_player", "straight", "around")
# Each word that is settled by its use costs a few more checks of the whole code.
_MOST_TRIED = 20

Meaning = t.Word | t.Item | t.Seat


class Scope:
    """`in_formula` is set where `me` cannot be seen at all."""

    def __init__(
        self, symbols: SymbolTable, code: Scalar, locals: list[n.Local], in_formula: bool
    ) -> None:
        self.symbols = symbols
        self.code = code
        self.locals = {local.name: local for local in locals}
        self.in_formula = in_formula
        self.ended: dict[str, n.Local] = {}
        self.parameters = locals
        self.settled: dict[Span, Meaning] = {}
        self.words_tried = 0
        # In a trial, the types that other shared words are taken to have, if they can.
        self.trial: list[t.Type] | None = None

    def checker_class(self) -> type[Scope]:
        """What checks this code again, for a trial."""
        return type(self)

    def check_all(self) -> None:
        """Checks the whole code, for its errors alone."""
        raise NotImplementedError

    def span(self, node: Syntax | Token) -> Span:
        return span_in(self.code, node)

    def text(self, tree: Syntax) -> str:
        return " ".join(self.code.text[tree.meta.start_pos : tree.meta.end_pos].split())

    @contextmanager
    def nested(self) -> Iterator[None]:
        outer = dict(self.locals)
        try:
            yield
        finally:
            self.ended |= {name: local for name, local in self.locals.items() if name not in outer}
            self.locals = outer

    def bind(self, token: Token, type: t.Type) -> n.Local:
        name, span = str(token), self.span(token)
        old = self.locals.get(name)
        if old and old.type != t.UNKNOWN:
            message, note = f"`{name}` is already in use here", Note("named here", old.span)
            raise error(
                "duplicate", message, span, "choose another name; a local never changes", note
            )
        local = self.locals[name] = n.Local(name, type, span)
        check_name(name, span)
        return local

    def is_declared(self, name: str) -> bool:
        """Whether a bare name is a local, state, an option or a formula without parameters."""
        symbols = self.symbols
        formula = symbols.formulas.get(name)
        named = name in self.locals or name in symbols.table or name in symbols.options
        return named or bool(formula and not formula.parameters)

    def is_known(self, name: str) -> bool:
        """Whether a bare name means something, or is likely a slip for something that does."""
        symbols = self.symbols
        names = [*self.locals, *symbols.table, *symbols.player, *symbols.options, *symbols.formulas]
        names += [*symbols.broken, *VALUES]
        names += [part for kind in symbols.kinds.values() for part in (*kind.fields, *kind.state)]
        return name in names or name in symbols.words or bool(misspelling(name, names))

    def lookup(self, name: str, span: Span, expected: t.Type | None) -> n.Expression:
        symbols = self.symbols
        if local := self.locals.get(name):
            if local.type == t.UNKNOWN:
                raise AlreadyReported
            return n.LocalValue(span, local.type, local)
        if variable := symbols.table.get(name):
            return n.StateValue(span, variable.type, variable, None)
        if option := symbols.options.get(name):
            return n.OptionValue(span, option.type, option)
        if self.is_declared(name):
            formula = symbols.formulas[name].define()
            return n.FormulaCall(span, formula.result, formula, [])
        if member := symbols.members(expected).get(name):
            return n.Constant(span, t.type_of(member), member)
        if enum := symbols.enums.get(name):
            return n.Constant(span, t.Collection(enum), tuple(enum.words))
        if kind := symbols.kinds.get(name):
            return n.Pieces(span, t.Collection(kind), kind)
        meanings = [*symbols.words.get(name, []), *(s for s in symbols.seats if s.name == name)]
        if name in VALUES and not (meanings and expected is None):
            return self.built_in(name, span)
        if (
            name in COMPASSES
            and name not in symbols.broken
            and (expected == t.STEP or not meanings)
        ):
            return self.built_in(name, span)
        if len(meanings) > 1 and name not in symbols.broken:
            if meaning := self.settled.get(span) or self.settle_by_use(meanings, span):
                return n.Constant(span, t.type_of(meaning), meaning)
            choices = " or ".join(f"`{t.type_of(meaning)}.{name}`" for meaning in meanings)
            raise error(
                "ambiguous-name", f"`{name}` has several meanings", span, f"write {choices}"
            )
        if meanings and name not in symbols.broken:
            return n.Constant(span, t.type_of(meanings[0]), meanings[0])
        raise self.unknown(name, span, expected)

    def settle_by_use(self, meanings: Sequence[Meaning], span: Span) -> Meaning | None:
        """The one meaning of a shared word that suits the rest of the code best, as where a loop
        over `wood..brick` looks up `stock[g]`."""
        if self.trial is not None:
            if alike := [meaning for meaning in meanings if t.type_of(meaning) in self.trial]:
                return alike[0]
            raise AlreadyReported
        self.words_tried += 1
        for others_follow in (False, True) if self.words_tried <= _MOST_TRIED else ():
            counts = [self.errors_with(meaning, span, others_follow) for meaning in meanings]
            if counts.count(min(counts)) == 1:
                return self.settled.setdefault(span, meanings[counts.index(min(counts))])
        return None

    def errors_with(self, meaning: Meaning, span: Span, others_follow: bool) -> int:
        symbols = copy.copy(self.symbols)
        symbols.report = Report()
        scope = self.checker_class()(symbols, self.code, self.parameters, self.in_formula)
        scope.settled = self.settled | {span: meaning}
        scope.trial = [t.type_of(meaning)] if others_follow else []
        with suppress(TooManyErrors), symbols.attempt():
            scope.check_all()
        return symbols.report.error_count

    def built_in(self, name: str, span: Span) -> n.Expression:
        if name == "me":
            if self.in_formula:
                hint = "give the formula a parameter, such as `p Player`, and use that"
                raise error("no-player", "a formula cannot see `me`", span, hint)
            return n.Me(span, t.PLAYER)
        if name == "start_player":
            return n.StateValue(span, t.PLAYER, self.symbols.start_player, None)
        if name in ("players", "neutrals"):
            seats = tuple(s for s in self.symbols.seats if s.neutral == (name == "neutrals"))
            return n.Constant(span, t.Collection(t.PLAYER), seats)
        return n.Constant(span, t.Collection(t.STEP), COMPASSES[name])

    def unknown(self, name: str, span: Span, expected: t.Type | None) -> Exception:
        symbols = self.symbols
        if name in symbols.broken or str(expected) in symbols.broken:
            return AlreadyReported()
        hints = {
            "this": "`this` is the item whose code is running, so only an item's code has it",
            "value": "`value` is for an item's `modify`, or a variant that replaces code",
            "actor": "`actor` is for an item's `when`",
        }
        if name in symbols.player:
            hints[name] = f"each player has one: write `me.{name}`"
        elif name in symbols.formulas:
            hints[name] = f"this formula takes arguments: write `{name}(…)` or `….{name}`"
        elif any(name in kind.fields or name in kind.state for kind in symbols.kinds.values()):
            hints[name] = f"say whose it is: `this.{name}` or `some_item.{name}`"
        if name not in hints and (local := self.ended.get(name)):
            hint = "a name lasts to the end of its block: check the indents between there and here"
            note = Note("it is named here", local.span)
            return error("unknown-name", f"`{name}` is out of reach here", span, hint, note)
        if name in hints:
            return error("unknown-name", f"`{name}` has no meaning here", span, hints[name])
        members = symbols.members(expected)
        known = [*members, *self.locals, *symbols.table, *symbols.options, *VALUES]
        known += [name for name, formula in symbols.formulas.items() if not formula.parameters]
        known += [*symbols.enums, *symbols.kinds, "true", "false", "none", *COMPASSES]
        if not members:
            known += [*symbols.words, *symbols.members(t.PLAYER)]
        elif expected and not name[0].isupper():  # a type is no slip for one of its members
            known = [
                each for each in known if each not in symbols.enums and each not in symbols.kinds
            ]
            if expected != t.PLAYER and not misspelling(name, known):
                return symbols.unknown(name, t.describe(expected), span, members)
        return symbols.unknown(name, "a known name", span, known)
