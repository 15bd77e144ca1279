"""`--cross-check`: the same study again, with other kinds of player."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from boardwright import progress
from boardwright.lab.analysis.cross_check import cross_check
from boardwright.lab.results.questions import CrossCheck
from boardwright.lab.results.studies import Result
from boardwright.lab.run import matches
from boardwright.lab.run.experiment import Chunk, Experiment, Run
from boardwright.lab.run.running import play


def check(
    plans: Sequence[Experiment],
    result: Result,
    read: Callable[[list[Run]], Result],
    kinds: Sequence[str],
    policies: int,
    jobs: int | None,
    scheduler: str | None,
) -> CrossCheck:
    """The study that gave the `result` serves for its own kind."""

    def finish(experiment: Experiment) -> Run:
        played = 0

        def count(chunk: Chunk) -> None:
            nonlocal played
            show(played := played + chunk.totals.tallies[0].games, experiment.games)

        with progress.showing(f"games of {' against '.join(experiment.lineup.names)}") as show:
            run = play(replace(experiment, keeps_rows=False), jobs, scheduler, count)
        if run.interrupted:
            raise run.failure or KeyboardInterrupt
        return run

    def study(kind: str) -> Result:
        if [kind] == plans[0].lineup.names:
            return result
        games = matches.games_for(kind, plans[0].games)
        return read([finish(matches.seated(plan, [kind], policies, games)) for plan in plans])

    ranked = matches.by_skill(plans[0], kinds, policies, finish)
    return cross_check({kind: study(kind) for kind in ranked})
