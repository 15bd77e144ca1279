"""One mistake should give one error, at the mistake. But a misspelt declaration makes every use
of it look wrong, and a misspelt name in a variant makes all under it wrong."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from boardwright.diagnostics import Diagnostic, Note, Source, Span, in_reading_order, misspelling
from boardwright.files.document import Document
from boardwright.files.names import RESERVED
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence, entries
from boardwright.files.schema import schema_keys
from boardwright.files.yaml.indents import code_of, indent_of
from boardwright.language.builtins import BUILT_INS
from boardwright.rules.declare.settings import SETTINGS_FILE
from boardwright.rules.model import END

_TEXT = re.compile(r'"[^"\n]*"|#[^\n]*')
_WORD = re.compile(r"[^\W\d]\w*")
_BUILT_IN = {
    *RESERVED, *BUILT_INS, "Player", "Step", "int", "bool", "text", "effect", "formula", "set",
    "players", "neutrals", "start_player", END,
}  # fmt: skip


def settle_blame(diagnostics: list[Diagnostic], document: Document) -> list[Diagnostic]:
    return in_reading_order(_blame_names(_blame_new_entries(_blame_clashes(diagnostics)), document))


def _blame_clashes(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """A name that a variant and its base both declare is the variant's fault, whichever is read
    first, and so is all that then goes wrong with it in the base."""
    for clash in [found for found in diagnostics if found.code == "duplicate" and found.notes]:
        here, there = clash.span, clash.notes[0].span
        if here and there and _is_variant(there) and not _is_variant(here):
            name = f"`{_text_at(there).split('(')[0]}`"
            message, notes = f"the base game already has {name}", (Note("it is here", here),)
            rest = [d for d in diagnostics if d.file != clash.file or name not in d.message]
            diagnostics = [replace(clash, message=message, span=there, notes=notes), *rest]
    return diagnostics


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


def _blank_prose(text: re.Match[str]) -> str:
    """In a text, only what stands in braces is code."""
    return re.sub(r"(\{[^{}]*\})|.", lambda part: part[1] or " ", text[0])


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
            for word in _WORD.finditer(_TEXT.sub(_blank_prose, scalar.text)):
                span = scalar.span_at(word.start(), len(word[0]))
                if word[0] not in _BUILT_IN:
                    self.places.setdefault(_text_at(span), set()).add(span)
        keys = (entry.key.text for section in entries(root) for entry in entries(section.value))
        self.declared = {key.partition("(")[0] for key in keys}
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
        is_in_rules = found.file != SETTINGS_FILE
        if found.code == "unknown-name" and is_in_rules and (name := _text_at(found.span)):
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
    blamed = {str(found.span) for found in settled.values() if found}
    others = [d for d in diagnostics if id(d) not in settled and str(d.span) not in blamed]
    return [*filter(None, settled.values()), *others]


def _blame(name: str, found: Diagnostic, vocabulary: _Vocabulary) -> Diagnostic:
    lone, place = vocabulary.lone, found.span
    odd = _suspect(name, found, vocabulary)
    if not (odd and place):
        return found
    # A variant's author did not write its base, so a name that only they use is their slip.
    uses = vocabulary.places.get(name, set())
    same_author = not _is_variant(place) or any(use.source is lone[odd].source for use in uses)
    if same_author and (len(uses) > 1 or vocabulary.is_odder(odd, name)):
        message = f"`{odd}` is named only here, and the rules say `{name}` elsewhere"
        notes = (Note(f"`{name}` is used here", place),)
        return Diagnostic("unknown-name", message, lone[odd], f"did you mean `{name}`?", notes)
    if f"`{odd}`" in (found.hint or ""):
        return replace(found, notes=(*found.notes, Note(f"`{odd}` is declared here", lone[odd])))
    return found


def _suspect(name: str, found: Diagnostic, vocabulary: _Vocabulary) -> str | None:
    """A name that stands only once, and may be a slip for the unknown one."""
    if name in vocabulary.declared or name in _BUILT_IN:
        return None  # it is spelt well, and only out of place
    guess = re.match(r"did you mean [^?]*", found.hint or "")
    hinted: list[str] = re.findall(r"`(\w+)`", guess[0]) if guess else []
    near = [word for word in hinted if misspelling(name, [word])]
    if odd := next((word for word in near if word in vocabulary.lone), None):
        return odd
    odd = misspelling(name, vocabulary.lone)
    if odd and (not near or vocabulary.is_odder(odd, name)):
        return odd
    is_common = name not in vocabulary.lone
    return next((word for word in hinted if word in vocabulary.lone and is_common), None)


def _is_variant(span: Span) -> bool:
    return any(line.startswith("extends:") for line in span.source.lines)
