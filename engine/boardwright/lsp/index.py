"""Every word of a file, with what it means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import assert_never

from boardwright.diagnostics import Span
from boardwright.files.names import KEYWORDS, squash
from boardwright.files.nodes import Scalar
from boardwright.language import tree as n
from boardwright.language.geometry import COMPASSES
from boardwright.language.syntax.parser import try_parse
from boardwright.lsp.names import Names, Symbol
from boardwright.lsp.parts import Code, Link, Name, Part, Pick, Words, piece
from boardwright.lsp.picks import Picks
from boardwright.lsp.reading import Reader, without_slips
from boardwright.lsp.text import WORD, Stretch, stretch, written_at

_TOKEN = re.compile(
    r'(?P<comment>#.*)|(?P<string>"[^"\n]*"?)|(?P<word>[^\W\d]\w*)|(?P<number>[0-9]+)'
    r"|(?P<operator>[-+*/%<>=!]+|\.\.)"
)
_AT_START = re.compile(r"[(\s]*(\w+)")
_AFTER_VERB = re.compile(r"\w+\s+(\w+)")
_PICKED = re.compile(r"(?:(\w+)\.)?(\w+)(?:\((\w+))?")
_GIVEN = {"me", "players", "neutrals", *COMPASSES, "value", "nothing"}


@dataclass(frozen=True)
class Occurrence:
    """It `is_literal` unless a table spells the name its own way, or makes it up."""

    at: Stretch
    symbol: Symbol
    declares: bool = False
    is_literal: bool = True


def occurrences(parts: Iterable[Part], names: Names, picks: Picks) -> list[Occurrence]:
    """In the order of their places."""
    found: dict[tuple[object, ...], Occurrence] = {}
    for part in parts:
        for occurrence in _of_part(part, names, picks):
            found.setdefault(occurrence.at[:3], occurrence)
    return sorted(found.values(), key=lambda occurrence: occurrence.at)


def _of_part(part: Part, names: Names, picks: Picks) -> Iterator[Occurrence]:
    scalar = part.scalar
    match part:
        case Name(_, choices, space):
            name = scalar.text
            declared = names.of(*space).get(name, Symbol(space, name)) if space else None
            if symbol := choices.get(name) or declared:
                yield _named(scalar, symbol, bool(space))
        case Words():
            yield from _words(part, names)
        case Code():
            yield from _code(part, names)
        case Pick():
            yield from _pick(part, picks)
        case Link(_, is_table):
            yield _named(scalar, Symbol(("file", "table" if is_table else "game"), scalar.text))
        case _:
            assert_never(part)


def _named(scalar: Scalar, symbol: Symbol, declares: bool = False) -> Occurrence:
    span = scalar.span_at(0, len(symbol.name))
    if written_at(span).startswith(symbol.name):
        return Occurrence(stretch(span), symbol, declares)
    written = written_at(scalar.span)[: scalar.span.length].partition(".")[0]
    return Occurrence(stretch(scalar.span)._replace(length=len(written)), symbol, declares, False)


def _words(part: Words, names: Names) -> Iterator[Occurrence]:
    for phrase in re.finditer(r"[^\W\d][^+.,]*(?<!\s)", part.scalar.text):
        if not (symbol := part.choices.get(phrase[0])):
            alike = (s for name, s in part.choices.items() if squash(name) == squash(phrase[0]))
            symbol = next(alike, None)
        if symbol:
            yield _named(piece(part.scalar, phrase), symbol)
            continue
        for word in WORD.finditer(part.scalar.text, *phrase.span()):  # an edit of `value`
            if symbol := part.choices.get(word[0]) or names.of("option").get(word[0]):
                yield _named(piece(part.scalar, word), symbol)


def _pick(part: Pick, picks: Picks) -> Iterator[Occurrence]:
    """Besides a name, a word may be `p1.barn`, `plum#2` or `hidden(red)`."""
    words = [*re.finditer(r"\S+", part.scalar.text)]
    quoted, before = picks.quoted([word[0] for word in words]), list[str]()
    for count, word in enumerate(words):
        if not (match := _PICKED.search(part.scalar.text, *word.span())):
            continue
        if count not in quoted:
            groups = part.seats, picks.choices(before, part.seats), picks.values
            for group, choices in enumerate(groups, 1):
                if symbol := choices.get(match[group]):
                    yield _named(piece(part.scalar, match, group), symbol)
        before.append(word[0] if count in quoted else match[2])


def _tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, str, str]]:
    """Each token's offset, sort and text. What stands in braces in a text is code."""
    for token in _TOKEN.finditer(text, start, len(text) if end is None else end):
        if token.lastgroup != "string":
            yield token.start(), token.lastgroup or "", token[0]
            continue
        for part in re.compile(r"\{([^{}]*)\}|[^{]+").finditer(text, *token.span()):
            if part[1] is None:
                yield part.start(), "string", part[0]
            else:
                yield from _tokens(text, *part.span(1))


def _code(part: Code, names: Names) -> Iterator[Occurrence]:
    code, meanings = part.scalar, dict[Span, Occurrence]()
    if not (tree := try_parse(code.text, part.start)) and part.start == "block":
        code = without_slips(code)[0]
        tree = try_parse(code.text, part.start)
    if tree:
        reader = Reader(names.symbols, part, code.text)
        reader.read(tree)
        meanings = dict(_meanings(reader, code, names))
    for offset, sort, text in _tokens(part.scalar.text):
        span = part.scalar.span_at(offset, len(text))
        symbol = _by_spelling(text, names) if sort == "word" else Symbol((sort,), text)
        if known := meanings.get(span):
            yield known
        elif symbol:
            yield Occurrence(stretch(span), symbol)


def _by_spelling(word: str, names: Names) -> Symbol | None:
    """A word that no node of the tree stands for."""
    if word in KEYWORDS or word in _GIVEN:
        return Symbol(("given",) if word in _GIVEN else ("keyword",), word)
    return names.types.get(word) or names.of("verb").get(word) or names.of("builtin").get(word)


def _meanings(reader: Reader, code: Scalar, names: Names) -> Iterator[tuple[Span, Occurrence]]:
    """A node refers to whatever its attributes hold. Where the name of that stands at the node's
    start, or after the verb that starts it, it is a use."""
    locals = {id(local): symbol for local, symbol in reader.part.locals.items()}
    declared: set[Span] = set()
    for local in reader.bound:
        span = code.span_at(local.span.column - 1, len(local.name))
        symbol = locals[id(local)] = Symbol(("local", str(span)), local.name, local)
        declared.add(span)
        yield span, Occurrence(stretch(span), symbol, declares=True)
    seen: set[int] = set()
    pending = list(reader.found)
    while pending:
        if id(node := pending.pop()) in seen or node.span.source is not reader.code.span.source:
            continue
        seen.add(id(node))
        pending += n.children(node)
        for key, thing in vars(node).items():
            found = locals.get(id(thing)) or names.by_thing.get(id(thing))
            if isinstance(thing, n.Formula):
                found = names.of("formula").get(thing.name)
            elif key == "kind" and getattr(node, "owner", None):
                found = names.of("set").get(thing.per_player)
            if found and key != "type":
                pattern = _AFTER_VERB if found.sort in ("menu", "event") else _AT_START
                use = pattern.match(code.text, node.span.column - 1)
                if use and use[1] == found.name:
                    span = code.span_at(use.start(1), len(found.name))
                    yield span, Occurrence(stretch(span), found, span in declared)
