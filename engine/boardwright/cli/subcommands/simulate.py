"""`boardwright simulate`"""

from __future__ import annotations

from typing import Any

import click

from boardwright.cli import lab_options, options, watching


@click.command("simulate")
@options.game
@lab_options.flags
@watching.flag
def command(name: str, **flags: Any) -> None:
    """Play many games, and say who and what wins."""
    from boardwright.cli.render.summaries import print_simulation
    from boardwright.lab.analysis.simulation import read_simulation
    from boardwright.lab.run.rows import Rows

    study = lab_options.Study(**flags)
    study.conduct([study.load(name)], Rows, read_simulation, print_simulation)
