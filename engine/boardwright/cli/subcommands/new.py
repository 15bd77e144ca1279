"""`boardwright new`"""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardwright.cli import options, output
from boardwright.diagnostics import error
from boardwright.files import saving
from boardwright.files.bundled import find_game, is_path

if TYPE_CHECKING:
    from boardwright.rules.starters.card_list import CardList


@click.command("new")
@click.argument("file", type=options.FILE)
@click.option(
    "--from",
    "base",
    metavar="GAME_OR_TABLE",
    help="Start a variant of this game, or a game round this list of cards.",
)
@click.option("--sheet", metavar="NAME", help="The sheet that has the list, in a workbook.")
@options.as_json
def command(file: Path, base: str | None, sheet: str | None, as_json: bool) -> None:
    """Start a variant, a game round your list of cards, or a small game.

    An existing FILE is never replaced.
    """
    from boardwright.files.document import load_document
    from boardwright.files.tables.reader import SUFFIXES
    from boardwright.files.tables.workbook import WORKBOOKS
    from boardwright.rules.starters.card_list import new_card_game
    from boardwright.rules.starters.game import new_game
    from boardwright.rules.starters.variant import new_variant

    if sheet is not None and not (base or "").lower().endswith(WORKBOOKS):
        raise click.UsageError("--sheet goes with --from and a workbook, such as cards.xlsx")
    if file.suffix.lower() not in (".yaml", ".yml") and not os.path.isdir(file):
        file = Path(f"{file}.yaml")
    if os.path.lexists(file) and not os.path.isdir(file):
        raise error("file-exists", f"`{file}` already exists", hint="choose another name")
    saving.check_free(file)
    cards = None
    if base and base.lower().endswith(SUFFIXES):
        cards = new_card_game(Path(base), _path_from(file, Path(base)), file, sheet)
        text = cards.text
    elif base:
        document = load_document(base)
        output.print_diagnostics(d for d in document.diagnostics if d.code == "bundled-name")
        text = new_variant(document, _extends(base, file), file.stem)
    else:
        text = new_game()
    saving.write_text(file, text)
    if as_json:
        output.print_json({"path": str(file), **(_as_json(cards) if cards else {})})
    else:
        if cards:
            _describe(cards)
        output.say(f"Wrote {file}. Edit it, then try:")
        for verb in "validate", "run":
            output.say(f"  boardwright {verb} {shlex.quote(str(file))}")


def _extends(base: str, file: Path) -> str:
    if not is_path(base):
        return base
    relative = _path_from(file, find_game(base))
    return relative if is_path(relative) else f"./{relative}"


def _path_from(file: Path, other: Path) -> str:
    """A rules file names another by a path from its own folder."""
    path = other.resolve()
    try:
        return Path(os.path.relpath(path, file.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def _as_json(cards: CardList) -> dict[str, object]:
    return {
        "items": cards.items,
        "fields": {column.gives: column.type for column in cards.columns if column.is_field},
        "diagnostics": [found.to_json() for found in cards.diagnostics],
    }


def _describe(cards: CardList) -> None:
    output.print_diagnostics(cards.diagnostics)
    rows = [(c.heading or c.letters, c.gives, c.type * c.is_field, c.why) for c in cards.columns]
    output.print_table(["Column", "Gives", "Type", ""], rows, left=4)
    left_out = [name for name, looks_like in cards.doubted.items() if looks_like]
    output.say()
    output.say(f"{cards.items:,} kind{'s' * (cards.items != 1)} of card.")
    if left_out:
        output.say(f"Left out, as they look like titles or sums: {', '.join(left_out)}")
