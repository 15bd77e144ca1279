"""The results of a study as one HTML page that needs no other file and no network."""

from __future__ import annotations

import base64
import hashlib
import shlex
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from boardwright.api import Game, compiled
from boardwright.files.yaml.writer import to_yaml
from boardwright.lab.metrics.labels import PER_GAME
from boardwright.lab.metrics.lineup import POLICIES
from boardwright.lab.report import findings, own_panels, panels, words
from boardwright.lab.report.phases import draw_phases
from boardwright.lab.results.studies import ComparisonResult, Result, SimulationResult, SweepResult
from boardwright.lab.run.experiment import Run
from boardwright.runtime.names import text
from boardwright.version import __version__


def to_html(result: Result) -> str:
    games = result.run.experiment.rule_sets
    match result:
        case SimulationResult():
            game = compiled(result.rules)
            command = ["simulate", game.document.reference, *_settings("--set", game.settings)]
            return _page("simulation", result, words.name(result.rules), [result.rules], command)
        case ComparisonResult():
            return _page("comparison", result, words.versus(*games), games, _compare(*games))
        case SweepResult():
            game, option = compiled(games[0]), result.option
            fixed = {name: value for name, value in game.settings.items() if name != option}
            command = ["sweep", game.document.reference]
            command += ["--vary", f"{option}={','.join(result.values)}", *_settings("--set", fixed)]
            return _page("sweep", result, f"{games[0].name}, by {option}", games[:1], command)


def _compare(first: Game, second: Game) -> list[str]:
    a, b = compiled(first), compiled(second)
    own = {name: value for name, value in b.settings.items() if a.settings.get(name) != value}
    # A program can set an option for the first game alone, which the second must then undo.
    for name in a.settings:
        if name in second.options and name not in b.settings:
            own[name] = text(second.options[name])
    command = ["compare", a.document.reference, b.document.reference]
    return command + _settings("--set", a.settings) + _settings("--set-b", own)


def _settings(flag: str, settings: dict[str, str]) -> list[str]:
    return [word for name, value in settings.items() for word in (flag, f"{name}={value}")]


def _repeat(command: Sequence[str], run: Run) -> str:
    experiment, policies = run.experiment, run.experiment.lineup.policies
    flags = {
        "--players": experiment.rule_sets[0].players,
        "--games": run.totals.tallies[0].games,
        "--agents": experiment.lineup.flag(),
        "--policies": policies if policies not in (1, POLICIES) else None,
        "--seed": experiment.seed,
        "--max-decisions": experiment.max_decisions,
    }
    given = [str(word) for flag in flags.items() if flag[1] is not None for word in flag]
    return shlex.join(["boardwright", *command, *given])


def _page(kind: str, result: Result, title: str, games: Sequence[Game], command: list[str]) -> str:
    script = _asset("sort.js")
    rules = [_rules(game) for game in games]
    return (
        _templates()
        .get_template(f"{kind}.html")
        .render(
            result=result,
            title=title,
            run=result.run,
            rules=rules,
            command=_repeat(command, result.run),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _rules(game: Game) -> dict[str, Any]:
    inner = compiled(game)
    return {
        "reference": inner.document.reference,
        "fingerprint": inner.document.fingerprint,
        "options": ", ".join(f"{name}={text(value)}" for name, value in game.options.items()),
        "yaml": to_yaml(inner.document.root),
        "phases": draw_phases(inner.rules),
    }


def _asset(name: str) -> Markup:
    return Markup(resources.files(__package__).joinpath("templates", name).read_text("utf-8"))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: str(_asset(name))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        words=words,
        findings=findings,
        panels=panels,
        own_panels=own_panels,
        labels=PER_GAME,
        version=__version__,
    )
    return templates
