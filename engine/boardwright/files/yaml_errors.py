"""Words for YAML that does not parse. The parser often stops some lines after the mistake, so
likely mends are tried on the lines before, and the one that makes the file parse is reported."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.text import find_lookalike, odd_character

USE_A_BLOCK = "put code that holds `: `, ` #` or leading brackets in quotes, or under `|`"
_LOOK_BACK = 40
_TRIED_CHARACTERS = 8_000_000
_QUOTED = re.compile(r'"[^"]*"')
_COMMENT = re.compile(r"(^|\s+)#.*")


def explain(problem: yaml.YAMLError, source: Source, loader: Any) -> RulesError:
    mark = getattr(problem, "problem_mark", None)
    line = min(mark.line if mark else 0, len(source.lines) - 1)
    opened = getattr(problem, "context_mark", None)
    context = getattr(problem, "context", None) or ""
    first = opened.line if opened and ("flow" in context or "quoted" in context) else line
    suspects = [*range(first, max(-1, first - _LOOK_BACK), -1), *range(first + 1, line + 1)]
    budget = _TRIED_CHARACTERS
    for mends in (_character_mends, _bracket_mends, _indent_mends, _colon_mends):
        for number in suspects:
            if not _code(source.lines[number]).strip():
                continue
            for mended, found in mends(source, number):
                budget -= len(source.text) + 1000
                if budget < 0:
                    break
                lines = [*source.lines[:number], mended, *source.lines[number + 1 :]]
                if _parses_past("\n".join(lines), line + _LOOK_BACK, loader):
                    return found
    span = Span(source, line + 1, mark.column + 1 if mark else 1)
    if "flow" in context and opened:
        hint = "close every bracket, put commas between entries, and quote code that holds `[`"
        return error("yaml", "what stands inside these brackets cannot be read", span, hint)
    if "quoted" in context and opened:
        span = Span(source, opened.line + 1, opened.column + 1)
        return error(
            "yaml", "this quoted text cannot be read", span, "close it, and double any `\\`"
        )
    hint = f"line it up with the entries beside it; {USE_A_BLOCK}"
    return error("yaml", "this line does not fit the lines around it", span, hint)


def _parses_past(text: str, line: int, loader: Any) -> bool:
    try:
        for event in yaml.parse(text, Loader=loader):
            if event.start_mark and event.start_mark.line > line:
                break
    except yaml.YAMLError:
        return False
    return True


def _code(line: str) -> str:
    """The line without its comment, and with quoted text blanked."""
    return _COMMENT.sub("", _QUOTED.sub(lambda match: "_" * len(match[0]), line))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


Mends = Iterator[tuple[str, RulesError]]


def _character_mends(source: Source, number: int) -> Mends:
    line = source.lines[number]
    if (at := find_lookalike(_code(line))) is not None:
        found = odd_character(line[at], Span(source, number + 1, at + 1))
        for plain in ": ", ",", '"', "]", "}", "[", "{":
            yield line[:at] + plain + line[at + 1 :], found


def _bracket_mends(source: Source, number: int) -> Mends:
    line = source.lines[number]
    code = _code(line)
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


def _indent_mends(source: Source, number: int) -> Mends:
    line = source.lines[number]
    near = source.lines[max(0, number - 12) : number + 6]
    indents = [_indent(other) for other in near if _code(other).strip()]
    span = Span(source, number + 1, _indent(line) + 1)
    for indent in sorted(set(indents) - {_indent(line)}, key=lambda n: abs(n - _indent(line))):
        hint = f"indent it by {indent} spaces, not {_indent(line)}"
        if abs(indent - _indent(line)) <= 4:
            yield (
                " " * indent + line.lstrip(" "),
                error("yaml", "this line is out of line", span, hint),
            )


def _colon_mends(source: Source, number: int) -> Mends:
    line = source.lines[number]
    key = re.match(r" *(- )?[\w.]+(\(.*?\))?", line)
    if not key:
        return
    rest = line[key.end() :]
    span = Span(source, number + 1, key.end() + 1)
    if not re.match(r":(\s|$)", rest):
        hint = f"write `{key[0].strip()}: …`"
        found = error("yaml", "`:` and a space must follow this name", span, hint)
        yield f"{key[0]}: {rest.lstrip(':')}", found
    elif rest[1:].strip():
        span = Span(source, number + 1, len(line) - len(rest[1:].lstrip()) + 1)
        yield f"{key[0]}: x", error("yaml", "YAML cannot read this value", span, USE_A_BLOCK)
