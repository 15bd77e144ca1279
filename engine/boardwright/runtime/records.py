"""Records and saves, which are one format: the rules, and every pick and chance outcome by name.
They are restored by playing them again."""

from __future__ import annotations

import json
import os
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple

from boardwright import limits
from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.bundled import is_path
from boardwright.files.document import Document, document_from_text, load_document
from boardwright.files.schema import FORMAT, schema_problems
from boardwright.files.text import span_of
from boardwright.files.yaml.writer import to_yaml
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.names import plain
from boardwright.runtime.position import Position, begin

_DAMAGED = "use a file written by `run --record`, `play` or `State.save`, and leave it unedited"


@dataclass(frozen=True)
class Record:
    source: Source
    data: dict[str, Any]

    def span(self, key: str, index: int = 0) -> Span:
        """Where a key stands, or one of the steps in a file with a step to a line."""
        span = span_of(self.source, max(0, self.source.text.find(f'"{key}"')))
        line = span.line + index
        return Span(self.source, line, 3) if index and line <= len(self.source.lines) else span


def write_record(position: Position, agents: list[str] | None = None) -> str:
    game = position.game
    if not position.has_past:
        raise ValueError("a sample has no history, so it cannot be saved")
    data = {
        "format": FORMAT,
        "game": game.document.reference,
        "fingerprint": game.document.fingerprint,
        "players": game.players,
        "options": game.settings,
        "seed": position.seed,
        **({"agents": agents} if agents else {}),
        "steps": position.story().steps,
        "rules": to_yaml(game.document.root),
    }
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def read_record(text: str, name: str) -> Record:
    source = Source(name, text.removeprefix("\ufeff"))
    try:
        data = json.loads(source.text)
    except (ValueError, RecursionError) as problem:
        span = span_of(source, getattr(problem, "pos", 0))
        raise error("bad-record", "this record is damaged or cut short", span, _DAMAGED) from None
    record = Record(source, data)
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] != FORMAT:
        message = f"this release reads records in format {FORMAT}, not {data['format']}"
        raise error("format", message, record.span("format"), "upgrade Boardwright")
    for flaw in schema_problems(data, "record"):
        key = str(next(iter(flaw.absolute_path), ""))
        message = f"this record's `{key}` is damaged" if key else "this is not a whole record"
        raise error("bad-record", message, record.span(key), _DAMAGED)
    for key in "players", "seed":
        data[key] = data[key] if data[key] is None else int(data[key])
    if len(data["steps"]) > limits.RECORD_STEPS:
        message = f"this record is over the limit of {limits.RECORD_STEPS:,} steps"
        raise error("limit", message, record.span("steps"), _DAMAGED)
    return record


def recorded_game(
    record: Record, backend: str = "auto", stored_rules: bool = False
) -> CompiledGame:
    """The game that a record was made with. The rules inside it stand in for a file that is gone,
    and for a bundled game that has changed. A change to the user's own file is theirs to settle."""
    data, document = record.data, None
    reference = data["game"]
    if not stored_rules and (not is_path(reference) or os.path.isfile(reference)):
        try:
            document = load_document(reference)
        except RulesError:
            if is_path(reference):
                raise
    if document is None or (not is_path(reference) and document.fingerprint != data["fingerprint"]):
        document = _stored_rules(record)
    _check_rules(document, record)
    return _game(document, data["players"], record, backend)


def _stored_rules(record: Record) -> Document:
    data, damage = record.data, "it does not match the fingerprint"
    try:
        stored = document_from_text(data["rules"], f"{record.source.name} (its rules)")
        if stored.fingerprint == data["fingerprint"]:
            return replace(stored, reference=data["game"])
    except RulesError as problem:
        damage = problem.diagnostics[0].message
    message = f"this record's `rules` is damaged: {damage}"
    raise error("bad-record", message, record.span("rules"), _DAMAGED)


def _game(document: Document, players: int, record: Record, backend: str) -> CompiledGame:
    try:
        return CompiledGame(document, players, record.data["options"], backend)
    except RulesError as problem:
        first = problem.diagnostics[0]
        if first.code != "player-count" and first.file != "--set":
            raise
        key = "players" if first.code == "player-count" else "options"
        message = f"this record's `{key}` is damaged: {first.message}"
        raise error("bad-record", message, record.span(key), _DAMAGED) from None


def _check_rules(document: Document, record: Record) -> None:
    if document.fingerprint != record.data["fingerprint"]:
        message = f"this was recorded under other rules than those of `{document.reference}` now"
        hint = "`boardwright replay --stored-rules` plays it under the rules that it was made with"
        raise error("rules-changed", message, record.span("fingerprint"), hint)


def _options(game: CompiledGame) -> dict[str, Any]:
    return {name: plain(option.value) for name, option in game.rules.symbols.options.items()}


def restore(game: CompiledGame, record: Record) -> Position:
    data = record.data
    _check_rules(game.document, record)
    same_options = data["options"] == game.settings or (
        _options(_game(game.document, game.players, record, "python")) == _options(game)
    )
    if data["players"] != game.players or not same_options:
        message = (
            f"this was recorded with {data['players']} players and the options {data['options']}"
        )
        raise error("rules-changed", message, record.span("players"), "load the game with the same")
    # Each pick goes with the chance outcomes that follow it.
    turns = [_Turn(0, "", "", [])]
    for index, step in enumerate(data["steps"], 1):
        who, _, name = step.partition(": ")
        if who == "chance":
            turns[-1].outcomes.append(name)
        else:
            turns.append(_Turn(index, who, name, []))
    position = None
    for turn in turns:
        try:
            position = _take(game, data["seed"], position, turn, len(turn.outcomes))
        except IllegalAction as problem:
            raise _misfit(
                record, turn.step + _first_misfit(game, data["seed"], position, turn), problem
            ) from None
    assert position
    if (replayed := position.story().steps) != data["steps"]:
        same = takewhile(
            lambda pair: pair[0] == pair[1], zip(replayed, data["steps"], strict=False)
        )
        raise _misfit(record, len(list(same)) + 1, "a chance outcome is missing")
    return position


class _Turn(NamedTuple):
    step: int
    who: str
    name: str
    outcomes: list[str]


def _take(
    game: CompiledGame, seed: int | None, before: Position | None, turn: _Turn, outcomes: int
) -> Position:
    script = tuple(turn.outcomes[:outcomes])
    if before is None:
        return begin(game, seed, script)
    if turn.who != str(before.decider):
        decider = "chance" if before.weights else f"seat {before.decider}"
        raise IllegalAction("the game is over" if before.is_over else f"{decider} decides here")
    return before.after(before.find(turn.name), script)


def _first_misfit(
    game: CompiledGame, seed: int | None, before: Position | None, turn: _Turn
) -> int:
    """Which of a turn's outcomes is the wrong one, counting from 1; 0 if its pick is."""

    def fails(outcomes: int) -> bool:
        try:
            _take(game, seed, before, turn, outcomes)
        except (IllegalAction, RulesError) as problem:
            return isinstance(problem, IllegalAction)
        return False

    return bisect_left(range(len(turn.outcomes)), True, key=fails)


def _misfit(record: Record, step: int, why: object) -> RulesError:
    message = f"this record does not fit its rules at step {step}: {why}"
    return error("bad-record", message, record.span("steps", step), _DAMAGED)
