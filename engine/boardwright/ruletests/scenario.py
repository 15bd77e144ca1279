"""Plays one rule test: its start, its choices, and then what it expects."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from boardwright.api import Game, State, compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.game import turn_label
from boardwright.diagnostics import Diagnostic, Note, RulesError, error, suggest
from boardwright.files.nodes import Entry, Node, Scalar, Sequence, child, entries, text_of
from boardwright.language import types as t
from boardwright.language.check.values import read_value, single
from boardwright.ruletests.expectations import Expectations, mismatch, offer_problems, reasons
from boardwright.ruletests.given import lay_out
from boardwright.ruletests.subjects import Subjects
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.lenience import LENIENCES, Lenience, may_differ
from boardwright.runtime.position import Position, begin

_Result = TypeVar("_Result")
_STORY_LINES = 6
OFFER_KEYS = ("offered", "not_offered")


@dataclass
class _Step:
    """A pick, or the start of play, with the chance outcomes that follow it."""

    node: Node
    pick: Entry | None = None
    script: list[Scalar] = field(default_factory=list)

    @property
    def outcomes(self) -> tuple[str, ...]:
        return tuple(map(text_of, self.script))


class Scenario:
    def __init__(self, game: Game, test: Entry) -> None:
        self.game, self.test, self.subjects = game, test.value, Subjects(game)
        self.steps = [_Step(child(self.test, "given") or test.key)]
        choices = child(self.test, "choices")
        for choice in choices.items if isinstance(choices, Sequence) else []:
            self.add_step(choice)

    def add_step(self, choice: Node) -> None:
        picks = [entry for entry in entries(choice) if entry.key.text not in OFFER_KEYS]
        if len(picks) != 1:
            hint = "write `- ann: draw`, or `- {ann: draw, offered: [draw, decline]}`"
            raise error(
                "wrong-shape", "a choice names one player and one action", choice.span, hint
            )
        if picks[0].key.text != "chance":
            self.steps.append(_Step(choice, picks[0]))
        elif offered := child(choice, "offered") or child(choice, "not_offered"):
            raise error(
                "unknown-key", "`offered` is for a player's choice", offered.span, "drop it"
            )
        else:
            self.steps[-1].script.append(single(picks[0].value, "an outcome"))

    def run(self) -> list[Diagnostic]:
        """A test that was written for release 1 may leave out picks that are now put."""
        try:
            problems = self.play(None)
        except RulesError:
            if self.passes_leniently():
                return []
            raise
        return [] if problems and self.passes_leniently() else problems

    def passes_leniently(self) -> bool:
        for lenience in LENIENCES if may_differ(compiled(self.game)) else ():
            with contextlib.suppress(RulesError):
                if not self.play(lenience):
                    return True
        return False

    def play(self, lenience: Lenience | None) -> list[Diagnostic]:
        call: Callable[[tuple[str, ...]], Position] = self.begin
        for step, following in zip(self.steps, [*self.steps[1:], None], strict=True):
            take = partial(call, step.outcomes)
            if lenience:
                pick = following.pick if following else None
                upcoming = (self.subjects.player(pick.key), text_of(pick.value)) if pick else None
                take = partial(lenience.play, call, step.outcomes, upcoming)
            position = self.attempt(step, take)
            state = State(self.game, position)
            if following and following.pick:
                if problems := list(self.problems_with(following, state)):
                    return [_with_story(problems[0], state)]
                call = partial(position.after, position.find(text_of(following.pick.value)))
        return list(Expectations(self.subjects, state).problems(child(self.test, "expect")))

    def attempt(self, step: _Step, play: Callable[[], _Result]) -> _Result:
        try:
            return play()
        except IllegalAction as problem:
            named = [outcome for outcome in step.script if f"`{outcome.text}`" in str(problem)]
            message, _, hint = str(problem).partition(": ")
            hint = hint or "a step with only one outcome is not scripted"
            raise error(
                "test-failed", message, (named[0] if named else step.node).span, hint
            ) from None
        except RulesError as problem:
            found = problem.diagnostics[0]
            if found.span and found.span.source is not step.node.span.source:
                note = Note("reached from here", step.node.span)
                raise RulesError(replace(found, notes=(*found.notes, note))) from None
            raise

    def begin(self, script: tuple[str, ...]) -> Position:
        memory, label = lay_out(self.subjects, child(self.test, "given")), ""
        phases = {phase.name: phase for phase in compiled(self.game).rules.phases}
        if named := child(self.test, "start", "phase"):
            if (label := text_of(named)) not in phases:
                message = f"`{label}` is not a phase"
                raise error("unknown-name", message, named.span, suggest(label, phases))
            memory[cells.PHASE] = list(phases).index(label)
        if turn := child(self.test, "start", "turn"):
            if phases[label].turns is None:
                raise error("bad-value", f"`{label}` has no `turns`", turn.span, "drop `turn`")
            memory[cells.TURN], label = self.subjects.player(turn) + 1, turn_label(label)
        seed = child(self.test, "seed")
        number = int(str(read_value(self.subjects.symbols, seed, t.INT))) if seed else 0
        return begin(compiled(self.game), number, script, memory, label)

    def problems_with(self, step: _Step, state: State) -> Iterator[Diagnostic]:
        assert step.pick
        who, action = step.pick.key, step.pick.value
        seat, offered = self.subjects.player(who), [*map(str, state.legal_actions())]
        if state.current_player is None:
            yield mismatch("the next to decide", who, who.text, "none, as the game is over")
        elif seat != state.current_player:
            actual = f"{self.game.seats[state.current_player]}, among {', '.join(offered[:12])}"
            yield mismatch("the next to decide", who, who.text, actual)
        yield from offer_problems(step.node, state)
        if text_of(action) not in offered:
            hint = self.hint_for(text_of(action), state)
            notes: tuple[Note, ...] = (Note(f"offered: {', '.join(offered)}"),)
            message = f"`{text_of(action)}` is not on offer"
            notes += reasons(state, text_of(action))
            yield Diagnostic("test-failed", message, action.span, hint, notes)

    def hint_for(self, name: str, state: State) -> str:
        """For a pick that is not on offer."""
        inner, memory = compiled(self.game), position_of(state).snapshot.cells
        if other := self.subjects.symbols.other_name(name.rpartition(" ")[2]):
            return other
        if ", " in name and name not in inner.actions.by_name:
            return "after the first, each pick of a `choose` is a choice of its own"
        entries = () if state.is_over else inner.program.points[memory[cells.POINT]].entries
        if any(name in inner.actions.possible_names(entry) for entry in entries):
            return "mend the rule, or the test if the rule is right"
        return "a decision with one entry is not put, so leave it out of `choices`"


def _with_story(problem: Diagnostic, state: State) -> Diagnostic:
    lines = [line.read(None) for line in position_of(state).story().lines[-_STORY_LINES:]]
    return replace(problem, notes=(*problem.notes, Note(f"just before: {'; '.join(lines)}")))
