"""A rules file round a designer's own list of cards, which stays as it is."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template

from boardwright import limits
from boardwright.diagnostics import Diagnostic, Report, RulesError, Source, Span, error, printable
from boardwright.files.names import KEYWORDS, NAME, item_id, squash
from boardwright.files.nodes import Entry, Scalar
from boardwright.files.sources import DISK, Unsaved
from boardwright.files.tables.cells import problem_with
from boardwright.files.tables.doubts import SURE_SUM, doubts
from boardwright.files.tables.encodings import guessed_encoding
from boardwright.files.tables.grid import Grid, Row, cell_name, column_letters
from boardwright.files.tables.headings import SKIP, Headings, Kind, Match, fold, is_aside, match
from boardwright.files.tables.items import name_records
from boardwright.files.tables.reader import NO_HEADINGS, Table, open_table
from boardwright.files.tables.rows import Record, Rows
from boardwright.files.yaml.writer import yaml_text
from boardwright.language.check.literals import without_times
from boardwright.rules.check import analyse_file
from boardwright.rules.declare.state import ITEM_KEYS
from boardwright.rules.starters.columns import INT, TEXT, Guess, guess_type, name_for, odd_one_out
from boardwright.rules.starters.game import schema_line

_KIND = "Card"
_NO_FIELDS = Kind(_KIND, {})
# Other words for the three columns that are not plain fields, the likeliest first.
_ROLES = {
    "id": ["cardid"],
    "name": [
        "cardname",
        "title",
        "cardtitle",
        "card",
        "label",
        "nom",
        "nombre",
        "nome",
        "名前",
        "名称",
        "カード名",
        "卡名",
    ],
    "copies": [
        "amount",
        "cardcount",
        "itemcount",
        "indeck",
        "anzahl",
        "quantité",
        "cantidad",
        "枚数",
        "数量",
    ],
}
_SCORES = re.compile(r"(^|_)(points?|pts|vps?|score|victory|value)($|_)")


@dataclass
class Column:
    """`gives` is a field's name, `id`, `copies` or `skip`, and `why` explains a skip or a text."""

    index: int
    heading: str
    gives: str = ""
    guess: Guess = TEXT
    why: str = ""

    @property
    def letters(self) -> str:
        return column_letters(self.index)

    @property
    def is_field(self) -> bool:
        return self.gives not in ("id", "copies", SKIP)

    @property
    def enum(self) -> str:
        name = self.gives.title().replace("_", "")
        is_taken = name in (_KIND, "Player", "Step") or name[0].islower() or name == self.gives
        return f"{_KIND}{name}" if is_taken else name

    @property
    def type(self) -> str:
        return self.guess.type.format(self.enum)


@dataclass
class CardList:
    """What was made of a list. `doubted` has the ids of the rows that may be no cards, with what
    each looks like if it is left out."""

    columns: list[Column]
    settings: dict[str, str]
    doubted: dict[str, str] = field(default_factory=dict)
    items: int = 0
    text: str = ""
    diagnostics: list[Diagnostic] = field(default_factory=list)


def new_card_game(table: Path, reference: str, file: Path, sheet: str | None = None) -> CardList:
    """`reference` is the table's path from the folder of `file`, which is yet to be written."""
    span = Span(Source("--from", str(table)), 1, 1, len(str(table)))
    named = Scalar(sheet, Span(Source("--sheet", sheet), 1, 1, len(sheet))) if sheet else None
    report = Report()
    grid = open_table(Table(Scalar(str(table), span), Path(), named), _fit, DISK, report)
    header = _header(grid.rows)
    no_cards = error("table", f"`{table}` lists no cards", hint="give it a row for each")
    if not grid.rows:
        raise no_cards
    found = CardList(_columns(grid, header), {"file": reference})
    if grid.sheet is not None:
        found.settings["sheet"] = grid.sheet
    elif encoding := guessed_encoding(table.read_bytes()):
        found.settings["encoding"] = encoding
    _study(found, grid, header)
    if not found.items:
        raise no_cards
    if _headings(found, span).find(grid.rows) is not header:
        found.settings["headings"] = str(header.number or "none")
    found.text = _write(found, table.stem)
    analysis = analyse_file(file, provider=Unsaved({file: found.text}))
    if analysis.has_errors:
        raise RulesError(*(d for d in analysis.diagnostics if d.severity == "error"))
    hints = {"table": "name another with `--sheet`", "encoding": f"if not, change it in `{file}`"}
    found.diagnostics = [
        replace(d, hint=hints[d.code], span=None if d.span is span else d.span)
        for d in report.diagnostics
        if d.code in hints
    ]
    found.diagnostics += analysis.diagnostics
    return found


