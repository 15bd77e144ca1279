"""`--watch`: runs a command again, in the same process, whenever a file that it read changes."""

from __future__ import annotations

import functools
import gc
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from boardwright.cli import output
from boardwright.cli.render.changes import changes, print_changes
from boardwright.diagnostics import Diagnostic, RulesError, WrongUse
from boardwright.files import watched
from boardwright.files.text import display_name

_INTERRUPTED = 130
_FLAG = click.option("--watch", is_flag=True, help="Run again whenever one of the files changes.")


def flag(command: Callable[..., None]) -> Callable[..., None]:
    """The command must hand its result to `output.keep`."""

    @functools.wraps(command)
    def maybe_watching(watch: bool, **flags: Any) -> None:
        if not watch:
            return command(**flags)
        from boardwright.backends.spare_time import Optimiser

        optimiser = Optimiser()
        try:
            return _watch(command, flags, optimiser.work_on)
        finally:
            optimiser.work_on([])

    return _FLAG(maybe_watching)


def _watch(
    command: Callable[..., None],
    flags: dict[str, Any],
    optimise: Callable[[list[tuple[str, str]]], None],
) -> None:
    from boardwright.api import compiled
    from boardwright.language.syntax.parser import age_parses
    from boardwright.runtime.position import fresh_seed

    if "seed" in flags:  # the same deals each time, so that only the edits change the figures
        flags["seed"] = fresh_seed(flags["seed"])
    new = [path for key in ("out", "report") if (path := flags.get(key)) and not path.exists()]
    is_all_new = len(new) == sum(bool(flags.get(key)) for key in ("out", "report"))
    earlier: list[dict[str, Any]] = []
    changed: list[str] = []
    while True:
        games = click.get_current_context().meta[output.LOADED] = list[Any]()
        with watched.recording() as files:
            result = _run(command, flags, is_first=not earlier)
        found = changes(earlier, result)
        if flags["as_json"]:
            output.echo_json(result | {"watch": {"files": changed, **found}})
        elif earlier:
            print_changes(found)
        earlier = [*[each for each in earlier if "games" in each][-1:], result]
        if not files.stamps:  # nothing that could change would mend it
            raise click.exceptions.Exit(1)
        if new and is_all_new and any(path.exists() for path in new):
            flags["force"] = True  # they are our own, from an earlier run
        if not flags["as_json"]:
            count = sum(map(Path.is_file, files.stamps))
            output.note(f"Watching {count} file{'s' * (count != 1)}. Ctrl-C stops.")
        if games:
            optimise([job for game in games if (job := compiled(game).executor.left_to_optimise)])
        games.clear()
        age_parses()
        gc.collect()  # now, rather than while the user waits
        changed = [*map(display_name, files.wait())]
        if not flags["as_json"]:
            output.say()
            output.say(f"{time.strftime('%X')} {', '.join(changed)} changed", bold=True)


def _run(command: Callable[..., None], flags: dict[str, Any], is_first: bool) -> dict[str, Any]:
    result: dict[str, Any] = {}
    click.get_current_context().meta[output.KEPT] = result
    try:
        try:
            command(**flags)
        except RulesError as problem:
            output.fail(problem.diagnostics)
        except (click.UsageError, WrongUse) as problem:
            if is_first:
                del click.get_current_context().meta[output.KEPT]
                raise
            output.fail([Diagnostic("usage", str(problem))])
    except click.exceptions.Exit as ending:
        if ending.exit_code == _INTERRUPTED:
            if flags["as_json"]:
                output.echo_json(result)
            raise
    return result
