"""Records and saves, which are one format: the rules, and every pick and chance outcome by name.
They are restored by playing them again. Pickles, which last for one build, hold raw cells."""

from __future__ import annotations

import json
import os
import pickle
from array import array
from dataclasses import dataclass
from typing import Any

from boardwright import limits
from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.document import Document, document_from_text, load_document
from boardwright.files.library import is_path
from boardwright.files.structure import FORMAT, schema_problems
from boardwright.files.text import span_of
from boardwright.files.writer import to_yaml
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.engine import Snapshot
from boardwright.runtime.game import Game
from boardwright.runtime.history import History, root, tell
from boardwright.runtime.state import Moment, State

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


def write_record(state: State, agents: list[str] | None = None) -> str:
    game = state.game
    if state._moment.history.calls()[0].call.name != "start":
        raise ValueError("a sample has no history, so it cannot be saved")
    data = {
        "format": FORMAT,
        "game": game._document.reference,
        "fingerprint": game._document.fingerprint,
        "players": game.players,
        "options": game._settings,
        "seed": state._seed,
        **({"agents": agents} if agents else {}),
        "steps": state._told().story.steps,
        "rules": to_yaml(game._document.root),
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


def recorded_game(record: Record, backend: str = "auto", stored_rules: bool = False) -> Game:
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
        stored = document_from_text(data["rules"], f"{record.source.name} (its rules)")
        document = Document(stored.root, reference)
    _check_rules(document, record)
    return Game(document, data["players"], data["options"], backend)


def _check_rules(document: Document, record: Record) -> None:
    if document.fingerprint != record.data["fingerprint"]:
        message = f"this was recorded under other rules than those of `{document.reference}` now"
        hint = "`boardwright replay --stored-rules` plays it under the rules that it was made with"
        raise error("rules-changed", message, record.span("fingerprint"), hint)


def restore(game: Game, record: Record) -> State:
    data = record.data
    _check_rules(game._document, record)
    same_options = data["options"] == game._settings or (
        Game(game._document, game.players, data["options"], "python").options == game.options
    )
    if data["players"] != game.players or not same_options:
        message = (
            f"this was recorded with {data['players']} players and the options {data['options']}"
        )
        raise error("rules-changed", message, record.span("players"), "load the game with the same")
    # Each pick goes with the chance outcomes that follow it.
    turns: list[tuple[int, str, str, list[str]]] = [(0, "", "", [])]
    for index, step in enumerate(data["steps"], 1):
        who, _, name = step.partition(": ")
        if who == "chance":
            turns[-1][3].append(name)
        else:
            turns.append((index, who, name, []))
    index = 0
    try:
        state = game._begin(data["seed"], tuple(turns[0][3]))
        for index, who, name, script in turns[1:]:  # noqa: B007 - the handler reads `index`
            if who != str(state.current_player):
                raise IllegalAction(f"it is not seat {who[:20]} that decides here")
            state._take(state._find(name), tuple(script))
        if state._told().story.steps != data["steps"]:
            raise IllegalAction("chance outcomes are missing")
    except IllegalAction as problem:
        message = f"this record does not fit its rules at step {max(1, index)}: {problem}"
        raise error("bad-record", message, record.span("steps", index), _DAMAGED) from None
    return state


def _compact(snapshot: Snapshot) -> Snapshot:
    return Snapshot(array("i", snapshot.cells), array("i", snapshot.entries))


def pack(state: State) -> tuple[Any, ...]:
    moment = state._moment
    first, *rest = moment.history.calls()
    assert first.told
    origin = None if first.call.name == "start" else _compact(first.told.snapshot)
    steps = [(step.call, step.script) for step in rest]
    signature = state.game._engine.signature
    return (
        state.game,
        signature,
        state._seed,
        origin,
        steps,
        _compact(moment.snapshot),
        moment.recent,
        moment.sealed,
        moment.weights,
    )


def unpack(
    game: Game,
    signature: str,
    seed: int | None,
    origin: Snapshot | None,
    steps: list[Any],
    snapshot: Snapshot,
    *rest: Any,
) -> State:
    if signature != game._engine.signature:
        raise pickle.UnpicklingError(
            "this state is from another build; `State.save` lasts across builds"
        )
    history = root(origin or Snapshot(game._engine.start, ()), origin is None)
    for call, script in steps:
        history = History(history, call, script)
    recent, sealed, weights = rest
    state = State(game, Moment(snapshot, history, recent, sealed), seed)
    if weights:  # a chance step goes on from the last decision, which must be told again
        assert history.before
        tell(game._engine, game._actions, history.before)
        state._moment = state._play(history)
        state._moment.recent, state._moment.sealed = recent, sealed
    return state
