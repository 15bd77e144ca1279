"""`boardwright lsp`"""

from __future__ import annotations

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: all is JSON.")
def command() -> None:
    """Serve an editor: mistakes, completion and more, while you type.

    It speaks the Language Server Protocol on standard input and output.
    """
    from boardwright.lsp.server import serve

    raise click.exceptions.Exit(serve())
