"""A misspelt declaration makes every use of it look wrong. This moves the blame back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from boardwright.diagnostics import Diagnostic, Note, Span, misspelling
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence

_WORD = re.compile(r'"[^"\n{]*"|#[^\n]*|([^\W\d]\w*)')


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Mapping):
        for key, entry in node.entries.items():
            yield entry.key
            if key not in ("doc", "name"):
                yield from _scalars(entry.value)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item)
    else:
        yield node


def _text_at(span: Span | None) -> str:
    if span is None or span.line > len(span.source.lines):
        return ""
    return span.source.lines[span.line - 1][span.column - 1 :][: span.length]


def settle_blame(diagnostics: list[Diagnostic], root: Mapping) -> list[Diagnostic]:
    """Gives one error for each unknown name, at the place that is the odd one out."""
    unknown: dict[str, list[Diagnostic]] = {}
    for found in diagnostics:
        if found.code in ("unknown-name", "unknown-field") and (name := _text_at(found.span)):
            unknown.setdefault(name, []).append(found)
    places: dict[str, set[Span]] = {}
    for scalar in _scalars(root) if unknown else []:
        for word in _WORD.finditer(scalar.text):
            if word[1]:
                places.setdefault(word[1], set()).add(scalar.span_at(word.start(), len(word[1])))
    lone = {word: next(iter(spans)) for word, spans in places.items() if len(spans) == 1}
    settled: dict[int, Diagnostic | None] = {}
    for name, (first, *rest) in unknown.items():
        settled |= dict.fromkeys(map(id, rest))
        odd = misspelling(name, lone, loosely=False) or _hinted(first)
        if odd in lone and len(places.get(name, ())) > 1:
            message = f"`{odd}` is named only here, and the rules say `{name}` elsewhere"
            notes: tuple[Note, ...] = (Note(f"`{name}` is used here", first.span),)
            settled[id(first)] = Diagnostic(
                "unknown-name", message, lone[odd], f"did you mean `{name}`?", notes
            )
        else:
            notes = tuple(Note("also here", other.span) for other in rest[:3])
            if odd in lone:
                notes += (Note(f"`{odd}` is named only once, so the slip may be there", lone[odd]),)
            settled[id(first)] = replace(first, notes=first.notes + notes)
    return [kept for found in diagnostics if (kept := settled.get(id(found), found))]


def _hinted(diagnostic: Diagnostic) -> str:
    match = re.match(r"did you mean `(\w+)`", diagnostic.hint or "")
    return match[1] if match else ""
