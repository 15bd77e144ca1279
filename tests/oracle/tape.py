"""Records a game as the engine plays it: each decision, shuffle and roll, and how it ends.

This file and `reading.py` are all that know the engine from inside."""

import random
from collections import Counter
from dataclasses import dataclass, field

from boardwright import RulesError
from boardwright.api import compiled
from boardwright.compiler.layout import cells
from boardwright.runtime.trace.narrator import Narrator
from boardwright.runtime.trace.story import Story
from support import on_back_end


@dataclass
class Decision:
    """Each entry is (labels, binder, code of the value). The last decision may have no `pick`."""

    memory: list = field(repr=False)
    entries: list
    names: list
    pick: int | None


@dataclass
class Shuffle:
    """The engine leaves a shuffled pile's order open until it is needed, and `order` is how it
    turned out. `odds` has the outcomes of the chance step at which each piece was found."""

    order: list
    odds: dict = field(default_factory=dict)


@dataclass
class Roll:
    odds: Counter
    type: object
    code: int


@dataclass
class End:
    memory: list = field(repr=False)


@dataclass
class Fault:
    code: str
    line: int
    message: str


def outcome_of(play):
    """What `play` gives, or the rule error that stops it."""
    try:
        return play()
    except RulesError as problem:
        first = problem.diagnostics[0]
        return Fault(first.code, first.line, first.message)


class Recorder:
    """Plays on the narrated build, which the engine uses for logs and manual chance."""

    def __init__(self, game):
        self.game = on_back_end(game, "python")
        inner = compiled(self.game)
        inner.executor.narrated_code = compiled(game).executor.narrated_code
        inner.executor.machine = inner.executor.narrated_machine

    def record(self, play, chance_seed=None):
        """`play` takes the game and the tape, and gives a position. With a `chance_seed`, the
        outcomes of chance are picked from outside, as under manual chance."""
        inner = compiled(self.game)
        machine = inner.executor.narrated_machine()
        tape = machine.calls["narrator"] = Tape(machine, inner.actions, chance_seed)
        end = outcome_of(lambda: play(self.game, tape))
        if isinstance(end, Fault):
            tape.events.append(end)
        elif end.is_over:
            tape.events.append(End(end.snapshot.cells))
        else:
            tape.events.append(tape.decision(*end.snapshot, None))
        return tape


class Tape(Narrator):
    """`steps` has the name of each pick and outcome, with the odds if it was a chance step."""

    def __init__(self, machine, actions, chance_seed):
        super().__init__(machine, actions, Story(), (), False)
        self.rng = None if chance_seed is None else random.Random(chance_seed)
        self.events, self.steps, self.shuffle_of = [], [], {}
        self.odds = self.before_reseeding = None

    def decision(self, memory, listed, pick):
        first, entries = memory[cells.POINT], self.actions.entries
        found = [
            (entries[first + number].labels, entries[first + number].binder, code)
            for number, code in zip(listed[::2], listed[1::2], strict=True)
        ]
        return Decision(memory, found, [*map(str, self.actions.offered(memory, listed))], pick)

    def piles(self, memory):
        return [p for zone in self.layout.zones for p in self.layout.contents(memory, zone)]

    def exchange(self, changes):
        """The engine has changed its mind on where pieces lie, so the shuffles went that way."""
        moved = {old: new for old, new in changes if old != new}
        for shuffle in {id(s): s for s in map(self.shuffle_of.get, moved)}.values():
            own = {old: new for old, new in moved.items() if self.shuffle_of[old] is shuffle}
            shuffle.order = [own.get(piece, piece) for piece in shuffle.order]

    def will_reseed(self, position):
        self.before_reseeding = self.piles(position.snapshot.cells)

    def notice_reseeding(self):
        if self.before_reseeding:
            self.exchange(zip(self.before_reseeding, self.piles(self.memory), strict=True))
            self.before_reseeding = None

    # The events that the engine narrates

    def picked(self, index, was_put):
        self.notice_reseeding()
        if was_put:
            memory, start = self.memory, self.program.addresses.entries
            listed = memory[start : start + 2 * memory[cells.ENTRIES]]
            self.events.append(self.decision(memory[: self.layout.stack], listed, index))
            self.steps.append((self.events[-1].names[index], Counter()))
        super().picked(index, was_put)

    def chance(self, names, seeded):
        self.odds = Counter(names)
        if len(self.odds) > 1:
            if self.rng:
                self.script.append(self.rng.choice(names))
            seeded = super().chance(names, seeded)
            self.steps.append((names[seeded], self.odds))
        return seeded

    def chance_among(self, binder, codes):
        super().chance_among(binder, codes)
        self.events.append(Roll(self.odds, binder.local.type, codes[self.memory[cells.OUTCOME]]))

    def shuffled(self, zone):
        super().shuffled(zone)
        self.events.append(shuffle := Shuffle(self.layout.contents(self.memory, zone)))
        self.shuffle_of |= dict.fromkeys(shuffle.order, shuffle)

    def determining(self):
        self.notice_reseeding()
        lay_there = self.memory[cells.OUTCOME]
        super().determining()
        found = self.memory[cells.OUTCOME]
        self.exchange([(lay_there, found), (found, lay_there)])
        self.shuffle_of[found].odds.setdefault(found, self.odds)
