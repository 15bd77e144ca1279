"""The sheets of an xlsx or xlsm file, through openpyxl. Macros are never read."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import repeat
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import cell_style
from openpyxl.utils.cell import range_boundaries

from boardwright import limits
from boardwright.files.tables import sheets
from boardwright.files.tables.grid import Budget, Merge
from boardwright.files.tables.sheets import Archive, Line, Sheet
from boardwright.files.text import start_of

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z$0-9:]{2,30})["']""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how Excel writes a control character
_LAST_ROW = 1_048_576  # of any spreadsheet
_SMALL_PART_ELEMENTS = 200_000

# It prints when a style is missing, and standard output may be JSON or an editor's protocol.
vars(cell_style)["print"] = lambda *_: None


class _Archive(Archive):
    """openpyxl streams the parts that it opens, and builds a tree of those that it reads."""

    @cached_property
    def checked(self) -> set[str]:
        return set()

    def open(self, name: Any, *arguments: Any, **settings: Any) -> IO[bytes]:
        if name not in self.checked:
            self.check_part(name, limits.WORKBOOK_ELEMENTS)
            self.checked.add(name)
        return super().open(name, *arguments, **settings)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        self.check_part(name, _SMALL_PART_ELEMENTS)
        return super().read(name)


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        found = [(sheet.name, rel.target) for sheet, rel in self.parser.find_sheets()]
        self.parts = dict(found)
        if len(set(self.parts.values())) < len(found):
            raise ValueError("sheets share a name or a part, which would be read over and over")
        super().read_worksheets()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """Charts hold no table."""


def read_xlsx(data: bytes, name: str) -> list[Sheet]:
    archive, budget = _Archive(data, name), Budget(start_of(name))

    @cache
    def book(computed: bool) -> Any:
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
        reader.archive = archive
        reader.read()
        return reader

    def lines(title: str) -> Iterator[Line]:
        # A formula with no saved result looks blank, unless the sheet is read a second way.
        has_formulas = any(map(_FORMULA.search, archive.chunks(book(True).parts[title])))
        written = _rows(book(False).wb[title]) if has_formulas else repeat(())
        for number, (row, codes) in enumerate(
            zip(_rows(book(True).wb[title]), written, strict=False), 1
        ):
            if not row:  # one that the file leaves out
                if number > _LAST_ROW:
                    raise budget.over(f"{_LAST_ROW:,} rows, counting empty ones")
                if number % 1024 == 0:
                    budget.add(1024)
                continue
            texts = ["" if cell.value is None else _text(cell) for cell in row]
            for column, code in enumerate(codes):
                if code.data_type == "f" and not texts[column] and row[column].data_type == "n":
                    texts[column] = sheets.formula_cell(str(code.value))
            if texts := sheets.counted(budget, texts):
                yield number, texts

    def merges(title: str) -> list[Merge]:
        """openpyxl tells of these only if it holds the whole sheet in memory."""
        found = []
        for chunk in archive.chunks(book(True).parts[title]):
            for reference in _MERGE.findall(chunk):
                left, top, right, bottom = (n or 1 for n in range_boundaries(reference.decode()))
                found.append(Merge(range(top, bottom + 1), range(left - 1, right)))
        return found

    return [
        Sheet(
            s.title, s.sheet_state != "visible", partial(lines, s.title), partial(merges, s.title)
        )
        for s in book(True).wb.worksheets
    ]


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # the stated size is often wrong
    return sheet.iter_rows()


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e":
        return sheets.error_cell(str(value))
    if cell.data_type == "d":
        return sheets.date_cell(str(value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return sheets.number_cell(value, _is_percentage(cell.number_format))
    text = str(value)
    return sheets.text_cell(
        _ESCAPE.sub(lambda m: chr(int(m[1], 16)), text) if "_x" in text else text
    )


def _is_percentage(number_format: str) -> bool:
    return "%" in number_format and sheets.is_percentage(number_format)
