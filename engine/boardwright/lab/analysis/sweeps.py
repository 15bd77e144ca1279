"""Reads the runs of a sweep, of which there is one for each number of players."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from boardwright.api import Game
from boardwright.lab.analysis.differences import differences, unpaired_differences
from boardwright.lab.analysis.simulation import read_simulation
from boardwright.lab.results.figures import Difference
from boardwright.lab.results.studies import SweepResult
from boardwright.lab.run.experiment import Run


def read_sweep(
    runs: Sequence[Run], varied: Mapping[str, list[str]], games: Sequence[Game]
) -> SweepResult:
    """`games` has them all in order. Each is compared with the first that has as many players, and
    those with the first of all."""
    found: dict[Game, tuple[Run, int, Game, list[Difference]]] = {}
    for run, across in zip(runs, [[], *unpaired_differences(runs)], strict=True):
        first, *others = run.experiment.rule_sets
        found[first] = run, 0, games[0], across
        for index, (game, own) in enumerate(zip(others, differences(run), strict=True), 1):
            found[game] = run, index, first, own
    played = [game for game in games if game in found]
    return SweepResult(
        varied=dict(varied),
        runs=[read_simulation(*found[game][:2]) for game in played],
        differences=[found[game][3] for game in played],
        baselines=[played.index(found[game][2]) for game in played],
        run=replace(
            runs[0],
            seconds=sum(run.seconds for run in runs),
            interrupted=runs[-1].interrupted,
        ),
    )
