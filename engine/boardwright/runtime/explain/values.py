"""Words for a condition that did not hold, with the values that it saw."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.diagnostics import Note, Span
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.explain.trace import Step
from boardwright.runtime.names import Names, text

_LONGEST = 90
_MOST_NOTES = 6


def start_of(node: n.Node) -> Span:
    """All of an expression's first line. The span of `me.hand` itself is only that of `hand`."""
    own = [x.span for x in n.walk(node) if x.span.source is node.span.source]
    first = min(own, key=lambda span: (span.line, span.column))
    return Span(first.source, first.line, first.column, len(written(node).partition(" …")[0]))


def written(node: n.Node) -> str:
    """An expression as the rules have it, as far as the end of its first line."""
    own = [x.span for x in n.walk(node) if x.span.source is node.span.source]
    first = min(own, key=lambda span: (span.line, span.column))
    line = "".join(first.source.lines[first.line - 1 : first.line])
    start = first.column - 1
    end = max(span.column + span.length - 1 for span in own if span.line == first.line)
    if (dot := line.rfind(".", 0, start)) == start - 1 >= 0 and line[dot - 1 : dot] != ".":
        while start and (line[start - 1].isalnum() or line[start - 1] in "._"):  # `Side.A`
            start -= 1
    while line.count("(", start, end) > line.count(")", start, end) and ")" in line[end:]:
        end = line.index(")", end) + 1
    while line.count("(", start, end) < line.count(")", start, end) and "(" in line[:start]:
        start = line.rindex("(", 0, start)
    goes_on = end - start > _LONGEST or any(span.line > first.line for span in own)
    return line[start:end][:_LONGEST] + " …" * goes_on


class Values:
    """`seat` counts from 1."""

    def __init__(self, names: Names, seat: int) -> None:
        self.names, self.seat = names, seat

    def name(self, code: int, type: t.Type) -> str:
        return text(self.names.decode(code, type, self.seat))

    def notes(self, condition: Step) -> tuple[Note, ...]:
        found = {}
        for step in self.causes(condition):
            said = ", and ".join(dict.fromkeys(self.operands(step))) or self.fact(step)
            if step is condition:
                found[said] = Note(said)
            else:
                is_bare = said == self.fact(step)
                said = said if is_bare else f"{self.fact(step)}, since {said}"
                found[said] = Note(said, start_of(step.thing))
        return tuple(note for note in found.values() if note.message != _is(condition, "false"))[
            :_MOST_NOTES
        ]

    def causes(self, step: Step) -> Iterator[Step]:
        """The smallest parts of a condition that settled it, inside formulas too."""
        node, last = step.thing, step.inner[-1] if step.inner else None
        parts = []
        if isinstance(node, n.Binary) and node.op in ("and", "or") and last:
            parts = step.inner if (node.op == "and") == bool(step.value) else [last]
        elif isinstance(node, n.Unary) and node.op == "not":
            parts = step.inner
        elif isinstance(node, n.Conditional | n.FormulaCall | n.CodeCall) and last:
            is_own = last.thing not in getattr(node, "arguments", ())
            parts = [last] * (is_own and last.value == step.value)
        elif isinstance(node, n.Possible):
            tried = (x for inner in step.inner for x in inner.walk())
            parts = [x for x in tried if _is_condition(x) and not x.value][:1] * (not step.value)
        parts = [part for part in parts if _is_condition(part)]
        if not parts:
            yield step
        for part in parts:
            yield from self.causes(part)

    def fact(self, step: Step) -> str:
        node = step.thing
        if isinstance(node, n.Unary) and node.op == "truth":
            if t.is_collection(node.operand.type):
                return _is(step, "not empty" if step.value else "empty")
            if isinstance(node.operand.type, t.Code):
                return _is(step, "not blank" if step.value else "blank")
            return self.fact(step.inner[0])
        return _is(step, self.name(step.value, node.type))

    def operands(self, step: Step) -> Iterator[str]:
        """The values that were compared, and those that they were summed from."""
        node = step.thing
        if not isinstance(node, n.Binary | n.Unary) or getattr(node, "op", "") == "truth":
            return
        for inner in step.inner:
            part = inner.thing
            is_operand = part in n.children(node) or (
                isinstance(node, n.Binary)
                and isinstance(node.right, n.Binary)
                and part in n.children(node.right)  # the ends of a range
            )
            if not is_operand or isinstance(part, n.Constant) or not t.is_single(part.type):
                continue
            if isinstance(part, n.Binary | n.Unary) and part.op != "fallback":
                yield from self.operands(inner)
            else:
                yield self.fact(inner)


def _is(step: Step, value: str) -> str:
    return f"`{written(step.thing)}` is {value}"


def _is_condition(step: Step) -> bool:
    return isinstance(step.thing, n.Expression) and step.thing.type == t.BOOL
