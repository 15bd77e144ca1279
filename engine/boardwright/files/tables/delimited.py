"""CSV and its kin to rows. The `csv` module would not say where a cell stands."""

from __future__ import annotations

import contextlib
import re
from array import array
from collections.abc import Callable, Iterator
from itertools import accumulate, islice

from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.nodes import Scalar
from boardwright.files.tables.grid import Budget, Grid, Row

_MARKS = ",;\t|"
_FENCE = re.compile(r"```\w* *")  # of a table that was copied out of Markdown
_SAMPLE_ROWS = 40
_SAMPLE_CHARACTERS = 200_000


def whole_text(source: Source) -> Scalar:
    """A file as one scalar. Empty lines hold no cell, so they need no place."""
    runs = [(0, Span(source, 1, 1))]
    budget, line, done = Budget(runs[0][1]), 1, 0
    for match in re.finditer(r"\n(?=[^\n])", source.text):
        budget.add(4)  # a line costs more memory than a cell does
        line, done = line + source.text.count("\n", done, match.end()), match.end()
        runs.append((done, Span(source, line, 1)))
    return Scalar(source.text, runs[0][1], runs=tuple(runs))


def read_delimited(table: Scalar, fit: Callable[[list[Row]], int], in_place: bool = False) -> Grid:
    """`fit` says how well the first rows read, by which the separator is chosen."""
    if stated := re.match(r'"?sep=([,;\t|])"?[,;\t ]*\n', table.text, re.IGNORECASE):
        mark, start = stated[1], stated.end()
    else:
        mark, start = max(_MARKS, key=lambda mark: _rank(table, mark, fit)), 0
    return Grid(table, list(_rows(table, mark, start, len(table.text))), in_place=in_place)


def _rank(table: Scalar, mark: str, fit: Callable[[list[Row]], int]) -> tuple[int, int]:
    rows: list[Row] = []
    start = len(table.text) - len(table.text.lstrip(f"{_MARKS} \n"))
    start = table.text.rfind("\n", 0, start) + 1
    with contextlib.suppress(RulesError):
        rows += islice(_rows(table, mark, start, start + _SAMPLE_CHARACTERS), _SAMPLE_ROWS)
    # Rows that part evenly settle a tie, but one column parts evenly at any mark that it lacks.
    widths = [len(row.texts) for row in rows]
    evenness = [(widths.count(width) - 1) * (width - 1) for width in widths]
    return fit(rows), max(evenness, default=0) if widths and max(widths[:3]) > 1 else 0


def _rows(table: Scalar, mark: str, at: int, end: int) -> Iterator[Row]:
    text, budget, number = table.text, Budget(table.span), 0
    budget.add(text.count("\n", at, end))
    while at < min(end, len(text)):
        number += 1
        stop = found if (found := text.find("\n", at)) >= 0 else len(text)
        line = text[at:stop]
        if not line.strip(f"{mark} ") or (line.startswith("```") and _FENCE.fullmatch(line)):
            at = stop + 1
            continue
        budget.add(line.count(mark))
        if '"' in line:
            row, at = _quoted_row(table, mark, at, number, budget)
        else:
            budget.check_width(line.count(mark) + 1)
            raw = line.split(mark)
            ends = accumulate((len(cell) + 1 for cell in raw), initial=at - 1)
            next(ends)
            starts = [end - len(cell.lstrip()) for end, cell in zip(ends, raw, strict=True)]
            row, at = Row(number, [cell.strip() for cell in raw], array("i", starts)), stop + 1
        if filled := len(row.texts) - row.texts.count(""):
            budget.add(0, filled)
            yield row


def _quoted_row(table: Scalar, mark: str, at: int, number: int, budget: Budget) -> tuple[Row, int]:
    """A row, and where the next begins."""
    text, texts, starts = table.text, list[str](), array("i")
    cell = re.compile(rf' *+(?:"((?:[^"]++|"")*+)" *(?=[{mark}\n]|\Z)|([^{mark}\n]*))')
    while match := cell.match(text, at):
        group = 2 if match[1] is None else 1
        raw = match[group]
        if group == 2 and raw.startswith('"') and raw.count('"') % 2:
            span = table.span_at(match.start(group))
            hint = "close the quote, and double any quote inside the cell"
            raise error("table", "this cell's quote is not closed", span, hint)
        starts.append(match.end(group) - len(raw.lstrip()))
        texts.append(raw.strip().replace('""', '"') if group == 1 else raw.strip())
        budget.check_width(len(texts))
        at = match.end() + 1
        if text[at - 1 : at] != mark:
            break
    return Row(number, texts, starts), at
