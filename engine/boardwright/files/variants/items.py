"""A kind's items, from the tables and the `items` of each file in turn."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from boardwright.diagnostics import Note, Report, Span, error
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Sequence,
    child,
    entries,
    is_blank,
    text_of,
    to_plain,
    without,
)
from boardwright.files.sources import SourceProvider
from boardwright.files.tables.headings import Kind
from boardwright.files.tables.reader import Table, read_tables
from boardwright.files.variants.clashes import Clashes
from boardwright.files.variants.layers import Layer
from boardwright.files.variants.merge import Merger, additions, is_removal, name_of

_MOST_LISTED = 8


@dataclass
class _Edit:
    layer: Layer
    items: Mapping
    unknown: set[str]  # the ids that only later files bring


def makes_items(kind: Node | None) -> bool:
    """Whether a kind has items that the file does not list."""
    return any(child(kind, key) for key in ("grid", "radius", "edges_of", "corners_of"))


def describe_kind(root: Mapping, name: str) -> Kind:
    """A kind's fields and state as they are written, before any is checked."""
    node, types, defaults = child(root, "components", name), dict[str, str](), dict[str, Node]()
    for part in "grid", "state", "fields":
        for entry in entries(child(node, part)):
            field, given = entry.key.text, entry.value
            types[field] = text_of(child(given, "type") or given)
            if per := child(given, "per"):
                types[field] = f"zone per {text_of(per)}"
            is_start = part == "state" and re.fullmatch(r"-?\d+|true|false", text_of(given))
            start = given if is_start else child(given, "default") or child(given, "starts_with")
            if start and not is_blank(start):
                defaults[field] = start
    if copies := child(node, "copies"):
        defaults["copies"] = copies
    keys = {}
    for field, type in types.items():
        if per_enum := re.search(r"\bper +(\w+)$", type):
            words = child(root, "enums", per_enum[1])
            keys[field] = [*map(text_of, words.items)] if isinstance(words, Sequence) else []
    return Kind(name, types, keys, defaults, is_grid=makes_items(node))


def edit_items(root: Mapping, name: str, edits: Mapping, report: Report) -> Mapping:
    """A merged game with more changes to the items of one kind. The game given stays as it is."""
    components, kind = root.entries["components"], child(root, "components", name)
    assert isinstance(components.value, Mapping) and isinstance(kind, Mapping)
    merger = Merger(report, {}, Clashes([]), describe_kind(root, name))
    merger.wary = False
    old = kind.get("items")
    old = old if isinstance(old, Mapping) else Mapping(kind.span)
    items = merger.maps(old, edits, ("components", name, "items"))
    kind = kind.having("items", items)
    return root.having("components", components.value.having(name, kind))


