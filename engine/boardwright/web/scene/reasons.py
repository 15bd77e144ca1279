"""Why a thing that was clicked cannot be picked, in words rather than in the rules' code."""

from __future__ import annotations

import re

from boardwright.api import Game, compiled, position_of
from boardwright.diagnostics import Diagnostic, Note, Span
from boardwright.display import english
from boardwright.display.phrasing import phrasing_of
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.explain.values import start_of
from boardwright.session.choices import decision_point
from boardwright.session.questions import Question

_MOST_LINES = 6
_LONGEST_RULE = 60  # one that takes more letters gives way to the part of it that failed
_BESIDE_THE_POINT = re.compile(r"`[^`]*` (is not( within reach)? in|is empty|comes with an item)")


class Reasons:
    def __init__(self, game: Game) -> None:
        self.game, self.phrasing = compiled(game), phrasing_of(game)
        self.conditions: dict[Span, n.Expression] = {}
        for node in self.game.program.call_graph.all_nodes():
            if isinstance(node, n.Expression) and node.type == t.BOOL:
                self.conditions.setdefault(start_of(node), node)

    def why_not(self, question: Question, piece: int) -> list[str]:
        """`piece` is one that the seat sees."""
        state, actions = question.state, self.game.actions
        if position_of(state).known_point(question.seat) is None:
            return ["The rule that asks is one that you cannot see."]
        if any(choice.piece == piece for choice in question.choices):
            return []
        kind = actions.names.codes.piece(piece).item.kind
        verbs = {
            actions.name(entry, piece, question.seat + 1): ", ".join(self.phrasing.labels(entry))
            for entry in decision_point(state).entries
            if entry.binder and entry.binder.local.type is kind
        }
        told = {
            verb: lines
            for name, verb in verbs.items()
            if (lines := [line for reason in state.explain(name) for line in self.worded(reason)])
        }
        is_one = len({*map(tuple, told.values())}) == 1 and len(told) == len(verbs)
        found = [
            line if is_one or not verb else f"{verb}: {english.small(line)}"
            for verb, lines in told.items()
            for line in lines
        ]
        return list(dict.fromkeys(found))[:_MOST_LINES]

    def worded(self, reason: Diagnostic) -> list[str]:
        message = reason.message.partition(" is not on offer: ")[2]
        if _BESIDE_THE_POINT.match(message):
            return []
        causes = [*filter(None, map(self.cause, reason.notes))]
        if message.startswith("nothing in"):
            lines = ["no next step would be possible", *causes]
        elif message.endswith("does not hold") and (rule := self.said(reason.span, False)):
            numbers = [_compared(note.message) for note in reason.notes if not note.span]
            is_wordy = causes and len(rule) > _LONGEST_RULE
            lines = causes if is_wordy else [rule + "".join(numbers[:1]), *causes]
        else:
            lines = [_plain(message), *causes]
        return [f"{english.capital(line)}." for line in lines]

    def said(self, span: Span | None, holds: bool) -> str:
        node = self.conditions.get(span) if span else None
        return self.phrasing.condition(node, holds) if node else ""

    def cause(self, note: Note) -> str:
        """The part of the rule that settled it, perhaps for some members of a collection."""
        fact, _, values = note.message.partition(", since ")
        is_false = fact.endswith(("` is false", "` is none", "` is empty", "` is blank"))
        if not (said := self.said(note.span, not is_false)):
            return ""
        example = re.match(r"for `[^`]*`( \(and \d+ more\))?, ", fact)
        said = f"afterwards {said}" if re.search(r"(^|, )after `", fact) else said
        return (_plain(example[0]) if example else "") + said + _compared(values)


def _compared(values: str) -> str:
    numbers = re.findall(r"` is (-?\d+)", values)
    return f" ({' against '.join(numbers)})" if len(numbers) == 2 else ""


def _plain(message: str) -> str:
    return message.replace("`", "").replace("_", " ")
