"""How a state came about. Play keeps only the calls made; the story is told by making them again
on the narrated program, and only when someone asks for it."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardwright.compiler.layout import cells
from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.runtime.actions import Actions, IllegalAction
from boardwright.runtime.executor import Call, Executor, Snapshot
from boardwright.runtime.trace.narrator import Narrator, NeedsChance
from boardwright.runtime.trace.story import Story


class Replay(NamedTuple):
    """With `weights`, the call stopped at a chance step that has those outcomes."""

    snapshot: Snapshot
    story: Story
    weights: Counter[str] | None = None


@dataclass(slots=True, eq=False)
class History:
    """One call, with the chance outcomes scripted for it. A history's root has no `before`, and
    what it has `replayed` is the state that it starts from."""

    before: History | None
    call: Call
    script: tuple[str, ...] = ()
    replayed: Replay | None = None

    def calls(self) -> list[History]:
        """From the root to here."""
        found = [self]
        while found[-1].before:
            found.append(found[-1].before)
        return found[::-1]


def root(start: Snapshot, is_game_start: bool) -> History:
    return History(
        None, Call("start" if is_game_start else "elsewhere"), replayed=Replay(start, Story())
    )


class PlayError(RulesError):
    """A rule failed in play. `story` tells the game as far as that."""

    def __init__(self, story: Callable[[], Story], *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.story = story

    def __reduce__(self) -> tuple[Any, ...]:
        return RulesError, tuple(self.diagnostics)


def replay_until_fault(executor: Executor, actions: Actions, history: History) -> Story:
    assert history.before
    replayed = replay(executor, actions, history.before)
    story = replayed.story.copy()
    with contextlib.suppress(RulesError):
        _narrate(executor, actions, replayed.snapshot, story, history, False)
    return story


def _narrate(
    executor: Executor,
    actions: Actions,
    before: Snapshot,
    story: Story,
    step: History,
    manual: bool,
) -> Snapshot:
    machine = executor.narrated_machine()
    narrator = machine.calls["narrator"] = Narrator(machine, actions, story, step.script, manual)
    machine.load(before.entries, executor.program.addresses.entries)
    snapshot = executor.snapshot(machine, executor.call(machine, before.cells, step.call))
    if narrator.script:
        raise IllegalAction(f"no chance step comes here for the outcome `{narrator.script[0]}`")
    return snapshot


def replay(executor: Executor, actions: Actions, history: History, manual: bool = False) -> Replay:
    """Plays on from the last point told. With `manual`, the last call ends with its script."""
    untold = [history]
    while untold[-1].replayed is None and untold[-1].before:
        untold.append(untold[-1].before)
    replayed = untold.pop().replayed
    assert replayed
    if not untold:
        return replayed
    snapshot, story = replayed.snapshot, replayed.story.copy()
    for step in reversed(untold):
        try:
            snapshot = _narrate(
                executor, actions, snapshot, story, step, manual and step is history
            )
        except NeedsChance as pause:
            memory = executor.narrated_machine().memory[: executor.program.layout.stack]
            memory[cells.BROKEN] = 0
            history.replayed = Replay(Snapshot(memory, ()), story, pause.weights)
            return history.replayed
    history.replayed = Replay(snapshot, story)
    return history.replayed
