"""The `boardwright` command. Each subcommand is imported only when it is used."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
import warnings
from collections import Counter
from importlib import import_module
from typing import Any, NoReturn

import click

from boardwright import interrupts
from boardwright.cli import output
from boardwright.diagnostics import Diagnostic, RulesError, WrongUse
from boardwright.files import saving
from boardwright.version import __version__

_COMMANDS = (
    "list", "new", "validate", "test", "show", "graph", "run", "replay", "play", "serve",
    "simulate", "compare", "sweep", "strategies", "tune", "train", "perft", "lsp",
)  # fmt: skip
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.subcommands.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _warn_of_repeats(command, rest)
        return name, command, rest

    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().main(*args, **kwargs)
        except OSError as problem:
            if problem.errno not in saving.NO_ROOM:
                raise
            with contextlib.suppress(OSError):
                output.print_diagnostics(saving.cannot_write("the output", problem).diagnostics)
            for stream in sys.stdout, sys.stderr:  # or Python tries once more as it exits
                with contextlib.suppress(OSError):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        """Turns every failure into a message and an exit status."""
        ctx.meta[output.WANTS_JSON] = "--json" in ctx.args
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: output.note(f"note: {message}")
                return super().invoke(ctx)
        except RulesError as problem:
            output.fail(problem.diagnostics)
        except (click.UsageError, WrongUse) as problem:
            usage = click.UsageError(str(problem)) if isinstance(problem, WrongUse) else problem
            if output.wants_json():
                output.fail([Diagnostic("usage", usage.format_message())], status=2)
            raise usage from None
        except (KeyboardInterrupt, click.Abort):
            _end_interrupted(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as problem:
            if interrupts.is_under_way():
                _end_interrupted(ctx)
            is_full = isinstance(problem, OSError) and problem.errno in saving.NO_ROOM
            if is_full or os.environ.get("BOARDWRIGHT_DEBUG"):
                raise
            message = f"this is a bug in Boardwright: {type(problem).__name__}: {problem}"
            hint = "please report it, with the traceback that BOARDWRIGHT_DEBUG=1 prints"
            output.fail([Diagnostic("internal", message, hint=hint)], status=3)


def _end_interrupted(ctx: click.Context) -> NoReturn:
    output.note("Interrupted.")
    ctx.exit(_INTERRUPTED)


def _warn_of_repeats(command: click.Command, arguments: list[str]) -> None:
    """Click keeps the last of a repeated flag, and says nothing."""
    with contextlib.suppress(click.UsageError):  # the command itself reports it
        given = command.make_parser(click.Context(command)).parse_args([*arguments])[2]
        for flag, count in Counter(given).items():
            if count > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                hint = "put a comma between seats: `--agents A,B`" * (flag.name == "agents")
                output.warn_of_repeat(flag.opts[0], hint or None)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boardwright")
def commands() -> None:
    """Board games written as data: edit the rules, check them, and play them headless.

    GAME is a bundled game (see `list`), or the path of a rules file.
    """


def main() -> None:
    for stream in sys.stdout, sys.stderr:  # a console may lack the letters of a card's name
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    interrupts.heed()
    # Loading makes many objects that all stay alive, so frequent collections only cost time.
    gc.set_threshold(100_000, 20, 20)
    commands(prog_name="boardwright")
