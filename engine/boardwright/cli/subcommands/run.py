"""`boardwright run`"""

from __future__ import annotations

from pathlib import Path

import click

from boardwright import progress
from boardwright.cli import options, outputs
from boardwright.files import saving

_LINES_BEFORE_A_FAULT = 200


@click.command("run")
@options.game
@options.players
@options.settings
@options.seed
@options.agents
@options.backend
@options.max_decisions
@click.option("--record", type=options.FILE, help="Write the game to a file, for `replay`.")
@options.force
@options.story
@options.as_json
def command(
    name: str,
    players: int | None,
    settings: dict[str, str],
    seed: int | None,
    agents: str,
    backend: str,
    max_decisions: int | None,
    record: Path | None,
    force: bool,
    story: str,
    as_json: bool,
) -> None:
    """Play one game, and tell it as a story."""
    from boardwright.agents.match import play_game
    from boardwright.agents.policies import prepare
    from boardwright.agents.specs import seat_agents
    from boardwright.api import compiled, position_of
    from boardwright.cli.render.story import print_game, print_rules, print_story
    from boardwright.runtime.records import write_record
    from boardwright.runtime.trace.history import PlayError

    game = options.load(name, players, settings, backend)
    seated = seat_agents(agents, game.players)
    outputs.check(record, force, "JSON", outputs.read_by([compiled(game).document], seated))
    with progress.showing("games of training") as show:
        seated = prepare([(agent, game) for agent in seated], on_progress=show)
    try:
        state = play_game(game, seated, seed, max_decisions)
    except PlayError as problem:
        if story != "none" and not as_json:
            tell = print_rules if story == "rules" else print_story
            tell(problem.story().lines[-_LINES_BEFORE_A_FAULT:])
        raise
    position = position_of(state)
    if max_decisions is None and not state.is_over:
        raise position.with_seed(position.too_long())
    if record:
        saving.Output(record, force).write(write_record(position, [agent.name for agent in seated]))
    print_game(state, as_json, story)
