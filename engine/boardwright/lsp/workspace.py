"""The files that an editor has open, the files beside them, and which use which."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from boardwright.diagnostics import RulesError
from boardwright.files.sources import DISK, Unsaved, real_path
from boardwright.files.text import decode
from boardwright.language.syntax.parser import age_parses
from boardwright.lsp.checked import Checked, CheckedRules, CheckedTests
from boardwright.lsp.recognition import YAML_SUFFIXES, Format, extended_files, format_of
from boardwright.lsp.text import composed

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
_MOST_KEPT = 40
_MOST_FOLDERS = 2000
_CHECKS_A_GENERATION = 25
_NOT_SEARCHED = ("node_modules", "__pycache__", "site-packages")


class Workspace:
    """Paths are real ones. A check is kept until one of the files that it read has changed."""

    def __init__(self, roots: list[Path] | None = None) -> None:
        self.roots = roots or []
        self.texts: dict[Path, str] = {}
        self._formats: dict[Path, Format | None] = {}
        self._kept: dict[Path, tuple[Checked, dict[Path, object]]] = {}
        self._owners: dict[Path, Path | None] = {}
        self._checks = 0

    def edit(self, path: Path, text: str) -> None:
        self.texts[path] = text
        self._formats[path] = self._format(path, self._formats.get(path), ())
        if self._formats[path] == "rules":  # it may now name a table that nothing did
            self._owners = {t: o for t, o in self._owners.items() if o or t.name not in text}

    def close(self, path: Path) -> None:
        self.texts.pop(path, None)
        self._formats.pop(path, None)
        self.files_changed()

    def files_changed(self) -> None:
        self._owners.clear()

    def with_texts(self, texts: dict[Path, str]) -> Workspace:
        """How things would be after some edits."""
        other = Workspace(self.roots)
        other.texts = self.texts | texts
        return other

    def text(self, path: Path) -> str:
        """As an editor would show it."""
        if path in self.texts:
            return self.texts[path]
        try:
            return decode_only(DISK.read(path))
        except RulesError:
            return ""

    def format(self, path: Path) -> Format | None:
        return self._formats.get(path) or self._format(path, None, ())

    def _format(self, path: Path, was: Format | None, above: tuple[Path, ...]) -> Format | None:
        if path.suffix.lower() not in YAML_SUFFIXES or path in above:
            return None
        if found := format_of(path, text := composed(self.text(path)), was):
            return found
        bases = (real_path(path.parent / name) for name in extended_files(text)[:1])
        return "rules" if any(self._format(b, None, (*above, path)) for b in bases) else None

    def _stamp(self, path: Path) -> object:
        if path in self.texts:
            return self.texts[path]
        try:
            found = path.stat()
        except (OSError, ValueError):
            return None
        return found.st_mtime_ns, found.st_size, found.st_ino

    def check(self, path: Path, format: Format = "rules") -> Checked:
        checked, stamps = self._kept.pop(path, (None, {}))
        is_same = checked and checked.format == format
        if not (checked and is_same and all(self._stamp(p) == s for p, s in stamps.items())):
            checked = self._checked(path, format)
            stamps = {file: self._stamp(file) for file in checked.files}
        self._kept[path] = checked, stamps
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return checked

    def _checked(self, path: Path, format: Format) -> Checked:
        self._checks += 1
        if self._checks % _CHECKS_A_GENERATION == 0:
            age_parses()
        if format == "rules":
            return CheckedRules(path, Unsaved(self.texts))
        tests = CheckedTests(path, Unsaved(self.texts))
        if tests.game and tests.game != path:
            game = self.check(tests.game)
            # As `test` does: the copy of a game is tested by the copy of its tests.
            is_copy = tests.beside not in game.files and tests.beside != path
            if is_copy and self.format(tests.beside) == "rules":
                game = self.check(tests.beside)
            tests.use(game)
        return tests

    def subject(self, path: Path) -> tuple[Path, Format] | None:
        """The file whose check covers this one: itself, or the rules that name a table."""
        if format := self.format(path):
            return path, format
        if path.suffix.lower() not in TABLE_SUFFIXES:
            return None
        owner = self._owners.get(path)
        if path not in self._owners or (owner and path.name not in self.text(owner)):
            named = (p for p in self.yaml_files(path) if path.name in self.text(p))
            users = (p for p in named if self.format(p) == "rules")
            owner = self._owners[path] = next((p for p in users if self._names(p, path)), None)
        return (owner, "rules") if owner else None

    def _names(self, rules: Path, table: Path) -> bool:
        checked = self.check(rules)
        return table in checked.files or (
            not checked.names.document and rules.parent == table.parent
        )

    def checked(self, path: Path) -> Checked | None:
        subject = self.subject(path)
        return self.check(*subject) if subject else None

    def checked_but_for(self, path: Path, line: int) -> Checked | None:
        """An earlier check will do for completion, if only the line being typed has changed."""
        subject = self.subject(path)
        checked, stamps = self._kept.get(subject[0], (None, {})) if subject else (None, {})
        old = stamps.get(path)
        if checked and isinstance(old, str) and checked.names.document:
            before, now = composed(old).split("\n"), composed(self.text(path)).split("\n")
            below = len(now) - line
            is_near = before[: line - 1] == now[: line - 1] and 0 <= len(now) - len(before) <= 1
            others = (self._stamp(p) == stamp for p, stamp in stamps.items() if p != path)
            if is_near and before[len(before) - below :] == now[line:] and all(others):
                return checked
        return self.checked(path)

    def yaml_files(self, near: Path) -> Iterator[Path]:
        """The open ones, those beside a file, and those in the editor's folders."""

        def found() -> Iterator[Path]:
            yield from list(self.texts)
            is_inside = any(near.is_relative_to(root) for root in self.roots)
            for root in [near.parent, *self.roots]:
                yield from _walk(root)
            if not is_inside:
                yield from _walk(near.parent.parent, 1)

        seen: set[Path] = set()
        for path in found():
            if path.suffix.lower() in YAML_SUFFIXES and (real := real_path(path)) not in seen:
                seen.add(real)
                yield real

    def users(self, path: Path, near: Path) -> list[Checked]:
        """Every file of rules or tests that reads one, however indirectly, and the file itself."""
        files = dict.fromkeys([*self.yaml_files(near), path])
        ours = {p: (f, self.text(p)) for p in files if (f := self.format(p))}
        found, stems = dict[Path, Checked](), [path.stem]
        for stem in stems:  # a file that uses another names it, which spares checking the rest
            for file, (format, text) in ours.items():
                may_use = file not in found and (stem in text or file.name.startswith(stem))
                if may_use and path in (checked := self.check(file, format)).files:
                    found[file] = checked
                    stems.append(file.stem)
        return list(found.values())


def _walk(root: Path, most: int = _MOST_FOLDERS) -> Iterator[Path]:
    for folder, folders, files in islice(os.walk(root), most):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_SEARCHED)
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(YAML_SUFFIXES))


def decode_only(data: bytes | str) -> str:
    """Letters stay as they are, since an editor's columns count them so."""
    if isinstance(data, str):
        return data
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return decode(data, "").text
