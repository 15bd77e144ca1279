"""Checks located data against a JSON Schema, and words what is wrong for a designer."""

from __future__ import annotations

import contextlib
import json
import re
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from typing import Any

from boardwright import limits
from boardwright.diagnostics import (
    Diagnostic,
    Report,
    RulesError,
    Source,
    Span,
    error,
    hints,
    misspelling,
    suggest,
)
from boardwright.files.bundled import schema_path
from boardwright.files.fitting import fits
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    child,
    entries,
    is_blank,
    text_of,
    to_plain,
)
from boardwright.files.text import find_lookalike, odd_character, refuse_lookalikes
from boardwright.files.yaml.errors import USE_A_BLOCK
from boardwright.files.yaml.indents import Indents
from boardwright.files.yaml.reader import is_yaml, read_yaml

FORMAT = 1
_LINES_BACK = 4
_MENDED_CHARACTERS = 200_000
_SHAPES = {"object": "`name: value` entries", "array": "a list", "string": "a single value"}


@cache
def _schema(name: str) -> Any:
    return json.loads(schema_path(name).read_text(encoding="utf-8"))


@cache
def _validator(name: str) -> Any:
    from jsonschema import Draft7Validator
    from referencing import Registry

    return Draft7Validator(_schema(name), registry=Registry())


def schema_problems(data: Any, schema: str) -> Any:
    return _validator(schema).iter_errors(data)


def read_checked(source: Source, schema: str, report: Report | None = None) -> Mapping:
    """A YAML file of the right shape. A wrong indent often gives valid YAML of the wrong one."""
    root = read_yaml(source)
    try:
        _refuse_indented_sections(root, schema)
        return check_structure(root, schema, report)
    except RulesError as problem:
        raise _stray_indent(source, schema, problem.diagnostics[0]) or problem from None


def _refuse_indented_sections(root: Node, schema: str) -> None:
    sections = _schema(schema)["properties"]
    for section in entries(root):
        for entry, after in pairwise(entries(section.value)):
            key = entry.key
            is_missing = "else" in sections.get(key.text, ()) and not child(root, key.text)
            if is_missing and is_blank(entry.value) and after.key.span.line > key.span.line:
                hint = f"start it at the margin, or all below it is part of `{section.key.text}`"
                raise error("indent", "this line is indented too far", key.span, hint)


def _stray_indent(source: Source, schema: str, found: Diagnostic) -> RulesError | None:
    if found.code not in ("unknown-key", "wrong-shape") or len(source.text) > _MENDED_CHARACTERS:
        return None
    last = (found.line or 1) - 1
    indents = Indents(source, last - _LINES_BACK, last)
    before = indents.oddness(last, source.lines[last])
    for number in range(last, last - _LINES_BACK, -1):
        for shift in indents.shifts(number):
            if indents.oddness(number, line := indents.shifted(number, shift)) < before:
                text = "\n".join([*source.lines[:number], line, *source.lines[number + 1 :]])
                if is_yaml(text):
                    with contextlib.suppress(RulesError):
                        check_structure(read_yaml(Source(source.name, text)), schema)
                        return indents.error(number, shift)
    return None


def check_structure(root: Node, schema: str, report: Report | None = None) -> Mapping:
    """Raises every mistake in the file's shape. A file with no `format` is in format 1. With a
    `report`, misspelt keys are put right and only reported, so that checking can go on."""
    version = child(root, "format")
    if version and text_of(version) != str(FORMAT):
        if isinstance(version, Scalar):
            refuse_lookalikes(version)
        message = f"this release reads format {FORMAT}, not `{text_of(version)}`"
        hint = f"upgrade Boardwright, or write `format: {FORMAT}`"
        raise error("format", message, version.span, hint)
    if schema == "rules" and (tests := child(root, "tests")) and child(root, "game"):
        hint = "run them with `boardwright test`"
        raise error("wrong-shape", "this file holds rule tests, not rules", tests.span, hint)
    if is_blank(root):
        hint = "`boardwright new FILE` writes a small game to start from"
        raise error(
            "wrong-shape", "this file is empty", root.span, hint if schema == "rules" else None
        )
    shape = _Shape(root)
    while shape.check(schema):
        pass
    found = sorted(shape.report.diagnostics, key=lambda d: (d.code == "missing-key", d.line))
    if report is not None and len(found) == shape.respelt:
        report.add(*found)
    elif found:
        raise RulesError(*found)
    assert isinstance(root, Mapping)
    return root


