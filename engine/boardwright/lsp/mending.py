"""Reads a game in spite of slips that would stop the reading, so that they hide nothing else."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from boardwright.diagnostics import Diagnostic, RulesError, Span
from boardwright.files.nodes import Node
from boardwright.files.sources import SourceProvider, real_path
from boardwright.files.text import decode, display_name, find_lookalike, plain_form
from boardwright.files.yaml.errors import Mendable
from boardwright.files.yaml.reader import read_yaml
from boardwright.limits import FILE_BYTES
from boardwright.lsp.recognition import YAML_SUFFIXES
from boardwright.lsp.text import WORD, composed, end_of_block, indent_of, is_filled, path_of

_Read = TypeVar("_Read")
_MOST_ROUNDS = 8
_HALF_A_KEY = re.compile(r" *\w+(\([\w ,]*\)?)? *")
_FATAL = ("limit", "format", "encoding")
# What a missing line leads to, with no name in the message to tell it by.
_FOLLOW_FROM_A_GAP = ("missing-key", "unreachable-phase", "no-end")


class Mender:
    """A provider of files as they would be without their slips. Each mend keeps the other lines
    in their places. `fixes` has the lines that are surely what was meant."""

    def __init__(self, below: SourceProvider) -> None:
        self.below = below
        self.texts: dict[Path, str] = {}
        self.slips: list[Diagnostic] = []
        self.touched: set[tuple[Path, int]] = set()
        self.lost: set[str] = set()
        self.fixes: dict[tuple[Path, int], str] = {}

    def read(self, path: Path, named_at: Span | None = None, most: int = FILE_BYTES) -> bytes | str:
        text = self.texts.get(real_path(path))
        return self.below.read(path, named_at, most) if text is None else text

    def yaml(self, path: Path) -> Node | None:
        return self.attempt(lambda: read_yaml(decode(self.read(path), display_name(path))))

    def attempt(self, read: Callable[[], _Read]) -> _Read | None:
        for _ in range(_MOST_ROUNDS):
            try:
                return read()
            except RulesError as problem:
                self.slips += self.independent(problem.diagnostics)
                if not self.mend(problem):
                    break
        return None

    def independent(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Those that a mend cannot have caused."""
        if not self.touched:
            return list(diagnostics)
        known = {(slip.code, str(slip.span)) for slip in self.slips}
        return [d for d in diagnostics if (d.code, str(d.span)) not in known and not self.caused(d)]

    def caused(self, found: Diagnostic) -> bool:
        if found.span and (path_of(found.span.source), found.span.line) in self.touched:
            return True
        if self.lost and (found.severity != "error" or found.code in _FOLLOW_FROM_A_GAP):
            return True
        return bool(self.lost & set(re.findall(r"`(\w+)`", found.message)))

    def mend(self, problem: RulesError) -> bool:
        errors = [d for d in problem.diagnostics if d.severity == "error" and d.span]
        if not errors or any(found.code in _FATAL for found in errors):
            return False
        before = dict(self.texts)
        if isinstance(problem, Mendable) and errors[0].span:
            path, old = path_of(errors[0].span.source), errors[0].span.source.lines
            lines = problem.text.split("\n")
            for number in (at for at, line in enumerate(old) if line != lines[at]):
                self.touched.add((path, number + 1))
                if _HALF_A_KEY.fullmatch(lines[number]):  # or it would join the value above it
                    lines[number] = ""
                elif set(WORD.findall(lines[number])) == set(WORD.findall(old[number])):
                    self.fixes[path, number + 1] = lines[number].rstrip()
            self.texts[path] = "\n".join(lines)
        if self.texts == before:
            for found in errors:
                if found.span and found.code != "missing-key":
                    self.mend_line(found.span, found.code)
        return self.texts != before

    def mend_line(self, span: Span, code: str) -> None:
        path, number = path_of(span.source), span.line - 1
        lines = composed(self.texts.get(path, span.source.text)).split("\n")
        is_yaml = path.suffix.lower() in YAML_SUFFIXES
        while 0 < number < len(lines) and is_yaml and not is_filled(lines[number]):
            number -= 1
        if number >= len(lines) or re.match(r"(extends|game) *:", line := lines[number]):
            return  # without its base, all of a variant is wrong
        char = line[span.column - 1 : span.column]
        if code == "odd-character" and char and (path, number + 1) not in self.touched:
            is_known = find_lookalike(char) is not None
            plain = "  " if char == "\t" else plain_form(char) if is_known else ""
            lines[number] = line.replace(char, ": " if plain == ":" else plain)
            self.fixes[path, number + 1] = lines[number]
            self.touched.add((path, number + 1))
        elif (
            code == "indent" and (path, number + 1) not in self.touched and self.shift(lines, span)
        ):
            self.touched.add((path, number + 1))
        else:
            for gone in range(number, end_of_block(lines, number) if is_yaml else number + 1):
                self.lost.update(WORD.findall(lines[gone].partition(":")[0]) or [""])
                self.lost.update(re.findall(r"\w+(?=[^[]*\])", lines[gone]))  # an enum's words
                self.touched.add((path, gone + 1))
                lines[gone] = ""
        self.texts[path] = "\n".join(lines)

    def shift(self, lines: list[str], span: Span) -> bool:
        """Puts a line one level above the lines under it, or else beside the line before."""
        number = span.line - 1
        after = next(filter(is_filled, lines[number + 1 :]), "")
        before = next(filter(is_filled, reversed(lines[:number])), "")
        is_head = lines[number].partition(" #")[0].rstrip().endswith((":", "|"))
        indent = indent_of(after) - 2 if is_head else indent_of(before) + 2 * before.endswith(":")
        if indent < 0 or indent == indent_of(lines[number]):
            return False
        lines[number] = " " * indent + lines[number].lstrip()
        return True
