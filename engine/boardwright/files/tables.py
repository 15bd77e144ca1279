"""Tables as people save them (CSV, TSV, xlsx, or written in place) to entries under `items`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from boardwright import limits
from boardwright.diagnostics import Note, Report, Span, error, suggest
from boardwright.files.nodes import Entry, Mapping, Scalar
from boardwright.files.text import read_source

Row = list[Scalar]
_REMARKS = {"note", "notes", "comment", "comments", "remarks", "備考", "メモ", "备注", "備註"}
_TITLE_ROWS = 30


def read_table(rows: Scalar, folder: Path, fields: list[str], report: Report) -> dict[str, Entry]:
    """The items of a table by id. `rows` names a file in `folder`, or is the table itself."""
    name = rows.text.strip().replace("\\", "/")
    if "\n" in name:
        return _items(_split(rows), fields, rows.span, report)
    if name.lower().endswith(".xlsx"):
        from boardwright.files.workbook import read_workbook

        return _items(read_workbook(folder / name, rows.span), fields, rows.span, report)
    if not name.lower().endswith((".csv", ".tsv", ".txt", ".tab")):
        hint = "name a .csv, .tsv or .xlsx file, or write the table under `rows: |`"
        raise error("table", f"`{name}` is not a table that can be read", rows.span, hint)
    source = read_source(folder / name, rows.span)
    runs, offset = [], 0
    for number, line in enumerate(source.lines, 1):
        runs.append((offset, Span(source, number, 1)))
        offset += len(line) + 1
    whole = Scalar(source.text, runs[0][1], runs=tuple(runs))
    return _items(_split(whole), fields, whole.span, report)


def _heading(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    return re.sub(r"[\s-]+", "_", re.sub(r"\s*\.\s*", ".", plain))


def is_header(cells: list[str]) -> bool:
    return any(_heading(cell) == "id" for cell in cells)


def _split(table: Scalar) -> Iterator[Row]:
    """Rows of located cells. The `csv` module would not say where a cell stands."""
    text = table.text
    mark = ","
    for line in text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]:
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
            message = f"the table is over the limit of {limits.EXPANDED_NODES:,} cells"
            raise error("limit", message, table.span_at(start), "delete unused rows and columns")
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
        return Scalar(raw, span, from_table=True)
    runs, dropped = [(0, span)], 0
    for match in re.finditer('""|\n', raw):
        dropped += match[0] == '""'
        runs.append((match.end() - dropped, table.span_at(start + match.end())))
    return Scalar(raw.replace('""', '"'), span, from_table=True, runs=tuple(runs))


def _items(rows: Iterator[Row], fields: list[str], span: Span, report: Report) -> dict[str, Entry]:
    header = next((row for row in rows if is_header([cell.text for cell in row])), None)
    if header is None:
        hint = "start it with a row of headings, such as `id,points,cost`"
        raise error("table", "this table has no `id` column", span, hint)
    columns = _columns(header, fields, report)
    id_column = [_heading(cell.text) for cell in header].index("id")
    items: dict[str, Entry] = {}
    for row in rows:
        cells = [(columns[n], cell) for n, cell in enumerate(row) if n in columns and cell.text]
        name = row[id_column] if id_column < len(row) else replace(row[-1], text="")
        stray = [
            cell for n, cell in enumerate(row) if cell.text and not (header[n:] and header[n].text)
        ]
        if stray:
            hint = "put a cell that holds a comma in quotes, or head the column `notes`"
            report.error("table", "this cell has no heading above it", stray[0].span, hint)
        elif name.text in items:
            first = Note("first here", items[name.text].key.span)
            hint = "rename one, or use a `copies` column"
            report.error("duplicate", f"the id `{name.text}` is used twice", name.span, hint, first)
        elif name.text:
            items[name.text] = Entry(name, _item(name, cells))
        elif cells:
            report.error("table", "this row has no id", name.span, "fill in its `id` cell")
    return items


def _columns(header: Row, fields: list[str], report: Report) -> dict[int, list[Scalar]]:
    """For each column that counts, its field and, after a dot, its key."""
    known = {_heading(name): name for name in [*fields, "copies"]}
    columns: dict[int, list[Scalar]] = {}
    seen: dict[str, Scalar] = {}
    for number, cell in enumerate(header):
        heading = _heading(cell.text)
        field, _, key = heading.partition(".")
        if field not in known and (not heading or heading in _REMARKS or heading[0] == "#"):
            continue
        whole = next((name for name in seen if field in (name, name.split(".")[0])), None)
        if heading in seen or (whole and not (key and "." in whole)):
            first = Note("first here", seen.get(heading, seen.get(whole or "", cell)).span)
            report.error("duplicate", f"two columns give `{field}`", cell.span, "drop one", first)
        elif field in known:
            name = cell.text if cell.text in fields else known[field]
            columns[number] = [replace(cell, text=part) for part in (name, key) if part]
        elif heading != "id":
            hint = f"{suggest(field, known.values())} (start a heading with `#` to skip its column)"
            report.error("unknown-field", f"no field is called `{cell.text}`", cell.span, hint)
        seen[heading] = cell
    return columns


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
