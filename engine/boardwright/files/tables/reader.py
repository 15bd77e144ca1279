"""Tables as people save them (CSV, TSV, xlsx, or written in place) to entries under `items`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from boardwright import limits
from boardwright.diagnostics import (
    Diagnostic,
    Note,
    Report,
    RulesError,
    Span,
    error,
    hints,
    misspelling,
    suggest,
)
from boardwright.files.nodes import Entry, Mapping, Scalar
from boardwright.files.sources import SourceProvider
from boardwright.files.tables.cells import Row, UnusableCell, fold, is_header
from boardwright.files.text import decode, display_name, odd_character, refuse_lookalikes, start_of

_REMARKS = {"note", "notes", "comment", "comments", "remarks", "備考", "メモ", "备注", "備註"}
_POWERS = {"when": "payday", "modify": "price"}  # with an example of what follows the dot
_TOTALS = {"Total", "TOTAL", "Totals", "Sum", "SUM", "Average", "合計", "合计", "总计"}
_TITLE_ROWS = 30


def read_tables(
    tables: list[Scalar],
    folder: Path,
    fields: dict[str, Scalar],
    report: Report,
    provider: SourceProvider,
) -> dict[str, Entry]:
    """The items of some tables by id. Each names a file in `folder`, or is the table itself.
    A lost row is raised, since the rules may name it; a bad heading is only reported."""
    reader = _Reader(fields, report)
    try:
        for table in tables:
            reader.read(*_rows(table, folder, provider))
    except RulesError as problem:
        reader.lost += problem.diagnostics
    if reader.lost:
        raise RulesError(*reader.lost)
    return reader.items


def _rows(table: Scalar, folder: Path, provider: SourceProvider) -> tuple[Iterator[Row], Span]:
    name = table.text.strip().replace("\\", "/")
    if "\n" in name:
        return _split(table), table.span
    if name.lower().endswith(".xlsx"):
        from boardwright.files.tables.workbook import read_workbook

        return read_workbook(folder / name, table.span, provider), table.span
    if not name.lower().endswith((".csv", ".tsv", ".txt", ".tab")):
        refuse_lookalikes(table)
        files = [path.name for kind in ("csv", "tsv", "xlsx") for path in folder.glob(f"*.{kind}")]
        meant = misspelling(name, sorted(files), loosely=True)
        hint = "name a .csv, .tsv or .xlsx file, or write the table under `rows: |`"
        message = f"`{name}` is not a table that can be read"
        raise error("table", message, table.span, hints(meant and f"did you mean `{meant}`?", hint))
    source = decode(provider.read(folder / name, table.span), display_name(folder / name))
    if len(source.lines) > limits.EXPANDED_NODES:
        raise _too_many_cells(start_of(source.name))
    runs, offset = [], 0
    for number, line in enumerate(source.lines, 1):
        runs.append((offset, Span(source, number, 1)))
        offset += len(line) + 1
    return _split(Scalar(source.text, runs[0][1], runs=tuple(runs))), runs[0][1]


def _too_many_cells(span: Span) -> RulesError:
    message = f"the table is over the limit of {limits.EXPANDED_NODES:,} cells"
    return error("limit", message, span, "delete unused rows and columns")


def _split(table: Scalar) -> Iterator[Row]:
    """Rows of located cells. The `csv` module would not say where a cell stands."""
    text = table.text
    mark = ","
    for line in islice(
        filter(None, (line.strip(",;\t ") for line in text.split("\n"))), _TITLE_ROWS
    ):
        if is_header(re.split(r'[,;\t"]', line)):
            mark = max(",;\t", key=line.count)
            break
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)" *(?=[{mark}\n]|\Z)|([^{mark}\n]*))')
    row: Row = []
    at = count = 0
    while at <= len(text):
        match = cell.match(text, at)
        assert match
        group = 2 if match[1] is None else 1
        start, raw = match.start(group), match[group]
        if group == 2 and raw.startswith('"') and raw.count('"') % 2:
            hint = "close the quote, and double any quote inside the cell"
            raise error("table", "this cell's quote is not closed", table.span_at(start), hint)
        if (count := count + 1) > limits.EXPANDED_NODES:
            raise _too_many_cells(table.span_at(start))
        row.append(_cell(table, start, raw, quoted=group == 1))
        at = match.end() + 1
        if text[at - 1 : at] != mark:
            yield row
            row = []


def _cell(table: Scalar, start: int, raw: str, quoted: bool) -> Scalar:
    start += len(raw) - len(raw.lstrip())
    raw = raw.strip()
    span = table.span_at(start, max(1, len(raw)))
    if not quoted:
        return Scalar(raw, span, quoted=True)
    runs, dropped = [(0, span)], 0
    for match in re.finditer('""|\n', raw):
        dropped += match[0] == '""'
        runs.append((match.end() - dropped, table.span_at(start + match.end())))
    return Scalar(raw.replace('""', '"'), span, quoted=True, runs=tuple(runs))


class _Reader:
    def __init__(self, fields: dict[str, Scalar], report: Report) -> None:
        self.fields, self.report = fields, report
        self.items: dict[str, Entry] = {}
        self.lost: list[Diagnostic] = []

    def read(self, rows: Iterator[Row], span: Span) -> None:
        header = _header(rows, span)
        columns = self.columns(header)
        id_column = [fold(cell.text) for cell in header].index("id")
        for row in rows:
            try:
                self.read_row(row, header, columns, id_column)
            except RulesError as problem:
                self.lost += problem.diagnostics
            if len(self.lost) >= limits.DIAGNOSTICS:
                return
            if len(self.items) > limits.PIECES:
                message = f"the table is over the item limit of {limits.PIECES:,} pieces"
                raise error("limit", message, row[0].span, "use fewer rows")
        if self.items and (last := next(reversed(self.items.values())).key).text in _TOTALS:
            message = f"the row `{last.text}` is read as an item"
            self.report.warning(
                "table", message, last.span, "if it is a sum, start its id with `#`"
            )

    def read_row(self, row: Row, header: Row, columns: dict[int, Row], id_column: int) -> None:
        name = row[id_column] if id_column < len(row) else replace(row[-1], text="")
        cells = [(columns[n], cell) for n, cell in enumerate(row) if n in columns and cell.text]
        if name.text.startswith("#") or (fold(name.text) == "id" and cells):
            return  # a row put aside, or the headings again
        self.label(row, header)
        _refuse_wide_commas(row, len(header))
        for cell in name, *(cell for _, cell in cells):
            if isinstance(cell, UnusableCell):
                hint = "type the value itself, as text or a number"
                raise error("table", cell.problem, cell.span, hint)
        for number, cell in enumerate(row):
            if cell.text and not (number < len(header) and header[number].text):
                hint = "put a cell that holds a comma in quotes, or head the column `notes`"
                raise error("table", "this cell has no heading above it", cell.span, hint)
        if first := self.items.get(name.text):
            message, hint = f"the id `{name.text}` is used twice", "rename one, or use `copies`"
            raise error("duplicate", message, name.span, hint, Note("first here", first.key.span))
        if name.text:
            self.items[name.text] = Entry(name, _item(name, cells))
        elif cells:
            raise error("table", "this row has no id", name.span, "fill in its `id` cell")

    def label(self, row: Row, header: Row) -> None:
        """In a spreadsheet, a column's heading says more than a count of characters does."""
        for cell, heading in zip(row, header, strict=False):
            if cell.text and heading.text:
                starts = cell.span.source.cells.setdefault(cell.span.line, [])
                starts.append((cell.span.column, heading.text))

    def columns(self, header: Row) -> dict[int, Row]:
        """For each column that counts, its field and, after a dot, its key."""
        known = {fold(name): name for name in [*self.fields, "copies", *_POWERS]}
        given = {fold(cell.text).partition(".")[0] for cell in header}
        columns: dict[int, Row] = {}
        seen: dict[str, dict[str, Scalar]] = {}
        for number, cell in enumerate(header):
            field, _, key = fold(cell.text).partition(".")
            if field not in known and (not field or field in _REMARKS or field[0] == "#"):
                continue
            self.report.stop_if_flooded()
            if field not in known and field != "id":
                refuse_lookalikes(cell)
                meant = misspelling(field, known)
                self.unknown_column(cell, field, known, meant)
                if not meant or (meant in given and not key):
                    continue
                field = meant
            name = cell.text if cell.text in self.fields else known.get(field, field)
            if field in _POWERS:  # an event or a formula is named as the rules spell it
                key = " ".join(cell.text.partition(".")[2].split())
            if field in _POWERS and not key:
                hint = f"write `{field}.{_POWERS[field]}`, with a name from your rules"
                self.report.error("table", f"`{field}` needs a name after it", cell.span, hint)
                continue
            keys = seen.setdefault(name, {})
            if keys and (key in keys or not key or "" in keys):
                first = Note("first here", keys.get(key, next(iter(keys.values()))).span)
                message = f"two columns give `{field}`"
                self.report.error("duplicate", message, cell.span, "drop one", first)
            elif field != "id":
                columns[number] = [replace(cell, text=name), *_key(cell, key)]
            keys[key] = cell
        return columns

    def unknown_column(
        self, cell: Scalar, field: str, known: dict[str, str], meant: str | None
    ) -> None:
        span = replace(cell.span, length=len(cell.text.partition(".")[0]))
        hint = suggest(field, known.values())
        if not meant:
            hint = hints(hint, "to skip a column, start its heading with `#`")
        message = f"no field is called `{cell.text.partition('.')[0]}`"
        self.report.error("unknown-name", message, span, hint)


