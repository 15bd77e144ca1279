"""`boardwright play`"""

from __future__ import annotations

from pathlib import Path

import click

from boardwright import progress
from boardwright.cli import options, outputs
from boardwright.diagnostics import RulesError
from boardwright.files import saving


@click.command("play")
@click.argument("name", metavar="GAME", required=False)
@options.players
@options.settings
@options.seed
@click.option(
    "--agents",
    metavar="A,B",
    help="One for each seat, or one for all: human, or any agent that `run` takes.  "
    "[default: human first, then expert]",
)
@options.backend
@options.max_decisions
@click.option("--resume", type=options.FILE, help="Go on with a saved game, in place of GAME.")
@click.option("--record", type=options.FILE, help="Write the finished game, for `replay`.")
@options.force
def command(
    name: str | None,
    players: int | None,
    settings: dict[str, str],
    seed: int | None,
    agents: str | None,
    backend: str,
    max_decisions: int | None,
    resume: Path | None,
    record: Path | None,
    force: bool,
) -> None:
    """Play in the terminal, against agents or other people."""
    from boardwright.api import compiled
    from boardwright.cli.terminal.sitting import Sitting
    from boardwright.session.match import Match
    from boardwright.session.saves import resumed
    from boardwright.session.seats import seats

    if resume:
        if name or settings or players is not None or seed is not None:
            raise click.UsageError("a save holds its game, players, options and seed: omit them")
        match = resumed(resume, agents, backend, max_decisions)
    elif not name:
        raise click.UsageError("name a GAME to play, or a saved game with `--resume FILE`")
    elif name.lower().endswith(".json"):
        raise click.UsageError(f"to go on with a saved game, write `--resume {name}`")
    else:
        if players is None and agents and "," in agents:
            players = agents.count(",") + 1
        game = options.load(name, players, settings, backend)
        match = Match(game.new_state(seed), seats(agents, game.players), max_decisions)
    document = compiled(match.state.game).document
    outputs.check(record, force, "JSON", outputs.read_by([document], match.specs))
    with progress.showing("games of training") as show:
        match.prepare(show)
    sitting = Sitting(match, resume)
    sitting.run()
    if record:
        try:
            saving.Output(record, force).write(match.record())
        except RulesError:
            sitting.keep()
            raise
