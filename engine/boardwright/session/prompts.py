"""Says what a decision asks, and why it has come up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from boardwright.api import Game, State, compiled, position_of
from boardwright.compiler.entries import DECLINE
from boardwright.compiler.layout import cells
from boardwright.compiler.passes.frames import CALLER, HEADER, RETURN
from boardwright.diagnostics import Span
from boardwright.display import english
from boardwright.display.phrasing.questions import Questions
from boardwright.display.wording import Wording
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.observe.knowledge import is_public
from boardwright.session.choices import decision_point


class Prompts:
    def __init__(self, game: Game) -> None:
        inner = compiled(game)
        self.program, self.actions = inner.program, inner.actions
        self.questions = Questions(inner)
        units = self.program.call_graph.nodes
        self.effects = {(u.title, u.span): u for u in units if isinstance(u, n.Effect)}
        self.statements = {
            node.binder: node
            for node in self.program.call_graph.all_nodes()
            if isinstance(node, n.ChooseSeveral)
        }

    def purpose(self, state: State) -> str:
        """Such as `pay eggs`, in the rules' own names."""
        point = decision_point(state)
        purpose, first = self.actions.purposes.of(point), point.entries[0]
        if first.binder and not first.labels:
            local = first.binder.local
            what = local.name if isinstance(local.type, t.Int) else str(local.type)
            return f"{purpose} ({what})" if purpose else what
        return purpose

    def question(self, state: State, count: int = 1) -> str:
        """What is asked of the decider, who is to pick `count` things."""
        point, offered = decision_point(state), position_of(state).snapshot[1]
        entries = [point.entries[way] for way in sorted({*offered[::2]})]
        known = {x: value for _, values in self._known(state) for x, value in values.items()}
        return self.questions.ask(point.node, [e for e in entries if e != DECLINE], count, known)

    def context(self, state: State) -> str:
        """The effects under way that work on something that the decider sees."""
        told = [self.questions.under_way(*frame) for frame in self._known(state)]
        return english.capital(" › ".join(dict.fromkeys(filter(None, told))))

    def subjects(self, state: State) -> list[tuple[t.Item, int]]:
        """The pieces that the effects under way work on and the decider sees, outermost first."""
        codes = self.actions.names.codes
        pieces = [
            code
            for _, values in self._seen(state)
            for local, code in values.items()
            if code and isinstance(t.required(local.type), t.Kind)
        ]
        return [(codes.piece(piece).item, piece) for piece in dict.fromkeys(pieces)]

    def _seen(self, state: State) -> list[tuple[n.Effect, dict[n.Local, int]]]:
        """The paused effects from the outermost, with the single values that the decider knows."""
        seat_view, found = position_of(state).seat_view(state.current_player), []
        for effect, values in list(self._frames(state))[::-1]:
            if effect.this and not seat_view.sees(values[effect.this]):
                return []  # its code would give the card away
            seen = {
                local: code
                for local, code in values.items()
                if t.is_single(local.type)
                and (local is effect.this or is_public(self.program, local))
            }
            found.append((effect, seen))
        return found

    def _known(self, state: State) -> list[tuple[n.Effect, dict[n.Local, Any]]]:
        return [
            (effect, {local: self._value(code, local.type) for local, code in values.items()})
            for effect, values in self._seen(state)
        ]

    def _value(self, code: int, type: t.Type) -> Any:
        names, plain = self.actions.names, t.required(type)
        if (decoded := names.decode(code, type)) is None:
            return None
        if isinstance(plain, t.Kind):
            return names.codes.piece(code).item
        is_named = isinstance(plain, t.Enum) or plain == t.PLAYER
        return names.codes.keys(plain)[code - 1] if is_named else decoded

    def reasons(self, state: State, words: Wording) -> list[str]:
        """The effects under way, with what they work on, and the rule that asks."""
        frames = list(self._frames(state))[::-1]
        seat_view, calls = position_of(state).seat_view(state.current_player), list[str]()
        for effect, values in frames:
            if effect.this and not seat_view.sees(values[effect.this]):
                return []  # its code would give the card away
            told = [
                words.name(self.actions.names.decode(code, local.type), local.type, short=True)
                for local, code in values.items()
                if local is effect.this or is_public(self.program, local)
            ]
            if told and not (calls and calls[-1].endswith(f"({', '.join(told)})")):
                calls.append(f"{effect.name}({', '.join(told)})")
        node = decision_point(state).node
        rule = "" if isinstance(node, n.Offer) else self._rule(node)
        return [f"in {' > '.join(calls)}"] * bool(calls) + [f"rule: {rule}"] * bool(rule)

    def _frames(self, state: State) -> Iterator[tuple[n.Effect, dict[n.Local, int]]]:
        """The paused effects, innermost first. A frame holds `me`, `this`, then the parameters."""
        memory = position_of(state).snapshot.cells
        segment, frame = memory[cells.SEGMENT], memory[cells.FRAME]
        while segment:
            function = self.program.owners[segment]
            if function.span and (effect := self.effects.get((function.title, function.span))):
                given = [effect.this] if effect.this else []
                given += effect.parameters[: -1 if effect.name.startswith("when ") else None]
                yield effect, {x: memory[frame + HEADER + at] for at, x in enumerate(given, 1)}
            segment, frame = memory[frame + RETURN], memory[frame + CALLER]

    def _rule(self, node: n.Node) -> str:
        """The words that put the decision, less what follows from it."""
        if isinstance(node, n.Binder) and node not in self.statements:
            return f"choose {_written(node.span)}"
        if isinstance(node, n.Either):  # its labels say it all
            return ""
        span = (self.statements[node] if isinstance(node, n.Binder) else node).span
        words = _written(span, span.length)
        return "" if isinstance(node, n.MayRepeat) and words[4:].isidentifier() else words


def _written(span: Span, length: int | None = None) -> str:
    """From a place as far as its `do`, a comment or the end of the line."""
    rest = "".join(span.source.lines[span.line - 1 : span.line])[span.column - 1 :][:length]
    return re.split(r" do | #", rest)[0].rstrip(", ")
