"""`boardwright tune`"""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardwright.cli import lab_options, options, output, outputs, varying
from boardwright.diagnostics import RulesError
from boardwright.files import saving

if TYPE_CHECKING:
    from boardwright.lab.results.tuning import TuningResult

_GAMES = click.option(
    "--games",
    type=options.Between(10, 10**12),
    default=20_000,
    show_default=True,
    metavar="N",
    help="How many to play in the final test. The search plays about ten times as many.",
)
_OUT = click.option(
    "--out", type=options.FILE, metavar="FILE.yaml", help="Write the variant.  [default: print it]"
)


@click.command("tune")
@options.game
@varying.flag(
    "An option or a field, and the values that it may take: money=0..9 or 'Card.*.points=0..12'. "
    "May be repeated."
)
@click.option(
    "--goal",
    "goals",
    required=True,
    multiple=True,
    metavar="GOAL",
    help="fair-seats, even-items, or a metric and a value such as turns=30. A tolerance may "
    "follow, as in turns=30~1. May be repeated.",
)
@lab_options.flags_with(games=_GAMES, out=_OUT, cross_check=None, kinds=None)
def command(name: str, vary: dict[str, list[str]], goals: tuple[str, ...], **flags: Any) -> None:
    """Find the smallest change that meets some goals, and test it."""
    from boardwright.api import compiled
    from boardwright.cli.render.tuning import print_tuning
    from boardwright.lab.report import tuning
    from boardwright.lab.tuning.tuner import Tuner

    study = lab_options.Study(**flags)
    game = study.load(name)
    if varying.PLAYERS in vary and varying.PLAYERS not in game.options:
        raise click.UsageError("a game is tuned for one number of players: give it as --players")
    plan = study.plan([game], keeps_rows=False)
    tuner = Tuner(plan, vary, goals, study.jobs, study.scheduler)
    inputs = outputs.read_by([compiled(game).document], plan.lineup.agents)
    outputs.check(study.out, study.force, "YAML", inputs)
    outputs.check(study.report, study.force, "HTML", inputs)

    result = tuner.run()
    words = ["boardwright", "tune", name, *(w for goal in goals for w in ("--goal", goal))]
    words += [w for key, values in vary.items() for w in ("--vary", f"{key}={_brief(values)}")]
    words += [w for key, value in study.settings.items() for w in ("--set", f"{key}={value}")]
    words += [f"--players={game.players}", f"--agents={study.agents}"]
    words += [f"--policies={study.policies}"] * (plan.lineup.policies > 1)
    words += [f"--games={study.games}", f"--seed={plan.seed}"]
    words += [f"--max-decisions={study.max_decisions}"] * bool(study.max_decisions)
    variant = tuning.to_variant(
        result, study.out.parent if study.out else Path(), shlex.join(words)
    )
    written, failures = _write(study, result, variant)
    path = written.get(study.out) if study.out else None
    if study.as_json:
        failed = {"ok": False, "diagnostics": [found.to_json() for found in failures]}
        output.print_json(tuning.to_json(result, path) | (failed if failures else {}))
    else:
        print_tuning(result, "" if path or not result.changes else variant)
        if written:
            output.note(f"Wrote {' and '.join(map(str, written.values()))}.")
        output.print_diagnostics(failures)
    if failures or not result.test:
        raise click.exceptions.Exit(1 if failures else 130)


def _brief(values: list[str]) -> str:
    ends = values[0], values[-1]
    if len(values) > 2 and all(end.removeprefix("-").isdecimal() for end in ends):
        start = int(ends[0])
        if values == [*map(str, range(start, start + len(values)))]:
            return "..".join(ends)
    return ",".join(values)


def _write(
    study: lab_options.Study, result: TuningResult, variant: str
) -> tuple[dict[Path, Path], list[Any]]:
    """Where each file was written, and all that went wrong. An empty try replaces no file."""
    texts = {study.out: variant} if study.out and (result.test or result.changes) else {}
    if study.report and result.test:
        from boardwright.lab.analysis.differences import read_comparison
        from boardwright.lab.analysis.simulation import read_simulation
        from boardwright.lab.report.page import to_html

        read = read_comparison if result.changes else read_simulation
        texts[study.report] = to_html(read(result.test))
    written, failures = {}, [*result.failure.diagnostics] if result.failure else []
    for path, text in texts.items():
        try:
            written[path] = saving.Output(path, study.force).write(text)
        except RulesError as problem:
            failures += problem.diagnostics
    return written, failures
