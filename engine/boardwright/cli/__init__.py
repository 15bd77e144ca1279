"""The `boardwright` command. Each subcommand is imported only when it is used."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from boardwright.cli import output
from boardwright.diagnostics import Diagnostic, RulesError, WrongUse
from boardwright.version import __version__

_COMMANDS = (
    "list", "new", "validate", "test", "show", "graph", "run", "replay", "play",
    "simulate", "compare", "sweep", "perft",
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
            output.note("Interrupted.")
            ctx.exit(_INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as problem:
            if os.environ.get("BOARDWRIGHT_DEBUG"):
                raise
            message = f"this is a bug in Boardwright: {type(problem).__name__}: {problem}"
            hint = "please report it, with the traceback that BOARDWRIGHT_DEBUG=1 prints"
            output.fail([Diagnostic("internal", message, hint=hint)], status=3)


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
    # Loading makes many objects that all stay alive, so frequent collections only cost time.
    gc.set_threshold(100_000, 20, 20)
    commands(prog_name="boardwright")
