"""The sheets of an old Excel file, through xlrd."""

from __future__ import annotations

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd  # type: ignore[import-untyped]

from boardwright import limits
from boardwright.files.tables import sheets
from boardwright.files.tables.grid import Budget, Merge
from boardwright.files.tables.sheets import Line, Sheet
from boardwright.files.text import start_of


def read_xls(data: bytes, name: str) -> list[Sheet]:
    _refuse_circular_sectors(data)
    budget = Budget(start_of(name))
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,  # which the merged cells are part of
        on_demand=True,
        ragged_rows=True,
    )
    formats = {key: form.format_str for key, form in book.format_map.items()}
    percentages = [sheets.is_percentage(formats.get(style.format_key)) for style in book.xf_list]

    # Only a loaded sheet tells whether it is hidden, and its empty cells take memory too.
    loaded = Budget(start_of(name))
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        loaded.add(sheet.nrows + sum(map(sheet.row_len, range(sheet.nrows))))
        types = [sheet.row_types(row) for row in range(sheet.nrows)]
        empty = sum(row.count(xlrd.XL_CELL_EMPTY) + row.count(xlrd.XL_CELL_BLANK) for row in types)
        if sum(map(len, types)) - empty > limits.SHEET_CELLS:
            raise loaded.over(f"{limits.SHEET_CELLS:,} cells")

    def lines(index: int) -> Iterator[Line]:
        sheet = book.sheet_by_index(index)
        for row in range(sheet.nrows):
            texts = [_text(cell, percentages) for cell in sheet.row(row)]
            if texts := sheets.counted(budget, texts):
                yield row + 1, texts

    def merges(index: int) -> list[Merge]:
        return [
            Merge(range(top + 1, bottom + 1), range(left, right))
            for top, bottom, left, right in book.sheet_by_index(index).merged_cells
        ]

    return [
        Sheet(
            title,
            bool(book.sheet_by_index(index).visibility),
            partial(lines, index),
            partial(merges, index),
        )
        for index, title in enumerate(book.sheet_names())
    ]


def _refuse_circular_sectors(data: bytes) -> None:
    """xlrd would follow a damaged chain of short sectors round and round, until memory ran out."""
    container = xlrd.compdoc.CompDoc(data, logfile=io.StringIO())
    for stream in container.dirlist:
        is_short = stream.tot_size < container.min_size_std_stream
        if is_short and stream.name.lower() in ("workbook", "book"):
            sector, seen = stream.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("a chain of sectors runs in a circle")
                seen.add(sector)
                sector = container.SSAT[sector]


def _text(cell: Any, percentages: list[bool]) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            return sheets.text_cell(cell.value)
        case xlrd.XL_CELL_NUMBER:
            number = int(cell.value) if cell.value.is_integer() else cell.value
            return sheets.number_cell(number, percentages[cell.xf_index])
        case xlrd.XL_CELL_BOOLEAN:
            return "true" if cell.value else "false"
        case xlrd.XL_CELL_DATE:
            return sheets.date_cell("(a date)")
        case xlrd.XL_CELL_ERROR:
            return sheets.error_cell(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return ""
