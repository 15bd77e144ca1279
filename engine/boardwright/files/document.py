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

from boardwright.diagnostics import (
    Diagnostic,
    Report,
    RulesError,
    Source,
    Span,
    TooManyErrors,
    in_reading_order,
)
from boardwright.files.bundled import find_game, hidden_by_bundled, is_path
from boardwright.files.nodes import Entry, Mapping, Scalar, entries, to_plain, without
from boardwright.files.schema import FORMAT
from boardwright.files.sources import DISK, Recording, SourceProvider
from boardwright.files.text import decode, display_name, source_of
from boardwright.files.variants.clashes import Clashes
from boardwright.files.variants.items import ItemMerger, describe_kind
from boardwright.files.variants.layers import Layer, LayerReader
from boardwright.files.variants.merge import Merger
from boardwright.files.yaml.reader import MergedSource


@dataclass(frozen=True, eq=False)
class Document:
    """`reference` is a bundled game's name, or the path of the user's file. `diagnostics` has
    warnings, and the errors that did not stop reading: the checker raises those with its own.
    `files` has the real path of every file that was read: rules, bases and tables. `bases`
    has those that it extends, and `layers` each rules file as written, the game's own last."""

    root: Mapping
    reference: str
    diagnostics: tuple[Diagnostic, ...] = ()
    removed: dict[str, Span] = field(default_factory=dict)
    files: tuple[Path, ...] = ()
    bases: tuple[Path, ...] = ()
    layers: tuple[Layer, ...] = field(default=(), repr=False)

    @cached_property
    def meaning(self) -> Any:
        """The document as plain data, less comments, docs, metrics, display and spacing."""
        plain = _tidy(to_plain(self.as_recorded))
        plain.pop("doc", None)
        plain["events"] = dict.fromkeys(plain.get("events") or ())
        for option in (plain.get("options") or {}).values():
            if isinstance(option, dict):
                option.pop("doc", None)
        return plain

    @property
    def as_recorded(self) -> Mapping:
        """Less the sections that have no effect on play."""
        return without(self.root, ("metrics", "display"))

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


def load_document(
    game: str | os.PathLike[str],
    beside: Path = Path(),
    named_at: Span | None = None,
    provider: SourceProvider = DISK,
) -> Document:
    name, report = os.fspath(game), Report()
    bundled = isinstance(game, str) and not is_path(name)
    path = find_game(name, beside, named_at) if isinstance(game, str) else beside / name
    if bundled and (hidden := hidden_by_bundled(name, beside, named_at)):
        report.add(hidden)
    files = Recording(provider)
    source = decode(files.read(path, named_at), display_name(path))
    return _read(source, [path], name if bundled else display_name(path), files, report)


def document_from_text(text: str, name: str, is_merged: bool = False) -> Document:
    source = source_of(text, name)
    return _read(
        MergedSource(name, source.text) if is_merged else source, [], name, Recording(), Report()
    )


def _read(
    source: Source, chain: list[Path], reference: str, files: Recording, report: Report
) -> Document:
    reader, removed = LayerReader(files, report), dict[str, Span]()
    try:
        reader.read(source, chain[0].parent if chain else Path(), chain)
        root = _merge(reader.layers, files, report, removed)
    except RulesError as problem:
        report.add(*problem.diagnostics)
        raise RulesError(*in_reading_order(report.diagnostics)) from None
    except TooManyErrors:
        raise RulesError(*report.diagnostics) from None
    bases = tuple(reversed(reader.by_path))
    diagnostics, paths = tuple(report.diagnostics), tuple(files.paths)
    return Document(root, reference, diagnostics, removed, paths, bases, tuple(reader.layers))


def _merge(
    layers: list[Layer], provider: SourceProvider, report: Report, removed: dict[str, Span]
) -> Mapping:
    """Items are merged last, since reading a table needs the kind's final fields."""
    start, clashes = layers[0].root.span, Clashes(layers)
    root = Mapping(start).having("format", Scalar(str(FORMAT), start))
    for layer in layers:
        clashes.layer = layer
        root = Merger(report, removed, clashes).maps(root, _less_items(layer), ())
    unread: list[Diagnostic] = []
    for entry in entries(root.get("components")):
        if isinstance(entry.value, Mapping):
            kind = describe_kind(root, entry.key.text)
            merger = ItemMerger(Merger(report, removed, clashes, kind), kind, layers, provider)
            try:
                items = merger.items(entry.value.span)
            except RulesError as problem:
                unread += problem.diagnostics
                continue
            if items.entries:
                entry.value.entries["items"] = Entry(Scalar("items", items.span), items)
    report.add(*clashes.diagnostics)
    if unread:
        raise RulesError(*unread)
    return root


def _less_items(layer: Layer) -> Mapping:
    over = without(layer.root, ["extends"])
    if len(layer.parents) > 1 and layer.name:
        over = over.having("name", Scalar(layer.name, layer.root.span, quoted=True))
    if kinds := entries(over.get("components")):
        bare = Mapping(kinds[0].key.span)
        for kind in kinds:
            value = kind.value
            value = without(value, ["rows", "items"]) if isinstance(value, Mapping) else value
            bare.entries[kind.key.text] = Entry(kind.key, value)
        over = over.having("components", bare)
    return over
