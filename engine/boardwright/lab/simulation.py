"""Many games under one set of rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from boardwright.agents.specs import AgentLike
from boardwright.api import GameLike, loaded
from boardwright.lab.analysis.simulation import read_simulation
from boardwright.lab.metrics.lineup import POLICIES
from boardwright.lab.report import data, findings, words
from boardwright.lab.results.studies import SimulationFigures, SimulationResult
from boardwright.lab.run.rows import Rows
from boardwright.lab.run.running import make_experiment, play_keeping_rows
from boardwright.lab.run.strength import ready


@dataclass(frozen=True, eq=False)
class Simulation(SimulationFigures):
    """What `simulate` found. The fields are the keys of `boardwright simulate --json`.
    `games` counts all that were played, and the figures leave out the `unfinished`."""

    _result: SimulationResult = field(repr=False)

    @cached_property
    def findings(self) -> list[str]:
        """What stands out, in plain words."""
        return findings.of(self._result)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, with the columns of `--out`."""
        result = self._result
        kept = ([outcomes[result.index]] for outcomes in result.run.outcomes)
        return Rows([result.rules], result.run.experiment.lineup).dicts(kept)

    def to_json(self) -> dict[str, Any]:
        return data.to_json(self._result)

    def to_html(self) -> str:
        """The page that `--report` writes."""
        from boardwright.lab.report.page import to_html

        return to_html(self._result)

    def __str__(self) -> str:
        return "\n".join(
            [self.game, words.setup(self._result.run), *(f"- {f}" for f in self.findings)]
        )

    def __repr__(self) -> str:
        return f"<Simulation of {self.games:,} games of {self.game}, seed {self.seed}>"


# `inspect.get_annotations` does not look in a base class, and these are the public attributes.
Simulation.__annotations__ = SimulationFigures.__annotations__ | Simulation.__annotations__


def simulate(
    game: GameLike,
    games: int = 1000,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    agents: AgentLike | Sequence[AgentLike] = "random",
    seed: int | None = None,
    max_decisions: int | None = None,
    backend: str = "auto",
    jobs: int | None = None,
    scheduler: str | None = None,
    policies: int = POLICIES,
) -> Simulation:
    """Plays many games, on all cores unless `jobs` says otherwise, or on the Dask cluster at
    `scheduler`. `game` is a `Game`, or what `load` takes. With `learned` agents, it pools so many
    `policies`, which it trains unless they are cached. Raises `RulesError` if a rule fails."""
    rules = loaded(game, players, options, backend)
    experiment = make_experiment([rules], games, agents, seed, max_decisions, True, policies)
    experiment = ready(experiment, jobs, scheduler)
    return face_of(read_simulation(play_keeping_rows(experiment, jobs, scheduler)))


def face_of(result: SimulationResult) -> Simulation:
    return Simulation(**data.figures(result), _result=result)
