"""How a state came about. Play keeps only the calls made; the story is told by making them again
on the narrated program, and only when someone asks for it."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardwright.compiler.kernel import cells
from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.runtime.actions import Actions, IllegalAction
from boardwright.runtime.engine import Call, Engine, Snapshot
from boardwright.runtime.narrator import Narrator, NeedsChance
from boardwright.runtime.story import Story


class Told(NamedTuple):
    """With `weights`, the call stopped at a chance step that has those outcomes."""

    snapshot: Snapshot
    story: Story
    weights: Counter[str] | None = None


@dataclass(slots=True, eq=False)
class History:
    """One call, with the chance outcomes scripted for it. A history's root has no `before`, and
    what it has `told` is the state that it starts from."""

    before: History | None
    call: Call
    script: tuple[str, ...] = ()
    told: Told | None = None

    def calls(self) -> list[History]:
        """From the root to here."""
        found = [self]
        while found[-1].before:
            found.append(found[-1].before)
        return found[::-1]


def root(start: Snapshot, is_game_start: bool) -> History:
    return History(None, Call("start" if is_game_start else "elsewhere"), told=Told(start, Story()))


class PlayError(RulesError):
    """A rule failed in play. `story` tells the game as far as that."""

    def __init__(self, story: Callable[[], Story], *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.story = story

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesError, tuple(self.diagnostics)


def tell_until_fault(engine: Engine, actions: Actions, history: History) -> Story:
    assert history.before
    told = tell(engine, actions, history.before)
    story = told.story.copy()
    with contextlib.suppress(RulesError):
        _narrate(engine, actions, told.snapshot, story, history, False)
    return story


def _narrate(
    engine: Engine, actions: Actions, before: Snapshot, story: Story, step: History, manual: bool
) -> Snapshot:
    machine = engine.narrated_machine()
    narrator = machine.calls["narrator"] = Narrator(machine, actions, story, step.script, manual)
    machine.load(before.entries, engine.program.addresses.entries)
    snapshot = engine.snapshot(machine, engine.call(machine, before.cells, step.call))
    if narrator.script:
        raise IllegalAction(f"no chance step comes here for the outcome `{narrator.script[0]}`")
    return snapshot


def tell(engine: Engine, actions: Actions, history: History, manual: bool = False) -> Told:
    """Plays on from the last point told. With `manual`, the last call ends with its script."""
    untold = [history]
    while untold[-1].told is None and untold[-1].before:
        untold.append(untold[-1].before)
    told = untold.pop().told
    assert told
    if not untold:
        return told
    snapshot, story = told.snapshot, told.story.copy()
    for step in reversed(untold):
        try:
            snapshot = _narrate(engine, actions, snapshot, story, step, manual and step is history)
        except NeedsChance as pause:
            memory = engine.narrated_machine().memory[: engine.program.layout.stack]
            memory[cells.BROKEN] = 0
            history.told = Told(Snapshot(memory, ()), story, pause.weights)
            return history.told
    history.told = Told(snapshot, story)
    return history.told
