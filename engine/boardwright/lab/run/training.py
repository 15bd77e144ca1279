"""Gives an experiment's agents their policies."""

from __future__ import annotations

from dataclasses import replace

from boardwright import progress
from boardwright.agents.policies import is_ready, prepare
from boardwright.agents.specs import agent_spec
from boardwright.api import Game
from boardwright.diagnostics import RulesError, noting
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.run.experiment import CHECKED_DEALS, Experiment


def trained(experiment: Experiment, jobs: int | None, on: Game | None = None) -> Experiment:
    """Each rule set gets policies of its own, trained as much as any other's, unless all are to
    play by those that were trained `on` one game."""
    lineup = experiment.lineup
    if experiment.casts or not any(spec.needs_policy for spec in lineup.agents):
        return experiment
    casts = [lineup.cast(policy) for policy in range(lineup.policies)]
    games = [on] if on else experiment.rule_sets
    wanted = [(spec, game) for game in games for cast in casts for spec in cast]
    if not on and not all(is_ready(*each) for each in wanted):
        _try_out(experiment)
    with progress.showing("games of training") as show:
        try:
            ready = iter(prepare(wanted, jobs, show))
        except RulesError:
            if not on:
                _blame(experiment, jobs, show)
            raise
    by_game = [[[next(ready) for _ in cast] for cast in casts] for _ in games]
    return replace(experiment, casts=by_game * (len(experiment.rule_sets) // len(games)))


def _try_out(experiment: Experiment) -> None:
    """Training starts with random play, so a rule that fails in it should not cost a long wait."""
    lineup = Lineup([agent_spec("random")] * experiment.rule_sets[0].players)
    replace(experiment, lineup=lineup, games=CHECKED_DEALS).play(0, CHECKED_DEALS)


def _blame(experiment: Experiment, jobs: int | None, show: progress.Show) -> None:
    """Trains the policies one by one, to find which failed. A variant is the likelier."""
    lineup = experiment.lineup
    for side, game in reversed([*enumerate(experiment.rule_sets)]):
        for policy in range(lineup.policies):
            try:
                prepare([(spec, game) for spec in lineup.cast(policy)], jobs, show)
            except RulesError as problem:
                in_play = problem.diagnostics[0].span is not None
                seed = experiment.seed if in_play else None
                raise noting(
                    problem, *experiment.blame(side, seed, lineup.flag(0, policy))
                ) from None
