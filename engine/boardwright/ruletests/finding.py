"""Which files of rule tests a name stands for, and the game that each is to be run on."""

from __future__ import annotations

import glob
import os
from dataclasses import dataclass
from pathlib import Path

from boardwright.diagnostics import Diagnostic, RulesError, error
from boardwright.files import watched
from boardwright.files.bundled import TESTS_SUFFIX, bundled_games, find_game
from boardwright.files.document import Document, load_document
from boardwright.files.nodes import child, text_of
from boardwright.files.schema import read_checked
from boardwright.files.sources import real_path
from boardwright.files.text import read_source
from boardwright.files.yaml.reader import read_yaml


@dataclass(frozen=True)
class Run:
    """A file of tests, and the game to run it on. It is `inherited` from a base of that game."""

    path: Path
    document: Document
    inherited: bool = False


class Finder:
    """`remarks` tells where a name may not mean the game that the user has in mind."""

    def __init__(self, inherited: bool = False) -> None:
        self.inherited = inherited
        self.runs: dict[tuple[Path, Path], Run] = {}
        self.remarks: list[Diagnostic] = []

    def add(self, name: str) -> None:
        """A bundled game, a rules file, a folder or a file of tests."""
        is_folder = os.path.isdir(name) and name not in bundled_games()
        path = Path(name) if is_folder else find_game(name)
        if is_folder:
            wanted = path / f"mine{TESTS_SUFFIX}"
            for folder in path, *(each.parent for each in path.rglob("*.yaml")):
                watched.note(folder / f"*{TESTS_SUFFIX}")
            runs = [
                run
                for each in sorted(path.rglob(f"*{TESTS_SUFFIX}"))
                for run in self.as_named(each)
            ]
        elif path.name.endswith(TESTS_SUFFIX) or child(read_yaml(read_source(path)), "tests"):
            wanted, runs = path, self.as_named(path)
        else:
            wanted, game = path.with_suffix(TESTS_SUFFIX), self.noted(load_document(name))
            runs = [self.on(game, each) for each in tests_beside(path)] + self.of_bases(game)
            if not runs and not self.inherited and any(map(tests_beside, game.bases)):
                hint = f"write some in `{wanted}`, or run those of its base with `--inherited`"
                raise error("no-tests", f"`{name}` has no rule tests", hint=hint)
        if not runs:
            raise error("no-tests", f"`{name}` has no rule tests", hint=f"write some in `{wanted}`")
        for run in runs:
            self.runs.setdefault((real_path(run.path), run.document.files[0]), run)

    def noted(self, game: Document) -> Document:
        found = [d for d in game.diagnostics if d.code in ("bundled-name", "variant-clash")]
        self.remarks += [d for d in found if str(d) not in map(str, self.remarks)]
        return game

    def as_named(self, path: Path) -> list[Run]:
        game = self.noted(named_game(path))
        return [Run(path, game), *self.of_bases(game)]

    def of_bases(self, game: Document) -> list[Run]:
        bases = game.bases if self.inherited else ()
        return [
            Run(path, game, inherited=True)
            for base in bases
            for path in tests_beside(base)
            if not _variant_named(path, base)
        ]

    def on(self, game: Document, path: Path) -> Run:
        """Whatever game a file names, unless that is a variant of this one."""
        if variant := _variant_named(path, game.files[0]):
            return Run(path, variant)
        named = read_checked(read_source(path), "tests").entries["game"].value
        try:
            is_same = real_path(find_game(text_of(named), path.parent)) == game.files[0]
        except RulesError:
            is_same = False
        if not is_same:
            message = f"these tests name `{text_of(named)}`, but are run on `{game.reference}`"
            hint = f"write `game: {game.files[0].name}`, to test that however they are run"
            self.remarks.append(Diagnostic("other-game", message, named.span, hint, (), "remark"))
        return Run(path, game)


def tests_beside(rules: Path) -> list[Path]:
    whole = rules.with_suffix(TESTS_SUFFIX)
    watched.note(rules.with_name(f"{glob.escape(rules.stem)}*{TESTS_SUFFIX}"))
    parts = rules.parent.glob(f"{glob.escape(rules.stem)}.*{TESTS_SUFFIX}")
    return [whole] * whole.exists() + sorted(parts)


def named_game(tests: Path) -> Document:
    named = read_checked(read_source(tests), "tests").entries["game"].value
    return load_document(text_of(named), tests.parent, named.span)


def _variant_named(tests: Path, rules: Path) -> Document | None:
    """`mine.short.tests.yaml` may be for a variant of `mine.yaml`."""
    if tests.name == rules.with_suffix(TESTS_SUFFIX).name:
        return None
    try:
        named = named_game(tests)
    except RulesError:
        return None
    return named if real_path(rules) in named.bases else None
