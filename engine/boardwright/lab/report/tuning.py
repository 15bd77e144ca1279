"""The result of `tune` in plain words, as the data of `--json`, and as a variant."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from boardwright.api import compiled
from boardwright.diagnostics import printable
from boardwright.files.bundled import is_path
from boardwright.files.nodes import Mapping, child
from boardwright.lab.report import policies, words
from boardwright.lab.report.findings import passing
from boardwright.lab.results.tuning import DeckNotes, Outcome, TuningResult
from boardwright.lab.run.strength import is_weak
from boardwright.rules.declare.settings import setting_text

_SUBJECTS = {
    "fair-seats": "The largest gap from an even win rate",
    "even-items": "The spread of the items' effects",
}
_WIDTH = 98


def figure(outcome: Outcome, value: float | None) -> str:
    """A gap or a spread is in percentage points."""
    shown = words.figure(value, outcome.after_ci, outcome.is_share)
    return shown.removesuffix("%") if outcome.name in _SUBJECTS else shown


def interval(outcome: Outcome) -> str:
    ci = outcome.after_ci
    return " to ".join(figure(outcome, end) for end in ci) if ci else words.UNDEFINED


def aim(outcome: Outcome) -> str:
    if outcome.name in _SUBJECTS:
        return f"at most {figure(outcome, outcome.tolerance)}"
    ends = (outcome.target + side * outcome.tolerance for side in (-1, 1))
    return " to ".join(dict.fromkeys(figure(outcome, end) for end in ends))


def setup(result: TuningResult) -> str:
    searched = f"Searched over {words.count(result.searched_games, 'game')}"
    return f"{searched}, then tested on {words.setup(result.test)}" if result.test else searched


def findings(result: TuningResult) -> list[str]:
    if not result.test:
        kept = (
            "This is the best change so far, untested" if result.changes else "Nothing is changed"
        )
        return [f"Interrupted. {kept}."]
    found = [
        line for outcome in result.outcomes for line in _verdict(outcome, bool(result.changes))
    ]
    if not result.changes:
        is_sound = all(outcome.met for outcome in result.outcomes)
        found.append(
            "Nothing needs to change."
            if is_sound
            else "Nothing is changed, since none of the given values was clearly better. "
            "Try more games, wider ranges or other values."
        )
    found += _of_deck(result.deck)
    if unfinished := sum(tally.unfinished for tally in result.test.totals.tallies):
        found.append(
            f"{words.count(unfinished, 'game')} of the test did not end, and are left out."
        )
    tests = (each for side in result.test.experiment.strengths for each in side.items())
    weak = dict.fromkeys(agent for agent, test in tests if test.games and is_weak(test))
    return found + [policies.warning(agent) for agent in weak]


def _of_deck(notes: DeckNotes) -> Iterator[str]:
    for field, old, new in notes.means:
        yield f"The mean of {field} goes from {old:.1f} to {new:.1f}."
    if notes.stuck:
        yield (
            f"The given values cannot bring {words.listing(notes.stuck)} into line. A wider range "
            "or another field may meet the goal with fewer changes."
        )
    if notes.idle_fields:
        fields = words.listing(notes.idle_fields)
        yield f"Changing {fields} did not clearly move the items' effects."
    if notes.untried:
        yield (
            f"No change was tried to {words.listing(notes.untried)}: nobody draws those items, "
            "and they are too many to search one by one."
        )
    yield from passing(notes.passed)


def _verdict(outcome: Outcome, is_changed: bool) -> Iterator[str]:
    verdict = f"The goal {outcome.goal} is {'met' if outcome.met else 'NOT met'}."
    if outcome.after is None or outcome.after_ci is None:
        yield f"{verdict} Too few games were finished to tell."
        return
    subject = _SUBJECTS.get(outcome.name, "The figure")
    course = f"goes from {figure(outcome, outcome.before)} to" if is_changed else "is"
    after = figure(outcome, outcome.after) + " percentage points" * (outcome.name in _SUBJECTS)
    told = f"{verdict} {subject} {course} {after} ({interval(outcome)}); the aim is {aim(outcome)}."
    low, high = (end - outcome.target for end in outcome.after_ci)
    if outcome.met and abs(outcome.after - outcome.target) > outcome.tolerance:
        told += " But no item stands out from luck, though one might in more games."
    elif not outcome.met and low < outcome.tolerance and high > -outcome.tolerance:
        told += " The miss could be luck."
    yield told
    if outcome.by_policy:
        least, most = (figure(outcome, pick(outcome.by_policy)) for pick in (min, max))
        reach = max(outcome.after - outcome.after_ci[0], outcome.after_ci[1] - outcome.after)
        yield (
            f"One by one, the {len(outcome.by_policy)} fresh policies give {least} to {most}. "
            f"With their disagreement, the figure is known only to within {figure(outcome, reach)}"
            + (
                ", which is more than the tolerance. So they cannot show that any change meets "
                "this goal: more --policies would help."
                if reach > outcome.tolerance
                else "."
            )
        )


def to_json(result: TuningResult, path: Path | None) -> dict[str, Any]:
    plan, private = result.plan, ("name", "target", "is_share")
    return {
        "path": path and str(path),
        "changes": [{"name": name, "from": old, "to": new} for name, old, new in result.changes],
        "goals": [
            {key: value for key, value in vars(outcome).items() if key not in private}
            for outcome in result.outcomes
        ],
        "game": plan.rule_sets[0].name,
        "players": plan.rule_sets[0].players,
        "seed": plan.seed,
        "games": plan.games,
        "searched_games": result.searched_games,
        "interrupted": not result.test,
        "findings": findings(result),
    }


def to_variant(result: TuningResult, folder: Path, command: str) -> str:
    """For a file in that folder. It also holds the settings that the game was tuned under."""
    game = compiled(result.plan.rule_sets[0])
    base = game.document.reference
    if is_path(base):
        try:
            base = Path(
                os.path.relpath(os.path.realpath(base), os.path.realpath(folder))
            ).as_posix()
        except ValueError:  # on another drive
            base = Path(base).resolve().as_posix()
        base = base if is_path(base) else f"./{base}"
    notes = {name: f"was {setting_text(old)}" for name, old, _ in result.changes}
    settings, tree = game.settings | result.settings, dict[str, Any]()
    for name, value in settings.items():
        if name.rpartition(".")[0] in settings:
            continue  # a key of a `per` that is set as a whole too, and so is written with it
        if any(other.rpartition(".")[0] == name for other in settings):
            value = setting_text(game.with_settings(result.settings).values([name])[name])
        note = notes.get(name, "as it was set for the tuning")
        _put(tree, _path(game.document.root, name), (value, note))
    paragraphs = [
        f"{game.rules.name}, tuned by",
        f"  {command}",
        f"{setup(result)}.",
        *findings(result),
    ]
    comments = [
        f"# {line}"
        for paragraph in map(printable, paragraphs)
        for line in ([paragraph] if paragraph[0] == " " else textwrap.wrap(paragraph, _WIDTH))
    ]
    head = [
        "format: 1",
        f"extends: {_scalar(base)}",
        f"name: {_scalar(f'{game.rules.name}, tuned')}",
    ]
    return "\n".join([*comments, *head, *_lines(tree, "")]) + "\n"


def _path(root: Mapping, name: str) -> list[str]:
    first, *rest = name.split(".")
    if rest:
        return ["components", first, "items", *rest]
    return ["options", name] + ["default"] * isinstance(child(root, "options", name), Mapping)


def _put(tree: dict[str, Any], path: list[str], leaf: tuple[str, str]) -> None:
    for key in path[:-1]:
        tree = tree.setdefault(key, {})
    tree[path[-1]] = leaf


def _scalar(text: str) -> str:
    if re.fullmatch(r"-?\w+|\w[\w ./+-]*[\w]", text) and text not in ("remove", "null"):
        return text
    return str(yaml.safe_dump(text, default_style='"', allow_unicode=True, width=10**9)).strip()


def _lines(tree: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in tree.items():
        if isinstance(value, tuple):
            yield f"{indent}{key}: {_scalar(value[0])}  # {printable(value[1])}"
        elif len(value) == 1 and isinstance(leaf := next(iter(value.values())), tuple):
            entry = f"{next(iter(value))}: {_scalar(leaf[0])}"
            yield f"{indent}{key}: {{{entry}}}  # {printable(leaf[1])}"
        else:
            yield f"{indent}{key}:"
            yield from _lines(value, f"{indent}  ")
