"""Puts a base's code where a variant's code says `value`, keeping the position of both."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from boardwright import limits
from boardwright.diagnostics import Span, error
from boardwright.files.nodes import Node, Scalar, entries

_NOT_CODE = re.compile(r'"[^"\n]*"|#[^\n]*')
_VALUE = re.compile(r"(?<![\w.])value(?!\w)")


class _Text:
    def __init__(self, like: Scalar) -> None:
        self.like = like
        self.parts: list[str] = []
        self.length = 0
        self.runs: list[tuple[int, Span]] = []

    def write(self, text: str) -> None:
        self.parts.append(text)
        self.length += len(text)
        if self.length > limits.CODE_CHARACTERS:
            message = f"this code grows past the limit of {limits.CODE_CHARACTERS:,} characters"
            raise error("limit", message, self.like.span, "use `value` less often")

    def copy(self, scalar: Scalar, start: int, end: int) -> None:
        self.runs.append((self.length, scalar.span_at(start)))
        self.runs += [(self.length + at - start, s) for at, s in scalar.runs if start < at < end]
        self.write(scalar.text[start:end])

    def copy_block(self, base: Node, indent: str) -> None:
        for step in [entry.value for entry in entries(base)] or [base]:
            if isinstance(step, Scalar) and step.text.strip():
                for line in re.finditer(r".+", step.text):
                    self.write(indent)
                    self.copy(step, *line.span())
                    self.write("\n")
            else:
                self.write(f"{indent}nothing\n")

    def scalar(self) -> Scalar:
        return replace(self.like, text="".join(self.parts), runs=tuple(self.runs), quoted=True)


def _bare(code: Scalar) -> str:
    return _NOT_CODE.sub(lambda m: ("_" if m[0][0] == '"' else " ") * len(m[0]), code.text)


def says_value(code: Scalar) -> bool:
    return bool(_VALUE.search(_bare(code)))


def splice_expression(code: Scalar, base: Scalar, brackets: bool = True) -> Scalar:
    text, done = _Text(code), 0
    for match in _VALUE.finditer(_bare(code)):
        text.copy(code, done, match.start())
        text.write("(" * brackets)
        text.copy(base, 0, len(_bare(base).rstrip()))
        text.write(")" * brackets)
        done = match.end()
    text.copy(code, done, len(code.text))
    return text.scalar()


def splice_block(code: Scalar, base: Node) -> Scalar:
    """A line such as `if c do a; value` is opened out, since the base may have many lines."""
    text, bare = _Text(code), _bare(code)
    for line in re.finditer(r"( *)(.+)", bare):
        indent, start = line[1], line.start(2)
        if not re.search(r"(^|;|\bdo\b)\s*value\s*(;|$)", line[2]):
            text.copy(code, *line.span())
            text.write("\n")
            continue
        if head := re.search(r"\bdo\b", line[2]):
            text.copy(code, line.start(), start + head.start())
            text.write("\n")
            indent, start = indent + "  ", start + head.end()
        for part in re.compile(r"[^;\s][^;]*").finditer(bare, start, line.end()):
            if part[0].strip() == "value":
                text.copy_block(base, indent)
            else:
                text.write(indent)
                text.copy(code, *part.span())
                text.write("\n")
    return text.scalar()


def substitute(
    code: Scalar, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str | None]
) -> Scalar:
    """The code with some matches rewritten. The rest keeps its place."""
    text, done = _Text(code), 0
    for match in pattern.finditer(_bare(code)):
        if (written := new(match)) is not None:
            text.copy(code, done, match.start())
            text.write(written)
            done = match.end()
    text.copy(code, done, len(code.text))
    return text.scalar()
