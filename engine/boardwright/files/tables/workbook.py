"""Opens a workbook of any format, and chooses the sheet that holds the table.

Each format has a reader of its own. calamine reads them all, but gives an error value or a formula
with no result as a blank, which would empty a field in silence.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from boardwright import limits
from boardwright.diagnostics import Report, RulesError, Span, error, suggest
from boardwright.files.names import squash
from boardwright.files.nodes import Scalar
from boardwright.files.tables.grid import Grid, Row
from boardwright.files.tables.sheets import Archive, Sheet, grid_of, too_large
from boardwright.files.yaml.writer import yaml_text

WORKBOOKS = ".xlsx", ".xlsm", ".xls", ".ods"
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE_ROWS = 40


def is_workbook(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(
    data: bytes,
    name: str,
    named_at: Span,
    wanted: Scalar | None,
    fit: Callable[[list[Row]], int],
    report: Report,
) -> Grid:
    """The `wanted` sheet, or else the first of those whose top rows `fit` best."""
    with _refusing_damage(data, name, named_at):
        sheets = _open(data, name)
        if len(sheets) > limits.WORKBOOK_SHEETS:
            raise too_large(name, f"{limits.WORKBOOK_SHEETS:,} sheets")
        sheet = (
            _named(sheets, wanted) if wanted else _likeliest(sheets, name, named_at, fit, report)
        )
        return grid_of(sheet, name)


@contextmanager
def _refusing_damage(data: bytes, name: str, named_at: Span) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (RulesError, ImportError):
        raise
    except Exception as problem:  # the libraries have no one error for a damaged file
        kind = name.rpartition(".")[2].lower()
        hint = f"open it in a spreadsheet, and save it again as {kind} or CSV"
        if "EncryptedPackage".encode("utf-16-le") in data or "encrypted" in str(problem):
            hint = "save it without a password"
        raise error("table", f"`{name}` is not a readable {kind} file", named_at, hint) from None


def _open(data: bytes, name: str) -> list[Sheet]:
    """The content tells the format, since files get renamed. Each library is slow to import."""
    if data.startswith(_COMPOUND_FILE):
        from boardwright.files.tables.xls import read_xls

        return read_xls(data, name)
    if "content.xml" in (archive := Archive(data, name)).namelist():
        from boardwright.files.tables.ods import read_ods

        return read_ods(archive)
    from boardwright.files.tables.xlsx import read_xlsx

    return read_xlsx(data, name)


def _named(sheets: list[Sheet], wanted: Scalar) -> Sheet:
    title = wanted.text.strip()
    for form in str, squash:
        for sheet in sheets:
            if form(sheet.name) == form(title):
                return sheet
    hint = suggest(title, (sheet.name for sheet in sheets))
    raise error("unknown-name", f"the workbook has no sheet `{title}`", wanted.span, hint)


def _likeliest(
    sheets: list[Sheet], name: str, span: Span, fit: Callable[[list[Row]], int], report: Report
) -> Sheet:
    def fitting(hidden: bool) -> list[tuple[int, Sheet]]:
        fits = ((fit(_top(sheet)), sheet) for sheet in sheets if sheet.is_hidden == hidden)
        return [each for each in fits if each[0]]

    if not (tables := fitting(hidden=False) or fitting(hidden=True)):
        return next((sheet for sheet in sheets if not sheet.is_hidden), sheets[0])
    best = max(tables, key=lambda each: each[0])[1]
    others = [sheet.name for _, sheet in tables if sheet is not best]
    hint = f"say which: `rows: {{file: …, sheet: {yaml_text((others or [best.name])[0])}}}`"
    if others:
        listed = ", ".join(f"`{other}`" for other in others[:8])
        message = f"the sheet `{best.name}` of `{name}` is read, though {listed} would fit too"
        report.warning("table", message, span, hint)
    elif best.is_hidden:
        message = f"the hidden sheet `{best.name}` of `{name}` is read, since no other fits"
        report.warning("table", message, span, hint)
    return best


def _top(sheet: Sheet) -> list[Row]:
    return [Row(number, texts, ()) for number, texts in islice(sheet.lines(), _SAMPLE_ROWS)]
