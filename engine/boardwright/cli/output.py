"""What the commands print and write. The user's text is never read as markup or escape codes."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn

import click

from boardwright.diagnostics import Diagnostic, printable

if TYPE_CHECKING:
    from rich.console import Console

JSON_FORMAT = 1
WANTS_JSON = "boardwright.json"
KEPT, LOADED = "boardwright.kept", "boardwright.loaded"  # a result and its games, for `--watch`


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get(WANTS_JSON))


def keep(data: Callable[[], Mapping[str, object]]) -> bool:
    """Under `--watch`, hands over the data of `--json`, whether or not that was asked for."""
    kept = click.get_current_context().meta.get(KEPT)
    if kept is not None:
        kept.update(data())
    return kept is not None


def print_json(data: Mapping[str, object]) -> None:
    if not keep(lambda: data):
        echo_json(data)


def echo_json(data: Mapping[str, object]) -> None:
    click.echo(json.dumps({"format": JSON_FORMAT, **data}, allow_nan=False))


def say(line: str = "", bold: bool = False, dim: bool = False) -> None:
    """One line of the result."""
    click.secho(printable(line), bold=bold or None, dim=dim or None)


def note(line: str) -> None:
    """One line beside the result, on standard error."""
    click.echo(printable(line), err=True)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        heading, _, rest = str(diagnostic).partition("\n")
        colour = {"error": "red", "warning": "yellow", "remark": "cyan"}[diagnostic.severity]
        click.secho(heading, fg=colour, bold=True, err=True)
        click.echo(f"{rest}\n" if rest else "", err=True)


def warn_of_repeat(flag: str, hint: str | None = None) -> None:
    message = f"`{flag}` is given more than once, and only the last counts"
    print_diagnostics([Diagnostic("odd-flag", message, hint=hint, severity="warning")])


def fail(diagnostics: Sequence[Diagnostic], status: int = 1) -> NoReturn:
    data = {"ok": False, "diagnostics": [found.to_json() for found in diagnostics]}
    if wants_json():
        print_json(data)
    else:
        keep(lambda: data)
        print_diagnostics(diagnostics)
    raise click.exceptions.Exit(status)


def console(stderr: bool = False) -> Console:
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns hold words, and the rest figures."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(header):
        table.add_column(
            printable(heading), justify="left" if index < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console().print(table)
