"""`boardwright compare`"""

from __future__ import annotations

from typing import Any

import click

from boardwright.cli import lab_options, options, watching


@click.command("compare")
@click.argument("a", metavar="GAME_A")
@click.argument("b", metavar="GAME_B")
@click.option(
    "--set-b",
    "settings_b",
    multiple=True,
    metavar="OPTION=VALUE",
    callback=options.read_settings,
    help="Set an option of the second game only. May be repeated.",
)
@lab_options.flags
@watching.flag
def command(a: str, b: str, settings_b: dict[str, str], **flags: Any) -> None:
    """Play two sets of rules on the same deals, and say what changed."""
    from boardwright.cli.render.summaries import print_comparison
    from boardwright.lab.analysis.differences import read_comparison
    from boardwright.lab.run.rows import comparison_rows

    study = lab_options.Study(**flags)
    sides = study.load(a), study.load(b, settings_b)
    study.conduct(sides, comparison_rows, read_comparison, print_comparison)
