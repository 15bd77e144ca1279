"""`boardwright replay`"""

from __future__ import annotations

from pathlib import Path

import click

from boardwright.cli import options, output


@click.command("replay")
@click.argument("file", type=options.FILE)
@options.backend
@click.option(
    "--stored-rules", is_flag=True, help="Use the rules inside the record, if yours have changed."
)
@options.story
@options.as_json
def command(file: Path, backend: str, stored_rules: bool, story: str, as_json: bool) -> None:
    """Play a record or a save again."""
    from boardwright.api import Game, State
    from boardwright.cli.render.story import print_game
    from boardwright.runtime.records import open_record, recorded_game, restore

    record = open_record(file)
    game = recorded_game(record, backend, stored_rules)
    if not (stored_rules or game.document.files):
        output.note("note: the rules have changed or moved, so those in the record are used")
    state = State(Game(game), restore(game, record))
    print_game(state, as_json, story)
