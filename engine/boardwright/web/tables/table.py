"""One game in play. Each change is saved, and only then shown."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Sequence
from typing import Protocol

from boardwright.agents.settings import Expert
from boardwright.agents.specs import AgentSpec
from boardwright.api import State, position_of
from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.session.choices import Choice
from boardwright.session.match import Match
from boardwright.session.questions import Question, goes_on
from boardwright.session.replaying import forget_earlier_stories
from boardwright.session.undo import start_of_set
from boardwright.web.refusals import explained
from boardwright.web.tables import background
from boardwright.web.tables.folder import keep_record
from boardwright.web.tables.journals import Journal
from boardwright.web.tables.plans import Link, Plan
from boardwright.web.tables.shelf import Edition, Rules
from boardwright.web.tables.thinking import Thinkers

_PACE_SECONDS = 0.4  # between the moves of agents that play alone


class Onlooker(Protocol):
    link: Link
    sees_all: bool

    def refresh(self) -> None: ...
    def notify(self, message: str) -> None: ...
    def dismiss(self, message: str) -> None: ...


class Table:
    """Whoever changes the game holds the `lock`.

    `numbers` counts each seat's own moves, so that it tells nothing of the others'. `settled` is
    the state less the picks of a set that is still being chosen: whether they come one at a time
    can depend on the cards. `problems` are for the host, by what they concern."""

    def __init__(
        self,
        plan: Plan,
        journal: Journal,
        rules: Rules,
        edition: Edition,
        match: Match,
        numbers: list[int],
        thinkers: Thinkers,
    ) -> None:
        self.plan, self.journal, self.rules, self.edition = plan, journal, rules, edition
        self.match, self.numbers, self.thinkers = match, numbers, thinkers
        self.settled = match.state
        self.question: Question | None = None
        self.problems: dict[str, Sequence[Diagnostic]] = {}
        self.keeps_old_rules = False
        self.undo_votes: dict[int, bool] = {}  # the seat that asks comes first
        self.visitors: list[Onlooker] = []
        self.lock, self.last_visited = asyncio.Lock(), time.monotonic()
        self._is_closed = False
        self._thought: asyncio.Task[None] | None = None
        self._lessons: dict[str, asyncio.Task[None]] = {}

    @property
    def names(self) -> list[str]:
        labels = self.edition.seats
        return [seat.name or label for seat, label in zip(self.plan.seats, labels, strict=True)]

    @property
    def steps(self) -> list[str]:
        return position_of(self.match.state).story().steps

    @property
    def is_thinking(self) -> bool:
        return self.match.state.current_player in self.match.agents and "play" not in self.problems

    def begin(self) -> None:
        self._go_on(anew=True)

    def answer(self, picked: list[Choice]) -> None:
        """After a `RulesError`, the game is as it was."""
        assert self.question
        before, seat = self.match.state, self.question.seat
        try:
            self.match.answer(self.question, picked)
        except RulesError as problem:
            self.problems["play"] = problem.diagnostics
            self.show()
            raise
        self.numbers[seat] += 1
        anew, self.plan.stop = bool(self.plan.stop), None
        self.keeps_old_rules, self.undo_votes = False, {}
        self._go_on(before, anew)

    def go_to(self, state: State, seats: Sequence[int] = ()) -> None:
        """After an undo or a reload. Moves on their way are stale, for all or for some `seats`."""
        self.match, self.undo_votes = Match(state, self.match.specs), {}
        for seat in seats or range(len(self.numbers)):
            self.numbers[seat] += 1
        self._go_on(anew=True)

    def change_rules(self, edition: Edition, state: State) -> None:
        self._stop_lessons()
        self.edition, self.plan.title = edition, edition.game.name
        self.keeps_old_rules = False
        self.go_to(state)

    def _go_on(self, before: State | None = None, anew: bool = False) -> None:
        """Plays on to someone who must think."""
        if self._is_closed:
            return
        match, after = self.match, self.match.state
        if self._thought and self._thought is not asyncio.current_task():
            self._thought.cancel()
        self._thought = self.question = None
        self.problems.pop("play", None)
        quick = {seat for seat, spec in enumerate(match.specs) if spec.is_random and match.people}
        try:
            self.question = match.advance(elsewhere=match.agents.keys() - quick)
            if match.state.is_over:
                self.undo_votes = {}
                position_of(match.state).results()
        except RulesError as problem:
            self.problems["play"] = problem.diagnostics
        self._save(anew)
        if not (before and match.state is after and goes_on(before, after)):
            self.settled = match.state if before else start_of_set(match.state)
            forget_earlier_stories(match.state)
        self.show()

    def save_again(self) -> None:
        """After a failure, which the last move of a game may meet too."""
        self._save(anew=True)
        if "saving" not in self.problems:
            self.show()

    def _save(self, anew: bool) -> None:
        self.problems.pop("saving", None)
        is_over = self.match.state.is_over
        if anew or is_over or not self.journal.append(self.steps, self.numbers):
            record = self.match.record()
            try:
                if not is_over:
                    self.plan.record = None
                elif not self.plan.record:
                    self.plan.record = keep_record(self.journal, record).name
                self.journal.write(self.plan, record, self.numbers)
            except RulesError as problem:
                self.journal.length, self.problems["saving"] = None, problem.diagnostics

    def show(self) -> None:
        for visitor in self.visitors:
            try:
                visitor.refresh()
            except Exception:  # the others, and the game itself, must go on
                logging.getLogger(__name__).exception("A scene failed.")
                visitor.dismiss("The table cannot be drawn. The server's output says why.")
        if self.is_thinking and not self._thought and (self.match.people or self.visitors):
            self._thought = background.start(self._think())

    async def _think(self) -> None:
        before = self.match.state
        assert before.current_player is not None
        spec, state = self.match.specs[before.current_player], before.clone()
        try:
            await self._teach(spec)
            await asyncio.sleep(0 if self.match.people else _PACE_SECONDS)
            state.apply(await self.thinkers.choose(self, before, spec.name))
        except Exception as problem:
            self._thought, self.problems["play"] = None, explained(problem)
            self.show()
            return
        async with self.lock:
            self.match.state = state
            self._go_on(before)

    def wake_agent(self) -> None:
        """One that has failed is asked again."""
        if self.match.state.current_player in self.match.agents:
            self.problems.pop("play", None)

    async def _teach(self, spec: AgentSpec) -> None:
        """An `expert` searches until its policy is ready. `learned` has no other way to play."""
        if (settings := spec.policy_settings) and not settings.file:
            if spec.name not in self._lessons:
                self._lessons[spec.name] = background.start(self._train(spec.name))
            if not isinstance(settings, Expert):
                await asyncio.shield(self._lessons[spec.name])

    async def _train(self, agent: str) -> None:
        with contextlib.suppress(Exception):  # the agent meets the fault again, if it must
            await self.thinkers.train(self.edition.game, agent)

    def _stop_lessons(self) -> None:
        while self._lessons:
            self._lessons.popitem()[1].cancel()

    def close(self, message: str) -> None:
        self._is_closed = True
        self._stop_lessons()
        if self._thought:
            self._thought.cancel()
        visitors, self.visitors = self.visitors, []
        for visitor in visitors:
            visitor.dismiss(message)
