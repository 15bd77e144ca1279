"""What the readers of workbooks share: sheets, their cells as text, and a guarded zip file."""

from __future__ import annotations

import io
import re
import unicodedata
import zipfile
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from boardwright import limits
from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.nodes import Scalar
from boardwright.files.tables.grid import Budget, Grid, Merge, Number, Row, Unusable, unusable
from boardwright.files.text import start_of

Line = tuple[int, list[str]]  # a row's number, and its cells
_CHUNK = 1 << 20
_CELL_END = re.compile(rb"</(?:c|\w+:table-cell)>")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")


class Sheet(NamedTuple):
    """`lines` reads the rows that are not empty, and `merges` is asked once they are read."""

    name: str
    is_hidden: bool
    lines: Callable[[], Iterable[Line]]
    merges: Callable[[], list[Merge]]


def text_cell(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _NOT_TEXT.sub("", re.sub("\r+\n|[\r\v\f]", "\n", text))
    return unicodedata.normalize("NFC", text.strip())


def number_cell(number: float, is_percentage: bool = False) -> str:
    """A sheet shows 15 digits at most, which hides what binary arithmetic gets wrong."""
    if is_percentage:
        return f"{number * 100:.15g}%"
    if isinstance(number, int):
        return str(number)
    nearest = round(number, 0)
    noisy = number != nearest and abs(number - nearest) < 1e-9
    return Number((nearest if noisy else float(f"{number:.15g}")) + 0.0)


def is_percentage(number_format: str | None) -> bool:
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format or "")


def date_cell(text: str) -> Unusable:
    return unusable(text, "holds a date")


def error_cell(text: str) -> Unusable:
    return unusable(text, "holds an error")


def formula_cell(text: str) -> Unusable:
    return unusable(text_cell(text), "has no saved result for its formula")


def counted(budget: Budget, texts: list[str], repeats: int = 1) -> list[str]:
    """A row, less the empty cells at its end."""
    filled = len(texts) - texts.count("")
    budget.add(len(texts), filled, repeats)
    while texts and not texts[-1]:
        texts.pop()
    budget.check_width(len(texts))
    return texts


def grid_of(sheet: Sheet, name: str) -> Grid:
    """Messages show a row as one line, with `|` between the cells."""
    parts: list[str] = []
    rows: list[Row] = []
    offset, last = 0, 1
    for number, texts in sheet.lines():
        offset += number - last
        starts = array("i", accumulate((len(text) + 3 for text in texts), initial=offset))
        offset = starts.pop() - 3
        if offset > 2 * limits.TABLE_BYTES:  # one long text may be shared by many cells
            raise too_large(name, f"{limits.TABLE_BYTES:,} characters in a sheet")
        parts += ["\n" * (number - last), " | ".join(texts).replace("\n", " ")]
        rows.append(Row(number, texts, starts))
        last = number
    source = Source(name, "".join(parts))
    runs = tuple((row.starts[0], Span(source, row.number, 1)) for row in rows)
    text = Scalar(source.text, Span(source, 1, 1), runs=runs)
    return Grid(text, rows, sheet.name, sheet.merges())


def too_large(name: str, limit: str) -> RulesError:
    message = f"this workbook is over the limit of {limit}"
    return error("limit", message, start_of(name), "save the one sheet as CSV")


class Archive(zipfile.ZipFile):
    """A few kilobytes can unpack to gigabytes, so sizes are checked before anything is parsed."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(io.BytesIO(data))
        self.workbook_name = name
        parts = self.infolist()
        if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            raise too_large(name, f"{limits.WORKBOOK_BYTES:,} bytes once unpacked")
        # Only these two are unpacked a piece at a time.
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise zipfile.BadZipFile("no spreadsheet packs its files so")

    def chunks(self, part: str) -> Iterator[bytes]:
        """Pieces of an XML part, each of which ends just before a tag."""
        with zipfile.ZipFile.open(self, part) as file:
            rest = b""
            while chunk := file.read(_CHUNK):
                whole, bracket, after = (rest + chunk).rpartition(b"<")
                rest = bracket + after
                if len(rest) > _CHUNK:
                    raise too_large(self.workbook_name, f"{_CHUNK:,} bytes in one cell")
                yield whole
            yield rest

    def check_part(self, part: str, most_elements: int) -> None:
        elements = cells = 0
        for chunk in self.chunks(part):
            # An empty cell has no end tag.
            if (cells := cells + len(_CELL_END.findall(chunk))) > limits.SHEET_CELLS:
                raise too_large(self.workbook_name, f"{limits.SHEET_CELLS:,} cells")
            if b"<!ENTITY" in chunk.replace(b"\0", b""):
                raise zipfile.BadZipFile("no spreadsheet declares entities")
            if (elements := elements + chunk.count(b"<") - chunk.count(b"</")) > most_elements:
                raise too_large(self.workbook_name, f"{most_elements:,} XML elements in one part")