class ItemMerger:
    def __init__(
        self, merger: Merger, kind: Kind, layers: list[Layer], provider: SourceProvider
    ) -> None:
        self.merger, self.kind, self.layers, self.provider = merger, kind, layers, provider
        self.report, self.clashes = merger.report, merger.clashes
        self.place = "components", kind.name, "items"
        self.rows: dict[str, Entry] = {}
        self.edits: list[_Edit] = []
        self.tables: list[Node] = []

    def given(self, layer: Layer) -> Node | None:
        kinds = entries(layer.root.get("components"))
        return next((e.value for e in kinds if name_of(e.key) == self.kind.name), None)

    def items(self, span: Span) -> Mapping:
        """Rows come first, so that an item's place in the order does not depend on edits."""
        for index, layer in enumerate(self.layers):
            self.clashes.layer, given = layer, self.given(layer)
            if is_removal(given):
                self.rows, self.edits = {}, []
            if tables := child(given, "rows"):
                self.add_rows(tables, layer, self.layers[index:])
            if isinstance(edit := child(given, "items"), Mapping):
                self.edits.append(_Edit(layer, edit, set()))
        items, holes = Mapping(span, self.rows), dict[str, Entry]()
        for each in self.edits:
            edit = each.items
            if self.kind.is_grid:  # the checker makes a grid's items, so it must remove them
                holes = {key: hole for key, hole in holes.items() if key not in edit.entries}
                holes |= {key: e for key, e in edit.entries.items() if is_removal(e.value)}
                items, edit = without(items, holes), without(edit, holes)
            self.clashes.layer, self.merger.unknown = each.layer, each.unknown
            self.merger.in_variant, self.merger.wary = bool(each.layer.below), not self.kind.is_grid
            items = self.merger.maps(items, edit, self.place)
        return Mapping(items.span, items.entries | holes)

    def add_rows(self, tables: Node, layer: Layer, this_and_later: list[Layer]) -> None:
        added = additions(tables)
        if added is None and (add := child(tables, "add")):
            hint = "write `{add: [{file: more.csv, sheet: Trees}]}`"
            raise error("wrong-shape", "`add` stands alone", add.span, hint)
        nodes = added or (tables.items if isinstance(tables, Sequence) else [tables])
        nodes = [] if added == [] else [n for n in nodes if not is_blank(n) and not is_removal(n)]
        if added is None:
            self.clashes.replace((*self.place[:2], "rows"), self.rivals_table(), tables)
            self.tables = []
        self.tables.append(tables)
        listed = [e for later in this_and_later for e in entries(child(self.given(later), "items"))]
        edited = {name_of(e.key): e for edit in self.edits for e in entries(edit.items)}
        kind = replace(
            self.kind,
            listed={*edited, *(name_of(e.key) for e in listed)},
            removed={name_of(e.key) for e in listed if is_removal(e.value)},
        )
        earlier = self.rows | {k: e for k, e in edited.items() if k not in self.rows}
        wanted = [Table.of(node, layer.folder) for node in nodes]
        new = read_tables(
            wanted, kind, () if added is None else earlier, self.provider, self.report
        )
        self.clashes.owners |= {entry.key.span.source: layer for entry in new.values()}
        if added is not None:
            gone = {name for name, entry in edited.items() if is_removal(entry.value)}
            self.remark([(new[k], earlier[k]) for k in new if k in earlier and k not in gone])
        # What an earlier file said of a row goes when the row does.
        dropped = self.rows.keys() - new.keys() if added is None else set()
        for edit in self.edits:
            edit.items = self.outdate(without(edit.items, dropped), new)
            edit.unknown |= new.keys() - earlier.keys()
        self.rows = new if added is None else self.rows | new

    def rivals_table(self) -> Node | None:
        return next(filter(self.clashes.rival_in, self.tables), None)

    def remark(self, replaced: list[tuple[Entry, Entry]]) -> None:
        for new, old in replaced:
            self.clashes.replace((*self.place, new.key.text), old.value, new.value)
        if plain := [pair for pair in replaced if not self.clashes.is_rival(pair[1].key.span)]:
            (new, old), names = plain[0], [f"`{new.key.text}`" for new, _ in plain]
            listed = ", ".join(names[:_MOST_LISTED])
            listed += f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
            message = f"this table replaces the base's {listed}"
            hint = "to keep both, give the row another id. To change one field, use `items`"
            note = Note(f"the base's `{new.key.text}` is here", old.key.span)
            self.report.remark("replaced-item", message, new.key.span, hint, note)

    def outdate(self, edit: Mapping, rows: dict[str, Entry]) -> Mapping:
        """A later row wins over what `items` said of it, and takes the place of an item that
        `items` alone declared. Code that only adds to the row stays."""
        kept = {}
        for key, entry in edit.entries.items():
            if row := rows.get(name := name_of(entry.key)):
                if is_removal(entry.value):
                    self.clashes.replace((*self.place, name), entry.value, row.value)
                    continue
                differing = [
                    part.key.text
                    for part in entries(entry.value)
                    if (cell := child(row.value, part.key.text))
                    and part.key.text not in ("when", "modify")
                    and to_plain(cell) != to_plain(part.value)
                ]
                if differing and isinstance(entry.value, Mapping):
                    self.clashes.replace((*self.place, name), entry.value, row.value)
                    outdated = (
                        differing if name in self.rows else entry.value.entries.keys() - {"actions"}
                    )
                    entry = Entry(entry.key, without(entry.value, outdated))
            kept[key] = entry
        return Mapping(edit.span, kept)
