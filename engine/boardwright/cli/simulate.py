"""`boardwright simulate`"""

from __future__ import annotations

from typing import Any

import click

from boardwright.cli import options, studying


@click.command("simulate")
@options.game
@studying.flags
def command(name: str, **flags: Any) -> None:
    """Play many games, and say who and what wins."""
    from boardwright.cli.summaries import print_simulation
    from boardwright.lab.rows import Rows
    from boardwright.lab.simulation import read_simulation

    study = studying.Study(**flags)
    study.conduct(
        [study.load(name)],
        lambda plan: Rows(plan.rule_sets, plan.lineup),
        read_simulation,
        print_simulation,
    )
