"""Checks located data against a JSON Schema, and words what is wrong for a designer."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from boardwright.diagnostics import Report, error, suggest
from boardwright.files.library import schema_path
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence, child, text_of, to_plain
from boardwright.files.text import find_lookalike, odd_character
from boardwright.files.yaml_errors import USE_A_BLOCK

FORMAT = 1
_SHAPES = {"object": "`name: value` entries", "array": "a list", "string": "a single value"}


@cache
def _validator(name: str) -> Any:
    from jsonschema import Draft7Validator
    from referencing import Registry

    schema = json.loads(schema_path(name).read_text(encoding="utf-8"))
    return Draft7Validator(schema, registry=Registry())


def schema_problems(data: Any, schema: str) -> Any:
    return _validator(schema).iter_errors(data)


def check_structure(root: Node, schema: str) -> Mapping:
    """Raises every mistake in the file's shape. A file with no `format` is in format 1."""
    version = child(root, "format")
    if version and text_of(version) != str(FORMAT):
        message = f"this release reads format {FORMAT}, not `{text_of(version)}`"
        hint = f"upgrade Boardwright, or write `format: {FORMAT}`"
        raise error("format", message, version.span, hint)
    report = Report()
    for problem in schema_problems(to_plain(root), schema):
        node, name = root, "this file"
        for step in problem.absolute_path:
            if isinstance(node, Mapping):
                node, name = node.entries[step].value, f"`{step}`"
            elif isinstance(node, Sequence):
                node, name = node.items[step], f"an entry of {name}"
        _report(problem, node, name, report)
    report.diagnostics.sort(key=lambda found: (found.code == "missing-key", found.line))
    report.raise_errors()
    assert isinstance(root, Mapping)
    return root


def _report(problem: Any, node: Node, name: str, report: Report) -> None:
    known = problem.schema.get("properties", {})
    if isinstance(node, Mapping) and problem.validator == "additionalProperties":
        for key, entry in node.entries.items():
            if key not in known:
                hint = suggest(key, known)
                report.error("unknown-key", f"{name} has no setting `{key}`", entry.key.span, hint)
    elif isinstance(node, Mapping) and problem.validator == "required":
        # A misspelt key is already reported, and is the likely cause.
        if node.entries.keys() <= known.keys():
            for key in set(problem.validator_value) - node.entries.keys():
                hint = f"add `{key}:`. {known[key]['description']}"
                report.error("missing-key", f"{name} needs `{key}`", node.span, hint)
    elif isinstance(node, Scalar) and (at := find_lookalike(node.text)) is not None:
        report.add(*odd_character(node.text[at], node.span_at(at)).diagnostics)
    elif problem.validator == "enum" and isinstance(node, Scalar):
        words = [word for word in problem.validator_value if isinstance(word, str)]
        report.error(
            "bad-value", f"{name} cannot be `{node.text}`", node.span, suggest(node.text, words)
        )
    else:
        allowed = problem.schema.get("type", "string")
        wanted = " or ".join(words for shape, words in _SHAPES.items() if shape in allowed)
        found = {Mapping: "object", Sequence: "array", Scalar: "string"}[type(node)]
        given = "nothing" if isinstance(node, Scalar) and not node.text else _SHAPES[found]
        hint = USE_A_BLOCK if "string" in allowed else "check the indents, brackets and colons"
        report.error("wrong-shape", f"{name} takes {wanted}, but has {given}", node.span, hint)