def _role(heading: str) -> str | None:
    found = match(heading, _NO_FIELDS)
    return found.name if found and found.name in _ROLES and not found.key else None


def _header(rows: list[Row]) -> Row:
    """The first row that is about as wide as the table, unless it is plainly a card."""
    widths = [len(set(row.texts) - {""}) for row in rows[:30]]
    for row, width in zip(rows, widths, strict=False):
        roles = {_role(text) for text in row.texts} - {None}
        if (len(roles) > 1 and width > 1) or (
            width > max(widths) / 2 and width >= min(2, max(widths))
        ):
            numbers = sum(bool(re.fullmatch(r"-?[0-9.,]+", text)) for text in row.texts)
            return (
                NO_HEADINGS if 3 * numbers >= width and not roles and not _are_words(row) else row
            )
    return NO_HEADINGS


def _are_words(row: Row) -> bool:
    return any(squash(text) in words for text in row.texts for words in _ROLES.values())


def _fit(rows: list[Row]) -> int:
    """A sheet or a separator is the better for giving several columns, and a name to each row."""
    if len(rows) < 2 or max(len(row.texts) for row in rows) < 2:
        return 0
    header = _header(rows)
    return 1 + (_are_words(header) or any(map(_role, header.texts)))


def _columns(grid: Grid, header: Row) -> list[Column]:
    grid.headers.clear()
    rows = Rows(grid, Headings(_NO_FIELDS, []), header, Report())
    texts = rows.columns.header.texts
    used = {n for row in rows.body for n, text in enumerate(row.texts) if text}
    used |= {n for n, text in enumerate(texts) if text}
    columns = [Column(n, texts[n] if n < len(texts) else "") for n in sorted(used)]
    for role, words in _ROLES.items():
        exact = [c for c in columns if fold(c.heading) == role]
        alike = [c for c in columns if _role(c.heading) == role]
        others = [c for word in words for c in columns if squash(c.heading) == word]
        for column in (exact or alike or others)[:1]:
            column.gives = role
    if header is NO_HEADINGS:
        first = [row.text(columns[0].index) for row in rows.body]
        columns[0].gives = "name" if guess_type(first) == TEXT else ""
    taken = {squash(name) for name in [*ITEM_KEYS, *_ROLES, SKIP]}
    for column in (column for column in columns if not column.gives):
        if is_aside(column.heading):
            column.gives = SKIP
            continue
        name = name_for(column.heading)[:60] or f"column_{column.letters.lower()}"
        if (
            name in KEYWORDS
            or not NAME.fullmatch(name)
            or squash(name) in {*ITEM_KEYS, SKIP, "null"}
        ):
            name = f"card_{name}"
        numbered = (f"{name}_{n}" if n > 1 else name for n in range(1, len(columns) + 3))
        column.gives = next(each for each in numbered if squash(each) not in taken)
        taken.add(squash(column.gives))
    return columns


def _mapping(found: CardList) -> dict[str, str]:
    """The entries of `columns`, for the headings that would not be understood without one."""
    kind, mapping = _kind(found), {}
    counts = Counter(fold(column.heading) for column in found.columns)
    for column in found.columns:
        is_unique = column.heading and counts[fold(column.heading)] == 1
        meant = match(column.heading, kind) if is_unique else None
        if column.gives == SKIP and is_aside(column.heading) and not column.heading.startswith("#"):
            continue
        if meant not in (Match(column.gives), Match(column.gives, exact=False)):
            is_short = is_unique and len(column.heading) < 100
            mapping[column.heading if is_short else column.letters] = column.gives
    return mapping


def _kind(found: CardList) -> Kind:
    return Kind(_KIND, {column.gives: "text" for column in found.columns if column.is_field})


def _headings(found: CardList, span: Span) -> Headings:
    pairs = _mapping(found).items()
    return Headings(_kind(found), [Entry(Scalar(a, span), Scalar(b, span)) for a, b in pairs])


def _records(found: CardList, grid: Grid, header: Row) -> list[Record]:
    grid.headers.clear()
    return list(Rows(grid, _headings(found, grid.text.span), header, Report()).records())


