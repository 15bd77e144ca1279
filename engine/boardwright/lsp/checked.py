"""One file of rules or rule tests, checked as its files stood at one moment."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from boardwright.diagnostics import Diagnostic, Report, RulesError
from boardwright.files.bundled import find_game
from boardwright.files.document import load_document
from boardwright.files.nodes import Entry, Mapping, Node, child, entries, text_of
from boardwright.files.schema import check_structure
from boardwright.files.sources import Recording, SourceProvider, real_path
from boardwright.files.text import start_of
from boardwright.language import types as t
from boardwright.language.check.statements import Statements
from boardwright.language.symbols import SymbolTable
from boardwright.language.syntax.parser import try_parse
from boardwright.lsp.index import Occurrence, occurrences
from boardwright.lsp.mending import Mender
from boardwright.lsp.names import Names
from boardwright.lsp.parts import Code, Part
from boardwright.lsp.picks import Picks
from boardwright.lsp.reading import scratch, without_slips
from boardwright.lsp.recognition import Format
from boardwright.lsp.rule_parts import UNREADABLE, RuleParts
from boardwright.lsp.scenario_parts import RuleTestParts
from boardwright.lsp.text import Stretch, path_of
from boardwright.rules.check import analyse


def no_names() -> Names:
    start = t.Variable("start_player", t.PLAYER, start_of(""))
    return Names(SymbolTable(Report(), start), None)


class Checked:
    """`files` has every file that was asked for, and `bases` the rules among them, the furthest
    first. A file's `index` also covers the tables that it names."""

    format: Format = "rules"
    names: Names
    picks: Picks
    diagnostics: list[Diagnostic]
    bases: tuple[Path, ...] = ()

    def __init__(self, path: Path, provider: SourceProvider) -> None:
        self.path, self.recording = path, Recording(provider)
        self.mender = Mender(self.recording)
        self.root = self.mender.yaml(path)

    @property
    def files(self) -> list[Path]:
        return self.recording.paths

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def parts(self, root: Node, provider: SourceProvider | None = None) -> Iterator[Part]:
        raise NotImplementedError

    @cached_property
    def index(self) -> list[Occurrence]:
        parts = self.parts(self.root, self.mender) if self.root else ()
        found = occurrences(parts, self.names, self.picks)
        return [each for each in found if each.at[:2] not in self.mender.touched]

    def at(self, cursor: Stretch) -> Occurrence | None:
        near = [each for each in self.index if each.at.touches(cursor)]
        words = (each for each in reversed(near) if each.symbol.sort != "operator")
        return next(words, None)


class CheckedRules(Checked):
    def __init__(self, path: Path, provider: SourceProvider) -> None:
        super().__init__(path, provider)
        mender = self.mender
        document = (
            mender.attempt(lambda: load_document(path, provider=mender)) if self.root else None
        )
        analysis = analyse(document) if document else None
        self.names = Names(analysis.symbols, document) if analysis else no_names()
        self.picks = Picks(self.names, analysis.call_graph if analysis else None)
        self.bases = tuple(reversed(document.bases)) if document else ()
        found = analysis.diagnostics if analysis else []
        self.diagnostics = mender.slips + mender.independent([*found, *self.behind_slips(found)])

    def parts(self, root: Node, provider: SourceProvider | None = None) -> Iterator[Part]:
        return RuleParts(self.names, self.path.parent, provider).of_file(root)

    def behind_slips(self, found: list[Diagnostic]) -> Iterator[Diagnostic]:
        """The checker gives up on a block that does not parse, so it gets the other lines."""
        lines = {d.span.line for d in found if d.span and path_of(d.span.source) == self.path}
        if not self.root or not any(d.code in ("syntax", "indent", "odd-character") for d in found):
            return
        for part in self.parts(_around(self.root, lines)):
            if isinstance(part, Code) and part.start == "block":
                if try_parse(part.scalar.text, "block"):
                    continue
                code, slips, lost = without_slips(part.scalar)
                symbols = scratch(self.names.symbols)
                symbols.broken |= lost | {"value"}
                if tree := try_parse(code.text, "block"):
                    with contextlib.suppress(*UNREADABLE):
                        Statements(symbols, code, list(part.locals), False).block(tree)
                blamed = lines | {slip.line for slip in slips}
                yield from (slip for slip in slips[1:] if slip.line not in lines)
                for each in symbols.report.diagnostics:
                    if each.line not in blamed and not lost & {
                        *re.findall(r"`(\w+)`", each.message)
                    }:
                        yield each


def _around(node: Node, lines: set[int]) -> Node:
    """Only the entries that some lines are in."""
    if not isinstance(node, Mapping):
        return node
    kept = Mapping(node.span)
    for entry, after in zip_longest(entries(node), entries(node)[1:]):
        first, last = entry.key.span.line, after.key.span.line if after else max(lines, default=0)
        if any(first <= line <= last for line in lines):
            kept.entries[entry.key.text] = Entry(entry.key, _around(entry.value, lines))
    return kept


class CheckedTests(Checked):
    """Only their shape: the rest takes running them. `use` gives them their game."""

    format = "tests"

    def __init__(self, path: Path, provider: SourceProvider) -> None:
        super().__init__(path, provider)
        self.names = no_names()
        self.picks = Picks(self.names, None)
        self.diagnostics = list(self.mender.slips)
        self.game: Path | None = None
        self.beside = real_path(path.with_name(f"{path.name.partition('.')[0]}.yaml"))
        try:
            if named := child(self.root, "game"):
                game = find_game(text_of(named), path.parent, named.span)
                self.recording.read(game, named.span)
                self.game = real_path(game)
        except RulesError as problem:
            self.diagnostics += problem.diagnostics
        try:
            if self.root:
                check_structure(self.root, "tests")
        except RulesError as problem:
            self.diagnostics += self.mender.independent(problem.diagnostics)

    def use(self, game: Checked) -> None:
        self.names, self.picks, self.bases = game.names, game.picks, (*game.bases, game.path)
        self.recording.paths += [path for path in game.files if path not in self.files]
        self.diagnostics += game.errors

    def parts(self, root: Node, provider: SourceProvider | None = None) -> Iterator[Part]:
        return RuleTestParts(self.names).of_file(root)
