"""Runs each test in a file of rule tests."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from boardwright.api import Game
from boardwright.diagnostics import Diagnostic, Note, RulesError, error
from boardwright.files.document import Document, load_document
from boardwright.files.names import RESERVED
from boardwright.files.nodes import Node, Scalar, Sequence, child, entries, text_of, to_plain
from boardwright.files.schema import read_checked
from boardwright.files.sources import DISK, SourceProvider
from boardwright.files.text import decode, display_name
from boardwright.language import types as t
from boardwright.language.check.values import read_value, single
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.rules.check import check_rules
from boardwright.ruletests.scenario import OFFER_KEYS, Scenario
from boardwright.runtime.compiled import CompiledGame

_NOT_FOR_PLAYERS = RESERVED | {"table", *OFFER_KEYS}


class Suite:
    """One file of tests. A fault in its shape or in the game is raised; one in a test fails it.
    They are run on `document`, or else on the game that the file names."""

    def __init__(
        self,
        path: Path,
        backend: str = "auto",
        document: Document | None = None,
        provider: SourceProvider = DISK,
    ) -> None:
        root = read_checked(decode(provider.read(path), display_name(path)), "tests")
        named = root.entries["game"].value
        self.document = document or load_document(text_of(named), path.parent, named.span, provider)
        self.symbols: SymbolTable = check_rules(self.document)[0].rules.symbols
        self.tests = {entry.key.text: entry for entry in entries(root.get("tests"))}
        self.backend = backend
        self.games: dict[str, Game] = {}

    @property
    def titles(self) -> list[str]:
        return list(self.tests)

    def run(self, title: str) -> list[Diagnostic]:
        """What is wrong, if anything."""
        test = self.tests[title]
        try:
            problems = Scenario(self.game(test.value), test).run()
        except RulesError as problem:
            problems = problem.diagnostics
        note = Note(f"in the test `{title}`", test.key.span)
        return [replace(found, notes=(*found.notes, note)) for found in problems]

    def game(self, test: Node) -> Game:
        seats, options = child(test, "players"), entries(child(test, "options"))
        names = self.names(seats) if isinstance(seats, Sequence) else ()
        count = len(names) or None
        if isinstance(seats, Scalar):
            count = int(str(read_value(self.symbols, seats, t.INT)))
        settings = {entry.key.text: _setting(entry.value) for entry in options}
        if (key := repr((count, names, settings))) not in self.games:
            self.games[key] = Game(
                CompiledGame(
                    self.document, count, settings, self.backend, probes=True, seat_names=names
                )
            )
        return self.games[key]

    def names(self, seats: Sequence) -> tuple[str, ...]:
        names: list[str] = []
        for seat in (single(item, "a name") for item in seats.items):
            if check_name(seat.text, seat.span, _NOT_FOR_PLAYERS) in names:
                raise error("duplicate", f"`{seat.text}` is listed twice", seat.span, "rename one")
            names.append(seat.text)
        return tuple(names)


def _setting(node: Node) -> str:
    """An option's value as it would be written after `--set name=`."""
    plain = to_plain(node)
    return " + ".join(map(str, plain)) if isinstance(plain, list) else single(node, "a value").text
