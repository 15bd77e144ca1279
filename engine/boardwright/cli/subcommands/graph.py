"""`boardwright graph`"""

from __future__ import annotations

from pathlib import Path

import click

from boardwright.cli import options, output, outputs
from boardwright.files import saving

_SUFFIXES = {"mmd": "mermaid", "dot": "dot", "gv": "dot", "svg": "svg", "png": "png", "pdf": "pdf"}


@click.command("graph")
@options.game
@options.players
@options.settings
@click.option(
    "--format",
    "form",
    type=click.Choice(["mermaid", "dot"]),
    help="The text to print or write.  [default: mermaid, or as --out ends]",
)
@click.option(
    "--out",
    type=options.FILE,
    help="Write a .mmd or .dot file or, with Graphviz, a .svg, .png or .pdf picture.",
)
@options.force
@options.as_json
def command(
    name: str,
    players: int | None,
    settings: dict[str, str],
    form: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Draw the phases, and the ways between them."""
    from boardwright.files.document import load_document
    from boardwright.rules import drawing
    from boardwright.rules.check import check_rules

    if out:
        by_suffix = _SUFFIXES.get(out.suffix[1:].lower())
        if not (form or by_suffix):
            raise click.UsageError("end --out in .mmd, .dot, .svg, .png or .pdf, or give --format")
        if form and by_suffix and form != by_suffix:
            raise click.UsageError(f"a {out.suffix} file cannot hold --format {form}")
        form = form or by_suffix
    document = load_document(name)
    holds = {"mermaid": "Mermaid", "dot": "DOT"}.get(form or "", "a picture")
    outputs.check(out, force, holds, document.files)
    rules = check_rules(document, players, settings)[0].rules
    output.print_diagnostics(rules.warnings)
    text = drawing.to_dot(rules) if form == "dot" else drawing.to_mermaid(rules)
    if out:
        data = drawing.to_picture(rules, form) if form in drawing.PICTURES else text.encode()
        out = saving.Output(out, force).write(data)
    if as_json:
        output.print_json({"nodes": drawing.nodes(rules), "edges": drawing.edges(rules)})
    elif out:
        output.say(f"Wrote {out}")
    else:
        click.echo(text, nl=False)
