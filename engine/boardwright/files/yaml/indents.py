"""Which line is out of line. A parser stops at the first line that does not fit those above it,
but the odd one out is the line whose move leaves the most regular indents."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from boardwright.diagnostics import RulesError, Source, Span, error

_QUOTED = re.compile(r'"[^"]*"')
_COMMENT = re.compile(r"(^|\s)#.*")
_OPENS = re.compile(r":( +[|>][-+]?)?$")
_MARGIN = 12


def code_of(line: str) -> str:
    """The line without its comment, and with quoted text blanked."""
    return _COMMENT.sub("", _QUOTED.sub(lambda match: "_" * len(match[0]), line[:1000])).rstrip()


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class Indents:
    """The lines round a mistake. Lines count from 0 here."""

    def __init__(self, source: Source, first: int, last: int) -> None:
        self.source = source
        near = range(max(0, first - _MARGIN), min(len(source.lines), last + _MARGIN))
        self.lines = {n: code for n in near if (code := code_of(source.lines[n]))}
        steps = Counter(indent_of(b) - indent_of(a) for a, b in pairwise(self.lines.values()))
        self.step = max((2, 4, 3), key=lambda step: steps[step])

    def shifts(self, number: int) -> list[int]:
        """How far a line might have to move, the nearest first."""
        if number not in self.lines:
            return []
        levels = {indent_of(line) for n, line in self.lines.items() if abs(n - number) <= _MARGIN}
        levels |= {level + self.step for level in levels}
        shifts = sorted(
            (level - indent_of(self.lines[number]) for level in sorted(levels)), key=abs
        )
        return [shift for shift in shifts if 0 < abs(shift) <= 2 * self.step]

    def oddness(self, number: int, changed: str) -> int:
        """How many indents are irregular once one line is changed."""
        odd, levels = 0, list[int]()
        for above, line in pairwise((self.lines | {number: code_of(changed)}).values()):
            before, indent = indent_of(above), indent_of(line)
            if above.endswith(","):
                odd += indent <= min([before, *levels[-1:]])
                continue
            levels = [*(level for level in levels if level < before), before]
            opens = bool(_OPENS.search(above))
            if indent > before:
                is_whole = not opens and ": " in above and not above.lstrip().startswith("- ")
                odd += (indent - before != self.step) + is_whole
            else:
                odd += indent not in levels and indent > levels[0]
                odd += opens and not line.lstrip().startswith("- ")
        return odd

    def shifted(self, number: int, shift: int) -> str:
        line = self.source.lines[number]
        return " " * (indent_of(line) + shift) + line.lstrip(" ")

    def error(self, number: int, shift: int) -> RulesError:
        indent = indent_of(self.source.lines[number])
        message = f"this line is indented too {'far' if shift < 0 else 'little'}"
        hint = f"start it with {indent + shift} spaces, not {indent}"
        return error("indent", message, Span(self.source, number + 1, indent + 1), hint)
