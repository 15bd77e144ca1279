"""Says what a decision asks, and why it has come up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardwright.api import Game, State, compiled, position_of
from boardwright.compiler.entries import DECLINE
from boardwright.compiler.layout import cells
from boardwright.compiler.passes.frames import CALLER, HEADER, RETURN
from boardwright.display import english
from boardwright.display.phrasing.questions import Questions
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

    def question(self, state: State, count: int = 1) -> str:
        """What is asked of the decider, who is to pick `count` things."""
        point, offered = decision_point(state), position_of(state).snapshot[1]
        entries = [point.entries[way] for way in sorted({*offered[::2]})]
        known = {x: value for _, values in self._known(state) for x, value in values.items()}
        return self.questions.ask(point.node, [e for e in entries if e != DECLINE], count, known)

    def context(self, state: State) -> str:
        """The innermost effect under way that works on an item which the decider sees. A card's
        own code has only the card's name to give, so what ran it comes first."""
        told = [self.questions.under_way(*frame) for frame in self._known(state)]
        outer, inner = ["", "", *(words for words in told if words)][-2:]
        return english.capital(outer if inner.lower() in outer.lower() else inner)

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
