"""Finds the part that the cursor is in, though the line is half typed. A mark is put there, and
the entry around it is read with each ending that might make it whole."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from boardwright.diagnostics import Source
from boardwright.files.sources import Unsaved
from boardwright.files.text import display_name
from boardwright.files.yaml.reader import try_yaml
from boardwright.lsp.checked import Checked
from boardwright.lsp.parts import Code, Name, Part
from boardwright.lsp.text import Stretch, composed, end_of_block, indent_of, is_filled

MARK = "zzcursorzz"
_UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_PAIRS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Cursor:
    """`word` is the stretch that a completion replaces. The `parts` have `MARK` in its place."""

    word: Stretch
    parts: list[Part]
    needs_colon: bool = False


def closers(text: str) -> str:
    """What would close the brackets that a text leaves open."""
    opened = []
    for char in re.sub(r'"[^"\n]*"|(?<!\S)#.*', "", text):
        if char in _PAIRS:
            opened.append(_PAIRS[char])
        elif opened and char == opened[-1]:
            opened.pop()
    return "".join(reversed(opened))


def locate(checked: Checked, at: Stretch, text: str) -> Cursor:
    lines = _UNREADABLE.sub("?", composed(text)).split("\n")
    line, number = lines[at.line - 1], at.line - 1
    start = end = min(at.column - 1, len(line))
    while start and re.match(r"\w", line[start - 1]):
        start -= 1
    while re.match(r"\w", line[end : end + 1]):
        end += 1
    word = at._replace(column=start + 1, length=end - start)
    head, tail = line[:start] + MARK, line[end:]
    if re.search(r"(?<!\S)#", re.sub(r'"[^"]*"?', "", head)):
        return Cursor(word, [])
    lines[number] = head + tail
    if at.path != checked.path:
        return Cursor(word, _in_table(checked, at.path, lines, number))
    found: list[Part] = []
    for rest in dict.fromkeys(
        [tail, tail + closers(head + tail), closers(head), '"' + closers(head)]
    ):
        lines[number] = head + rest
        if found := _marked(checked, lines, number):
            break
    # A word that stands alone may be a key that has no colon yet.
    is_alone = re.search(r"(^\s*(- )?|[{,]\s*)$", line[:start]) and not tail.lstrip().startswith(
        ":"
    )
    if is_alone and not any(isinstance(part, Code) for part in found):
        for rest in tail + closers(head + tail), closers(head):
            lines[number] = f"{head}: {rest}"
            if keys := [p for p in _marked(checked, lines, number) if isinstance(p, Name)]:
                return Cursor(word, [*keys], needs_colon=True)
    return Cursor(word, found)


def _marked(checked: Checked, lines: list[str], number: int) -> list[Part]:
    for kept in _excerpts(lines, number):
        text = "\n".join(line if at in kept else "" for at, line in enumerate(lines))
        text = re.sub(r"(?<=: )\*\w+(?= *(?:[,}]|$))", "", text, flags=re.MULTILINE)
        if root := try_yaml(Source(display_name(checked.path), text)):
            return [part for part in checked.parts(root) if MARK in part.scalar.text]
    return []


def _excerpts(lines: list[str], number: int) -> Iterator[set[int]]:
    """The second-level entry, since a slip elsewhere must not matter; then less and less of it."""
    above = [number]
    for at in reversed(range(number)):
        last, line = lines[above[0]], lines[at]
        in_list = last.lstrip().startswith("- ") and not line.lstrip().startswith("- ")
        if is_filled(line) and indent_of(line) < indent_of(last) + in_list:
            above.insert(0, at)
    if len(above) <= 2:  # the keys beside it are wanted, but not what is under them
        indent = indent_of(lines[number])
        span = range(above[0], end_of_block(lines, above[0])) if indent else range(len(lines))
        beside = (at for at in span if re.match(rf" {{{indent}}}\w+:( *$| [^{{[])", lines[at]))
        yield {*above, *beside, *range(number, end_of_block(lines, number))}
    for first in above[1:]:
        yield {*above, *range(first, end_of_block(lines, first))}
    yield set(above)


def _in_table(checked: Checked, path: Path, lines: list[str], number: int) -> list[Part]:
    """The headings are among the first rows."""
    if lines[number].count('"') % 2:
        lines[number] += '"'
    kept = [line if at < 32 or at == number else "" for at, line in enumerate(lines)]
    provider = Unsaved({path: "\n".join(kept)}, checked.mender)
    parts = checked.parts(checked.root, provider) if checked.root else ()
    return [part for part in parts if MARK in part.scalar.text][-1:]
