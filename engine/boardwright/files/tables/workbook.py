"""An xlsx file's cells. Messages show a row as one line, with `|` between the cells."""

from __future__ import annotations

import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

from boardwright import limits
from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.nodes import Scalar
from boardwright.files.sources import SourceProvider
from boardwright.files.tables.cells import Row, UnusableCell, is_header
from boardwright.files.text import display_name, start_of

_MOST_PADDING = 100
_Cell = tuple[str, str | None]  # its text, and why it cannot be used


def read_workbook(path: Path, named_at: Span, provider: SourceProvider) -> Iterator[Row]:
    """The rows of the first sheet that has an `id` column."""
    data, name = provider.read(path, named_at), display_name(path)
    data = data.encode() if isinstance(data, str) else data
    try:
        with warnings.catch_warnings(action="ignore"):
            sheet = _first_table(data, name)
    except RulesError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        hint = "open it in a spreadsheet, and save it again as xlsx or CSV"
        raise error("table", f"`{name}` is not a readable xlsx file", named_at, hint) from None
    lines = [" | ".join(text.replace("\n", " ") for text, _ in row) for row in sheet]
    source = Source(name, "\n".join(lines))
    width = 0
    for number, cells in enumerate(sheet, 1):
        row, column = [], 1
        for text, problem in cells:
            span = Span(source, number, column, max(1, len(text)))
            row.append(
                UnusableCell(text, span, problem=problem) if problem else Scalar(text, span, True)
            )
            column += len(text) + 3
        if row:
            width = max(width, len(row))
            yield row + [Scalar("", row[-1].span)] * min(width - len(row), _MOST_PADDING)


def _first_table(data: bytes, name: str) -> list[list[_Cell]]:
    if (
        sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        > limits.WORKBOOK_BYTES
    ):
        message = f"unpacked, this workbook is over the limit of {limits.WORKBOOK_BYTES:,} bytes"
        raise error("limit", message, start_of(name), "save the one sheet as CSV")
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed).worksheets
        for computed in (True, False)
    )
    count = 0
    for shown, written in zip(values, formulas, strict=True):
        sheet = []
        for page in shown, written:
            page.reset_dimensions()  # the stated size is often wrong
        for row, row_written in zip(shown.iter_rows(), written.iter_rows(), strict=True):
            if (count := count + len(row) + 1) > limits.EXPANDED_NODES:
                message = f"the workbook is over the limit of {limits.EXPANDED_NODES:,} cells"
                raise error("limit", message, start_of(name), "delete unused rows and columns")
            sheet.append([_read(*pair) for pair in zip(row, row_written, strict=True)])
        if any(is_header([text for text, _ in row]) for row in sheet):
            return sheet
    return []


def _read(cell: Any, written: Any) -> _Cell:
    value = cell.value
    if value is None:
        if written.data_type == "f" and cell.data_type == "n":
            return str(written.value), f"the formula in {written.coordinate} has no saved result"
        return "", None
    if cell.data_type in ("e", "d"):
        what = "an error" if cell.data_type == "e" else "a date"
        return str(value), f"cell {cell.coordinate} holds {what}"
    text = str(value).lower() if isinstance(value, bool) else str(value).strip()
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n")), None
