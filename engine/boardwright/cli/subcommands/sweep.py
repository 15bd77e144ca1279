"""`boardwright sweep`"""

from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING, Any

import click

from boardwright.cli import lab_options, options, varying

if TYPE_CHECKING:
    from boardwright.api import Game

_MOST_COMBINATIONS = 400


@click.command("sweep")
@options.game
@varying.flag(
    "An option, a field or `players`, and its values: rounds=1..5, side=A,B or "
    "Card.ace.points=1..4. The first is the baseline. May be repeated."
)
@lab_options.flags
def command(name: str, vary: dict[str, list[str]], **flags: Any) -> None:
    """Play each combination of some values on the same deals, and say what changed."""
    from boardwright.cli.render.summaries import print_sweep
    from boardwright.lab.analysis.sweeps import read_sweep
    from boardwright.lab.run.rows import sweep_rows

    study = lab_options.Study(**flags)
    games = _games(study, name, vary)
    counts = dict.fromkeys(game.players for game in games)
    study.conduct_all(
        [study.plan([game for game in games if game.players == count]) for count in counts],
        lambda own, lineup: sweep_rows(own, lineup, list(vary), games),
        lambda runs: read_sweep(runs, vary, games),
        print_sweep,
    )


def _games(study: lab_options.Study, name: str, vary: dict[str, list[str]]) -> list[Game]:
    """The rules are loaded once for each number of players."""
    from boardwright.api import Game, compiled
    from boardwright.runtime.retuning import retuned

    if twice := [varied for varied in vary if varied in study.settings]:
        raise click.UsageError(f"`{twice[0]}` is given to both --set and --vary")
    if every := [varied for varied in vary if "*" in varied]:
        raise click.UsageError(f"`*` is for `tune`: name one item in `{every[0]}`")
    if (count := math.prod(map(len, vary.values()))) > _MOST_COMBINATIONS:
        raise click.UsageError(
            f"a sweep takes up to {_MOST_COMBINATIONS} combinations, not {count:,}: "
            "vary fewer, or search them with `tune`"
        )
    if varying.PLAYERS in vary and study.players is not None:
        raise click.UsageError("give either --players or --vary players=…")
    if odd := [n for n in vary.get(varying.PLAYERS, ()) if not n.isdecimal() or len(n) > 9]:
        raise click.UsageError(f"`{odd[0][:20]}` is not a number of players")
    games, bases = [], dict[int | None, Game]()
    for values in itertools.product(*vary.values()):
        settings = dict(zip(vary, values, strict=True))
        players = int(settings.pop(varying.PLAYERS)) if varying.PLAYERS in vary else study.players
        if base := bases.get(players):
            games.append(Game(retuned(compiled(base), settings)))
        else:
            bases[players] = options.load(name, players, study.settings | settings, study.backend)
            games.append(bases[players])
    return games
