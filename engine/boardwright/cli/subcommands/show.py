"""`boardwright show`"""

from __future__ import annotations

import sys

import click

from boardwright.cli import options, output


@click.command("show")
@options.game
@click.option("--players", type=int, metavar="N", help="Write the rules for this many players.")
@options.settings
@options.as_json
def command(name: str, players: int | None, settings: dict[str, str], as_json: bool) -> None:
    """Print the rules, with variants and tables merged in.

    What is printed is a whole game of its own. An option given with --set becomes its default.
    """
    from boardwright.files.document import load_document
    from boardwright.files.yaml.writer import to_data, to_yaml
    from boardwright.rules.check import check_rules
    from boardwright.rules.declare.setting import with_settings

    document = load_document(name)
    call_graph, _ = check_rules(document, players, settings)
    output.print_diagnostics(call_graph.rules.warnings)
    root = with_settings(document.root, players, settings)
    if as_json:
        output.print_json(to_data(root))
    else:
        # A file that this is sent to must be UTF-8, whatever the console's encoding.
        text = to_yaml(root)
        click.echo(text if sys.stdout.isatty() else text.encode(), nl=False)
