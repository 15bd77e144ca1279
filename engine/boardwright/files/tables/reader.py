"""Tables as people save them to entries under `items`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path

from boardwright import limits
from boardwright.diagnostics import Report, RulesError, error, hints, misspelling, suggest
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, entries, is_blank, text_of
from boardwright.files.sources import SourceProvider
from boardwright.files.tables.delimited import read_delimited, whole_text
from boardwright.files.tables.encodings import decode_table
from boardwright.files.tables.grid import Grid, Row
from boardwright.files.tables.headings import Headings, Kind
from boardwright.files.tables.items import make_items
from boardwright.files.tables.rows import Record, Rows
from boardwright.files.tables.workbook import WORKBOOKS, is_workbook, read_workbook
from boardwright.files.text import display_name, refuse_lookalikes

SUFFIXES = ".csv", ".tsv", ".txt", ".tab", *WORKBOOKS
NO_HEADINGS = Row(0, [], ())


@dataclass(frozen=True)
class Table:
    """One entry of `rows`. `file` names a file in `folder`, or is the table itself."""

    file: Scalar
    folder: Path
    sheet: Scalar | None = None
    encoding: Scalar | None = None
    headings: Scalar | None = None
    columns: list[Entry] = field(default_factory=list)

    @classmethod
    def of(cls, node: Node, folder: Path) -> Table:
        if isinstance(node, Scalar):
            return cls(node, folder)

        def setting(key: str) -> Scalar | None:
            value = node.get(key) if isinstance(node, Mapping) else None
            return value if isinstance(value, Scalar) and not is_blank(value) else None

        if not (file := setting("file")) or not isinstance(node, Mapping):
            hint = "write `{file: cards.xlsx, sheet: Trees}`"
            raise error("missing-key", "this table needs `file`", node.span, hint)
        sheet, encoding, headings = map(setting, ("sheet", "encoding", "headings"))
        return cls(file, folder, sheet, encoding, headings, entries(node.get("columns")))


def read_tables(
    tables: list[Table],
    kind: Kind,
    earlier: Collection[str],
    provider: SourceProvider,
    report: Report,
) -> dict[str, Entry]:
    """The items by id, which join the `earlier` ones. A bad heading is only reported."""
    records: list[Record] = []
    for table in tables:
        headings = Headings(kind, table.columns)
        grid = open_table(table, headings.fit, provider, report)
        records += Rows(grid, headings, header_of(table, grid, headings), report).records()
        if len(records) > limits.PIECES:
            message = f"the tables are over the item limit of {limits.PIECES:,} pieces"
            raise error("limit", message, table.file.span, "use fewer rows")
    return make_items(records, kind, earlier, report)


def open_table(
    table: Table, fit: Callable[[list[Row]], int], provider: SourceProvider, report: Report
) -> Grid:
    """`fit` scores the first rows, to choose a sheet or a separator."""
    name, span = table.file.text.strip().replace("\\", "/"), table.file.span
    if "\n" in name:
        return read_delimited(table.file, fit, in_place=True)
    if not name.lower().endswith(SUFFIXES):
        raise _not_a_table(table, name)
    path = table.folder / name
    data, shown = provider.read(path, span, limits.TABLE_BYTES), display_name(path)
    if is_workbook(data) or name.lower().endswith(WORKBOOKS):
        data = data if isinstance(data, bytes) else b""
        return read_workbook(data, shown, span, table.sheet, fit, report)
    return read_delimited(whole_text(decode_table(data, shown, table.encoding, report)), fit)


def _not_a_table(table: Table, name: str) -> RulesError:
    refuse_lookalikes(table.file)
    files = [path.name for suffix in SUFFIXES for path in table.folder.glob(f"*{suffix}")]
    meant = misspelling(name, sorted(files), loosely=True)
    hint = hints(
        meant and f"did you mean `{meant}`?",
        "name a .csv, .tsv, .xlsx, .xlsm, .xls or .ods file, or write the table under `rows: |`",
    )
    return error("table", f"`{name}` is not a table that can be read", table.file.span, hint)


def header_of(table: Table, grid: Grid, headings: Headings) -> Row:
    if not grid.rows:
        hint = "start it with a row of headings, such as `name,points,cost`"
        raise error("table", "this table is empty", table.file.span, hint)
    if table.headings:
        by_number = {"none": NO_HEADINGS} | {str(row.number): row for row in grid.rows}
        if stated := by_number.get(text_of(table.headings)):
            return stated
        message = f"the table has no headings in row `{table.headings.text}`"
        raise error("bad-value", message, table.headings.span, "write a row's number, or `none`")
    if header := headings.find(grid.rows):
        return header
    first = grid.rows[0]
    for column, text in enumerate(first.texts):
        if re.match(r"\w+[，；、]\w", text):
            refuse_lookalikes(grid.scalar(first, column))
    names = ["id", "name", *headings.kind.types]
    slips = (suggest(text, names) for text in first.texts if misspelling(text, names))
    hint = hints(
        next(slips, None),
        "map a column by its heading or its letter: `rows: {file: …, columns: {A: name}}`",
        "add `headings: none` if the first row is an item",
    )
    message = f"no heading of this table is `id`, `name` or a field of {headings.kind.name}"
    raise error("table", message, grid.span(first, 0), hint)
