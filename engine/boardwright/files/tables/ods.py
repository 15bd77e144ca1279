"""The sheets of an OpenDocument file. They are read as a stream of XML, since the libraries for
this format either hold it whole in memory, or lose merged cells and read errors as blanks."""

from __future__ import annotations

from collections.abc import Callable
from xml.parsers import expat

from boardwright import limits
from boardwright.files.tables import sheets
from boardwright.files.tables.grid import Budget, Merge
from boardwright.files.tables.sheets import Archive, Line, Sheet
from boardwright.files.text import start_of

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0 "
    for name in ("office", "table", "text", "style")
)
_CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0 "
_CELLS = f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"
_PARAGRAPH = f"{_TEXT}p"
_Attributes = dict[str, str]


def read_ods(archive: Archive) -> list[Sheet]:
    archive.check_part("content.xml", limits.WORKBOOK_ELEMENTS)
    content = _Content(Budget(start_of(archive.workbook_name)))
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = content.start, content.end
    parser.CharacterDataHandler = content.write
    for chunk in archive.chunks("content.xml"):
        parser.Parse(chunk)
    parser.Parse(b"", True)
    return content.sheets


def _count(attributes: _Attributes, name: str) -> int:
    return max(1, int(attributes[name])) if name in attributes else 1


class _Content:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.sheets: list[Sheet] = []
        self.lines: list[Line] = []
        self.merges: list[Merge] = []
        self.texts: list[str] = []
        self.style, self.hidden_styles = "", set[str]()
        self.number = self.column = self.repeats = 0
        self.cell: _Attributes | None = None
        self.parts: list[str] = []
        self.depth = 0  # of elements inside the cell
        self.in_paragraph = False
        self.starts: dict[str, Callable[[_Attributes], None]] = {
            f"{_STYLE}style": self.start_style,
            f"{_STYLE}table-properties": self.start_table_style,
            f"{_TABLE}table": self.start_sheet,
            f"{_TABLE}table-row": self.start_row,
        }

    def start(self, tag: str, attributes: _Attributes) -> None:
        if self.cell is not None:
            self.start_in_cell(tag, attributes)
        elif tag in _CELLS:
            self.cell, self.parts = attributes, []
        elif start := self.starts.get(tag):
            start(attributes)

    def start_in_cell(self, tag: str, attributes: _Attributes) -> None:
        self.depth += 1
        if self.depth == 1:  # comments and drawings have paragraphs too, deeper down
            self.in_paragraph = tag == _PARAGRAPH
            self.write("\n")
        elif tag == f"{_TEXT}s":
            spaces = _count(attributes, f"{_TEXT}c")
            self.budget.add(spaces)
            self.write(" " * spaces)
        else:
            self.write({f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(tag, ""))

    def write(self, text: str) -> None:
        if self.in_paragraph:
            self.parts.append(text)

    def end(self, tag: str) -> None:
        if self.depth:
            self.depth -= 1
            self.in_paragraph &= self.depth > 0
        elif self.cell is not None:
            self.end_cell(self.cell)
            self.cell = None
        elif tag == f"{_TABLE}table-row":
            if self.texts:
                texts = sheets.counted(self.budget, self.texts, self.repeats)
                self.budget.add(self.number - (self.lines[-1][0] if self.lines else 0))
                self.lines += [(self.number + n, texts) for n in range(self.repeats)]
            self.number += self.repeats

    def start_style(self, attributes: _Attributes) -> None:
        self.style = attributes.get(f"{_STYLE}name", "")

    def start_table_style(self, attributes: _Attributes) -> None:
        if attributes.get(f"{_TABLE}display") == "false":
            self.hidden_styles.add(self.style)

    def start_sheet(self, attributes: _Attributes) -> None:
        self.lines, self.merges, self.number = [], [], 1
        is_hidden = attributes.get(f"{_TABLE}style-name") in self.hidden_styles
        name = attributes.get(f"{_TABLE}name", "")
        self.budget.add(1000)
        self.sheets.append(Sheet(name, is_hidden, self.lines.copy, self.merges.copy))

    def start_row(self, attributes: _Attributes) -> None:
        self.texts, self.column = [], 0
        self.repeats = _count(attributes, f"{_TABLE}number-rows-repeated")

    def end_cell(self, cell: _Attributes) -> None:
        """Empty cells are only counted, since a row often ends with a thousand of them."""
        repeats = _count(cell, f"{_TABLE}number-columns-repeated")
        if text := _text(cell, "".join(self.parts)):
            self.budget.check_width(self.column + repeats)
            self.texts += [""] * (self.column - len(self.texts)) + [text] * repeats
        rows = _count(cell, f"{_TABLE}number-rows-spanned")
        columns = _count(cell, f"{_TABLE}number-columns-spanned")
        if rows * columns > 1 and text:
            down, across = range(self.number, self.number + rows), self.column + columns
            self.merges.append(Merge(down, range(self.column, across)))
        self.column += repeats


def _text(cell: _Attributes, shown: str) -> str:
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return sheets.error_cell(sheets.text_cell(shown))
    if kind in ("float", "currency", "percentage"):
        number = float(cell[f"{_OFFICE}value"])
        return sheets.number_cell(
            int(number) if number.is_integer() else number, kind == "percentage"
        )
    if kind in ("date", "time"):
        return sheets.date_cell(sheets.text_cell(shown))
    if kind == "boolean":
        return cell[f"{_OFFICE}boolean-value"].lower()
    if not (kind or shown) and (formula := cell.get(f"{_TABLE}formula")):
        return sheets.formula_cell(formula)
    return sheets.text_cell(shown or cell.get(f"{_OFFICE}string-value", ""))
