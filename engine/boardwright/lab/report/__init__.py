"""The results of a study as one HTML page that needs no other file and no network."""

from __future__ import annotations

import base64
import hashlib
import shlex
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from boardwright import __version__
from boardwright.api import compiled
from boardwright.files.yaml.writer import to_yaml
from boardwright.lab import findings, words
from boardwright.lab.report import panels
from boardwright.lab.report.phases import draw_phases
from boardwright.runtime.names import text

if TYPE_CHECKING:
    from boardwright.api import Game
    from boardwright.lab.comparison import Comparison
    from boardwright.lab.running import Run
    from boardwright.lab.simulation import Simulation
    from boardwright.lab.sweep import Sweep


def simulation_page(result: Simulation) -> str:
    game = result._rules
    command = [
        "simulate",
        compiled(game).document.reference,
        *_settings("--set", compiled(game).settings),
    ]
    return _page("simulation", result, words.name(game), [game], command)


def comparison_page(result: Comparison) -> str:
    a, b = result._run.plan.rule_sets
    own = {
        name: value
        for name, value in compiled(b).settings.items()
        if compiled(a).settings.get(name) != value
    }
    # A program can set an option for the first game alone, which the second must then undo.
    for name in compiled(a).settings:
        if name in b.options and name not in compiled(b).settings:
            own[name] = text(b.options[name])
    command = ["compare", compiled(a).document.reference, compiled(b).document.reference]
    command += _settings("--set", compiled(a).settings) + _settings("--set-b", own)
    return _page("comparison", result, words.versus(a, b), [a, b], command)


def sweep_page(result: Sweep) -> str:
    game, option = result._run.plan.rule_sets[0], result.option
    fixed = {name: value for name, value in compiled(game).settings.items() if name != option}
    command = [
        "sweep",
        compiled(game).document.reference,
        "--vary",
        f"{option}={','.join(result.values)}",
    ]
    title = f"{game.name}, by {option}"
    return _page("sweep", result, title, [game], command + _settings("--set", fixed))


def _settings(flag: str, settings: dict[str, str]) -> list[str]:
    return [word for name, value in settings.items() for word in (flag, f"{name}={value}")]


def _repeat(command: Sequence[str], run: Run) -> str:
    plan = run.plan
    flags = {
        "--players": plan.rule_sets[0].players,
        "--games": run.totals.tallies[0].games,
        "--agents": plan.lineup.flag(),
        "--seed": plan.seed,
        "--max-decisions": plan.max_decisions,
    }
    given = [str(word) for flag in flags.items() if flag[1] is not None for word in flag]
    return shlex.join(["boardwright", *command, *given])


def _page(kind: str, result: Any, title: str, games: Sequence[Game], command: list[str]) -> str:
    script = _asset("sort.js")
    rules = [
        {
            "game": game,
            "reference": compiled(game).document.reference,
            "fingerprint": compiled(game).document.fingerprint,
            "options": ", ".join(f"{name}={text(value)}" for name, value in game.options.items()),
            "yaml": to_yaml(compiled(game).document.root),
            "phases": draw_phases(compiled(game).rules),
        }
        for game in games
    ]
    return (
        _templates()
        .get_template(f"{kind}.html")
        .render(
            result=result,
            title=title,
            run=result._run,
            rules=rules,
            command=_repeat(command, result._run),
            style=_asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _asset(name: str) -> Markup:
    return Markup(resources.files(__name__).joinpath("templates", name).read_text("utf-8"))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: str(_asset(name))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(words=words, findings=findings, panels=panels, version=__version__)
    return templates
