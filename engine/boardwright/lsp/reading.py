"""Reads one piece of code with the real checker, and keeps what it finds even after a mistake."""

from __future__ import annotations

import contextlib
import re
from dataclasses import replace

from lark import Token

from boardwright.diagnostics import Diagnostic, Report, RulesError, Source, Span
from boardwright.files.nodes import Scalar
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.expressions import Expressions
from boardwright.language.check.statements import Statements
from boardwright.language.symbols import AlreadyReported, SymbolTable, Syntax
from boardwright.language.syntax.parser import parse, try_parse
from boardwright.lsp.parts import Code
from boardwright.lsp.rule_parts import UNREADABLE
from boardwright.lsp.text import WORD, indent_of, is_filled

_MOST_SLIPS = 6
_BRANCH = re.compile(r"(either|or)\b")


def scratch(symbols: SymbolTable) -> SymbolTable:
    """The same names, for checking that must leave no trace."""
    return replace(symbols, report=Report(), broken=set(symbols.broken))


class Reader(Statements):
    """The column of each span that it makes is an offset into `text`, plus 1."""

    def __init__(self, symbols: SymbolTable, part: Code, text: str) -> None:
        code = Scalar(text, Span(Source("", text), 1, 1))
        super().__init__(scratch(symbols), code, list(part.locals), not part.sees_me)
        self.part = part
        self.found: list[n.Node] = []
        self.bound: list[n.Local] = []
        self.failed: set[int] = set()

    def checker_class(self) -> type[Expressions]:
        return Statements if self.part.start == "block" else Expressions

    def read(self, tree: Syntax) -> None:
        with contextlib.suppress(*UNREADABLE):
            if self.part.start == "block":
                self.block(tree)
            else:
                self.value(tree.children[0], self.part.expected)

    def statement(self, tree: Syntax, otherwise: Syntax | None = None) -> n.Statement:
        try:
            self.found.append(statement := super().statement(tree, otherwise))
        except (RulesError, AlreadyReported):
            if tree.data in ("assign", "command", "call"):
                self.salvage(tree)
            raise
        return statement

    def value(self, tree: Syntax, expected: t.Type | None = None) -> n.Expression:
        try:
            self.found.append(value := super().value(tree, expected))
        except (RulesError, AlreadyReported):
            self.salvage(tree)
            raise
        return value

    def salvage(self, tree: Syntax) -> None:
        """Checks the operands that a mistake kept the checker from."""
        if id(tree) in self.failed:
            return
        self.failed.add(id(tree))
        operands = [*tree.children]
        if tree.data in ("mapped", "filtered"):
            return
        if tree.data == "member":
            operands = [operands[0], *operands[1].children[1:]]
        for operand in operands:
            sort = getattr(operand, "data", "_op")
            if not sort.endswith("_op") and id(operand) not in self.failed:
                with contextlib.suppress(RulesError, AlreadyReported):
                    self.value(operand.children[1] if sort == "clause" else operand)

    def bind(self, token: Token, type: t.Type) -> n.Local:
        self.bound.append(local := super().bind(token, type))
        return local

    def log(self, tree: Syntax) -> list[str | n.Expression]:
        token = tree.children[0]
        for match in re.finditer(r"\{([^{}]*)\}", token) if isinstance(token, Token) else ():
            padding = " " * ((token.start_pos or 0) + match.start(1))
            if inner := try_parse(padding + match[1], "formula"):
                with contextlib.suppress(RulesError, AlreadyReported):
                    self.value(inner.children[0])
        return []


def without_slips(code: Scalar) -> tuple[Scalar, list[Diagnostic], set[str]]:
    """A block with a harmless line for each that does not parse, what was wrong with those, and
    the words that they had. The other lines keep their places."""
    lines, slips, lost = code.text.split("\n"), list[Diagnostic](), set[str]()
    starts = [0, *(match.end() for match in re.finditer("\n", code.text))]
    filled = [number for number, line in enumerate(lines) if is_filled(line)]
    places = {number: code.span_at(starts[number] + indent_of(lines[number])) for number in filled}
    replaced: set[int] = set()
    while filled and len(replaced) < _MOST_SLIPS:
        try:
            parse(code, "block")
            break
        except RulesError as problem:
            slip = problem.diagnostics[0]
        above = [x for x in filled if places[x].line <= (slip.line or 0)] or filled[:1]
        if not (spare := [x for x in above if x not in replaced]):
            break
        if above[-1] not in replaced:
            slips.append(slip)
        replaced.add(number := spare[-1])
        lost.update(WORD.findall(lines[number]))
        lines[number] = _stand_in(lines, number, [x for x in filled if x > number])
        text = "\n".join(lines)
        offsets = [0, *(match.end() for match in re.finditer("\n", text))]
        runs = tuple((offsets[x] + indent_of(lines[x]), places[x]) for x in filled)
        code = replace(code, text=text, runs=runs)
    return code, slips, lost


def _stand_in(lines: list[str], number: int, later: list[int]) -> str:
    line, indent = lines[number].strip(), indent_of(lines[number])
    after = lines[later[0]] if later else ""
    opens, has_else = indent_of(after) > indent, after.startswith("else", indent)
    if branch := _BRANCH.match(line):
        head = f'{branch[1]} "{number}"'
    elif re.match(r"else\b", line):
        head = "else if true"
    elif opens or has_else:
        head = "if true"
    else:
        return " " * indent + 'log ""'  # which may stand before a `require`
    return " " * indent + head + ("" if opens else " do stop")
