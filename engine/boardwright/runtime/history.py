"""How a state came about. Play keeps only the calls made; the story is told by making them again
on the narrated program, and only when someone asks for it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from boardwright.compiler.kernel import cells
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


def tell(engine: Engine, actions: Actions, history: History, manual: bool = False) -> Told:
    """Plays on from the last point told. With `manual`, the last call stops where its script ends."""
    untold = [history]
    while untold[-1].told is None and untold[-1].before:
        untold.append(untold[-1].before)
    told = untold.pop().told
    assert told
    if not untold:
        return told
    machine, snapshot, story = engine.narrated_machine(), told.snapshot, told.story.copy()
    for step in reversed(untold):
        narrator = machine.calls["narrator"] = Narrator(machine, actions, story, step.script, manual and step is history)
        machine.load(snapshot.entries, engine.program.addresses.entries)
        try:
            snapshot = engine.snapshot(machine, engine.call(machine, snapshot.cells, step.call))
        except NeedsChance as pause:
            memory = machine.memory[: engine.program.layout.stack]
            memory[cells.BROKEN] = 0
            history.told = Told(Snapshot(memory, ()), story, pause.weights)
            return history.told
        if narrator.script:
            raise IllegalAction(f"no chance step comes here for the outcome `{narrator.script[0]}`")
    history.told = Told(snapshot, story)
    return history.told
