"""Words for a condition that did not hold, with the values that it saw."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.diagnostics import Note, Span
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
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
        found = {note.message: note for note in self.reasons(condition, condition)}
        found.pop(_is(condition, "false"), None)
        return tuple(found.values())[:_MOST_NOTES]

    def reasons(self, step: Step, whole: Step | None = None) -> Iterator[Note]:
        """The `whole` condition has been quoted already, so it gives only its values."""
        for cause in self.causes(step):
            fact, values = self.fact(cause), ", and ".join(dict.fromkeys(self.operands(cause)))
            if _is_what_if(cause):
                yield from self.would_be(cause)
            elif cause is whole:
                yield Note(values or fact)
            else:
                yield Note(f"{fact}, since {values}" if values else fact, start_of(cause.thing))

    def would_be(self, after: Step) -> Iterator[Note]:
        """A formula is named before what is in it, since its name says what is at stake."""
        tried = f"after `{written(after.thing.attempt)}`, "
        for part in self.causes(after.inner[-1], enters=False):
            for note in self.reasons(part):
                if isinstance(part.thing, n.FormulaCall | n.CodeCall):
                    fact, detail = self.fact(part), note.message.replace(", since ", ": ", 1)
                    said = fact if detail == fact else f"{fact}, since {detail}"
                    note = Note(said, start_of(part.thing))
                yield Note(tried + note.message, note.span)

    def causes(self, step: Step, enters: bool = True) -> Iterator[Step]:
        """The smallest parts of a condition that settled it; if it `enters`, in formulas too."""
        node, last = step.thing, step.inner[-1] if step.inner else None
        parts = []
        if isinstance(node, n.Binary) and node.op in ("and", "or") and last:
            parts = step.inner if (node.op == "and") == bool(step.value) else [last]
        elif isinstance(node, n.Unary) and node.op == "not":
            parts = step.inner
        elif isinstance(node, n.Conditional | n.FormulaCall | n.CodeCall) and last and enters:
            is_own = last.thing not in getattr(node, "arguments", ())
            parts = [last] * (is_own and last.value == step.value)
        elif isinstance(node, n.Possible):
            tried = (x for inner in step.inner for x in inner.walk())
            parts = [x for x in tried if _is_condition(x) and not x.value][:1] * (not step.value)
        parts = [part for part in parts if _is_condition(part)]
        if not parts:
            yield step
        for part in parts:
            yield from self.causes(part, enters)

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
        if member := _settling_member(step):
            verb = "holds" if step.value else "fails"
            yield f"it {verb} for {self.name(member.value, member.thing.type)}"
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


def _is_what_if(step: Step) -> bool:
    """Whether this is an `after` of a condition, which was followed."""
    return isinstance(step.thing, n.After) and bool(step.inner) and _is_condition(step.inner[-1])


def _settling_member(step: Step) -> Step | None:
    """The one that made an `any` true or an `all` false. The search stopped at it."""
    settled = {Builtin.ANY: 1, Builtin.ALL: 0}
    if not isinstance(step.thing, n.BuiltinCall) or settled.get(step.thing.function) != step.value:
        return None
    query = step.thing.arguments[0]
    if not isinstance(query, n.Query) or len(query.binders) != 1 or not step.inner:
        return None
    local = query.binders[0].local
    reads = (x for x in step.inner[-1].walk() if isinstance(x.thing, n.LocalValue))
    return next((x for x in reads if x.thing.local is local), None)


def _is(step: Step, value: str) -> str:
    return f"`{written(step.thing)}` is {value}"


def _is_condition(step: Step) -> bool:
    return isinstance(step.thing, n.Expression) and step.thing.type == t.BOOL
