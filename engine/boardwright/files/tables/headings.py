"""Finds a table's row of headings, and what each column gives."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from boardwright.diagnostics import Note, Report, hints, misspelling, suggest
from boardwright.files.names import squash
from boardwright.files.nodes import Entry, Node, Scalar, text_of
from boardwright.files.tables.grid import Grid, Row, column_letters
from boardwright.files.text import refuse_lookalikes
from boardwright.files.yaml.writer import yaml_text

SKIP = "skip"
_TITLE_ROWS = 30
_REMARKS = {"note", "notes", "comment", "comments", "remarks", "備考", "メモ", "备注", "備註"}
_POWERS = {"when": "payday", "modify": "price"}  # with an example of what follows the dot
_COPIES = re.compile(r"((#|no|nr|num|number)_?of_?)?(copies|qty|quantity|count)")
_MAYBE_COPIES = re.compile(r"#.*(copies|qty|quantity|count|cards|in_deck).*")
_PERFECT = 1_000_000


@dataclass(frozen=True)
class Kind:
    """What a table is read for. `types` has each field's and state's type as written, `keys` the
    words of those that are `per` an enum, and `defaults` what a blank stands for. `listed` has
    the ids that the rules give under `items`, and `removed` those that they take out there."""

    name: str
    types: Mapping[str, str]
    keys: Mapping[str, list[str]] = field(default_factory=dict)
    defaults: Mapping[str, Node] = field(default_factory=dict)
    is_grid: bool = False
    listed: Collection[str] = ()
    removed: Collection[str] = ()

    @cached_property
    def known(self) -> dict[str, str]:
        names = ["name", *self.types, "copies", "id", *_POWERS]
        return {fold(name): name for name in names}

    @cached_property
    def squashed(self) -> dict[str, tuple[str, str]]:
        entries = {(name, key) for name, keys in self.keys.items() for key in keys}
        pairs = [*sorted(entries), *((name, "") for name in self.known.values())]
        return {squash(name + key): (name, key) for name, key in pairs if name not in _POWERS}


@dataclass(frozen=True)
class Match:
    """A field or the like, and an entry of it. It is `exact` unless the heading is another word
    or spelling for it."""

    name: str
    key: str = ""
    exact: bool = True


def fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:400]).casefold()
    return ".".join("_".join(part.replace("-", " ").split()) for part in plain.split("."))


def is_aside(heading: str) -> bool:
    """Whether a heading marks its column as the designer's own."""
    name = fold(heading).partition(".")[0]
    return name in _REMARKS or name.startswith("#")


def match(heading: str, kind: Kind) -> Match | None:
    folded = fold(heading)
    name, _, key = folded.partition(".")
    if heading in kind.types:
        return Match(heading)
    if name in kind.known and not (key and name == "name" and name not in kind.types):
        if name in _POWERS:  # an event or a formula is named as the rules spell it
            key = " ".join(heading.partition(".")[2].split())
        return Match(kind.known[name], key)
    if not name.startswith("#") and (found := kind.squashed.get(squash(heading))):
        return Match(*found, exact=False)
    if _COPIES.fullmatch(folded.replace(".", "_").replace("__", "_").strip("_")):
        return Match("copies", exact=False)
    return None


class Headings:
    """`mapped` is the rules' own `columns`: a heading or a column's letter, and its field."""

    def __init__(self, kind: Kind, mapped: list[Entry]) -> None:
        self.kind, self.mapped = kind, mapped
        self.mapped_headings = {fold(entry.key.text) for entry in mapped}

    def names_in(self, row: Row) -> set[str]:
        """What the cells would give if they were headings."""
        found = set()
        for text in filter(None, row.texts):
            if fold(text) in self.mapped_headings:
                found.add(fold(text))
            elif (given := match(text, self.kind)) and (given.key or given.name not in _POWERS):
                found.add(f"{given.name}.{given.key}".rstrip("."))
        return found

    def is_plain(self, row: Row) -> bool:
        """Whether a row has `id`, and nothing but fields and remarks beside it."""
        texts = [text for text in row.texts if text]
        return "id" in map(fold, texts) and all(is_aside(t) or match(t, self.kind) for t in texts)

    def find(self, rows: list[Row]) -> Row | None:
        """A title may hold a field's name too, and a card may have one for a value."""
        rows = rows[: _TITLE_ROWS + 2]
        if plain := next(filter(self.is_plain, rows), None):
            earlier = rows[: rows.index(plain)]
            if all(len(self.names_in(row)) < max(2, len(self.names_in(plain))) for row in earlier):
                return plain
        scores = [len(self.names_in(row)) for row in rows]
        for index, score in enumerate(scores):
            if score > 1 and score >= max(scores[index : index + 2]):
                return rows[index]
        some = [row for row, score in zip(rows, scores, strict=True) if score]
        return max(some[:3], key=lambda row: len(set(row.texts) - {""}), default=None)

    def fit(self, rows: list[Row]) -> int:
        """How well a sheet or a separator suits the kind; 0 if no heading is found."""
        if not (header := self.find(rows)):
            return 0
        score = len(self.names_in(header))
        return _PERFECT if self.is_plain(header) and score > 1 else score

    def read(self, grid: Grid, header: Row, report: Report) -> Columns:
        columns = Columns(grid, header, self.kind, report)
        mapped = {}
        for entry in self.mapped:
            report.stop_if_flooded()
            for column in columns.find(entry.key):
                mapped[column] = columns.target(entry.value)
        columns.assign(mapped)
        return columns


