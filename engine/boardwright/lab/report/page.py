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
from boardwright.lab.report import findings, own_panels, panels, question_panels, questions, words
from boardwright.lab.report.phases import draw_phases
from boardwright.lab.results.questions import CrossCheck, StrategiesResult
from boardwright.lab.results.studies import ComparisonResult, Result, SimulationResult, SweepResult
from boardwright.lab.run.experiment import Run
from boardwright.runtime.names import text
from boardwright.version import __version__


def to_html(result: Result | StrategiesResult, check: CrossCheck | None = None) -> str:
    games, flags = result.run.experiment.rule_sets, _flags(result.run)
    game, title = compiled(games[0]), words.name(games[0])
    own = [game.document.reference, *_settings("--set", game.settings)]
    parts: dict[str, Any] = {"setup": words.setup(result.run), "check": check}
    match result:
        case SimulationResult():
            kind, games, game = "simulation", (result.rules,), compiled(result.rules)
            title = words.name(result.rules)
            command = ["simulate", game.document.reference, *_settings("--set", game.settings)]
        case ComparisonResult():
            kind, title, command = "comparison", words.versus(*games), _compare(*games)
        case SweepResult():
            kind, title, games = "sweep", words.swept(result), games[:1]
            fixed = {
                name: value for name, value in game.settings.items() if name not in result.varied
            }
            varied = {name: ",".join(values) for name, values in result.varied.items()}
            command = ["sweep", own[0], *_settings("--vary", varied), *_settings("--set", fixed)]
            parts["setup"] = words.setup(result.run, result.varied.get("players", ()))
            flags["--players"] = None if "players" in varied else flags["--players"]
        case StrategiesResult():
            kind, command = "strategies", ["strategies", *own, *(s.name for s in result.strategies)]
            flags["--agents"], parts["setup"] = result.agent, questions.setup(result)
    if isinstance(result, StrategiesResult):
        parts |= {"found": questions.of_strategies(result), "learners": []}
    else:
        parts |= {"found": findings.of(result), "learners": panels.learners(result)}
    command += [str(word) for flag in flags.items() if flag[1] is not None for word in flag]
    command += ["--cross-check", "--kinds", ",".join(check.games)] if check else []
    parts |= {"agents": flags["--agents"], "command": shlex.join(["boardwright", *command])}
    return _page(kind, games, result=result, title=title, run=result.run, **parts)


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


def _flags(run: Run) -> dict[str, object]:
    experiment, policies = run.experiment, run.experiment.lineup.policies
    return {
        "--players": experiment.rule_sets[0].players,
        "--games": run.totals.tallies[0].games,
        "--agents": experiment.lineup.flag(),
        "--policies": policies if policies not in (1, POLICIES) else None,
        "--seed": experiment.seed,
        "--max-decisions": experiment.max_decisions,
    }


def _page(kind: str, games: Sequence[Game], **parts: Any) -> str:
    script = _asset("sort.js")
    rules = [_rules(game) for game in games]
    return (
        _templates()
        .get_template(f"{kind}.html")
        .render(
            **parts,
            rules=rules,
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
        questions=questions,
        question_panels=question_panels,
        labels=PER_GAME,
        version=__version__,
    )
    return templates