def _study(found: CardList, grid: Grid, header: Row) -> None:
    """Reads every column as text, to see what it holds."""
    records = _records(found, grid, header)
    doubted = doubts(records)
    cards = [
        record
        for record in records
        if record not in doubted or not _is_surely_no_card(record, doubted)
    ]
    for column in found.columns:
        texts = [record.row.text(column.index) for record in cards]
        if column.gives != SKIP and (problem := next(filter(None, map(problem_with, texts)), None)):
            column.gives, column.why = SKIP, f"a cell {problem}"
        elif column.gives == "id" and not _are_ids(texts):
            column.gives = "list_id"
        elif column.gives == "copies" and not _are_copies(texts):
            column.gives = "quantity_text" if guess_type(texts) != INT else "quantity_listed"
            column.why = "not every cell is a number of copies, so each card has one"
    records = _records(found, grid, header)
    doubted, names = doubts(records), name_records(records, _kind(found), ())
    cards = []
    for name, record in zip(names, records, strict=True):
        if record in doubted:
            found.doubted[name] = doubted[record] if _is_surely_no_card(record, doubted) else ""
        if not found.doubted.get(name):
            cards.append(record)
    found.items = len(cards)
    for column in found.columns:
        if column.is_field and column.gives != "name":
            cells = [record.fields.get(column.gives) for record in cards]
            texts = [cell.text if isinstance(cell, Scalar) else "" for cell in cells]
            column.guess = guess_type(texts)
            if column.guess == TEXT and (odd := odd_one_out(texts)) is not None:
                place, text = cell_name(cards[odd].row.number, column.index), texts[odd][:30]
                column.why = column.why or printable(
                    f"{place} holds `{text}`, which is no whole number"
                )


def _is_surely_no_card(record: Record, doubted: dict[Record, str]) -> bool:
    """A row that only lacks its name is kept, if it has the rest."""
    has_label = record.id or record.name or doubted[record] in ("a sum", SURE_SUM)
    return bool(has_label) or 2 * len(record.filled) <= len(record.columns.given)


def _are_ids(texts: list[str]) -> bool:
    ids = [item_id(text, _KIND) for text in texts if text]
    return bool(ids) and len(set(ids)) == len(ids)


def _are_copies(texts: list[str]) -> bool:
    texts = [*map(without_times, texts)]
    if not any(texts):
        return True
    if guess_type(texts) != INT or any(re.match(r"[-−][0-9]", text) for text in texts):
        return False
    counts = (re.sub(r"[.,]0*$|\D", "", text) or "1" for text in texts)
    return sum(max(1, int(count)) for count in counts) <= limits.PIECES


def _write(found: CardList, title: str) -> str:
    fields = [column for column in found.columns if column.is_field]
    lines = ["fields:" + " {}" * (not fields)]
    lines += [f"  {c.gives}: {c.type}" + f"  # {c.why}" * bool(c.why) for c in fields]
    mapping, reasons = (
        _mapping(found),
        {c.heading: c.why for c in found.columns if c.why and not c.is_field},
    )
    if mapping or len(found.settings) > 1:
        lines += ["rows:", *(f"  {key}: {yaml_text(text)}" for key, text in found.settings.items())]
        lines += ["  columns:"] * bool(mapping)
        for heading, gives in mapping.items():
            why = f"  # {reasons[heading]}" if heading in reasons else ""
            lines.append(f"    {yaml_text(heading)}: {gives}{why}")
    else:
        lines.append(f"rows: {yaml_text(found.settings['file'])}")
    lines += ["items:"] * bool(found.doubted)
    for name, looks_like in found.doubted.items():
        what = (
            f"remove  # it looks like {looks_like}" if looks_like else "{}  # its row has no name"
        )
        lines.append(f"  {yaml_text(name)}: {what}")
    enums = [
        f"  {c.enum}: [{', '.join(map(yaml_text, c.guess.words))}]\n"
        for c in fields
        if c.guess.words
    ]
    points = next((c.gives for c in fields if c.guess == INT and _SCORES.search(c.gives)), None)
    template = Template(Path(__file__).with_name("card_list.yaml").read_text(encoding="utf-8"))
    return schema_line() + template.substitute(
        name=yaml_text(title.replace("_", " ").strip() or "My cards"),
        enums="".join(["\nenums:\n", *enums]) if enums else "",
        card="\n".join(f"    {line}" for line in lines),
        score=f"points: sum(card.{points} for card in me.played)"
        if points
        else "cards: count(me.played)",
    )
