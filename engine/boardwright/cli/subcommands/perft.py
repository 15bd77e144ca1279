"""`boardwright perft`"""

from __future__ import annotations

import click

from boardwright.cli import options, output


@click.command("perft")
@options.game
@click.option("--depth", type=click.IntRange(1, 200), required=True, metavar="D", help="Turns.")
@options.players
@options.settings
@click.option("--seed", type=options.SEED, default=0, metavar="S", help="Fixes any chance.")
@options.backend
@options.as_json
def command(
    name: str,
    depth: int,
    players: int | None,
    settings: dict[str, str],
    seed: int,
    backend: str,
    as_json: bool,
) -> None:
    """Count the ways to play the first 1..D turns."""
    from boardwright.api import compiled
    from boardwright.runtime.perft import perft

    counts = perft(compiled(options.load(name, players, settings, backend)), depth, seed)
    if as_json:
        output.print_json({"counts": counts})
    else:
        output.print_table(["turns", "ways"], [(n, f"{c:,}") for n, c in enumerate(counts, 1)], 0)
