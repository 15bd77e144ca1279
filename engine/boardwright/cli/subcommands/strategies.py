"""`boardwright strategies`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from boardwright.cli import lab_options, options

if TYPE_CHECKING:
    from boardwright.lab.run.experiment import Experiment

_SAMPLE_GAMES = 300
_MOST_USUAL = 60


@click.command("strategies")
@options.game
@click.argument("asked", metavar="[NAME]...", nargs=-1)
@lab_options.flags_with(cross_check=None, kinds=None)
def command(name: str, asked: tuple[str, ...], **flags: Any) -> None:
    """Say whether each strategy is dominant, viable or pointless.

    A NAME is an action, an effect or an item, or several with + between them. One player avoids it,
    and then favours it. With no NAME, each action and each item of an open market is tried.
    """
    from boardwright.agents.tables.restrictions import restriction_table
    from boardwright.api import compiled
    from boardwright.cli.render.questions import print_strategies
    from boardwright.lab.analysis.strategies import WAYS, read_strategies
    from boardwright.lab.run.matches import seated
    from boardwright.lab.run.rows import Rows

    study = lab_options.Study(**flags)
    plan = study.plan([game := study.load(name)])
    agent, *others = plan.lineup.agents
    stakes = plan.measures[0].stakes
    if stakes.is_score:
        raise click.UsageError(
            "a restricted player is measured by its wins, so this needs two players or more who "
            "are rivals, or `scoring.wins`: compare the scores of "
            "`simulate --agents learned:avoid=NAME` instead"
        )
    if others or not agent.is_built_in:
        raise click.UsageError("--agents must name one built-in agent, which fills every seat")
    if odd := [each for each in asked if set(each) & set(":,=")]:
        raise click.UsageError(f"`{odd[0]}` is not a strategy: put only `+` between names")
    names = list(dict.fromkeys(asked)) or _usual(plan)
    games = plan.games + -plan.games % game.players  # whole deals
    plans = [
        seated(plan, [f"{agent.name}:{way}={each}", agent.name], study.policies, games)
        for each in names
        for way in WAYS
    ]
    if stakes.can_all_lose:
        plans.insert(0, seated(plan, [agent.name], study.policies, games))
    for each in plans:  # before any game is played
        if restriction := each.lineup.agents[0].settings.restriction:
            restriction_table(compiled(game), restriction)
    study.conduct_all(
        plans, Rows, lambda runs: read_strategies(names, agent.name, runs), print_strategies
    )


def _usual(plan: Experiment) -> list[str]:
    from dataclasses import replace

    from boardwright.lab.analysis.simulation import read_simulation
    from boardwright.lab.analysis.strategies import usual_strategies
    from boardwright.lab.run.matches import seated
    from boardwright.lab.run.running import play_keeping_rows

    sample = replace(seated(plan, ["random"], 1, _SAMPLE_GAMES), seed=0)
    names = usual_strategies(read_simulation(play_keeping_rows(sample, 1, None)), _MOST_USUAL)
    if not 0 < len(names) <= _MOST_USUAL:
        count = f"{len(names)} actions and items" if names else "no rival actions and no market"
        raise click.UsageError(f"this game has {count}: name the strategies to try")
    return names
