"""A game's files read into one document, with variants and tables merged in."""

from __future__ import annotations

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from boardwright import limits
from boardwright.diagnostics import (
    Diagnostic,
    Report,
    RulesError,
    Source,
    Span,
    TooManyErrors,
    error,
    in_reading_order,
)
from boardwright.files.bundled import find_game, is_path
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    child,
    entries,
    text_of,
    to_plain,
)
from boardwright.files.schema import FORMAT, read_checked
from boardwright.files.sources import DISK, Recording, SourceProvider, real_path
from boardwright.files.tables.reader import read_tables
from boardwright.files.text import decode, display_name, refuse_lookalikes, source_of
from boardwright.files.variants.merge import Merger, additions, is_removal
from boardwright.files.yaml.reader import MergedSource


@dataclass(frozen=True, eq=False)
class Document:
    """`reference` is a bundled game's name, or the path of the user's file. `diagnostics` has
    warnings, and the errors that did not stop reading: the checker raises those with its own.
    `files` has the real path of every file that was read: rules, bases and tables."""

    root: Mapping
    reference: str
    diagnostics: tuple[Diagnostic, ...] = ()
    removed: dict[str, Span] = field(default_factory=dict)
    files: tuple[Path, ...] = ()

    @cached_property
    def meaning(self) -> Any:
        """The document as plain data, less comments, docs, metrics and spacing."""
        plain = _tidy(to_plain(self.root))
        plain.pop("doc", None)
        plain.pop("metrics", None)
        plain["events"] = dict.fromkeys(plain.get("events") or ())
        for option in (plain.get("options") or {}).values():
            if isinstance(option, dict):
                option.pop("doc", None)
        return plain

    @property
    def without_metrics(self) -> Mapping:
        kept = {key: entry for key, entry in self.root.entries.items() if key != "metrics"}
        return Mapping(self.root.span, kept)

    @cached_property
    def fingerprint(self) -> str:
        sections = sorted(self.meaning.items())
        return hashlib.sha256(json.dumps(sections).encode()).hexdigest()[:16]


