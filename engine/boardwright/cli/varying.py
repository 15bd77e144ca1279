"""The `--vary` flag of `sweep` and `tune`."""

from __future__ import annotations

import re
from collections.abc import Callable

import click

MOST_VALUES = 100
PLAYERS = "players"


def _read(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> dict[str, list[str]]:
    varied: dict[str, list[str]] = {}
    for each in given:
        name, _, listed = (part.strip() for part in each.partition("="))
        values: list[str] = []
        for value in map(str.strip, listed.split(",")):
            if ends := re.fullmatch(r"(-?[0-9]{1,10}) *\.\. *(-?[0-9]{1,10})", value):
                if not (numbers := range(int(ends[1]), int(ends[2]) + 1)):
                    raise click.BadParameter(f"write the lower end of {value} first")
                values += map(str, numbers[: MOST_VALUES + 2])
            else:
                values.append(value)
        if not name or not all(values):
            raise click.BadParameter(f"write OPTION=1..5 or OPTION=A,B, not {each!r}")
        if len(values) > MOST_VALUES + 1:  # so that 0..100 fits
            raise click.BadParameter(f"give up to {MOST_VALUES} values after the first")
        if name in varied:
            raise click.BadParameter(f"`{name}` is varied twice: put a comma between its values")
        varied[name] = list(dict.fromkeys(values))
    return varied


def flag(help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--vary", required=True, multiple=True, metavar="NAME=VALUES", callback=_read, help=help
    )