class _Shape:
    def __init__(self, root: Node) -> None:
        self.root, self.report = root, Report()
        self.respelt = 0
        self.slips: list[tuple[Mapping, str, str]] = []

    def check(self, schema: str) -> bool:
        """Whether a key was put right, so that what is under it must now be checked."""
        if fits(data := to_plain(self.root), _schema(schema), _schema(schema)):
            return False
        for problem in islice(schema_problems(data, schema), limits.DIAGNOSTICS):
            node, name, place = self.root, "this file", self.root.span
            for step in problem.absolute_path:
                if isinstance(node, Mapping):
                    entry = node.entries[step]
                    node, name, place = entry.value, f"`{step}`", entry.key.span
                elif isinstance(node, Sequence):
                    node, name = node.items[step], f"an entry of {name}"
                    place = node.span
            self.explain(problem, node, name, place)
        slips, self.slips = self.slips, []
        for holder, key, meant in slips:
            if key in holder.entries and meant not in holder.entries:
                self.respelt += 1
                old = dict(holder.entries)
                old[key] = Entry(replace(old[key].key, text=meant), old[key].value)
                holder.entries.clear()
                holder.entries.update({entry.key.text: entry for entry in old.values()})
        return bool(slips) and len(self.report.diagnostics) < limits.DIAGNOSTICS

    def explain(self, problem: Any, node: Node, name: str, place: Span) -> None:
        known, report = problem.schema.get("properties", {}), self.report
        if isinstance(node, Mapping) and problem.validator == "additionalProperties":
            for key in islice((k for k in node.entries if k not in known), limits.DIAGNOSTICS):
                self.unknown_key(node, key, name, known)
        elif isinstance(node, Mapping) and problem.validator == "required":
            # A misspelt key is already reported, and is the likely cause.
            if node.entries.keys() <= known.keys():
                for key in sorted(set(problem.validator_value) - node.entries.keys()):
                    hint = f"add `{key}:`. {known[key]['description']}"
                    report.error("missing-key", f"{name} needs `{key}`", place, hint)
        elif isinstance(node, Scalar) and (at := find_lookalike(node.text)) is not None:
            report.add(*odd_character(node.text[at], node.span_at(at)).diagnostics)
        elif problem.validator == "enum" and isinstance(node, Scalar):
            words = [w for w in problem.validator_value if isinstance(w, str) and w != "remove"]
            message = f"{name} cannot be {f'`{node.text}`' if node.text else 'blank'}"
            listed = f"choose from {', '.join(f'`{word}`' for word in words)}"
            near = misspelling(node.text, words) and suggest(node.text, words)
            report.error("bad-value", message, node.span, near or listed)
        else:
            allowed = problem.schema.get("type", "string")
            wanted = " or ".join(words for shape, words in _SHAPES.items() if shape in allowed)
            found = {Mapping: "object", Sequence: "array", Scalar: "string"}[type(node)]
            given = "nothing" if is_blank(node) else _SHAPES[found]
            message = f"{name} takes {wanted}, but has {given}"
            report.error("wrong-shape", message, node.span, _shape_hint(node, problem.schema))

    def unknown_key(self, holder: Mapping, key: str, name: str, known: dict[str, Any]) -> None:
        entry, hint = holder.entries[key], suggest(key, known)
        if list(known) == ["add"] and not misspelling(key, known, loosely=True):
            message, hint = (
                f"{name} takes a list, not `{key}:`",
                "write `[a, b]`, and check the indents",
            )
            self.report.error("wrong-shape", message, entry.key.span, hint)
            return
        if (meant := misspelling(key, known)) and meant not in holder.entries:
            self.slips.append((holder, key, meant))
        elif not meant and key in schema_keys():
            hint = f"`{key}` belongs elsewhere: check this line's indent"
        self.report.error("unknown-key", f"{name} has no setting `{key}`", entry.key.span, hint)


def _shape_hint(node: Node, schema: dict[str, Any]) -> str:
    text = text_of(node)
    if misspelling(text, ["remove"]):
        return "did you mean `remove`?"
    if match := re.match(r"(\w+):(\S+)", text):
        return f"a space must follow the `:`, as in `{match[1]}: {match[2]}`"
    if is_blank(node):
        return "fill it in, or indent the lines that belong to it"
    if isinstance(node, Sequence) and _starts_with_dash(node):
        return hints(
            "check the indents, or drop each leading `- `",
            "lines of code go under `|`, as in `do: |`",
        )
    if "to" in schema.get("properties", ()):
        return "write `{if: …, to: phase}`, or `{to: phase}` for the last way"
    if "zone" in schema.get("properties", ()):
        return "write `{zone: Kind}` for a pile, or `set of Kind`"
    if "string" in schema.get("type", "string"):
        return hints("check the indents", USE_A_BLOCK)
    return "check the indents, brackets and colons"


def _starts_with_dash(node: Node) -> bool:
    return node.span.source.lines[node.span.line - 1][node.span.column - 1 :].startswith("-")


@cache
def schema_keys() -> frozenset[str]:
    """The keys that have a fixed meaning somewhere in a rules file, outside `display`."""
    schema = json.loads(schema_path("rules").read_text(encoding="utf-8"))
    schema["properties"]["display"] = {}
    keys, pending = set[str](), [schema]
    while pending:
        part = pending.pop()
        keys.update(part.get("properties", ()))
        pending += [inner for inner in part.values() if isinstance(inner, dict)]
    return frozenset(keys)