def _tidy(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {key: _tidy(value) for key, value in plain.items()}
    if isinstance(plain, list):
        return [_tidy(value) for value in plain]
    if plain is None:
        return None
    code = re.sub(r'("[^"\n]*")|(?<!\S)#[^\n]*', lambda match: match[1] or "", plain)
    return "\n".join(
        re.sub(r"(?<=\S) +", " ", line).rstrip() for line in code.split("\n") if line.strip()
    )


@dataclass(frozen=True)
class _Layer:
    root: Mapping
    folder: Path
    provider: SourceProvider


def load_document(
    game: str | os.PathLike[str],
    beside: Path = Path(),
    named_at: Span | None = None,
    provider: SourceProvider = DISK,
) -> Document:
    name = os.fspath(game)
    bundled = isinstance(game, str) and not is_path(name)
    path = find_game(name, beside, named_at) if isinstance(game, str) else beside / name
    reference = name if bundled else display_name(path)
    files = Recording(provider)
    source = decode(files.read(path, named_at), display_name(path))
    return _read(source, path.parent, [path], reference, files)


def document_from_text(text: str, name: str, is_merged: bool = False) -> Document:
    source = source_of(text, name)
    return _read(
        MergedSource(name, source.text) if is_merged else source, Path(), [], name, Recording()
    )


def _read(
    source: Source, folder: Path, chain: list[Path], reference: str, files: Recording
) -> Document:
    report, removed = Report(), dict[str, Span]()
    try:
        root = _merge(_layers(source, folder, chain, report, files), report, removed)
    except RulesError as problem:
        report.add(*problem.diagnostics)
        raise RulesError(*in_reading_order(report.diagnostics)) from None
    except TooManyErrors:
        raise RulesError(*report.diagnostics) from None
    return Document(root, reference, tuple(report.diagnostics), removed, tuple(files.paths))


def _layers(
    source: Source, folder: Path, chain: list[Path], report: Report, provider: SourceProvider
) -> list[_Layer]:
    """The file and all that it extends, the base first."""
    root = read_checked(source, "rules", report)
    base = root.get("extends")
    if base is None:
        return [_Layer(root, folder, provider)]
    if isinstance(base, Scalar) and not is_path(base.text):
        refuse_lookalikes(base)
    path = find_game(text_of(base), folder, base.span)
    base_source = decode(provider.read(path, base.span), display_name(path))
    if real_path(path) in map(real_path, chain):
        circle = " → ".join(step.name for step in [*chain, path])
        hint = "one of these files must be a whole game, or extend another"
        raise error("variant-cycle", f"variants extend each other: {circle}", base.span, hint)
    if len(chain) > limits.VARIANT_DEPTH:
        message = f"this is over the variant depth limit of {limits.VARIANT_DEPTH} files"
        raise error("limit", message, base.span, "flatten a base with `boardwright show`")
    return [
        *_layers(base_source, path.parent, [*chain, path], report, provider),
        _Layer(root, folder, provider),
    ]


def _without(node: Mapping, *keys: str) -> Mapping:
    return Mapping(node.span, {k: entry for k, entry in node.entries.items() if k not in keys})


def _merge(layers: list[_Layer], report: Report, removed: dict[str, Span]) -> Mapping:
    """Items are merged last, since reading a table needs the kind's final fields."""
    start = layers[0].root.span
    version = Entry(Scalar("format", start), Scalar(str(FORMAT), start))
    root = Mapping(start, {"format": version})
    for layer in layers:
        over = _without(layer.root, "extends")
        if kinds := entries(over.get("components")):
            bare = Mapping(kinds[0].key.span)
            for kind in kinds:
                value = kind.value
                value = _without(value, "rows", "items") if isinstance(value, Mapping) else value
                bare.entries[kind.key.text] = Entry(kind.key, value)
            over.entries["components"] = Entry(over.entries["components"].key, bare)
        root = Merger(report, removed).maps(root, over, ())
    unread: list[Diagnostic] = []
    for kind in entries(root.get("components")):
        if isinstance(kind.value, Mapping):
            try:
                items = _items(
                    kind.key.text,
                    kind.value,
                    layers,
                    Merger(report, removed, kind.value.get("fields")),
                )
            except RulesError as problem:
                unread += problem.diagnostics
                continue
            if items.entries:
                kind.value.entries["items"] = Entry(Scalar("items", items.span), items)
    if unread:
        raise RulesError(*unread)
    return root


def _items(name: str, kind: Mapping, layers: list[_Layer], merger: Merger) -> Mapping:
    parts = "fields", "state", "grid"
    fields = {e.key.text: e.key for part in parts for e in entries(kind.get(part))}
    path = "components", name, "items"
    rows: dict[str, Entry] = {}
    edits: list[Mapping] = []
    for layer in layers:
        given = next(
            (
                e.value
                for e in entries(layer.root.get("components"))
                if e.key.text.split()[:1] == [name]
            ),
            None,
        )
        if is_removal(given):
            rows, edits = {}, []
        if tables := child(given, "rows"):
            old, rows = rows, dict(rows) if additions(tables) is not None else {}
            rows |= read_tables(
                _tables(tables), layer.folder, fields, merger.report, layer.provider
            )
            # What an earlier file said of a row goes when the row does.
            edits = [_without(edit, *(old.keys() - rows.keys())) for edit in edits]
        if isinstance(edit := child(given, "items"), Mapping):
            edits.append(edit)
    items = Mapping(kind.span, rows)
    holes: dict[str, Entry] = {}
    for edit in edits:
        if kind.get("grid"):  # the checker makes a grid's items, so it must remove them
            holes = {key: hole for key, hole in holes.items() if key not in edit.entries}
            for key, entry in edit.entries.items():
                if is_removal(entry.value):
                    holes[key] = entry
            items, edit = _without(items, *holes), _without(edit, *holes)
        merger.in_variant = edit is not child(layers[0].root, "components", name, "items")
        merger.wary = not kind.get("grid")
        items = merger.maps(items, edit, path)
    return Mapping(items.span, items.entries | holes)


def _tables(rows: Node) -> list[Scalar]:
    listed = additions(rows) or (rows.items if isinstance(rows, Sequence) else [rows])
    return [t for t in listed if isinstance(t, Scalar) and t.text and not is_removal(t)]
