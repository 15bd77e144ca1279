"""`boardwright sweep`"""

from __future__ import annotations

import re
from typing import Any

import click

from boardwright.cli import lab_options, options

_MOST_VALUES = 100


def _read_values(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str, list[str]]:
    if len(given) > 1:
        raise click.BadParameter("vary one option at a time, and fix the others with --set")
    option, _, listed = (part.strip() for part in given[0].partition("="))
    values: list[str] = []
    for value in map(str.strip, listed.split(",")):
        if ends := re.fullmatch(r"(-?[0-9]{1,10}) *\.\. *(-?[0-9]{1,10})", value):
            if not (numbers := range(int(ends[1]), int(ends[2]) + 1)):
                raise click.BadParameter(f"write the lower end of {value} first")
            values += map(str, numbers[: _MOST_VALUES + 1])
        else:
            values.append(value)
    if not option or not all(values):
        raise click.BadParameter(f"write OPTION=1..5 or OPTION=A,B, not {given[0]!r}")
    if len(values) > _MOST_VALUES:
        raise click.BadParameter(f"a sweep takes up to {_MOST_VALUES} values")
    return option, list(dict.fromkeys(values))


@click.command("sweep")
@options.game
@click.option(
    "--vary",
    required=True,
    multiple=True,
    metavar="OPTION=VALUES",
    callback=_read_values,
    help="An option and its values, such as rounds=1..5 or side=A,B. The first is the baseline.",
)
@lab_options.flags
def command(name: str, vary: tuple[str, list[str]], **flags: Any) -> None:
    """Play each value of an option on the same deals, and say what changed."""
    from boardwright.api import Game, compiled
    from boardwright.cli.render.summaries import print_sweep
    from boardwright.lab.analysis.differences import read_sweep
    from boardwright.lab.run.rows import sweep_rows
    from boardwright.runtime.compiled import CompiledGame

    study, (option, values) = lab_options.Study(**flags), vary
    if option in study.settings:
        raise click.UsageError(f"`{option}` is given to both --set and --vary")
    first = study.load(name, {option: values[0]})
    document = compiled(first).document
    settings = (study.settings | {option: value} for value in values[1:])
    others = [Game(CompiledGame(document, first.players, s, study.backend)) for s in settings]
    study.conduct(
        [first, *others],
        lambda games, lineup: sweep_rows(games, lineup, option),
        lambda run: read_sweep(run, option),
        print_sweep,
    )
