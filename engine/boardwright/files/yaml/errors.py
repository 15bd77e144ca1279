"""Words for YAML that does not parse. The parser often stops some lines after the mistake, so
likely mends are tried on the lines before, and the one that makes the file parse is reported."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from boardwright import limits
from boardwright.diagnostics import Diagnostic, RulesError, Source, Span, error
from boardwright.files.text import find_lookalike, odd_character, plain_form
from boardwright.files.yaml.indents import Indents

USE_A_BLOCK = "put code or text that holds `: `, ` #` or leading brackets in quotes, or under `|`"
_LOOK_BACK = 40
_TRIED_CHARACTERS = 8_000_000
_MOST_MISTAKES = 10

Mends = Iterator[tuple[str, RulesError]]


class Mendable(RulesError):
    """`text` is the file with a likely mend for each mistake that had one, line for line."""

    text = ""


def _mendable(found: list[Diagnostic], text: str) -> Mendable:
    problem = Mendable(*found)
    problem.text = text
    return problem


def explain(problem: yaml.YAMLError, source: Source, loader: Any) -> RulesError:
    """The mistake that stopped the parser and, where it can be mended, those after it."""
    if "nesting depth" in str(getattr(problem, "problem", "")):  # libyaml looks ahead of us
        return too_deep(Span(source, _line_of(problem) + 1, 1))
    mender, found = _Mender(loader), list[Diagnostic]()
    while len(found) < _MOST_MISTAKES:
        if not (mend := mender.best_mend(problem, source)):
            return _mendable([*found, *_unmended(problem, source).diagnostics], source.text)
        text, fault = mend
        found += fault.diagnostics
        if not (later := mender.first_problem(text, len(source.lines))):
            break
        problem, source = later, Source(source.name, text)
    return _mendable(found, text)


def too_deep(span: Span) -> RulesError:
    message = f"this is over the nesting limit of {limits.YAML_DEPTH} levels"
    return error("limit", message, span, "look for a bracket that is not closed")


def _line_of(problem: yaml.YAMLError) -> int:
    mark = getattr(problem, "problem_mark", None)
    return int(mark.line) if mark else 0


class _Mender:
    def __init__(self, loader: Any) -> None:
        self.loader = loader
        self.budget = _TRIED_CHARACTERS

    def first_problem(self, text: str, last_line: int) -> yaml.YAMLError | None:
        self.budget -= len(text) + 1000
        depth = 0
        try:
            for event in yaml.parse(text, Loader=self.loader):
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)
                if depth > limits.YAML_DEPTH or getattr(event.start_mark, "line", 0) > last_line:
                    break
        except yaml.YAMLError as problem:
            return problem
        return None

    def best_mend(self, problem: yaml.YAMLError, source: Source) -> tuple[str, RulesError] | None:
        """The likeliest mend that gets well past the mistake, else the one that gets furthest."""
        line = min(_line_of(problem), len(source.lines) - 1)
        opened, context = getattr(problem, "context_mark", None), getattr(problem, "context", "")
        spans_lines = opened and re.search("flow|quoted|simple key", context or "")
        first = min(line, opened.line) if opened and spans_lines else line
        last = min(line, first + _LOOK_BACK)
        indents = Indents(source, first - _LOOK_BACK, last)
        suspects = [*range(first, first - _LOOK_BACK, -1), *range(first + 1, last + 1)]
        tries = [
            (number, mended, found)
            for mends in (
                _character_mends,
                _bracket_mends,
                _quote_mends,
                _indent_mends,
                _colon_mends,
            )
            for number in suspects
            if number in indents.lines
            for mended, found in mends(indents, number)
        ]
        tries.sort(key=lambda each: indents.oddness(*each[:2]))
        best, furthest = None, line + 1
        for number, mended, found in tries:
            if self.budget < 0:
                break
            text = "\n".join([*source.lines[:number], mended, *source.lines[number + 1 :]])
            if not (later := self.first_problem(text, line + _LOOK_BACK)):
                return text, found
            if _line_of(later) > furthest:
                best, furthest = (text, found), _line_of(later)
        return best


def _unmended(problem: yaml.YAMLError, source: Source) -> RulesError:
    mark, opened = getattr(problem, "problem_mark", None), getattr(problem, "context_mark", None)
    context = getattr(problem, "context", None) or ""
    line = min(_line_of(problem), len(source.lines) - 1)
    span = Span(source, line + 1, mark.column + 1 if mark else 1)
    if source.lines[line].startswith("```"):
        hint = "it came with the text when that was copied: delete it"
        return error("yaml", "this line of backticks is not part of the rules", span, hint)
    if "flow" in context and opened:
        hint = "close every bracket, put commas between entries, and quote code that holds `[`"
        return error("yaml", "what stands inside these brackets cannot be read", span, hint)
    if "quoted" in context and opened:
        span, hint = (
            Span(source, opened.line + 1, opened.column + 1),
            "close it, and double any `\\`",
        )
        return error("yaml", "this quoted text cannot be read", span, hint)
    hint = f"line it up with the entries beside it; {USE_A_BLOCK}"
    return error("yaml", "this line does not fit the lines around it", span, hint)


def _character_mends(indents: Indents, number: int) -> Mends:
    line, code, at = indents.source.lines[number], indents.lines[number], -1
    for _ in range(5):  # the first may only be a name's own punctuation
        if (further := find_lookalike(code[at + 1 :])) is None:
            return
        at += further + 1
        found = odd_character(line[at], Span(indents.source, number + 1, at + 1))
        for plain in plain_form(line[at]), plain_form(line[at]) + " ", '"':
            yield line[:at] + plain + line[at + 1 :], found


def _bracket_mends(indents: Indents, number: int) -> Mends:
    source = indents.source
    line, code = source.lines[number], indents.lines[number]
    if code.count('"') % 2:
        span = Span(source, number + 1, code.index('"') + 1)
        yield line.replace('"', ""), error("yaml", 'this `"` has no partner', span, "add one")
    for opener, closer in "{}", "[]":
        surplus = code.count(opener) - code.count(closer)
        lone, lacking = (opener, closer) if surplus > 0 else (closer, opener)
        if surplus:
            span = Span(source, number + 1, code.index(lone) + 1)
            found = error("yaml", f"a `{lacking}` is missing on this line", span, "add it")
            places = re.finditer(r"[,}\]]|$" if surplus > 0 else r"(?<=: )|(?<=- )", code)
            for place in list(places)[:12]:
                yield line[: place.start()] + lacking + line[place.start() :], found
        elif indents.lines.get(number - 1, "").endswith(","):  # it was opened on an earlier line
            span = Span(source, number + 1, len(code) + 1)
            found = error("yaml", f"a `{closer}` is missing on this line", span, "add it")
            yield line[: len(code)] + closer, found


def _quote_mends(indents: Indents, number: int) -> Mends:
    line, code = indents.source.lines[number], indents.lines[number]
    listed = re.compile(r"(?<=[^:\s])\s*(\[)[^][]*\]")
    if (match := listed.search(code)) and "{" in code[: match.start()]:
        span = Span(indents.source, number + 1, match.start(1) + 1)
        hint = 'inside `{ }`, code that holds square brackets needs quotes: `{a: "x in [y]"}`'
        yield listed.sub("", line), error("yaml", "YAML cannot read this `[`", span, hint)


def _indent_mends(indents: Indents, number: int) -> Mends:
    for shift in indents.shifts(number):
        yield indents.shifted(number, shift), indents.error(number, shift)


def _colon_mends(indents: Indents, number: int) -> Mends:
    source = indents.source
    line = source.lines[number]
    key = re.match(r" *(- )?[\w.]+(\(.*?\))?", line)
    if not key:
        return
    rest = line[key.end() :]
    span = Span(source, number + 1, key.end() + 1)
    if ":" in (key[2] or ""):
        span, hint = (
            Span(source, number + 1, key.start(2) + key[2].index(":") + 1),
            "write `(price int)`",
        )
        mended = line.replace(key[2], key[2].replace(":", ""), 1)
        yield mended, error("yaml", "no `:` stands between a parameter and its type", span, hint)
    elif not re.match(r":(\s|$)", rest):
        hint = f"write `{key[0].strip()}: …`"
        found = error("yaml", "`:` and a space must follow this name", span, hint)
        yield f"{key[0]}: {rest.lstrip(':')}", found
    elif rest[1:].strip():
        span = Span(source, number + 1, len(line) - len(rest[1:].lstrip()) + 1)
        yield f"{key[0]}: x", error("yaml", "YAML cannot read this value", span, USE_A_BLOCK)
