"""Keeps a match in a file, and takes it up again."""

from __future__ import annotations

import os
import random
import tempfile
import warnings
from pathlib import Path

from boardwright.agents.specs import AgentSpec
from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.files import saving
from boardwright.runtime.records import Record, open_record, recorded_game, restore
from boardwright.session.match import Match
from boardwright.session.seats import HUMAN, seats


def can_be_stored(agent: str) -> bool:
    """A stored file must never cause Python to be imported."""
    return agent == HUMAN or AgentSpec(agent).is_built_in


class Saves:
    """`path` is a file that already holds the match as it stands."""

    def __init__(self, match: Match, path: Path | None = None) -> None:
        self.match, self.path, self.position = match, path, position_of(match.state)

    def save(self, path: Path | None = None) -> Path:
        """Never replaces a file. With no path, it finds a free name in the current folder."""
        position = position_of(self.match.state)
        if path is None and self.path and self.position is position and os.path.isfile(self.path):
            return self.path
        text = self.match.record()
        if path:
            saving.write_text(path, text)
        else:
            try:
                saving.write_text(path := self._free_name(Path()), text)
            except RulesError as problem:  # a folder that cannot be written must not cost the game
                try:
                    folder = Path(tempfile.mkdtemp(prefix="boardwright-"))
                except OSError:
                    raise problem from None
                saving.write_text(path := self._free_name(folder), text)
        self.path, self.position = path, position
        return path

    def _free_name(self, folder: Path) -> Path:
        # The reference may come from a save, so it must not steer the path.
        stem = Path(self.position.game.document.reference).stem
        stem = "".join(char for char in stem if char.isalnum() or char in "_-")[:50].lstrip("-")
        return saving.free_name(folder, f"{stem or 'game'}-save", ".json")


def resumed(path: Path, agents: str | None, backend: str, max_decisions: int | None) -> Match:
    record = open_record(path)
    stored: list[str] = record.data.get("agents", [])
    if HUMAN not in stored:  # a record from `run`, or from a program
        stored = []
    if not agents and (own := [name for name in stored if not can_be_stored(name)]):
        raise WrongUse(
            f"this game was played with the agent {own[0]!r}, and a save may not start Python "
            "code: name the agents again with `--agents`"
        )
    try:
        game = Game(recorded_game(record, backend))
    except RulesError:
        game = Game(recorded_game(record, backend, stored_rules=True))
    if not compiled(game).document.files:
        message = "the rules have changed or moved, so this game keeps the rules in its save"
        warnings.warn(message, stacklevel=2)
    if record.data["seed"] is None:  # saved under manual chance, perhaps at a chance step
        record.data["seed"] = random.SystemRandom().getrandbits(31)
        manual = Record(record.source, record.data | {"seed": None})
        state = State(game, restore(compiled(game), manual))
        while outcomes := state.chance_outcomes():
            state.apply(random.choices(*zip(*outcomes, strict=True))[0])
        record.data["steps"] = position_of(state).story().steps
    state = State(game, restore(compiled(game), record))
    return Match(state, seats(agents or stored, game.players), max_decisions)
