"""The rows under a table's headings, as records of the cells that count."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from boardwright import limits
from boardwright.diagnostics import Diagnostic, Note, Report, RulesError, Span, error, hints
from boardwright.files.names import slug
from boardwright.files.nodes import Entry, Mapping, Scalar
from boardwright.files.tables import cells
from boardwright.files.tables.grid import Budget, Grid, Row, cell_name, column_letters
from boardwright.files.tables.headings import Columns, Headings, fold, match
from boardwright.files.text import odd_character
from boardwright.files.yaml.writer import yaml_text

_Origins = dict[int, tuple[Row, int]]  # for each merged cell of a row, the one that it shows
_MOST_LISTED = 12
_OTHER_WORDS = {"name": ["title"], "points": ["vp", "pts"], "copies": ["amount", "qty", "count"]}


@dataclass(eq=False)
class Record:
    """One row. `filled` has the columns that it fills, other than that of its id or name, and
    `problems` what is wrong with it, which matters only if the item stays."""

    id: Scalar | None
    name: Scalar | None
    span: Span
    fields: Mapping
    filled: frozenset[int]
    first_text: str
    problems: list[Diagnostic]
    columns: Columns
    row: Row


def merged_cells(grid: Grid) -> dict[int, _Origins]:
    numbers, budget = [row.number for row in grid.rows], Budget(grid.text.span)
    width = max((len(row.texts) for row in grid.rows), default=0)
    found: dict[int, _Origins] = {}
    for merge in grid.merges:
        rows = grid.rows[
            slice(*(bisect_left(numbers, n) for n in (merge.rows.start, merge.rows.stop)))
        ]
        columns = range(merge.columns.start, min(merge.columns.stop, width))
        if rows and rows[0].number == merge.rows.start and rows[0].text(columns.start):
            budget.add(0, len(rows) * len(columns), 1)
            budget.rows = 0
            origins = dict.fromkeys(columns, (rows[0], columns.start))
            for row in rows:
                found.setdefault(row.number, {}).update(origins)
    return found


class Rows:
    def __init__(self, grid: Grid, headings: Headings, header: Row, report: Report) -> None:
        self.grid, self.headings, self.report = grid, headings, report
        self.merged = merged_cells(grid)
        self.body = [row for row in grid.rows if row.number > header.number]
        self.skipped: dict[str, Span] = {}
        self.start(self.with_subheadings(header))
        labels = [text for row in self.body if (text := row.text(self.columns.label))]
        self.numbers_have_hashes = all(text.startswith("#") for text in labels)

    def with_subheadings(self, header: Row) -> Row:
        """A heading that is merged across some columns may have one of its own over each."""
        above = self.merged.get(header.number, {})
        wide = {n for n, (_, start) in above.items() if n != start}
        wide |= {above[n][1] for n in wide}
        below = self.body[0] if self.body else header
        filled = {n for n, text in enumerate(below.texts) if text}
        if not wide or filled != wide or below.number != header.number + 1:
            return header
        self.body.pop(0)
        texts = header.texts + [""] * (len(below.texts) - len(header.texts))
        starts = [*header.starts, *below.starts[len(header.starts) :]]
        for n in wide:
            outer = header.texts[above[n][1]]
            is_field = fold(outer) in self.headings.kind.known
            texts[n] = f"{outer}.{below.texts[n]}" if is_field else below.texts[n]
            starts[n] = below.starts[n]
        return Row(header.number, texts, starts)

    def start(self, header: Row) -> None:
        self.grid.headers.append(header)
        self.columns = columns = self.headings.read(self.grid, header, self.report)
        types = self.headings.kind.types
        self.plan = [
            (n, path, cells.Holds.CODE if path[0].text in ("when", "modify") else content)
            for n, path in columns.given.items()
            for content in [cells.holds(types.get(path[0].text, ""))]
        ]
        self.used = {*columns.given, columns.id, columns.name}
        self.heading_words = {fold(text) for text in header.texts if text}
        for n in columns.unknown:
            self.skipped.setdefault(f"`{header.texts[n]}`", self.grid.scalar(header, n).span)

    def records(self) -> Iterator[Record]:
        count = 0
        for row in self.body:
            if self.is_header(row):
                self.start(row)
            elif not self.is_put_aside(row) and (record := self.record(row)):
                if (count := count + 1) > limits.PIECES:
                    message = f"the table is over the item limit of {limits.PIECES:,} pieces"
                    raise error("limit", message, record.span, "use fewer rows")
                yield record
        self.remark_on_skipped()

    def is_header(self, row: Row) -> bool:
        """The headings again, maybe in another order. A card's own words must not pass for them."""
        label, header = self.columns.label, self.columns.header
        texts = [text for text in row.texts if text]
        if len(texts) < 2:
            return False
        if label is None or not header.text(label):
            return all(fold(text) in self.heading_words for text in texts)
        word = header.texts[label].casefold()
        if word == "id" and fold(row.text(label)) == word:
            return True
        if word not in map(str.casefold, texts):
            return False
        own = row.text(label)
        if own and fold(own) not in self.heading_words and not match(own, self.headings.kind):
            return False
        return len(self.headings.names_in(row)) > 1

    def is_put_aside(self, row: Row) -> bool:
        column = self.columns.label
        if not row.text(column) and len(row.texts) - row.texts.count("") == 1:
            column = 0
        text = row.text(column)
        if column is None or not text.startswith("#") or cells.problem_with(text):
            return False
        if not re.match(r"# ?[0-9]", text):
            return True
        if column == self.columns.label and (column != self.columns.id or self.numbers_have_hashes):
            return False
        if re.fullmatch(r"# ?[0-9][\w-]*", text):
            message = f"the row `{text}` is put aside, since it starts with `#`"
            hint = "if it is an item, drop the `#`. If not, write `##`"
            self.report.warning("table", message, self.grid.scalar(row, column).span, hint)
        return True

    def origins(self, row: Row) -> _Origins:
        origins = self.merged.get(row.number, {})
        label = origins.get(self.columns.label) if self.columns.label is not None else None
        if label:  # a title that runs across the row is not the value of each column
            return {n: o for n, o in origins.items() if o != label or n == self.columns.label}
        return origins

    def record(self, row: Row) -> Record | None:
        grid, columns, origins = self.grid, self.columns, self.origins(row)
        own = [
            n
            for n, text in enumerate(row.texts)
            if text and (n not in origins or origins[n] == (row, n))
        ]
        problems = self.stray_cells(row, own)
        if not problems and not any(
            n in self.used and not cells.is_dash(row.texts[n]) for n in own
        ):
            return None

        def cell(column: int, content: cells.Holds) -> Scalar | None:
            holder, n = origins.get(column) or (row, column)
            text = holder.texts[n] if n < len(holder.texts) else ""
            if text and (problem := cells.problem_with(text)):
                place = "this cell" if grid.in_place else f"cell {cell_name(holder.number, n)}"
                hint = "type the value itself, as text or a number"
                if "date" in problem:
                    hint = hints(hint, "a spreadsheet takes `1-2` for a date, but not `'1-2`")
                span = grid.scalar(holder, n).span
                problems.append(Diagnostic("table", f"{place} {problem}", span, hint))
            return grid.scalar(holder, n, text) if (text := cells.tidy(text, content)) else None

        id = None if columns.id is None else cell(columns.id, cells.Holds.CODE)
        name = None
        if columns.name is not None and not id:
            name = cell(columns.name, cells.Holds.CODE)
        span = label.span if (label := id or name) else grid.span(row, own[0])
        fields, filled = Mapping(span), set()
        for column, (*outer, key), content in self.plan:
            if value := cell(column, content):
                holder = fields
                for part in outer:
                    inner = holder.entries.setdefault(part.text, Entry(part, Mapping(value.span)))
                    assert isinstance(inner.value, Mapping)
                    holder = inner.value
                holder.entries[key.text] = Entry(key, value)
                filled.add(column)
        filled.discard(columns.label)
        first = row.texts[own[0]]
        return Record(id, name, span, fields, frozenset(filled), first, problems, columns, row)

    def stray_cells(self, row: Row, own: list[int]) -> list[Diagnostic]:
        """In a text file, a row that outruns its headings has most likely slipped."""
        header, grid = self.columns.header, self.grid
        is_text = grid.sheet is None and header.number > 0
        for n in own:
            if header.text(n) or n in self.used or n in self.columns.aside:
                continue
            if is_text and n >= len(header.texts):
                hint = hints(
                    "put a cell that holds a comma in quotes",
                    f"to skip the column, write `columns: {{{column_letters(n)}: skip}}`",
                )
                message = "this cell has no heading above it"
                return [Diagnostic("table", message, grid.scalar(row, n).span, hint)]
            self.skipped.setdefault(f"column {column_letters(n)}", grid.scalar(row, n).span)
        # A name may hold `，`. But before plain letters, in a short row, it parts two cells.
        for n in own if is_text and len(row.texts) < len(header.texts) else []:
            if found := re.search(r"，(?![^\0-\x7f])", row.texts[n]):
                problem: RulesError = odd_character(
                    "，", grid.scalar(row, n).span_at(found.start())
                )
                return problem.diagnostics
        return []

    def remark_on_skipped(self) -> None:
        if not self.skipped:
            return
        kind, names = self.headings.kind, list(self.skipped)
        listed = ", ".join(names[:_MOST_LISTED])
        listed += f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
        message = f"not used, since {kind.name} has no such field: {listed}"
        headings = [name[1:-1] if name[0] == "`" else name.split()[1] for name in names]
        lacking = [name for name in kind.types if name not in self.columns.seen]
        if likely := _likely_columns(headings, [*lacking, *{"copies"} - self.columns.seen.keys()]):
            mapping = ", ".join(f"{yaml_text(heading)}: {name}" for heading, name in likely.items())
            ending = "`skip` in place of a field ends this remark"
        else:
            mapping = f"{yaml_text(headings[0])}: FIELD"
            ending = "`skip` in place of FIELD ends this remark"
        hint = hints(f"to read one, write `rows: {{file: …, columns: {{{mapping}}}}}`", ending)
        blank = ", ".join(f"`{name}`" for name in lacking[:_MOST_LISTED])
        notes = [Note(f"no column gives {blank}")] * bool(lacking)
        self.report.remark("unused-column", message, self.skipped[names[0]], hint, *notes)


def _likely_columns(headings: list[str], lacking: list[str]) -> dict[str, str]:
    """`Victory Points` may well be `points`, but only the designer can say."""
    found: dict[str, str] = {}
    for name in lacking[:_MOST_LISTED]:
        wanted = {name, *_OTHER_WORDS.get(name, ())}
        alike = (h for h in headings if h not in found and wanted & {*slug(h).split("_")})
        if heading := next(alike, None):
            found[heading] = name
    return found
