"""YAML text to located data. It is built from parser events, so YAML's own guesses about
numbers, dates and flags never apply, and depth and aliases are capped as it is read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from boardwright import limits
from boardwright.diagnostics import Note, Report, RulesError, Source, Span, error
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, Sequence, is_blank
from boardwright.files.nodes import entries as entries_of
from boardwright.files.text import ODD_SPACES, find_lookalike, odd_character, span_of
from boardwright.files.yaml.errors import USE_A_BLOCK, explain, too_deep

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ODD_INDENT = re.compile(rf"^ *+([\t{ODD_SPACES}])[^\S\n]*+[^\s#]", re.MULTILINE)
_ODD_MARGIN = re.compile(rf"^ *+[\t{ODD_SPACES}][^\S\n]*+(?=#|$)", re.MULTILINE)
_WIDE_COLON = re.compile(r"[\w ().,]+(：)")


class MergedSource(Source):
    """Rules and tables that we wrote as one text. It may have more values than any one file."""


def read_yaml(source: Source) -> Node:
    if match := _ODD_INDENT.search(source.text):
        raise odd_character(match[1], span_of(source, match.start(1)))
    if _ODD_MARGIN.search(source.text):  # on a blank line or before a comment, it does no harm
        source = type(source)(source.name, _ODD_MARGIN.sub(lambda m: " " * len(m[0]), source.text))
    try:
        return _Reader(source).document()
    except yaml.YAMLError as problem:
        raise explain(problem, source, LOADER) from None


def try_yaml(source: Source) -> Node | None:
    """Spends no time on wording a mistake."""
    try:
        return _Reader(source).document()
    except (yaml.YAMLError, RulesError):
        return None


def is_yaml(text: str) -> bool:
    return try_yaml(Source("", text)) is not None


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.size = 0
        self.spare = len(source.text) if isinstance(source, MergedSource) else 0
        self.deepest = 0
        self.report = Report()

    def document(self) -> Node:
        root: Node | None = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if root is not None:
                    message = "a second document starts here"
                    raise error("yaml", message, self.span(event), "delete the `---` above it")
                root = self.node(event, 0)
        self.report.raise_errors()
        return root or Scalar("", Span(self.source, 1, 1))

    def span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        length = end.column - start.column if start.line == end.line else 1
        return Span(self.source, start.line + 1, start.column + 1, max(1, length))

    def node(self, event: Any, depth: int) -> Node:
        span = self.span(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"`*{event.anchor}` refers to no earlier `&{event.anchor}`"
                raise error("yaml", message, span, "put text that starts with `*` in quotes")
            node, size, height = self.anchors[event.anchor]
            self.grow(size, depth + height, span)
            return node
        if event.tag:
            hint = "write `not` for a negation, or put the text in quotes"
            raise error("yaml", "YAML reads a leading `!` as a tag", span, hint)
        size_before, deepest_before, self.deepest = self.size, self.deepest, depth
        self.grow(1 + len(getattr(event, "value", "")) // 20, depth, span)
        if isinstance(event, yaml.ScalarEvent):
            if event.anchor:
                self.skip_anchor(event)
                span = self.span(event)
            node = self.scalar(event, span)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(list(self.children(depth)), span)
        else:
            node = self.mapping(span, depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.size - size_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return node

    def skip_anchor(self, event: Any) -> None:
        """YAML starts a scalar at its `&name`, but places in it count from the text itself."""
        lines, start, end = self.source.lines, event.start_mark, event.end_mark
        column = start.column + len(event.anchor) + 1
        for line in range(start.line, min(end.line + 1, len(lines))):
            if (rest := lines[line][column:].lstrip()) and not rest.startswith("#"):
                place = min((line, len(lines[line]) - len(rest)), (end.line, end.column))
                event.start_mark = yaml.Mark("", 0, *place, None, 0)
                return
            column = 0

    def grow(self, size: int, depth: int, span: Span) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if depth > limits.YAML_DEPTH:
            raise too_deep(span)
        if self.size > limits.EXPANDED_NODES + self.spare:
            most = f"{limits.EXPANDED_NODES:,}"
            message = f"with aliases expanded, the file is over the limit of {most} values"
            raise error("limit", message, span, "use fewer entries or aliases")

    def note(self, problem: RulesError) -> None:
        """Keeps a mistake that does not stop the reading."""
        self.report.add(*problem.diagnostics)
        if len(self.report.diagnostics) >= limits.DIAGNOSTICS:
            self.report.raise_errors()

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def mapping(self, span: Span, depth: int, in_braces: bool) -> Mapping:
        entries: dict[str, Entry] = {}
        inherited: dict[str, Entry] = {}
        children = self.children(depth)
        for key in children:
            if not isinstance(key, Scalar):
                raise error("yaml", "a name must come before `:`", key.span, USE_A_BLOCK)
            value = next(children)
            try:
                _check_key(key)
                if in_braces and is_blank(value):
                    _check_colon(key, next(reversed(entries.values()), None))
            except RulesError as problem:
                self.note(problem)
                continue
            bases = value.items if isinstance(value, Sequence) else [value]
            if key.text == "<<" and all(isinstance(base, Mapping) for base in bases):
                for base in reversed(bases):
                    inherited |= {entry.key.text: entry for entry in entries_of(base)}
            elif first := entries.get(key.text):
                message, note = f"`{key.text}` is given twice", Note("first here", first.key.span)
                self.note(
                    error("duplicate", message, key.span, "join the two, or rename one", note)
                )
            else:
                entries[key.text] = Entry(key, value)
        return Mapping(span, inherited | entries)

    def scalar(self, event: Any, span: Span) -> Scalar:
        text: str = event.value
        if not event.style:
            match = _WIDE_COLON.match(text)
            if match and not self.source.lines[span.line - 1][: span.column - 1].strip():
                raise odd_character(
                    "：", Span(self.source, span.line, span.column + match.start(1))
                )
            if event.start_mark.line == event.end_mark.line:
                return Scalar("" if text in ("~", "null") else text, span)
        if re.search("[\ud800-\udfff\0]", text):
            raise error("odd-character", "this escape is not a character", span, "delete it")
        folded = event.style != "|" and event.start_mark.line != event.end_mark.line
        return Scalar(text, span, bool(event.style), folded, self.runs(event))

    def runs(self, event: Any) -> tuple[tuple[int, Span], ...]:
        """Walks the value and its source side by side, to find where each stretch stands."""
        lines, text = self.source.lines, event.value
        line, column = event.start_mark.line, event.start_mark.column
        if event.style in ("|", ">"):
            line, column = line + 1, 0
        elif event.style:
            column += 1
        last = min(event.end_mark.line, len(lines) - 1)
        runs: list[tuple[int, Span]] = []
        shift = None
        for word in re.finditer(r"[^\s'\"\\]+|\S", text):
            for at in range(line, min(last, line + 200) + 1):
                start = column if at == line else 0
                found = lines[at].find(word[0], start, start + len(word[0]) + 200)
                if found >= 0:
                    if shift != (shift := (at, found - word.start())):
                        runs.append((word.start(), Span(self.source, at + 1, found + 1)))
                    line, column = at, found + len(word[0])
                    break
        return tuple(runs)


def _check_colon(key: Scalar, before: Entry | None) -> None:
    """Inside braces, YAML takes whatever follows a comma for a key, even with no `:` after it."""
    if key.quoted or key.folded or not key.text:
        return
    end = key.span.column - 1 + key.span.length
    if key.span.source.lines[key.span.line - 1][end : end + 100].lstrip().startswith(":"):
        return
    cut = before.value if before else None
    hint = "inside `{ }`, a value that holds a comma needs quotes"
    if isinstance(cut, Scalar) and cut.text.count("(") > cut.text.count(")"):
        raise error("yaml", "YAML cuts this code short at its comma", cut.span, hint)
    hint = "write `name: value`" + (f"; {hint}" if cut else "")
    raise error("yaml", f"`{key.text}` has no `:`", key.span, hint)


def _check_key(key: Scalar) -> None:
    if key.quoted:
        return
    if (offset := find_lookalike(key.text)) is not None:
        raise odd_character(key.text[offset], key.span_at(offset))
    if match := re.match(r"([\w.]+):(\S.*)", key.text):
        hint = f"write `{match[1]}: {match[2]}`"
        raise error("yaml", "a space must follow this `:`", key.span_at(match.end(1)), hint)
