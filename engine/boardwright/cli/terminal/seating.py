"""A match: who plays which seat, the game so far, and how it is taken back, saved and resumed."""

from __future__ import annotations

import itertools
import os
import random
import shlex
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from boardwright.agents.match import Seated
from boardwright.agents.specs import AgentSpec, agent_spec, per_seat
from boardwright.api import Game, State, compiled, position_of
from boardwright.cli import output
from boardwright.cli.terminal.several import goes_on, is_several
from boardwright.diagnostics import RulesError, WrongUse, misspelling
from boardwright.files import saving
from boardwright.files.text import read_source
from boardwright.runtime.records import Record, read_record, recorded_game, restore, write_record

HUMAN = "human"


def seats(agents: str | list[str] | None, players: int) -> list[AgentSpec]:
    names = per_seat(agents or [HUMAN, *["mcts"] * (players - 1)], players)
    for name in map(str, names):
        if misspelling(name, [HUMAN]):
            raise WrongUse(f"`{name}` is not an agent: did you mean `{HUMAN}`?")
    specs = [AgentSpec(HUMAN) if name == HUMAN else agent_spec(name) for name in names]
    if HUMAN not in names:
        raise WrongUse(f"give a seat to `{HUMAN}`, or watch agents play with `boardwright run`")
    return specs


def _can_be_stored(name: str) -> bool:
    """A stored file must never cause Python to be imported."""
    return name == HUMAN or AgentSpec(name).is_built_in


@dataclass
class Match:
    """`saved` has the file that the game was last kept in, and the state that it holds."""

    state: State
    specs: list[AgentSpec]
    saved: tuple[Path, State] | None = None
    agents: dict[int, Seated] = field(init=False)

    def __post_init__(self) -> None:
        self.agents = {
            seat: Seated(spec, position_of(self.state).seed, seat)
            for seat, spec in enumerate(self.specs)
            if spec.name != HUMAN
        }
        self.people = [seat for seat in range(len(self.specs)) if seat not in self.agents]

    def record(self) -> str:
        return write_record(position_of(self.state), [spec.name for spec in self.specs])

    def before_choice_of(self, seats: list[int], reshuffle: bool = False) -> State | None:
        """The game as one of these seats last had a real choice. With `reshuffle`, the chance that
        came after it will fall differently."""
        record = read_record(self.record(), "this game")
        steps, pickers = record.data["steps"], [str(seat) for seat in seats]
        if reshuffle:
            record.data["seed"] = random.Random(position_of(self.state).seed).getrandbits(31)
        found = None
        for index in reversed(range(len(steps))):
            if steps[index].partition(":")[0] in pickers:
                shorter = Record(record.source, record.data | {"steps": steps[:index]})
                state = State(self.state.game, restore(compiled(self.state.game), shorter))
                if found and not goes_on(state, found):
                    break
                if found or len(state.legal_actions()) > 1:
                    found = state
                    if not is_several(state):  # else its set may have begun a step earlier
                        break
        return found

    def save(self, path: Path | None = None) -> Path:
        """Never replaces a file. With no path, it finds a free name in the current folder."""
        if path is None and self.saved:
            last, state = self.saved
            if position_of(state) is position_of(self.state) and os.path.isfile(last):
                return last
        text = self.record()
        if path:
            saving.write_text(path, text)
        else:
            try:
                saving.write_text(path := self._free_name(Path()), text)
            except RulesError:  # a folder that cannot be written must not cost the game
                folder = Path(tempfile.mkdtemp(prefix="boardwright-"))
                saving.write_text(path := self._free_name(folder), text)
        self.saved = path, self.state.clone()
        return path

    def _free_name(self, folder: Path) -> Path:
        # The reference may come from a save, so it must not steer the path.
        stem = Path(compiled(self.state.game).document.reference).stem
        stem = "".join(char for char in stem if char.isalnum() or char in "_-")[:50].lstrip("-")
        paths = (folder / f"{stem or 'game'}-save-{number}.json" for number in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def how_to_resume(self, path: Path) -> str:
        names = [spec.name for spec in self.specs]
        agents = [] if all(map(_can_be_stored, names)) else ["--agents", ",".join(names)]
        return shlex.join(["boardwright", "play", "--resume", str(path), *agents])


def resumed(path: Path, agents: str | None, backend: str) -> Match:
    source = read_source(path)
    record = read_record(source.text, source.name)
    stored: list[str] = record.data.get("agents", [])
    if HUMAN not in stored:  # a record from `run`, or from a program
        stored = []
    if not agents and (own := [name for name in stored if not _can_be_stored(name)]):
        raise WrongUse(
            f"this game was played with the agent {own[0]!r}, and a save may not start Python "
            "code: name the agents again with `--agents`"
        )
    try:
        game = Game(recorded_game(record, backend))
    except RulesError:
        game = Game(recorded_game(record, backend, stored_rules=True))
        output.note("note: the rules file has changed, so this game keeps the rules in its save")
    if record.data["seed"] is None:  # saved under manual chance, perhaps at a chance step
        record.data["seed"] = random.SystemRandom().getrandbits(31)
        manual = Record(record.source, record.data | {"seed": None})
        state = State(game, restore(compiled(game), manual))
        while outcomes := state.chance_outcomes():
            state.apply(random.choices(*zip(*outcomes, strict=True))[0])
        record.data["steps"] = position_of(state).story().steps
    state = State(game, restore(compiled(game), record))
    return Match(state, seats(agents or stored, game.players), (path, state.clone()))
