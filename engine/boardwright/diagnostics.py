"""Positions in the user's files, and the messages that point at them."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from boardwright import limits

_MOST_COMPARED = 2000
_LONGEST_LINE = 500


class Cell(NamedTuple):
    """A place in a table: a `name` such as `H2`, its column's heading and its sheet, if it has."""

    name: str
    heading: str
    sheet: str


class CellFinder(Protocol):
    def cell_at(self, span: Span) -> Cell | None: ...


@dataclass(frozen=True, eq=False)
class Source:
    """A file's name as the user would type it, and its text with `\\n` line ends.
    `tables` has those that were read from it."""

    name: str
    text: str = field(repr=False)
    tables: list[CellFinder] = field(default_factory=list, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one line. Lines and columns count characters from 1."""

    source: Source
    line: int
    column: int
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    @property
    def cell(self) -> Cell | None:
        return next(filter(None, (table.cell_at(self) for table in self.source.tables)), None)


@dataclass(frozen=True)
class Note:
    """A second place or fact that explains a diagnostic."""

    message: str
    span: Span | None = None


@dataclass(frozen=True)
class Diagnostic:
    """One mistake. `code` is stable, and `docs/diagnostics.md` lists every one.
    A remark only says how something was read, so it fails nothing, however strict."""

    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning", "remark"] = "error"

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def to_json(self) -> dict[str, object]:
        cell = self.span.cell if self.span else None
        keys = ("severity", "code", "message", "file", "line", "column", "hint")
        return {key: getattr(self, key) for key in keys} | {
            "notes": [*map(_note_text, self.notes), *_cell_note(self.span)],
            **({"cell": cell.name} if cell and cell.name else {}),
        }

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        lines = [f"{place}{self.severity}[{self.code}]: {self.message}"]
        if self.span:
            lines += _excerpt(self.span)
        lines += [f"  note: {_note_text(note)}" for note in self.notes]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        lines += [f"  note: {text}" for text in _cell_note(self.span)]
        return "\n".join(printable(_shortened(line)) for line in lines)


class RulesError(Exception):
    """A fault in the user's files, found while loading them or in play."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def noting(problem: RulesError, *notes: Note) -> RulesError:
    """The same faults, each with more notes."""
    return RulesError(*(replace(d, notes=(*d.notes, *notes)) for d in problem.diagnostics))


class WrongUse(ValueError):
    """A wrong argument from a program, or a wrong flag on the command line."""


class TooManyErrors(Exception):
    """Checking stops, since nobody reads that many messages."""


def error(
    code: str, message: str, span: Span | None = None, hint: str | None = None, *notes: Note
) -> RulesError:
    """One error, ready to raise."""
    return RulesError(Diagnostic(code, message, span, hint, notes))


class Report:
    """Collects diagnostics, so that one run shows every independent mistake."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._seen: set[tuple[str, str, Span | None]] = set()
        self.error_count = 0

    def add(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            self.error_count += diagnostic.severity == "error"
            key = (diagnostic.code, diagnostic.message, diagnostic.span)
            if key not in self._seen:
                self._seen.add(key)
                self.diagnostics.append(diagnostic)

    def error(
        self, code: str, message: str, span: Span | None, hint: str | None = None, *notes: Note
    ) -> None:
        self.add(Diagnostic(code, message, span, hint, notes))

    def warning(
        self, code: str, message: str, span: Span | None, hint: str | None = None, *notes: Note
    ) -> None:
        self.add(Diagnostic(code, message, span, hint, notes, "warning"))

    def remark(
        self, code: str, message: str, span: Span | None, hint: str | None = None, *notes: Note
    ) -> None:
        self.add(Diagnostic(code, message, span, hint, notes, "remark"))

    def stop_if_flooded(self) -> None:
        if len(self.diagnostics) >= limits.DIAGNOSTICS and self.error_count:
            raise TooManyErrors

    def raise_errors(self) -> None:
        if self.error_count:
            raise RulesError(*self.diagnostics)


def _slips(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped to make one word the other."""
    before: list[int] = []
    last = list(range(len(b) + 1))
    for i, char in enumerate(a, 1):
        row = [i]
        for j, other in enumerate(b, 1):
            best = min(last[j] + 1, row[-1] + 1, last[j - 1] + (char != other))
            if i > 1 and j > 1 and char == b[j - 2] and other == a[i - 2]:
                best = min(best, before[j - 2] + 1)
            row.append(best)
        before, last = last, row
    return last[-1]


def _nearest(name: str, known: Iterable[str], loosely: bool) -> list[str]:
    """The known names that are equally near, if any is near enough."""
    word = unicodedata.normalize("NFKC", name[:100]).casefold()
    names = [each for each in dict.fromkeys(known) if each != name]
    allowed = 2 if len(word) > 7 else 1 if len(word) > 2 or loosely else 0
    letters = set(word)
    near: dict[tuple[int, bool], list[str]] = {}
    for candidate in names:
        other = candidate.casefold()
        if abs(len(other) - len(word)) <= allowed and len(letters - set(other)) <= allowed:
            slips = _slips(word, other)
            if slips <= allowed and slips < max(len(word), len(other)):
                other_case = slips > 0 and name[:1].isupper() != candidate[:1].isupper()
                near.setdefault((slips, other_case), []).append(candidate)
    if near:  # swapped letters are the likeliest slip, and then a dropped one
        return sorted(near[min(near)], key=lambda n: (sorted(n) != sorted(name), -len(n), n))
    if not loosely:
        return []
    folded = {candidate.casefold()[:100]: candidate for candidate in names[:_MOST_COMPARED]}
    return [folded[match] for match in difflib.get_close_matches(word, folded, n=1)]


def misspelling(name: str, known: Iterable[str], loosely: bool = False) -> str | None:
    """The known name that is a slip or two from `name`; `loosely`, any that is much like it."""
    return next(iter(_nearest(name, known, loosely)), None)


def suggest(name: str, known: Iterable[str]) -> str | None:
    """A hint for an unknown name: the nearest, else the first few that exist."""
    names = list(dict.fromkeys(known))
    if matches := _nearest(name, names, loosely=True):
        return f"did you mean {' or '.join(f'`{match}`' for match in matches[:3])}?"
    listed = ", ".join(f"`{candidate}`" for candidate in names[:8])
    return f"choose from {listed}{', …' if len(names) > 8 else ''}" if names else None


def hints(*parts: str | None) -> str:
    """Several hints as one."""
    first, *rest = [part for part in parts if part]
    for part in rest:
        first += f"{'' if first.endswith(('?', '…')) else '.'} {part[0].upper()}{part[1:]}"
    return first


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    found = list(diagnostics)
    files = list(dict.fromkeys(each.file for each in found))
    return sorted(found, key=lambda d: (files.index(d.file), d.line or 0, d.column or 0))


def printable(text: str) -> str:
    """One line of the user's text, less anything that could steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        " " if char == "\t" else "\ufffd" if _steers_terminal(char) else char for char in text
    )


def _steers_terminal(char: str) -> bool:
    bidi_control = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return bidi_control or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def _shortened(line: str) -> str:
    """A message may quote a name, and the name may be a whole mangled file."""
    half = _LONGEST_LINE // 2
    return line if len(line) <= 2 * _LONGEST_LINE else f"{line[:half]}…{line[-half:]}"


def _note_text(note: Note) -> str:
    if note.span and (cell := note.span.cell) and cell.name:
        return f"{note.message} ({note.span}, cell {cell.name})"
    return f"{note.message} ({note.span})" if note.span else note.message


def _cell_note(span: Span | None) -> list[str]:
    if not (cell := span and span.cell):
        return []
    if not cell.name:
        return [f"in the table's column `{cell.heading}`"] * bool(cell.heading)
    sheet = f" of the sheet `{cell.sheet}`" * bool(cell.sheet)
    return [f"in cell {cell.name}{sheet}" + f", under `{cell.heading}`" * bool(cell.heading)]


def _excerpt(span: Span) -> list[str]:
    if not 1 <= span.line <= len(span.source.lines):
        return []
    line, start = span.source.lines[span.line - 1], span.column - 1
    if start > 90:
        line, start = "…" + line[start - 60 :], 61
    if len(line) > 120:
        line = line[:119] + "…"
    carets = "^" * max(1, _width(line[start : start + span.length]))
    gutter = " " * len(str(span.line))
    return [f"  {span.line} | {line}", f"  {gutter} | {' ' * _width(line[:start])}{carets}"]
