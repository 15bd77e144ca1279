"""`boardwright new`"""

from __future__ import annotations

import os
import shlex
from pathlib import Path

import click

from boardwright.cli import options, output
from boardwright.diagnostics import error
from boardwright.files import saving
from boardwright.files.bundled import find_game, is_path


@click.command("new")
@click.argument("file", type=options.FILE)
@click.option("--from", "base", metavar="GAME", help="Start a variant of this game.")
@options.as_json
def command(file: Path, base: str | None, as_json: bool) -> None:
    """Start a variant, or a small game of your own.

    An existing FILE is never replaced.
    """
    from boardwright.files.document import load_document
    from boardwright.rules.starters import new_game, new_variant

    if file.suffix.lower() not in (".yaml", ".yml") and not os.path.isdir(file):
        file = Path(f"{file}.yaml")
    if os.path.lexists(file) and not os.path.isdir(file):
        raise error("file-exists", f"`{file}` already exists", hint="choose another name")
    saving.check_free(file)
    text = new_variant(load_document(base), _extends(base, file), file.stem) if base else new_game()
    saving.write_text(file, text)
    if as_json:
        output.print_json({"path": str(file)})
    else:
        output.say(f"Wrote {file}. Edit it, then try:")
        for verb in "validate", "run":
            output.say(f"  boardwright {verb} {shlex.quote(str(file))}")


def _extends(base: str, file: Path) -> str:
    """A variant names its base by a path from its own folder."""
    if not is_path(base):
        return base
    path = find_game(base).resolve()
    try:
        relative = Path(os.path.relpath(path, file.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
    return relative if is_path(relative) else f"./{relative}"
