"""Records and saves, which are one format: the rules, and every pick and chance outcome by name.
They are restored by playing them again."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import warnings
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from boardwright.diagnostics import RulesError, Source, Span, error
from boardwright.files.bundled import bundled_games, is_path
from boardwright.files.document import Document, document_from_text, load_document
from boardwright.files.schema import FORMAT, schema_problems
from boardwright.files.text import decode, display_name, is_plain, read_bytes, span_of
from boardwright.files.yaml.writer import to_yaml
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.lenience import (
    AS_RELEASE_1,
    LENIENCES,
    Lenience,
    may_differ,
    rests_on_a_pick,
)
from boardwright.runtime.position import Position, begin
from boardwright.runtime.trace.sharing import SharedStory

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
    bundled = is_path(game.document.reference) and _bundled_part(game.document)
    data = {
        "format": FORMAT,
        "game": game.document.reference,
        "fingerprint": game.document.fingerprint,
        **({"bundled": bundled} if bundled else {}),
        "players": game.players,
        "options": game.settings,
        "seed": position.seed,
        **({"agents": agents} if agents else {}),
        **({"waiting": rests_on_a_pick(position)} if may_differ(game) else {}),
        "steps": position.story().steps,
        "rules": _rules_text(game.document),
    }
    text = json.dumps(data, indent=1, ensure_ascii=False)
    return (text if is_plain(text) else json.dumps(data, indent=1)) + "\n"


@lru_cache(maxsize=8)
def _rules_text(document: Document) -> str:
    """It is most of the work of writing a record."""
    return to_yaml(document.as_recorded)


def open_record(path: Path) -> Record:
    """No size is too large, since we may have written it."""
    source = decode(read_bytes(path, any_size=True), display_name(path))
    return read_record(source.text, source.name)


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
    steps = data.get("steps") if isinstance(data, dict) else None
    are_texts = isinstance(steps, list) and all(type(step) is str for step in steps)
    for flaw in schema_problems(data | {"steps": []} if are_texts else data, "record"):  # for speed
        key = str(next(iter(flaw.absolute_path), ""))
        message = f"this record's `{key}` is damaged" if key else "this is not a whole record"
        raise error("bad-record", message, record.span(key), _DAMAGED)
    for key in "players", "seed":
        data[key] = data[key] if data[key] is None else int(data[key])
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
    if document is None or _has_changed_with_us(document, record):
        document = _stored_rules(record)
    _check_rules(document, record)
    return _game(document, data["players"], record, backend)


def _bundled_part(document: Document) -> str:
    """A hash of the bundled files that some rules were read from, if any."""
    ours = {Path(os.path.realpath(path)) for path in bundled_games().values()}
    folders = {path.parent for path in ours}
    texts = [read_bytes(path) for path in document.files if path.parent in folders]
    return hashlib.sha256(b"".join(texts)).hexdigest()[:16] if texts else ""


def _has_changed_with_us(document: Document, record: Record) -> bool:
    """Whether a record's game differs now because a bundled game does, which it is or extends."""
    data = record.data
    if document.fingerprint == data["fingerprint"]:
        return False
    if not is_path(document.reference):
        return bool(document.reference == data["game"])
    is_same_file = Path(document.reference).name == Path(data["game"]).name
    return is_same_file and _bundled_part(document) not in ("", data.get("bundled"))


def _stored_rules(record: Record) -> Document:
    data, damage = record.data, "it does not match the fingerprint"
    try:
        stored = document_from_text(
            data["rules"], f"{record.source.name} (its rules)", is_merged=True
        )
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


def _options(game: CompiledGame, *more: str) -> dict[str, Any]:
    return game.values([*game.rules.symbols.options, *game.settings, *more])


def restore_saved(game: CompiledGame, record: Record) -> Position:
    """As `restore`, but where a bundled game has changed since, under the record's own rules."""
    data = record.data
    if not _has_changed_with_us(game.document, record):
        return restore(game, record)
    earlier = _game(_stored_rules(record), data["players"], record, game.executor.backend)
    then, now = _options(earlier), _options(game)
    named = {*data["options"], *game.settings}
    if earlier.players != game.players or any(then.get(name) != now.get(name) for name in named):
        raise _other_settings(record)
    if is_path(data["game"]):  # the user's own part of the rules may have changed as well
        message = f"the game that `{data['game']}` extends has changed, so the saved rules are used"
        warnings.warn(message, stacklevel=3)
    return restore(earlier, record)


def _other_settings(record: Record) -> RulesError:
    data = record.data
    message = f"this was recorded with {data['players']} players and the options {data['options']}"
    return error("rules-changed", message, record.span("players"), "load the game with the same")


def restore(game: CompiledGame, record: Record) -> Position:
    data = record.data
    _check_rules(game.document, record)
    same_options = data["options"] == game.settings or (
        _options(_game(game.document, game.players, record, "python"), *game.settings)
        == _options(game, *data["options"])
    )
    if data["players"] != game.players or not same_options:
        raise _other_settings(record)
    # Each pick goes with the chance outcomes that follow it.
    turns = [_Turn(0, "", "", [])]
    for index, step in enumerate(data["steps"], 1):
        who, _, name = step.partition(": ")
        if who == "chance":
            turns[-1].outcomes.append(name)
        else:
            turns.append(_Turn(index, who, name, []))
    try:
        position = _follow(game, record, turns)
    except RulesError:
        if not (found := _follow_leniently(game, data["seed"], turns, LENIENCES)):
            raise
        return found
    if "waiting" in data or position.is_over:
        return position
    # The steps may be release 1's, and have fitted picks that they were not written for.
    return _follow_leniently(game, data["seed"], turns, [AS_RELEASE_1]) or position


def seat_of(step: str) -> int | None:
    """None for chance, and for what could be no seat's number."""
    who = step.partition(":")[0]
    return int(who) if who.isdecimal() and len(who) < 10 else None


def _follow_leniently(
    game: CompiledGame, seed: int | None, turns: list[_Turn], leniences: Sequence[Lenience]
) -> Position | None:
    picks = [(seat, t.name) for t in turns[1:] if (seat := seat_of(t.who)) is not None]
    if len(picks) < len(turns) - 1:
        return None
    for lenience in leniences if may_differ(game) else ():
        with contextlib.suppress(IllegalAction, RulesError):
            call: Callable[[tuple[str, ...]], Position] = partial(begin, game, seed)
            for turn, upcoming in zip(turns, [*picks, None], strict=True):
                position = lenience.play(call, turn.outcomes, upcoming)
                if upcoming is None:
                    return position
                if upcoming[0] != position.decider:
                    break
                call = partial(position.after, position.find(upcoming[1]))
    return None


def _follow(game: CompiledGame, record: Record, turns: list[_Turn]) -> Position:
    data, position, story = record.data, None, SharedStory()
    for turn in turns:
        try:
            with story.lent(position.history if position else None, turn is not turns[-1]):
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
