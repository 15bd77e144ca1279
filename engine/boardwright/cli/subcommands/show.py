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

    What is printed is a whole game of its own. What is given with --set becomes part of it.
    """
    from boardwright.files.document import load_document
    from boardwright.files.yaml.writer import to_data, to_yaml
    from boardwright.rules.check import analyse
    from boardwright.rules.declare.settings import as_defaults
    from boardwright.rules.display.declare import less_idle
    from boardwright.rules.understood import as_understood

    document = load_document(name)
    analysis = analyse(document, players, settings)
    analysis.checked()
    output.print_diagnostics(analysis.diagnostics)
    root = as_understood((analysis.document or document).root, analysis.symbols)
    root = as_defaults(root, players, settings)
    if (section := root.get("display")) and analysis.rules:
        root = root.having("display", less_idle(section, analysis.rules.display))
    if as_json:
        output.print_json(to_data(root))
    else:
        # A file that this is sent to must be UTF-8, whatever the console's encoding.
        text = to_yaml(root)
        click.echo(text if sys.stdout.isatty() else text.encode(), nl=False)
