"""`boardwright list`"""

from __future__ import annotations

import click

from boardwright.cli import options, output
from boardwright.files.bundled import bundled_games
from boardwright.files.nodes import child, text_of
from boardwright.files.text import read_source
from boardwright.files.yaml.reader import read_yaml


@click.command("list")
@options.as_json
def command(as_json: bool) -> None:
    """List the bundled games and variants."""
    games = bundled_games()
    if as_json:
        output.print_json({"games": [{"name": k, "path": str(v)} for k, v in games.items()]})
        return
    roots = {name: read_yaml(read_source(path)) for name, path in games.items()}
    output.print_table(
        ["game", "title", "variant of"],
        [
            (name, text_of(child(root, "name")), text_of(child(root, "extends")))
            for name, root in roots.items()
        ],
        left=3,
    )
