"""What a browser may ask of its table."""

from __future__ import annotations

import asyncio
import json
from typing import Any

from boardwright.api import State, position_of
from boardwright.diagnostics import RulesError
from boardwright.files.text import display_name
from boardwright.runtime.actions import IllegalAction
from boardwright.session.questions import Question
from boardwright.session.replaying import state_after, stops
from boardwright.session.rule_tests import save_as_test
from boardwright.web.refusals import Refusal, explained
from boardwright.web.scene import LogFeed
from boardwright.web.tables import background, undoing
from boardwright.web.tables.plans import one_line
from boardwright.web.tables.visitors import Review, Visitor

_LINES_AROUND = 40
_LONGEST_TEXT = 200


class Listener:
    """It deals with one browser's messages in turn. Only a hint is worked out beside them."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.table = visitor, visitor.table
        self._hint: asyncio.Task[None] | None = None
        self._hinted: Question | None = None

    async def hear(self, text: str | None) -> None:
        try:
            message = json.loads(text or "")
        except (ValueError, RecursionError):
            message = None
        try:
            await self._obey(message)
        except Refusal as refusal:
            self._refuse(refusal)
        except Exception as problem:
            self._refuse(Refusal("failed", "That could not be done.", explained(problem)))

    def _refuse(self, refusal: Refusal) -> None:
        self.visitor.send(refusal.to_json(self.visitor.link.is_host))

    async def _obey(self, message: Any) -> None:
        visitor, table, is_host = self.visitor, self.table, self.visitor.link.is_host
        match message:
            case {"type": "move", "number": int(number), "picks": list(picks)}:
                async with table.lock:
                    self._move(self._question(number), picks)
            case {"type": "undo", "number": int(number)} if visitor.holder is not None:
                async with table.lock:
                    self._check(number)
                    await undoing.ask(table, visitor.holder)
            case {"type": "vote", "agrees": bool(agrees)}:
                async with table.lock:
                    await undoing.vote(table, visitor.link.seats, agrees)
            case {"type": "hint", "number": int(number)}:
                question = self._question(number)
                if not self._hint or self._hint.done() or self._hinted is not question:
                    self.close()
                    self._hint, self._hinted = background.start(self._give_hint(question)), question
            case {"type": "why", "about": str(about)} if len(about) <= _LONGEST_TEXT:
                question = self._question(visitor.number)
                lines = await background.aside(table.edition.painter.why, question, about)
                if visitor.question is question:
                    visitor.send({"type": "why", "about": about, "lines": lines})
            case {"type": "cover"} if visitor.is_shared:
                visitor.holder = None
                visitor.refresh()
            case {"type": "ready", "seat": int(seat)} if visitor.is_shared:
                visitor.holder = seat if seat == visitor.awaited else None
                visitor.refresh()
            case {"type": "review", "at": int(at)}:
                await self._review(at)
            case {"type": "reveal", "on": bool(on)} if is_host:
                visitor.sees_all, visitor.holder = on, None
                table.show()
            case {"type": "rule", "file": str(file), "line": int(line)} if visitor.sees_all:
                visitor.send(_rule(visitor.state, file, line))
            case {"type": "test", "title": str(title)} if is_host and len(title) <= _LONGEST_TEXT:
                state = visitor.review.state if visitor.review else table.match.state
                path = save_as_test(state, one_line(title) or "a position from the table")
                visitor.send({"type": "test", "path": display_name(path)})
            case _:
                raise Refusal("bad-message", "The table cannot take that message from this link.")

    def _check(self, number: int) -> None:
        if number != self.visitor.number or self.visitor not in self.table.visitors:
            raise Refusal("stale", "The game has moved on since, so that was not taken.")

    def _question(self, number: int) -> Question:
        self._check(number)
        if not (question := self.visitor.question):
            raise Refusal("not-asked", "You have nothing to choose now.")
        return question

    def _move(self, question: Question, picks: list[Any]) -> None:
        try:
            if not all(isinstance(pick, str) for pick in picks):
                raise IllegalAction
            self.table.answer(self.table.edition.painter.picked(question, picks))
        except IllegalAction:
            raise Refusal("illegal", "That is not among your choices.") from None
        except RulesError:
            raise Refusal("failed", "The rules failed at that move, so it was not made.") from None

    async def _give_hint(self, question: Question) -> None:
        try:
            places = await self.table.thinkers.hint(question)
        except Exception as problem:
            message = "There is no hint, since looking ahead met a fault in the rules."
            return self._refuse(Refusal("failed", message, explained(problem)))
        if self.visitor.question is question:
            names = self.table.edition.painter.hint(question, [question.choices[p] for p in places])
            self.visitor.send({"type": "hint", "picks": names})

    async def _review(self, at: int) -> None:
        """Counted from the end if negative."""
        visitor, end, viewer = self.visitor, self.table.match.state, self.visitor.viewer
        if not end.is_over:
            raise Refusal("not-over", "A game can be stepped through once it is over.")
        if visitor.review:
            halts = visitor.review.stops
        else:
            feed = LogFeed(self.table.edition.painter, viewer)
            halts = await background.aside(stops, end, lambda s: bool(feed.update(s)["lines"]))
        at = min(max(at + len(halts) * (at < 0), 0), len(halts) - 1)
        steps, seed = position_of(end).story().steps[: halts[at]], position_of(end).seed
        state = await background.aside(state_after, end.game, seed, steps)
        visitor.review = Review(end, viewer, halts, at, state)
        visitor.refresh()

    def close(self) -> None:
        if self._hint:
            self._hint.cancel()


def _rule(state: State, file: str, line: int) -> dict[str, Any]:
    """From the text that was loaded. No file is opened, so none can be asked for."""
    for span in (each.rule for each in position_of(state).story().lines):
        if span and (span.source.name, span.line) == (file, line):
            first = max(1, line - _LINES_AROUND)
            lines = span.source.lines[first - 1 : line + _LINES_AROUND]
            return {"type": "rule", "file": file, "line": line, "first": first, "lines": lines}
    raise Refusal("stale", "No line of the log comes from that rule.")
