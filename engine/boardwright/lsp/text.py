"""Places in an editor's text. The engine counts composed characters from 1, and an editor counts
the code units of its own text from 0."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from boardwright.diagnostics import Source, Span
from boardwright.files.sources import real_path

WORD = re.compile(r"[^\W\d]\w*")
_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Stretch(NamedTuple):
    """Part of one line of a file, counted as a `Span` is. It keeps no text alive."""

    path: Path
    line: int
    column: int
    length: int = 0

    @property
    def end(self) -> int:
        return self.column + self.length

    def touches(self, cursor: Stretch) -> bool:
        is_on_line = self.line == cursor.line and self.path == cursor.path
        return is_on_line and self.column <= cursor.column <= self.end


class Edit(NamedTuple):
    at: Stretch
    text: str


@lru_cache(maxsize=64)
def _real(name: str, folder: Path) -> Path:
    return real_path(folder / name)


def path_of(source: Source) -> Path:
    return _real(source.name, Path.cwd())


def stretch(span: Span) -> Stretch:
    return Stretch(path_of(span.source), span.line, span.column, span.length)


def written_at(span: Span) -> str:
    """The line from a place onwards."""
    lines = span.source.lines
    return lines[span.line - 1][span.column - 1 :] if 0 < span.line <= len(lines) else ""


def composed(text: str) -> str:
    """A text as the engine reads it."""
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", text.removeprefix("\ufeff")))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_filled(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def end_of_block(lines: list[str], first: int) -> int:
    """The index after the last line that is indented under one."""
    end, indent = first + 1, indent_of(lines[first])
    is_key = lines[first].partition(" #")[0].rstrip().endswith(":")
    is_key &= not lines[first].lstrip().startswith("- ")
    for number in range(end, len(lines)):
        if is_filled(line := lines[number]):
            is_member = is_key and line.startswith("- ", indent)  # a list need not be indented
            if indent_of(line) <= indent and not is_member:
                break
            end = number + 1
    return end


def with_edits(text: str, edits: list[Edit]) -> str:
    lines = composed(text).split("\n")
    for at, new in sorted(edits, reverse=True):
        line = lines[at.line - 1]
        lines[at.line - 1] = line[: at.column - 1] + new + line[at.end - 1 :]
    return "\n".join(lines)


class Lines:
    """Converts the columns of one text."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text, self.lines = text, _LINE_END.split(text)
        self.codec, self.width = _CODECS[encoding]

    def _units(self, text: str) -> int:
        return len(text.encode(self.codec, "surrogatepass")) // self.width

    def to_editor(self, line: int, column: int) -> tuple[int, int]:
        index = min(max(line, 1), len(self.lines)) - 1
        text, count = self.lines[index], max(0, column - 1)
        if text.isascii():
            return index, min(count, len(text))
        end = count
        if composed(text) != text:
            while end < len(text) and len(composed(text[: end + 1])) <= count:
                end += max(1, count - len(composed(text[:end])))
        return index, self._units(text[:end])

    def _before(self, index: int, character: int) -> str:
        data = self.lines[index].encode(self.codec, "replace")[: character * self.width]
        return data.decode(self.codec, "ignore")

    def from_editor(self, line: int, character: int) -> tuple[int, int]:
        index = min(line, len(self.lines) - 1)
        return index + 1, len(composed(self._before(index, character))) + 1

    def offset(self, line: int, character: int) -> int:
        """Of an editor's position, in the text as it is."""
        starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]
        return (
            starts[line] + len(self._before(line, character))
            if line < len(starts)
            else len(self.text)
        )
