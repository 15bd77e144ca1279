"""What every format of table is read into: rows of text, each cell with its place."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from boardwright import limits
from boardwright.diagnostics import Cell, RulesError, Span, error
from boardwright.files.nodes import Scalar


class Number(str):
    """A workbook's number. Some programs store 3 as `3.0`, though the sheet shows `3`."""

    __slots__ = ()


class Unusable(str):
    """A date, an error or a formula with no result. It does no harm where nothing reads it."""

    problem: str


def unusable(text: str, problem: str) -> Unusable:
    cell = Unusable(text or "?")
    cell.problem = problem
    return cell


class Row(NamedTuple):
    """`number` counts from 1, as in the sheet. `starts` has each cell's offset in the text."""

    number: int
    texts: list[str]
    starts: Sequence[int]

    def text(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""


class Merge(NamedTuple):
    """Cells that show as one, by their rows' numbers and their columns' indexes."""

    rows: range
    columns: range


@dataclass(eq=False)
class Grid:
    """The rows that are not empty. `sheet` is set for a workbook; a table written in the rules is
    `in_place`. `headers` gathers the rows that turn out to be headings."""

    text: Scalar
    rows: list[Row]
    sheet: str | None = None
    merges: Sequence[Merge] = ()
    in_place: bool = False
    headers: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text.span.source.tables.append(self)

    def span(self, row: Row, column: int) -> Span:
        return self.text.span_at(row.starts[min(column, len(row.starts) - 1)])

    def scalar(self, row: Row, column: int, text: str | None = None) -> Scalar:
        """A cell, or `text` in its place."""
        written, start = row.texts[column], row.starts[column]
        span = self.text.span_at(start, len(written) or 1)
        if self.sheet is None and ('"' in written or "\n" in written):
            runs, doubled = [(0, span)], 0
            for match in re.finditer('["\n]', written):
                doubled += self.text.text.startswith('""', start + match.start() + doubled)
                runs.append((match.end(), self.text.span_at(start + match.end() + doubled)))
            return Scalar(text or written, span, True, runs=tuple(runs))
        return Scalar(str(text or written), span, True)

    def cell_at(self, span: Span) -> Cell | None:
        def place(offset: int) -> tuple[int, int]:
            found = self.text.span_at(offset)
            return found.line, found.column

        wanted = span.line, span.column
        index = bisect_right(self.rows, wanted, key=lambda row: place(row.starts[0]))
        if not index or span.line > place(len(self.text.text.rstrip()))[0]:
            return None
        row = self.rows[index - 1]
        column = bisect_right(row.starts, wanted, key=place) - 1
        above = [header for header in self.headers if header.number < row.number]
        heading = "" if row in self.headers or not above else above[-1].text(column)
        name = "" if self.in_place else cell_name(row.number, column)
        return Cell(name, " ".join(heading.split()), self.sheet or "")


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def cell_name(number: int, column: int) -> str:
    return f"{column_letters(column)}{number}"


class Budget:
    """Stops the reading of a table that is too large, before it has taken much memory."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.rows = self.filled = self.passed = 0

    def add(self, cells: int, filled: int = 0, rows: int = 1) -> None:
        """Counts some rows that are alike."""
        self.rows += rows * bool(filled)
        self.filled += rows * filled
        self.passed += rows * max(1, cells)
        if self.rows > limits.SHEET_ROWS:
            raise self.over(f"{limits.SHEET_ROWS:,} rows")
        if self.filled > limits.SHEET_CELLS:
            raise self.over(f"{limits.SHEET_CELLS:,} cells")
        if self.passed > limits.SHEET_AREA:
            raise self.over(f"{limits.SHEET_AREA:,} cells, counting empty ones")

    def check_width(self, columns: int) -> None:
        if columns > limits.SHEET_COLUMNS:
            raise self.over(f"{limits.SHEET_COLUMNS:,} columns")

    def over(self, limit: str) -> RulesError:
        message = f"the table is over the limit of {limit}"
        return error("limit", message, self.span, "delete unused rows and columns")