def _key(heading: Scalar, key: str) -> Row:
    written = heading.text.partition(".")[2].strip()
    span = heading.span_at(len(heading.text) - len(written), len(written))
    return [Scalar(key, span)] if key else []


def _header(rows: Iterator[Row], span: Span) -> Row:
    above = []
    for row in rows:
        if is_header([cell.text for cell in row]):
            return row
        if any(cell.text for cell in row):
            above.append(row)
        if len(above) > _TITLE_ROWS:
            break
    for cell in above[0] if above else []:
        if re.match(r"(?i)id[，；、]", cell.text):
            refuse_lookalikes(cell)
    hint = "start it with a row of headings, such as `id,points,cost`. An id is like `king_shark`"
    raise error("table", "this table has no `id` column", above[0][0].span if above else span, hint)


def _refuse_wide_commas(row: Row, width: int) -> None:
    """A name may hold `，`. But before plain letters, in a short row, it parts two cells."""
    for cell in row if len(row) < width else []:
        if match := re.search(r"，(?![^\0-\x7f])", cell.text):
            raise odd_character("，", cell.span_at(match.start()))


def _item(name: Scalar, cells: list[tuple[list[Scalar], Scalar]]) -> Mapping:
    item = Mapping(name.span)
    for (*outer, key), cell in cells:
        holder = item
        for field in outer:
            inner = item.entries.setdefault(field.text, Entry(field, Mapping(cell.span))).value
            assert isinstance(inner, Mapping)
            holder = inner
        holder.entries[key.text] = Entry(key, cell)
    return item
