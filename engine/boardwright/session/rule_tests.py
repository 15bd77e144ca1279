"""Writes a position as a rule test: the choices that led to it, and what holds there."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from boardwright.api import State, compiled, position_of
from boardwright.diagnostics import RulesError
from boardwright.files import saving
from boardwright.files.bundled import TESTS_SUFFIX, is_path
from boardwright.files.schema import FORMAT
from boardwright.files.yaml.writer import yaml_text
from boardwright.runtime.names import text
from boardwright.runtime.records import seat_of
from boardwright.session.replaying import name_of


def save_as_test(state: State, title: str) -> Path:
    """In a new file beside the user's rules, where `boardwright test` finds it. For a bundled
    game, that is in the current folder."""
    reference = compiled(state.game).document.reference
    rules = Path(reference)
    path = saving.free_name(rules.parent, f"{rules.stem}.position", TESTS_SUFFIX)
    game = f"./{rules.name}" if is_path(reference) else reference
    head = [f"format: {FORMAT}", f"game: {yaml_text(game)}", "tests:", f"  {yaml_text(title)}:"]
    saving.write_text(path, "\n".join([*head, *(f"    {line}" for line in _test(state)), ""]))
    return path


def _test(state: State) -> Iterator[str]:
    names, settings = state.game.seats, compiled(state.game).settings
    yield f"players: {len(names)}"
    if settings:
        yield f"options: {_flow(settings)}"
    if steps := position_of(state).story().steps:
        yield "choices:"
    for step in steps:
        who = "chance" if (seat := seat_of(step)) is None else names[seat]
        yield f"  - {yaml_text(who)}: {yaml_text(name_of(step))}"
    yield "expect:"
    yield from (f"  {line}" for line in _expectations(state))


def _expectations(state: State) -> Iterator[str]:
    names, view = state.game.seats, position_of(state).seat_view(None).view()
    yield f"phase: {yaml_text(view['phase'])}"
    if state.current_player is not None:
        yield f"turn: {yaml_text(names[state.current_player])}"
        yield f"offered: {_listed(action.name for action in state.legal_actions())}"
    else:
        yield f"winners: {_listed(names[seat] for seat in state.winners)}"
    holders = {"table": view["table"], **dict(zip(names, view["players"], strict=True))}
    counters = {
        holder: own
        for holder, values in holders.items()
        if (own := {name: value for name, value in values.items() if isinstance(value, int)})
    }
    if counters:
        yield "state:"
        yield from (f"  {yaml_text(holder)}: {_flow(own)}" for holder, own in counters.items())
    with contextlib.suppress(RulesError):  # scoring may only make sense at the end
        yield f"score: {_flow(dict(zip(names, state.scores, strict=True)))}"


def _listed(names: Iterable[str]) -> str:
    return f"[{', '.join(map(yaml_text, names))}]"


def _flow(values: Mapping[str, object]) -> str:
    pairs = (f"{yaml_text(key)}: {yaml_text(text(value))}" for key, value in values.items())
    return f"{{{', '.join(pairs)}}}"