class Columns:
    """`given` has the field and any key of each column that counts. `aside` has those that are
    skipped on purpose, and `unknown` those that match nothing."""

    def __init__(self, grid: Grid, header: Row, kind: Kind, report: Report) -> None:
        self.grid, self.header, self.kind, self.report = grid, header, kind, report
        self.given: dict[int, list[Scalar]] = {}
        self.id: int | None = None
        self.name: int | None = None
        self.aside: set[int] = set()
        self.unknown: list[int] = []
        self.seen: dict[str, dict[str, Scalar]] = {}

    @property
    def label(self) -> int | None:
        """The column that says which item a row is."""
        return self.name if self.id is None else self.id

    def find(self, key: Scalar) -> list[int]:
        texts = self.header.texts
        for form in str.strip, fold:
            if found := [n for n, text in enumerate(texts) if form(text) == form(key.text)]:
                return found
        letters = [column_letters(n) for n in range(max(len(row.texts) for row in self.grid.rows))]
        if key.text in letters:
            return [letters.index(key.text)]
        if not self.grid.headers[1:]:  # a later row of headings need not have every column
            message, hint = f"the table has no column `{key.text}`", suggest(key.text, texts)
            self.report.error("unknown-name", message, key.span, hint)
        return []

    def target(self, node: Node) -> tuple[Match, Scalar] | None:
        assert isinstance(node, Scalar)
        if found := match(text_of(node), self.kind):
            return found, node
        if text_of(node) not in (SKIP, ""):
            message = f"`{node.text}` is not a field of {self.kind.name}"
            hint = suggest(node.text, [*self.kind.types, "copies", "id", SKIP])
            self.report.error("unknown-name", message, node.span, hint)
        return None

    def assign(self, mapped: dict[int, tuple[Match, Scalar] | None]) -> None:
        """The rules' own mapping goes before a heading, and a field's name before other words."""
        matches = {
            n: match(text, self.kind)
            for n, text in enumerate(self.header.texts)
            if text and n not in mapped
        }
        chosen = {n: target for n, target in mapped.items() if target}
        self.aside = mapped.keys() - chosen.keys()
        for exact in True, False:
            taken = {(found.name, found.key) for found, _ in chosen.values()}
            for n, found in matches.items():
                if found and found.exact == exact and (found.name, found.key) not in taken:
                    chosen[n] = found, self.grid.scalar(self.header, n)
        for n in sorted(chosen):
            self.add(n, *chosen[n])
        for n in sorted(matches.keys() - chosen.keys()):
            self.leave(n, self.grid.scalar(self.header, n))
        self.given = dict(sorted(self.given.items()))

    def add(self, column: int, found: Match, heading: Scalar) -> None:
        self.report.stop_if_flooded()
        name, key, skip = found.name, found.key, _how_to_skip(heading.text)
        if name in _POWERS and not key:
            hint = hints(f"write `{name}.{_POWERS[name]}`, with a name from your rules", skip)
            self.report.error("table", f"`{name}` needs a name after it", heading.span, hint)
            return
        keys = self.seen.setdefault(name, {})
        if keys and (key in keys or not key or "" in keys):
            first = Note("first here", keys.get(key, next(iter(keys.values()))).span)
            hint = (
                f"drop one, or skip it by its letter: `columns: {{{column_letters(column)}: skip}}`"
            )
            self.report.error("duplicate", f"two columns give `{name}`", heading.span, hint, first)
            return
        keys[key] = heading
        self.id = column if name == "id" else self.id
        self.name = column if name.lower() == "name" and not key else self.name
        if name != "id" and (name != "name" or name in self.kind.types):
            self.given[column] = [replace(heading, text=name), *_key(heading, key)]

    def leave(self, column: int, heading: Scalar) -> None:
        """A column that gives nothing, unless it is a slip for a field that would stay blank."""
        self.report.stop_if_flooded()
        name, _, key = fold(heading.text).partition(".")
        if is_aside(heading.text):
            self.aside.add(column)
            self.doubt_copies(column, heading)
            return
        wanted = [*self.kind.types, "copies", *(_POWERS if key else ())]
        lacking = {
            fold(n): n for n in wanted if n not in self.seen or (key and "" not in self.seen[n])
        }
        if not (meant := misspelling(name, lacking)):
            if re.match(r"(?i)(id|name)[，；、]", heading.text):
                refuse_lookalikes(heading)
            self.unknown.append(column)
            return
        written = heading.text.partition(".")[0]
        span, hint = replace(heading.span, length=len(written)), _how_to_skip(heading.text)
        hint = hints(f"did you mean `{lacking[meant]}`?", hint)
        self.report.error("unknown-name", f"no field is called `{written}`", span, hint)
        self.add(column, Match(lacking[meant], key), heading)

    def doubt_copies(self, column: int, heading: Scalar) -> None:
        if "copies" in self.seen:
            return
        if heading.text == "#":  # numbers that repeat are not a numbering
            texts = [row.text(column) for row in self.grid.rows if row.number > self.header.number]
            numbers = [text for text in texts if text.isdigit()]
            may_be_copies = len(set(numbers)) < len(numbers)
        else:
            may_be_copies = bool(_MAYBE_COPIES.fullmatch(fold(heading.text)))
        if may_be_copies:
            message = f"the column `{heading.text}` is skipped, since it starts with `#`"
            entry = f"{yaml_text(heading.text)}: copies"
            hint = f"if it gives the copies, write `columns: {{{entry}}}`; if not, `skip`"
            self.report.warning("table", message, heading.span, hint)


def _how_to_skip(heading: str) -> str:
    return f"to skip the column, write `rows: {{file: …, columns: {{{yaml_text(heading)}: skip}}}}`"


def _key(heading: Scalar, key: str) -> list[Scalar]:
    written = heading.text.partition(".")[2].strip() or heading.text
    span = heading.span_at(len(heading.text) - len(written), len(written))
    return [Scalar(key, span)] if key else []
