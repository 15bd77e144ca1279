"""One mistake should give one error, at the mistake. But a misspelt declaration makes every use
of it look wrong, and a misspelt name in a variant makes all under it wrong."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from boardwright.diagnostics import Diagnostic, Note, Source, Span, in_reading_order, misspelling
from boardwright.files.document import Document
from boardwright.files.indents import code_of, indent_of
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence
from boardwright.files.structure import schema_keys
from boardwright.language.syntax_errors import KEYWORDS

_WORD = re.compile(r'"[^"\n{]*"|#[^\n]*|([^\W\d]\w*)')


def settle_blame(diagnostics: list[Diagnostic], document: Document) -> list[Diagnostic]:
    return in_reading_order(_blame_names(_blame_new_entries(diagnostics), document))


def _blame_new_entries(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """An entry that has errors, and a name like an old one, was meant to change the old one."""
    for doubt in [found for found in diagnostics if found.code == "similar-name"]:
        assert doubt.span
        lines = _lines_under(doubt.span)
        inside = [d for d in diagnostics if d.file == doubt.file and d.line in lines]
        if any(found.severity == "error" for found in inside):
            message = f"there is no `{_text_at(doubt.span).split('(')[0]}` to change"
            blamed = replace(doubt, code="unknown-name", message=message, severity="error")
            diagnostics = [blamed, *(found for found in diagnostics if found not in inside)]
    return diagnostics


def _lines_under(key: Span) -> range:
    lines, last = key.source.lines, key.line
    while last < len(lines) and (not code_of(lines[last]) or indent_of(lines[last]) >= key.column):
        last += 1
    return range(key.line, last + 1)


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Mapping):
        for key, entry in node.entries.items():
            if key not in schema_keys():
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


class _Vocabulary:
    """Where each name stands in the rules, and how this author spells, comments and all."""

    def __init__(self, root: Mapping) -> None:
        self.places: dict[str, set[Span]] = {}
        sources: set[Source] = set()
        for scalar in _scalars(root):
            sources.add(scalar.span.source)
            for word in _WORD.finditer(scalar.text):
                if word[1] and word[1] not in KEYWORDS:
                    span = scalar.span_at(word.start(), len(word[1]))
                    self.places.setdefault(word[1], set()).add(span)
        self.lone = {word: min(at, key=str) for word, at in self.places.items() if len(at) == 1}
        text = "\n".join(source.text for source in sources).casefold()
        self.words = Counter(_parts(text))
        self.triples = Counter(triple for word in self.words for triple in _triples(word))

    def is_odder(self, word: str, other: str) -> bool:
        """Whether `word` looks more like a slip than `other` does."""
        return "__" in word or self.familiarity(word, other) < self.familiarity(other, word)

    def familiarity(self, word: str, other: str) -> tuple[bool, float]:
        own = set(_parts(word.casefold())) - set(_parts(other.casefold()))
        triples = [triple for part in own for triple in _triples(part)]
        common = sum(self.triples[triple] > 1 for triple in triples) / max(1, len(triples))
        return bool(own) and all(self.words[part] > 1 for part in own), common


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


def _triples(word: str) -> list[str]:
    return [f" {word} "[at : at + 3] for at in range(len(word))]


def _blame_names(diagnostics: list[Diagnostic], document: Document) -> list[Diagnostic]:
    """Gives one error for each unknown name, at the place that is the odd one out."""
    unknown: dict[str, list[Diagnostic]] = {}
    for found in diagnostics:
        if found.code == "unknown-name" and (name := _text_at(found.span)):
            unknown.setdefault(name, []).append(found)
    if not unknown:
        return diagnostics
    vocabulary = _Vocabulary(document.root)
    settled: dict[int, Diagnostic | None] = {}
    for name, (first, *rest) in unknown.items():
        settled |= dict.fromkeys(map(id, rest))
        notes = tuple(Note("also here", other.span) for other in rest[:3])
        if removal := document.removed.get(name):
            message = f"`{name}` is removed here, but the rules still use it"
            hint, notes = "change or remove those too", (Note("used here", first.span), *notes)
            settled[id(first)] = Diagnostic("unknown-name", message, removal, hint, notes)
        else:
            settled[id(first)] = _blame(name, replace(first, notes=first.notes + notes), vocabulary)
    return [kept for found in diagnostics if (kept := settled.get(id(found), found))]


def _blame(name: str, found: Diagnostic, vocabulary: _Vocabulary) -> Diagnostic:
    hinted = re.findall(r"`(\w+)`", "".join(re.findall(r"^did you mean [^?]*", found.hint or "")))
    lone = vocabulary.lone
    odd = next((word for word in hinted if word in lone), None)
    if not any(misspelling(name, [word]) for word in hinted):
        odd = misspelling(name, lone) or odd
    if not (odd and found.span) or (
        odd in hinted and not misspelling(name, [odd]) and name in lone
    ):
        return found
    # A variant's author did not write its base, so a name that only they use is their slip.
    same_file = found.span.source is lone[odd].source
    uses = vocabulary.places.get(name, set())
    in_base = any(use.source is lone[odd].source for use in uses)
    if (len(uses) > 1 and (in_base or not _is_variant(found.span))) or (
        (same_file or not _is_variant(found.span)) and vocabulary.is_odder(odd, name)
    ):
        message = f"`{odd}` is named only here, and the rules say `{name}` elsewhere"
        notes = (Note(f"`{name}` is used here", found.span),)
        return Diagnostic("unknown-name", message, lone[odd], f"did you mean `{name}`?", notes)
    note = Note(f"`{odd}` is declared here", lone[odd])
    return replace(found, notes=(*found.notes, note)) if odd in hinted else found


def _is_variant(span: Span) -> bool:
    return any(line.startswith("extends:") for line in span.source.lines)
