"""Writes one workbook in each format, and reads a list of cards in few words."""

import datetime
import io
import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import xlwt

from boardwright.files.document import load_document
from boardwright.rules.check import analyse
from boardwright.runtime.names import plain
from validation.kit import write


@dataclass
class Sheet:
    """A merge is its first and last row, then its first and last column, all from 0."""

    rows: list
    name: str = "Cards"
    hidden: bool = False
    merges: list = field(default_factory=list)


def xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        page.sheet_state = "hidden" if sheet.hidden else "visible"
        for row in sheet.rows:
            page.append([None if cell == "" else cell for cell in row])
        for top, bottom, left, right in sheet.merges:
            page.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.remove(book.worksheets[0])
    book.save(file)
    return file.getvalue()


def xls(*sheets):
    book, file = xlwt.Workbook(), io.BytesIO()
    for sheet in sheets:
        page = book.add_sheet(sheet.name, cell_overwrite_ok=True)
        page.visibility = int(sheet.hidden)
        for merge in sheet.merges:
            page.merge(*merge)
        for y, row in enumerate(sheet.rows):
            for x, cell in enumerate(row):
                if cell == "#REF!":
                    page.row(y).set_cell_error(x, cell)
                elif isinstance(cell, datetime.date):
                    page.write(y, x, cell, xlwt.easyxf(num_format_str="YYYY-MM-DD"))
                elif cell != "":
                    page.write(y, x, cell)
    book.save(file)
    return file.getvalue()


def _ods_cell(cell, more):
    if isinstance(cell, bool):
        more += f' office:value-type="boolean" office:boolean-value="{str(cell).lower()}"'
    elif isinstance(cell, int | float):
        more += f' office:value-type="float" office:value="{cell}"'
    elif isinstance(cell, datetime.date):
        more += f' office:value-type="date" office:date-value="{cell}"'
    elif cell:
        more += ' office:value-type="string"' + ' calcext:value-type="error"' * (cell == "#REF!")
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(cell).splitlines())
    return f"<table:table-cell{more}>{lines}</table:table-cell>"


def ods(*sheets):
    body = []
    for sheet in sheets:
        spans = {
            (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
            f' table:number-columns-spanned="{right - left + 1}"'
            for top, bottom, left, right in sheet.merges
        }
        style = ' table:style-name="hidden"' * sheet.hidden
        body.append(f"<table:table table:name={quoteattr(sheet.name)}{style}>")
        for y, row in enumerate(sheet.rows):
            cells = "".join(_ods_cell(cell, spans.get((y, x), "")) for x, cell in enumerate(row))
            body.append(f"<table:table-row>{cells}</table:table-row>")
        body.append("</table:table>")
    return ods_of("".join(body))


def ods_of(tables):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = (
        f"<office:document-content {names} xmlns:calcext="
        '"urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">'
        '<office:automatic-styles><style:style style:name="hidden">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(workbook, part, change):
    """A zipped workbook with one part changed."""
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {part: change(parts.get(part, b""))})


WRITERS = {"xlsx": xlsx, "xlsm": xlsx, "xls": xls, "ods": ods}
GAME = """\
players: 1
enums: {T: [x, y, salt_marsh]}
components:
  Card:
    fields: {%s}
    %s
phases: {play: {do: nothing, next: end}}
"""


def checked(name, settings=None):
    """Each card's fields and copies that are not blank, and all that is said of the game."""
    analysis = analyse(load_document(name), settings=settings)
    cards = {
        item.name: {field.name: plain(value) for field, value in item.printed.items() if value}
        | ({"copies": item.copies} if item.copies != 1 else {})
        for item in analysis.symbols.kinds["Card"].items.values()
    }
    return cards, analysis.diagnostics


def read(table, fields="points: int", file="cards.csv", rows=None, more=""):
    write(table if isinstance(table, bytes) else table.encode(), file)
    return checked(write(GAME % (fields, f"rows: {rows or file}\n    {more}")))
